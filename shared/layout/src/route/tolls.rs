//! What it costs to pass the things around an edge, in pixels of route.
//!
//! Obstacles have a high cost and are not forbidden, so there is a route even when nodes lie on top of each other.

use crate::buckets::Buckets;
use crate::geometry::{Axis, PerAxis, Point, Rect, Segment, Span, segments};
use crate::scene::{Link, Scene};

pub const BEND: f64 = 85.0;
pub const CROSSING: f64 = 340.0;
const OWN_FRAME_CROSSING: f64 = 10.0;
const OTHER_FRAME_CROSSING: f64 = 180.0;

// For each pixel travelled.
const THROUGH_NODE: f64 = 5_000.0;
const ON_STRANGER: f64 = 1_000.0;
const ON_SIBLING: f64 = 30.0;
const THROUGH_TITLE: f64 = 14.0;
const THROUGH_LABEL: f64 = 5.0;
const BESIDE_OWN_NODE: f64 = 6.0;
const BESIDE_NODE: f64 = 1.5;
const BESIDE_FRAME: f64 = 1.5;
const BESIDE_EDGE: f64 = 0.25;
const IN_OTHER_GROUP: f64 = 1.2;

/// Lines closer than this look like one.
pub const TOUCHING: f64 = 2.9;
/// How far routes like to keep from nodes, from frames and from each other.
pub const NODE_CLEARANCE: f64 = 20.0;
const FRAME_CLEARANCE: f64 = 12.0;
pub const EDGE_CLEARANCE: f64 = 12.0;
/// Crowding is charged only within this share of a clearance.
const CROWDED: f64 = 0.7;

/// A charge for each pixel travelled along one axis inside a rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub along: Span,
    pub across: Span,
    pub rate: f64,
}

/// A charge for passing a position on one axis.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub at: f64,
    pub across: Span,
    pub toll: f64,
}

/// The outline of something, which routes follow at a distance.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub at: f64,
    /// Where the routes go, below and above it.
    pub tracks: [Option<f64>; 2],
}

/// Everything that one edge may meet inside a window, by axis of travel.
#[derive(Debug, Default)]
pub struct Tolls {
    pub zones: PerAxis<Vec<Zone>>,
    pub gates: PerAxis<Vec<Gate>>,
    /// By the axis on which they have their position.
    pub walls: PerAxis<Vec<Wall>>,
    window: Rect,
}

impl Tolls {
    /// Looks around a link whose route has been taken out, heeding at most `most_edges` others.
    pub fn survey(
        &mut self,
        scene: &Scene,
        nodes: &Buckets,
        link: &Link,
        window: Rect,
        most_edges: usize,
    ) {
        for axis in Axis::BOTH {
            self.zones[axis].clear();
            self.gates[axis].clear();
            self.walls[axis].clear();
        }
        self.window = window.grown(NODE_CLEARANCE);
        for node in nodes.within(self.window).into_iter().filter(|node| !link.ends.contains(node)) {
            self.add_solid(scene.bodies[node].rect, TOUCHING, BESIDE_NODE);
        }
        for [end, other] in [link.ends, [link.ends[1], link.ends[0]]] {
            let rect = scene.bodies[end].rect;
            if scene.encloses(end, other) {
                rect.borders()
                    .into_iter()
                    .for_each(|border| self.add_line(border, 0.0, THROUGH_NODE));
            } else {
                self.add_solid(rect, 0.0, BESIDE_OWN_NODE);
            }
        }
        for &group in &scene.groups {
            if scene.bodies[group].rect.overlaps(self.window) {
                self.add_group(scene, group, link);
            }
        }
        let window = self.window;
        for other in
            scene.links.iter().filter(|other| other.bounds().overlaps(window)).take(most_edges)
        {
            let rate = if other.shares_an_end_with(link) { ON_SIBLING } else { ON_STRANGER };
            for segment in segments(other.route()).filter(|segment| segment.enters(window)) {
                self.add_line(segment, CROSSING, rate);
                self.add_verge(segment, EDGE_CLEARANCE, BESIDE_EDGE);
            }
            if let Some(label) = other.label_box {
                self.add_text(label, THROUGH_LABEL);
            }
        }
    }

