//! The orthogonal router.
//!
//! Edges are routed one at a time among the nodes and the routes already there, so the same code
//! serves a new diagram and a single moved node. The new routes are then taken out and tried again
//! now that all are known, spaced evenly, and labelled. No other route is touched.

mod fit;
mod ports;
mod search;
mod spread;
mod tolls;
mod tracks;
mod trunks;

pub use self::fit::end_faces;
use self::ports::Terminal;
use self::search::Search;
use self::tolls::{BEND, CROSSING, NODE_CLEARANCE, Tolls};
use crate::buckets::Buckets;
use crate::geometry::{Face, PerAxis, Point, Rect, Size, segments, simplify};
use crate::labels;
use crate::scene::{Link, Scene};

/// How far beyond its two ends a first search looks, and how far a later one may.
const NEAR: f64 = 56.0;
const FAR: f64 = 420.0;
const IMPROVING_ROUNDS: usize = 2;
/// In a room with more edges than this, wide detours are not searched for.
const LARGE_ROOM: usize = 500;

/// How much each edge may cost, which falls as more need routing and as the room grows.
#[derive(Clone, Copy, Debug)]
struct Effort {
    most_tracks: usize,
    most_edges_heeded: usize,
    /// Routes that collide are tried again, and all are spaced evenly.
    polishes: bool,
    /// Routes that merely cross or bend are tried again too, until this many junctions are spent.
    junctions: usize,
    /// The edges of a hub may share trunks.
    bundles: bool,
}

impl Effort {
    fn new(pending: usize, edges: usize) -> Self {
        let pending = pending.max(1);
        Self {
            most_tracks: (16_000_000 / pending).isqrt().clamp(40, 256),
            most_edges_heeded: (600_000 / pending).min(2_000),
            polishes: pending <= 1_000,
            junctions: if edges > LARGE_ROOM { 0 } else { 6_000_000 },
            bundles: edges <= LARGE_ROOM,
        }
    }
}

/// What a run could not avoid.
#[derive(Clone, Copy, Debug)]
pub struct Collisions {
    /// A route goes through a node or along an unrelated route.
    pub routes_collide: bool,
    /// A label covers a node or another label.
    pub labels_collide: bool,
}

/// Routes and labels the edges that need it.
pub fn run(scene: &mut Scene) -> Collisions {
    let nodes = scene.index_nodes();
    let mut pending = Vec::new();
    for (index, link) in scene.links.iter_mut().enumerate() {
        if link.ends.iter().any(|&end| !scene.bodies[end].placed) {
            continue; // It leads to a note, which is placed later.
        }
        if !fit::is_attached(&scene.bodies, link) {
            link.replace_route(Vec::new());
            link.label_box = None;
            pending.push(index);
        } else if fit::covered_segments(&nodes, link) > 0 {
            pending.push(index);
        }
    }
    let effort = Effort::new(pending.len(), scene.links.len());
    let (tolls, search) = Default::default();
    Router { scene, nodes, effort, tolls, search }.run(pending)
}

struct Router<'a> {
    scene: &'a mut Scene,
    nodes: Buckets,
    effort: Effort,
    tolls: Tolls,
    search: Search,
}

