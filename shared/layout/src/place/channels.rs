//! Gives edges lanes in the gutters between layers and between rows.
//!
//! Gutter `n` lies before layer or row `n`. An edge leaves its source to the right, follows that
//! gutter, crosses in a row gutter if it has further to go, and enters its target from the left.
//! A top-down diagram is the same with its axes exchanged.
//! The lanes tell how wide each gutter should be, and very large diagrams are drawn in them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::{Cell, Grid, Spacing, extent};
use crate::dimensions::port_range;
use crate::geometry::{Axis, PerAxis, Point, Rect, simplify};
use crate::scene::Scene;

/// The distance between lanes, and between the ports on one side.
pub const PITCH: f64 = 8.0;

#[derive(Debug)]
pub struct Channels {
    paths: Vec<Path>,
    /// How many lanes each gutter has. Those of `x` lie between layers.
    pub lanes: PerAxis<Vec<usize>>,
}

#[derive(Debug)]
struct Path {
    link: usize,
    ends: [usize; 2],
    /// The bundle whose lanes it shares.
    bundle: Option<usize>,
    /// Empty for a straight edge.
    legs: Vec<Leg>,
}

/// A stretch of one gutter. Along it, line `n` is at `2n + 1` and gutter `n` at `2n`.
#[derive(Clone, Copy, Debug)]
struct Leg {
    /// The axis on which the gutter has its position.
    axis: Axis,
    gutter: usize,
    stretch: [usize; 2],
    lane: usize,
}

impl Channels {
    /// Unless the edges are to be drawn in lanes, those with a clear way round a corner get none.
    pub fn new(scene: &Scene, Grid { subgraph, cells }: &Grid, spacing: Spacing) -> Self {
        let occupied: HashSet<[usize; 2]> = cells.iter().map(|cell| [cell.x, cell.y]).collect();
        let mut straight = HashSet::new();
        let mut paths = Vec::new();
        for arc in &subgraph.arcs {
            let [from, to] = [arc.from, arc.to].map(|block| subgraph.blocks[block].body);
            let ends = match scene.links[arc.link].ends {
                ends if ends == [from, to] => [arc.from, arc.to],
                ends if ends == [to, from] => [arc.to, arc.from],
                _ => continue, // It ends on a group, which has no cell.
            };
            let [source, target] = ends.map(|block| cells[block]);
            if spacing != Spacing::Lanes && has_clear_elbow(&occupied, source, target) {
                continue;
            }
            let is_straight = target == Cell { x: source.x + 1, ..source } && straight.insert(ends);
            let legs = if is_straight { Vec::new() } else { legs(source, target) };
            let [leaving, entering] = scene.links[arc.link].bundles;
            let bundle = leaving.or(entering).filter(|_| spacing != Spacing::Lanes);
            paths.push(Path { link: arc.link, ends, bundle, legs });
        }
        let size = extent(cells);
        let lanes = PerAxis::from_fn(|axis| assign_lanes(&mut paths, axis, size[axis] + 1));
        Self { paths, lanes }
    }

