//! Tells whether a stored route still suits the positions around it.

use super::tolls::TOUCHING;
use crate::buckets::Buckets;
use crate::dimensions::port_range;
use crate::geometry::{EPSILON, Face, Point, Segment, segments};
use crate::scene::{Body, Link, Scene};

/// A route that comes this close to another node touches it.
const GRAZE: f64 = 1.5;
/// Stored coordinates may have been rounded by this much.
const TOLERANCE: f64 = 0.5;

/// The sides on which the route starts and ends, where it meets them squarely.
pub fn end_faces(bodies: &[Body], link: &Link) -> [Option<Face>; 2] {
    let face = |end: usize, tip: Point, next: Point| {
        let Body { kind, rect, .. } = bodies[link.ends[end]];
        let axis = Segment::new(tip, next).axis;
        let face = Face { axis, high: tip[axis] > rect[axis].centre() };
        let on_port = port_range(kind, rect, axis).grown(TOLERANCE).contains(tip[axis.across()]);
        (on_port && (face.of(rect) - tip[axis]).abs() <= TOLERANCE).then_some(face)
    };
    match (link.route().first_chunk(), link.route().last_chunk()) {
        (Some(&[first, second]), Some(&[before, last])) => {
            [face(0, first, second), face(1, last, before)]
        }
        _ => [None; 2],
    }
}

/// Whether the route is orthogonal and joins its two ends.
pub fn is_attached(bodies: &[Body], link: &Link) -> bool {
    let is_upright = |[a, b]: &[Point; 2]| (a.x - b.x).abs().min((a.y - b.y).abs()) <= EPSILON;
    end_faces(bodies, link).iter().all(Option::is_some)
        && link.route().array_windows().all(is_upright)
}

/// How many of the route's segments touch another node or enter one of its own.
pub fn covered_segments(nodes: &Buckets, link: &Link) -> usize {
    let is_covered = |segment: &Segment| {
        nodes.any(segment.rect().grown(GRAZE), |node, rect| {
            !link.ends.contains(&node) || segment.enters(rect.grown(-GRAZE))
        })
    };
    segments(link.route()).filter(is_covered).count()
}

/// Whether the route runs along that of an edge with which it shares no end.
pub fn overlaps_a_stranger(scene: &Scene, link: &Link) -> bool {
    let reach = link.bounds().grown(TOUCHING);
    let near = scene.links.iter().filter(|other| other.bounds().overlaps(reach));
    near.filter(|other| !other.shares_an_end_with(link)).any(|other| run_together(link, other))
}

pub fn run_together(ours: &Link, theirs: &Link) -> bool {
    segments(theirs.route()).any(|a| segments(ours.route()).any(|b| a.runs_along(b, TOUCHING)))
}