impl Router<'_> {
    fn run(mut self, mut pending: Vec<usize>) -> Collisions {
        // Straight and short edges go first: a detour would cost them the most.
        pending.sort_by_cached_key(|&link| {
            let [source, target] = self.end_rects(link).map(Rect::centre);
            let apart = Size::from_fn(|axis| (source[axis] - target[axis]).abs());
            let Size { x: dx, y: dy } = apart.facing(self.scene.flow);
            (self.scene.links[link].is_loop(), dx.min(dy) >= 1.0, (dx + 3.0 * dy) as u64)
        });
        pending.retain(|&link| self.route(link));
        if self.effort.polishes {
            self.polish(&pending);
        }
        let mut labels_collide = labels::place(self.scene, &self.nodes);
        if self.effort.polishes {
            let mut striking = pending.clone();
            striking.retain(|&link| self.strikes_a_label(link) && self.improve(link));
            if !striking.is_empty() {
                spread::spread(self.scene, &self.nodes, &striking);
                labels_collide = labels::place(self.scene, &self.nodes);
            }
        }
        Collisions {
            routes_collide: pending.iter().any(|&link| self.collides(link)),
            labels_collide,
        }
    }

    fn end_rects(&self, link: usize) -> [Rect; 2] {
        self.scene.links[link].ends.map(|end| self.scene.bodies[end].rect)
    }

    /// The box around a link's ends, and around the other groups that stand between them.
    fn around_ends(&self, link: usize) -> Rect {
        let [source, target] = self.end_rects(link);
        let between = source.union(target);
        let frames = self.scene.groups.iter().map(|&group| self.scene.bodies[group].rect);
        let is_in_the_way = |frame: &Rect| {
            frame.overlaps(between) && !frame.overlaps(source) && !frame.overlaps(target)
        };
        frames.filter(is_in_the_way).fold(between, Rect::union)
    }

    fn collides(&self, link: usize) -> bool {
        let link = &self.scene.links[link];
        fit::covered_segments(&self.nodes, link) > 0 || fit::overlaps_a_stranger(self.scene, link)
    }

    fn strikes_a_label(&self, link: usize) -> bool {
        let link = &self.scene.links[link];
        let others = self.scene.links.iter().filter(|other| other.edge != link.edge);
        let mut labels = others.filter_map(|other| other.label_box);
        labels.any(|label| {
            label.overlaps(link.bounds()) && segments(link.route()).any(|s| s.enters(label))
        })
    }

    /// Gives a link a route. One that is under a node stays unless the new one is clear, which
    /// stops an edge with no clear route from moving on every change. Returns whether the route changed.
    fn route(&mut self, link: usize) -> bool {
        let covered =
            |router: &Self| fit::covered_segments(&router.nodes, &router.scene.links[link]);
        let old = self.scene.links[link].replace_route(Vec::new());
        let old_label = self.scene.links[link].label_box.take();
        let ends = ports::terminals(self.scene, link);
        for margin in [NEAR, FAR] {
            self.scene.links[link].replace_route(Vec::new());
            let window = self.around_ends(link).grown(margin);
            self.survey(link, window);
            let route = self.cheapest(link, &ends, window, f64::INFINITY);
            self.scene.links[link].replace_route(route.unwrap_or_else(|| over_the_top(&ends)));
            if !self.effort.polishes || covered(self) == 0 {
                break;
            }
        }
        let changed = old.is_empty() || covered(self) == 0;
        if !changed {
            self.scene.links[link].replace_route(old);
            self.scene.links[link].label_box = old_label;
        }
        changed
    }

    /// Tries each link again, and then those near any that changed.
    fn polish(&mut self, links: &[usize]) {
        spread::spread(self.scene, &self.nodes, links);
        let mut trying = links.to_vec();
        for _ in 0..IMPROVING_ROUNDS {
            let mut changes = Vec::new();
            for &link in trying.iter().rev() {
                let before = self.scene.links[link].bounds();
                if self.improve(link) {
                    changes
                        .push(before.union(self.scene.links[link].bounds()).grown(NODE_CLEARANCE));
                }
            }
            trying = links.to_vec();
            trying.retain(|&link| {
                changes.iter().any(|c| c.overlaps(self.scene.links[link].bounds()))
            });
            spread::spread(self.scene, &self.nodes, &trying);
        }
    }

    /// Looks for a cheaper route, further afield the more the present one wastes.
    fn improve(&mut self, link: usize) -> bool {
        if self.effort.junctions == 0 && !self.collides(link) {
            return false;
        }
        let faces = end_faces(&self.scene.bodies, &self.scene.links[link]);
        let shares_a_trunk = self.shares_a_trunk(link);
        let old = self.scene.links[link].replace_route(Vec::new());
        let old_label = self.scene.links[link].label_box.take();
        let better = if shares_a_trunk {
            self.other_than(link, &old)
        } else {
            self.cheaper_than(link, &old, faces)
        };
        let improved = better.is_some();
        self.scene.links[link].replace_route(better.unwrap_or(old));
        self.scene.links[link].label_box = old_label.filter(|_| !improved);
        improved
    }

    fn shares_a_trunk(&self, link: usize) -> bool {
        let link = &self.scene.links[link];
        let is_bundled_with = |other: &&Link| {
            other.edge != link.edge
                && (0..2)
                    .any(|end| link.bundles[end].is_some_and(|b| other.bundles[end] == Some(b)))
        };
        link.bundles != [None; 2]
            && self.scene.links.iter().filter(is_bundled_with).any(|o| fit::run_together(link, o))
    }

    /// Tolls cannot price a route that shares a trunk, so the cheapest around it is taken.
    fn other_than(&mut self, link: usize, route: &[Point]) -> Option<Vec<Point>> {
        let window = self.around_ends(link).union(Rect::around(route)).grown(NEAR);
        self.survey(link, window);
        let ends = ports::terminals(self.scene, link);
        self.cheapest(link, &ends, window, f64::INFINITY).filter(|new| new != route)
    }

    fn cheaper_than(
        &mut self,
        link: usize,
        route: &[Point],
        faces: [Option<Face>; 2],
    ) -> Option<Vec<Point>> {
        let [source, target] = self.end_rects(link);
        self.survey(link, Rect::around(route));
        let price = self.tolls.price(route);
        let distance = source.distance(target);
        let length: f64 = segments(route).map(|segment| segment.span.length()).sum();
        if price - length < 1.5 * BEND && length - distance < CROSSING {
            return None;
        }
        let ends = ports::terminals(self.scene, link);
        let ports = (0..2)
            .flat_map(|end| ends[end].ports.iter().filter(move |p| Some(p.face) == faces[end]));
        let limit = price + ports.map(|port| port.cost).sum::<f64>() - 1.0;
        let window = self.around_ends(link).grown(((price - distance) / 2.0).clamp(NEAR, FAR));
        self.survey(link, window);
        self.cheapest(link, &ends, window, limit)
    }

    fn survey(&mut self, link: usize, window: Rect) {
        let most_edges = self.effort.most_edges_heeded;
        self.tolls.survey(self.scene, &self.nodes, &self.scene.links[link], window, most_edges);
    }

    fn cheapest(
        &mut self,
        link: usize,
        ends: &[Terminal; 2],
        window: Rect,
        limit: f64,
    ) -> Option<Vec<Point>> {
        let ends = &mut ends.clone();
        for (end, terminal) in ends.iter_mut().enumerate().filter(|_| self.effort.bundles) {
            let link = &self.scene.links[link];
            terminal.branches = trunks::branches(self.scene, &self.nodes, link, end, window);
        }
        let tracks = PerAxis::from_fn(|axis| {
            let walls = &mut self.tolls.walls[axis];
            tracks::lay(axis, window[axis], ends, walls, self.effort.most_tracks)
        });
        self.effort.junctions =
            self.effort.junctions.saturating_sub(tracks.x.len() * tracks.y.len());
        let route = self.search.run(&tracks, &self.tolls, ends, limit)?;
        let route = trunks::join(route, ends.each_ref().map(|end| &end.branches[..]));
        (route.len() >= 2).then_some(route)
    }
}

/// The route of last resort, for ends so entangled that the search finds no way between them.
fn over_the_top([source, target]: &[Terminal; 2]) -> Vec<Point> {
    let around = source.rect.union(target.rect).grown(NODE_CLEARANCE);
    let (start, end) = (source.rect.y.centre(), target.rect.y.centre());
    simplify([
        Point { x: source.rect.x.high, y: start },
        Point { x: around.x.high, y: start },
        Point { x: around.x.high, y: around.y.low },
        around.corner(),
        Point { x: around.x.low, y: end },
        Point { x: target.rect.x.low, y: end },
    ])
}
