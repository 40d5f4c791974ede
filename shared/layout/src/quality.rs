//! Judges a finished drawing, so that the best of several can be kept. Costs are in pixels of edge.

use crate::geometry::{Point, Rect, Size, segments};
use crate::route::Collisions;
use crate::scene::{Link, Scene};

pub const SCREEN: Size = Size { x: 1600.0, y: 900.0 };
/// Below this zoom, text is hard to read.
pub const LEAST_FIT: f64 = 0.8;

const BEND: f64 = 100.0;
const CROSSING: f64 = 600.0;
const SIDEWAYS: f64 = 280.0;
const BACKWARDS: f64 = 600.0;
const STRUCK_LABEL: f64 = 600.0;
const THROUGH_OTHER_GROUP: f64 = 400.0;
const FOR_EACH_SQUARE_PIXEL_OF_FRAME: f64 = 1.0 / 300.0;
/// For each body, when the drawing is twice as long as would fit, and when it does not fit at all.
const OVERFLOW: f64 = 1_500.0;
const MISFIT: f64 = 80.0;
const COLLISION: f64 = 1e9;

/// The zoom at which a drawing of this size fills the screen.
pub fn fit(size: Size) -> f64 {
    (SCREEN.x / size.x).min(SCREEN.y / size.y)
}

/// The size of everything that is drawn.
pub fn extent(scene: &Scene) -> Size {
    let lines =
        scene.links.iter().flat_map(|link| link.label_box.into_iter().chain([link.bounds()]));
    lines.fold(scene.bounds(), Rect::union).size()
}

pub fn cost(scene: &Scene, tangle: Tangle, collisions: Collisions) -> f64 {
    let links: f64 = scene.links.iter().map(|link| link_cost(scene, link)).sum();
    let frames = scene.groups.iter().map(|&group| scene.bodies[group].rect.size());
    let frames: f64 = frames.map(|size| size.x * size.y).sum();
    let overflow = LEAST_FIT / fit(extent(scene)) - 1.0;
    let misfit = if overflow > 0.0 { MISFIT + OVERFLOW * overflow } else { 0.0 };
    links
        + BEND * tangle.bends as f64
        + CROSSING * tangle.crossings as f64
        + FOR_EACH_SQUARE_PIXEL_OF_FRAME * frames
        + misfit * scene.bodies.len() as f64
        + COLLISION
            * f64::from(u8::from(collisions.routes_collide) + u8::from(collisions.labels_collide))
}

/// What makes edges hard to follow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tangle {
    /// The edges that do not point along the flow.
    pub turned: usize,
    pub bends: usize,
    pub crossings: usize,
}

pub fn tangle(scene: &Scene) -> Tangle {
    let mut tangle = Tangle::default();
    for (index, link) in scene.links.iter().enumerate() {
        let [source, target] = link.ends.map(|end| scene.bodies[end].rect[scene.flow]);
        tangle.turned += usize::from(target.low < source.high);
        tangle.bends += link.route().len().saturating_sub(2);
        let reach = link.bounds().grown(1.0);
        for other in scene.links[..index].iter().filter(|other| other.bounds().overlaps(reach)) {
            tangle.crossings += crossings(link.route(), other.route());
        }
    }
    tangle
}

fn link_cost(scene: &Scene, link: &Link) -> f64 {
    let route = link.route();
    let [source, target] = link.ends.map(|end| scene.bodies[end].rect[scene.flow]);
    let heading = match source.overlaps(target) {
        true => SIDEWAYS,
        false if target.low < source.low => BACKWARDS,
        false => 0.0,
    };
    let others = || scene.links.iter().filter(|other| other.edge != link.edge);
    let enters = |route: &[Point], rect: Rect| segments(route).any(|segment| segment.enters(rect));
    let is_struck = link.label_box.is_some_and(|label| others().any(|o| enters(o.route(), label)));
    let trespasses = scene.groups.iter().filter(|&&group| {
        !link.ends.iter().any(|&end| end == group || scene.encloses(group, end))
            && enters(route, scene.bodies[group].rect)
    });
    segments(route).map(|segment| segment.span.length()).sum::<f64>() / 2.0
        + heading
        + STRUCK_LABEL * f64::from(is_struck)
        + THROUGH_OTHER_GROUP * trespasses.count() as f64
}

/// How often one route passes right through another. A branch from a shared trunk does not count.
pub fn crossings(ours: &[Point], theirs: &[Point]) -> usize {
    let pairs = segments(ours).flat_map(|a| segments(theirs).map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.axis != b.axis && a.enters(b.rect())).count()
}
