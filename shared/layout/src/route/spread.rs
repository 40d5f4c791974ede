//! Spaces routes evenly along sides and across gaps, without changing what crosses what.

use super::tolls::{EDGE_CLEARANCE, NODE_CLEARANCE, TOUCHING};
use crate::buckets::Buckets;
use crate::dimensions::{LABEL_LEAD, port_range};
use crate::geometry::{Axis, EPSILON, Point, Rect, Segment, Span, segments};
use crate::scene::{Link, Scene};

const ROUNDS: usize = 5;
/// How far a segment looks to each side, and so the furthest that it moves in one round.
const SIGHT: f64 = 240.0;
/// A route stays this much further from a node than from another route.
const NODE_MARGIN: f64 = NODE_CLEARANCE - EDGE_CLEARANCE;
/// How far from a thing a route goes around it, when there is space.
const HUG: f64 = 16.0;

pub fn spread(scene: &mut Scene, nodes: &Buckets, links: &[usize]) {
    let mut near = Vec::new();
    for _ in 0..ROUNDS {
        let mut moved = false;
        for &index in links {
            let reach = scene.links[index].bounds().grown(2.0 * SIGHT);
            near.clear();
            near.extend(
                (0..scene.links.len()).filter(|&other| scene.links[other].bounds().overlaps(reach)),
            );
            for nth in 0..scene.links[index].route().len().saturating_sub(1) {
                let link = &scene.links[index];
                let segment = Segment::new(link.route()[nth], link.route()[nth + 1]);
                let slider = Slider { scene, near: &near, link, nth, segment };
                let Some(at) = slider.better_position(nodes) else { continue };
                let mut route = scene.links[index].replace_route(Vec::new());
                route[nth..=nth + 1].iter_mut().for_each(|point| point[segment.axis.across()] = at);
                scene.links[index].replace_route(route);
                moved = true;
            }
        }
        if !moved {
            break;
        }
    }
}

/// The `nth` segment of a link, which can slide sideways.
struct Slider<'a> {
    scene: &'a Scene,
    /// The links that it could meet, its own included.
    near: &'a [usize],
    link: &'a Link,
    nth: usize,
    segment: Segment,
}