    /// `reach` is how far beyond the rectangle a route that heads for it must stop.
    fn add_solid(&mut self, rect: Rect, reach: f64, beside: f64) {
        for axis in Axis::BOTH {
            let (along, across) = (rect[axis].grown(reach), rect[axis.across()]);
            self.zones[axis].extend([
                Zone { along, across: across.grown(TOUCHING), rate: THROUGH_NODE },
                Zone { along, across: across.grown(NODE_CLEARANCE * CROWDED), rate: beside },
            ]);
            self.add_walls(axis, rect[axis], NODE_CLEARANCE);
        }
    }

    fn add_text(&mut self, rect: Rect, rate: f64) {
        for axis in Axis::BOTH {
            let (along, across) = (rect[axis], rect[axis.across()].grown(TOUCHING));
            self.zones[axis].push(Zone { along, across, rate });
            self.add_walls(axis, rect[axis], EDGE_CLEARANCE / 2.0);
        }
    }

    fn add_walls(&mut self, axis: Axis, Span { low, high }: Span, clearance: f64) {
        self.walls[axis].extend([
            Wall { at: low, tracks: [Some(low - clearance), None] },
            Wall { at: high, tracks: [None, Some(high + clearance)] },
        ]);
    }

    /// A line that costs `toll` to cross and `rate` to run on.
    fn add_line(&mut self, Segment { axis, at, span }: Segment, toll: f64, rate: f64) {
        let along = span.grown(TOUCHING);
        self.gates[axis.across()].push(Gate { at, across: along, toll });
        self.zones[axis].push(Zone { along, across: Span::around(at, TOUCHING), rate });
    }

    fn add_verge(&mut self, Segment { axis, at, span }: Segment, clearance: f64, rate: f64) {
        self.zones[axis].push(Zone {
            along: span,
            across: Span::around(at, clearance * CROWDED),
            rate,
        });
        let tracks = [Some(at - clearance), Some(at + clearance)];
        self.walls[axis.across()].push(Wall { at, tracks });
    }

    fn add_group(&mut self, scene: &Scene, group: usize, link: &Link) {
        let body = &scene.bodies[group];
        let is_own = link.ends.iter().any(|&end| end == group || scene.encloses(group, end));
        let toll = if is_own { OWN_FRAME_CROSSING } else { OTHER_FRAME_CROSSING };
        for border in body.rect.borders() {
            if border.enters(self.window) {
                self.add_line(border, toll, THROUGH_LABEL);
                self.add_verge(border, FRAME_CLEARANCE, BESIDE_FRAME);
            }
        }
        if !is_own {
            for axis in Axis::BOTH {
                let (along, across) = (body.rect[axis], body.rect[axis.across()]);
                self.zones[axis].push(Zone { along, across, rate: IN_OTHER_GROUP });
            }
        }
        if body.title_rect().x.length() > 0.0 {
            self.add_text(body.title_rect(), THROUGH_TITLE);
        }
    }

    /// The cost of a route that lies inside the window.
    pub fn price(&self, route: &[Point]) -> f64 {
        let price = |Segment { axis, at, span }| {
            let passes = |across: Span| across.low < at && at < across.high;
            let zones = self.zones[axis].iter().filter(|zone| passes(zone.across));
            let gates = self.gates[axis].iter().filter(|g| passes(g.across) && span.contains(g.at));
            span.length()
                + zones.map(|z| z.rate * z.along.intersection(span).length().max(0.0)).sum::<f64>()
                + gates.map(|gate| gate.toll).sum::<f64>()
        };
        segments(route).map(price).sum::<f64>() + BEND * route.len().saturating_sub(2) as f64
    }
}
