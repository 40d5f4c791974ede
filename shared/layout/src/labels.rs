//! Puts each edge's label on its route, clear of nodes, other labels and other routes.

use crate::buckets::Buckets;
use crate::geometry::{Axis, EPSILON, Rect, Segment, Size, segments};
use crate::scene::{Link, Scene};

// What a position costs, in pixels away from the middle of a segment.
const COLLISION: f64 = 100_000.0;
const ON_TITLE: f64 = 3_000.0;
const ON_OTHER_ROUTE: f64 = 900.0;
const ON_OWN_ARROW: f64 = 700.0;
const ON_FRAME: f64 = 260.0;
const ON_OWN_BEND: f64 = 160.0;
const NEAR_OTHER_ROUTE: f64 = 40.0;
const BESIDE_LINE: f64 = 130.0;
/// For each label's breadth between the label and its line.
const ADRIFT: f64 = 1_500.0;
const ACROSS_THE_FLOW: f64 = 40.0;

/// The space kept around a label.
const MARGIN: f64 = 3.0;
const ARROW: f64 = 12.0;
const STEP: f64 = 8.0;
const MOST_STEPS: f64 = 12.0;
/// How many breadths away from its line a label may go.
const MOST_RINGS: u8 = 4;
/// With more labels times edges than this, labels no longer keep off other routes.
const MOST_PAIRS: usize = 2_000_000;

/// Places the labels that have no box or whose box no longer fits. Returns whether any label had to
/// cover a node or another label.
pub fn place(scene: &mut Scene, nodes: &Buckets) -> bool {
    let labelled = scene.links.iter().filter(|link| link.label.is_some()).count();
    let mut taken = Buckets::for_about(labelled);
    let mut pending = Vec::new();
    for (index, link) in scene.links.iter().enumerate() {
        let Some(size) = link.label else { continue };
        match fitting_box(link, size).filter(|&rect| !nodes.any(rect, |_, _| true)) {
            Some(rect) => taken.insert(index, rect),
            None => pending.push((index, size)),
        }
    }
    // A label on a short route has the fewest choices.
    pending.sort_by_cached_key(|&(index, size)| {
        let bounds = scene.links[index].bounds().size();
        (bounds.x + bounds.y - size.x) as i64
    });

    let heeds_routes = pending.len() * scene.links.len() <= MOST_PAIRS;
    let mut collided = false;
    for (index, size) in pending {
        let link = &scene.links[index];
        let surroundings = Surroundings::new(scene, link, size, heeds_routes, [nodes, &taken]);
        let Some((mut rect, cost)) = surroundings.best() else { continue };
        if cost >= COLLISION {
            collided = true;
            rect = fitting_box(link, size).unwrap_or(rect);
        }
        taken.insert(index, rect);
        scene.links[index].label_box = Some(rect);
    }
    collided
}

fn fitting_box(link: &Link, size: Size) -> Option<Rect> {
    link.label_box
        .filter(|rect| Axis::BOTH.iter().all(|&a| (rect[a].length() - size[a]).abs() < EPSILON))
}

/// What lies around one route.
struct Surroundings<'a> {
    link: &'a Link,
    size: Size,
    flow: Axis,
    /// The nodes and the labels.
    solids: [&'a Buckets; 2],
    /// Things that are better left uncovered, each with the cost of covering it.
    marks: Vec<(Rect, f64)>,
}

impl<'a> Surroundings<'a> {
    fn new(
        scene: &Scene,
        link: &'a Link,
        size: Size,
        heeds_routes: bool,
        solids: [&'a Buckets; 2],
    ) -> Self {
        let reach = link.bounds().grown(2.0 * size.x);
        let mut marks = Vec::new();
        let route = link.route();
        for (nth, &point) in route.iter().enumerate() {
            let is_tip = nth == 0 || nth + 1 == route.len();
            let (radius, cost) = if is_tip { (ARROW, ON_OWN_ARROW) } else { (STEP, ON_OWN_BEND) };
            marks.push((Rect::around(&[point]).grown(radius), cost));
        }
        let groups = scene.groups.iter().map(|&group| &scene.bodies[group]);
        for body in groups.filter(|body| body.rect.overlaps(reach)) {
            marks.push((body.title_rect().grown(MARGIN), ON_TITLE));
            marks.extend(body.rect.borders().map(|border| (border.rect().grown(MARGIN), ON_FRAME)));
        }
        if heeds_routes {
            let near =
                scene.links.iter().filter(|o| o.edge != link.edge && o.bounds().overlaps(reach));
            for segment in
                near.flat_map(|other| segments(other.route())).filter(|s| s.enters(reach))
            {
                marks.push((segment.rect().grown(1.0), ON_OTHER_ROUTE));
                marks.push((segment.rect().grown(2.0 * MARGIN), NEAR_OTHER_ROUTE));
            }
        }
        marks.retain(|(rect, _)| rect.overlaps(reach));
        Self { link, size, flow: scene.flow, solids, marks }
    }

    /// The cheapest box, and its cost.
    fn best(&self) -> Option<(Rect, f64)> {
        let mut best: Option<(Rect, f64)> = None;
        // A self-loop is too small to carry its label.
        for ring in u8::from(self.link.is_loop())..=MOST_RINGS {
            for (rect, base) in segments(self.link.route()).flat_map(|s| self.candidates(s, ring)) {
                let least = best.map_or(f64::INFINITY, |(_, cost)| cost);
                if base >= least {
                    continue;
                }
                let collides = self.solids.iter().any(|s| s.any(rect.grown(MARGIN), |_, _| true));
                let mut cost = base + if collides { COLLISION } else { 0.0 };
                if cost < least {
                    cost +=
                        self.marks.iter().filter(|m| m.0.overlaps(rect)).map(|m| m.1).sum::<f64>();
                }
                if cost < least {
                    best = Some((rect, cost));
                }
            }
            if best.is_some_and(|(_, cost)| cost <= ring_cost(ring + 1)) {
                break;
            }
        }
        best
    }

    /// Boxes along a segment, from its middle outwards: on it in ring 0, and else to each side.
    fn candidates(
        &self,
        Segment { axis, at, span }: Segment,
        ring: u8,
    ) -> impl Iterator<Item = (Rect, f64)> {
        let size = self.size;
        let breadth = size[axis.across()];
        let (offset, sides): (f64, &[f64]) = match ring {
            0 => (0.0, &[0.0]),
            _ => (breadth / 2.0 + 2.0 + f64::from(ring - 1) * size.y, &[-1.0, 1.0]),
        };
        let slack = span.length() - size[axis];
        let base = ring_cost(ring)
            + if axis != self.flow { ACROSS_THE_FLOW } else { 0.0 }
            + (ACROSS_THE_FLOW - slack / 4.0).max(0.0);
        // A label that is off its line may also pass the ends of its segment.
        let span = if ring > 1 { span.grown(size[axis]) } else { span };
        let step = STEP.max(span.length() / 2.0 / MOST_STEPS);
        let steps = (span.length() / 2.0 / step) as i32;
        (0..=2 * steps).flat_map(move |nth| {
            let shift = step * f64::from(if nth % 2 == 0 { nth / 2 } else { -(nth + 1) / 2 });
            sides.iter().map(move |side| {
                let centre = axis.point((span.centre() + shift).round(), at + side * offset);
                (Rect::centred(centre, size), base + shift.abs() / step * STEP / 2.0)
            })
        })
    }
}

fn ring_cost(ring: u8) -> f64 {
    ring.checked_sub(1).map_or(0.0, |beyond| BESIDE_LINE + f64::from(beyond) * ADRIFT)
}