impl Slider<'_> {
    fn near(&self) -> impl Iterator<Item = &Link> {
        self.near.iter().map(|&link| &self.scene.links[link])
    }

    fn better_position(&self, nodes: &Buckets) -> Option<f64> {
        let route = self.link.route();
        let is_end = [self.nth == 0, self.nth + 2 == route.len()];
        if self.link.is_loop() {
            return None;
        }
        let free = self.free_span(nodes, is_end)?;
        let clear = free.grown(-EDGE_CLEARANCE.min(free.length() / 2.0));
        let at = if is_end == [false; 2] {
            self.in_gap(free, clear)
        } else {
            self.on_side(clear, is_end)
        };
        ((at - self.segment.at).abs() >= 1.0 && free.grown(-TOUCHING).contains(at)).then_some(at)
    }

    /// Whether another straight edge joins the same two bodies.
    fn has_twin(&self) -> bool {
        self.near().any(|other| {
            other.edge != self.link.edge
                && self.link.ends.iter().all(|end| other.ends.contains(end))
                && other.route().len() == 2
        })
    }

    /// How far the segment can slide before it meets something. None if it touches something now.
    fn free_span(&self, nodes: &Buckets, is_end: [bool; 2]) -> Option<Span> {
        let Segment { axis, at, span } = self.segment;
        let across = axis.across();
        let mut free = Span::around(at, SIGHT);
        let swept = axis.rect(span.grown(TOUCHING + 1.0), free);
        let mut touches = false;
        let mut stop_at = |thing: Rect, margin: f64| {
            if !thing.overlaps(swept) {
            } else if thing[across].high < at {
                free.low = free.low.max((thing[across].high + margin).min(at));
            } else if thing[across].low > at {
                free.high = free.high.min((thing[across].low - margin).max(at));
            } else {
                touches = true;
            }
        };
        nodes.any(swept, |node, rect| {
            if !(0..2).any(|end| is_end[end] && self.link.ends[end] == node) {
                stop_at(rect, NODE_MARGIN);
            }
            false
        });
        for body in self.scene.groups.iter().map(|&group| &self.scene.bodies[group]) {
            if body.rect.overlaps(swept) {
                let parallel = body.rect.borders().into_iter().filter(|border| border.axis == axis);
                parallel.for_each(|border| stop_at(border.rect(), 0.0));
                stop_at(body.title_rect(), 0.0);
            }
        }
        for other in self.near().filter(|other| other.bounds().overlaps(swept)) {
            let is_own = other.edge == self.link.edge;
            for (nth, segment) in segments(other.route()).enumerate() {
                if segment.axis == axis && !(is_own && nth == self.nth) {
                    stop_at(segment.rect(), 0.0);
                }
            }
            if let Some(label) = other.label_box.filter(|_| !is_own) {
                stop_at(label, 0.0);
            }
        }
        let route = self.link.route();
        for (is_next, tip) in
            [(self.nth == 1, route[0]), (self.nth + 3 == route.len(), route[route.len() - 1])]
        {
            if is_next {
                stop_at(Rect::around(&[tip]), NODE_MARGIN);
            }
        }
        (!touches).then_some(free)
    }

    /// For a segment between two bends: the middle of the gap, or close to what it goes around.
    fn in_gap(&self, free: Span, clear: Span) -> f64 {
        let Segment { axis, at, .. } = self.segment;
        let route = self.link.route();
        let [before, after] = [route[self.nth - 1], route[self.nth + 2]].map(|p| p[axis.across()]);
        let wish = match (before < at, after < at) {
            (true, true) => free.centre().min(free.low + HUG),
            (false, false) => free.centre().max(free.high - HUG),
            _ => match self.label_arm() {
                Some(arm) if arm.low < at && arm.centre() < at => free.centre().max(arm.high),
                Some(arm) if arm.centre() > at => free.centre().min(arm.low),
                _ => free.centre(),
            },
        };
        clear.nearest(wish).round()
    }

    /// The stretch that the label of a Z-shaped route needs, at the end that has fewer edges.
    fn label_arm(&self) -> Option<Span> {
        let (label, &[start, _, _, end]) = (self.link.label?, self.link.route()) else {
            return None;
        };
        let flow = self.scene.flow;
        let crowd = |tip: Point, body: usize| self.ports_beside(body, tip, flow).count();
        let at_source = crowd(start, self.link.ends[0]) < crowd(end, self.link.ends[1]);
        let tip = if at_source { start } else { end };
        (self.segment.axis != flow).then(|| Span::around(tip[flow], label[flow] + LABEL_LEAD * 0.7))
    }

    /// Where other edges end on the side of `body` that `tip` is on.
    fn ports_beside(&self, body: usize, tip: Point, axis: Axis) -> impl Iterator<Item = f64> {
        let others = self.near().filter(move |other| other.ends.contains(&body));
        others
            .filter(|other| other.edge != self.link.edge)
            .flat_map(|other| {
                other.ends.into_iter().zip([other.route().first(), other.route().last()])
            })
            .filter_map(move |(end, point)| point.filter(|_| end == body))
            .filter(move |point| (point[axis] - tip[axis]).abs() < EPSILON)
            .map(move |point| point[axis.across()])
    }

    /// For a segment at an end: halfway between its neighbours on that side.
    fn on_side(&self, clear: Span, is_end: [bool; 2]) -> f64 {
        let Segment { axis, at, .. } = self.segment;
        let route = self.link.route();
        let (mut space, mut range) =
            (Span::around(at, f64::INFINITY), Span::around(at, f64::INFINITY));
        // A straight edge keeps the middle, so that a chain of them reads as one line.
        let gives_way = is_end != [true; 2] || self.has_twin();
        for end in (0..2).filter(|&end| is_end[end]) {
            let body = &self.scene.bodies[self.link.ends[end]];
            range = range.intersection(port_range(body.kind, body.rect, axis));
            // A little beyond the side, so that labels fit between the ports.
            space = space.intersection(body.rect[axis.across()].grown(NODE_MARGIN));
            let tip = route[end * (route.len() - 1)];
            for port in self.ports_beside(self.link.ends[end], tip, axis).filter(|_| gives_way) {
                if port < at {
                    space.low = space.low.max(port);
                } else {
                    space.high = space.high.min(port);
                }
            }
        }
        range.nearest(clear.nearest(space.centre()).round())
    }
}