    /// Draws each edge in its lanes. `first_lanes` has the position of each gutter's first one.
    pub fn routes(
        &self,
        scene: &Scene,
        blocks: &[(usize, Rect)],
        first_lanes: &PerAxis<Vec<f64>>,
    ) -> Vec<(usize, Vec<Point>)> {
        let flow = scene.flow;
        let mut used = vec![[0_usize; 2]; blocks.len()];
        let mut port = |block: usize, entering: bool| {
            let (body, rect) = blocks[block];
            let reach = port_range(scene.bodies[body].kind, rect, flow).length() / 2.0;
            let rect = rect.facing(flow);
            // Entries lie halfway between exits, so ports that face each other never line up.
            let first = if entering { PITCH / 2.0 } else { PITCH };
            let turn = &mut used[block][usize::from(entering)];
            *turn += 1;
            if reach < first {
                return rect.y.centre() + if entering { reach } else { 0.0 };
            }
            let offset =
                first + PITCH * (*turn / 2 % (((reach - first) / PITCH) as usize + 1)) as f64;
            rect.y.centre() + if turn.is_multiple_of(2) { offset } else { -offset }
        };
        let draw = |path: &Path| {
            let [source, target] = path.ends.map(|block| blocks[block].1.facing(flow));
            let (start, end) = if path.legs.is_empty() {
                (source.y.centre(), source.y.centre())
            } else {
                (port(path.ends[0], false), port(path.ends[1], true))
            };
            let mut pen = Point { x: source.x.high, y: start };
            let mut points = vec![pen];
            for leg in &path.legs {
                pen[leg.axis] = first_lanes[leg.axis][leg.gutter] + PITCH * leg.lane as f64;
                points.push(pen);
            }
            points.extend([Point { y: end, ..pen }, Point { x: target.x.low, y: end }]);
            (path.link, simplify(points.into_iter().map(|point| flow.point(point.x, point.y))))
        };
        self.paths
            .iter()
            .filter(|path| scene.links[path.link].wishes == [None; 2])
            .map(draw)
            .collect()
    }
}

/// Whether only empty cells lie on a way between two blocks that has at most one bend.
fn has_clear_elbow(occupied: &HashSet<[usize; 2]>, a: Cell, b: Cell) -> bool {
    let is_clear =
        |cell: [usize; 2]| cell == [a.x, a.y] || cell == [b.x, b.y] || !occupied.contains(&cell);
    [(a.x, b.y), (b.x, a.y)].into_iter().any(|(layer, row)| {
        (a.x.min(b.x)..=a.x.max(b.x)).all(|x| is_clear([x, row]))
            && (a.y.min(b.y)..=a.y.max(b.y)).all(|y| is_clear([layer, y]))
    })
}

fn legs(source: Cell, target: Cell) -> Vec<Leg> {
    let leg = |axis, gutter, a: usize, b: usize| Leg {
        axis,
        gutter,
        stretch: [a.min(b), a.max(b)],
        lane: 0,
    };
    let (exit, entry) = (source.x + 1, target.x);
    let (start, end) = (2 * source.y + 1, 2 * target.y + 1);
    if exit == entry {
        return vec![leg(Axis::X, exit, start, end)];
    }
    let crossing = if target.y < source.y { source.y } else { source.y + 1 };
    vec![
        leg(Axis::X, exit, start, 2 * crossing),
        leg(Axis::Y, crossing, 2 * exit, 2 * entry),
        leg(Axis::X, entry, 2 * crossing, end),
    ]
}

/// Lets legs share a lane when their stretches are apart. Returns each gutter's number of lanes.
fn assign_lanes(paths: &mut [Path], axis: Axis, gutters: usize) -> Vec<usize> {
    let mut legs: Vec<&mut Leg> = Vec::new();
    let mut trunks = HashMap::new();
    for path in paths {
        for leg in path.legs.iter_mut().filter(|leg| leg.axis == axis) {
            let trunk = path.bundle.map(|b| *trunks.entry((b, leg.gutter)).or_insert(legs.len()));
            match trunk.and_then(|trunk| legs.get_mut(trunk)) {
                Some(Leg { stretch: [start, end], .. }) => {
                    (*start, *end) = (leg.stretch[0].min(*start), leg.stretch[1].max(*end));
                }
                None => legs.push(leg),
            }
        }
    }
    legs.sort_by_key(|leg| leg.stretch);
    // For each gutter, its lanes by where they fall free.
    let mut lanes = vec![BinaryHeap::<Reverse<(usize, usize)>>::new(); gutters];
    for leg in legs {
        let lanes = &mut lanes[leg.gutter];
        leg.lane = lanes.len();
        if let Some(&Reverse((_, lane))) = lanes.peek().filter(|first| first.0.0 < leg.stretch[0]) {
            lanes.pop();
            leg.lane = lane;
        }
        lanes.push(Reverse((leg.stretch[1], leg.lane)));
    }
    lanes.iter().map(BinaryHeap::len).collect()
}
