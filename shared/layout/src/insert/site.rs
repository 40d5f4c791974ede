//! Finds the best free place for one piece. Costs are in pixels of edge.

use charrette_diagram::limits::MAX_COORDINATE;

use super::pull::{Pull, Tie};
use super::spots;
use crate::buckets::Buckets;
use crate::dimensions::{NOTE_GAP, frame_around, gaps};
use crate::geometry::{Axis, PerAxis, Point, Rect, Segment, Size, segments};
use crate::place::Drawing;
use crate::scene::Scene;

const BEND: f64 = 45.0;
const STACKED: f64 = 110.0;
const BACKWARDS: f64 = 260.0;
/// For each pixel by which a gap is too narrow for its edge's label.
const CRAMPED: f64 = 2.5;
const CROSSING: f64 = 90.0;
const NODE_IN_THE_WAY: f64 = 110.0;
const ON_A_ROUTE: f64 = 110.0;
/// For each pixel that a frame grows, and each pixel away from a place that was asked for.
const GROWTH: f64 = 1.2;
const ASKED: f64 = 6.0;
/// A frame that grows over something which does not belong in it.
const SWALLOWING: f64 = 5_000.0;
const OUT_OF_RANGE: f64 = 50_000.0;

/// The least space around a new piece.
const CLEARANCE: Size = Size { x: 48.0, y: 36.0 };
const FRAME_CLEARANCE: f64 = 20.0;
/// How far from its anchors a piece looks first.
const FIRST_REACH: f64 = 360.0;
/// How many free places are examined for crossings, and for how many edges.
const MOST_EXAMINED: usize = 24;
const MOST_PULLS_EXAMINED: usize = 12;

impl Pull {
    fn cost(&self, offset: Point, flow: Axis) -> f64 {
        let (own, anchor) = (self.own.shifted(offset).facing(flow), self.anchor.facing(flow));
        let apart = Size::from_fn(|axis| (own[axis].centre() - anchor[axis].centre()).abs());
        let gaps = Size::from_fn(|axis| own[axis].gap(anchor[axis]).max(0.0));
        let (ahead, needed) = match self.tie {
            Tie::Before { gap } => (anchor.x.low - own.x.high, gap),
            Tie::After { gap } => (own.x.low - anchor.x.high, gap),
            Tie::Beside | Tie::Annotates => {
                return ASKED * (gaps.x + gaps.y) + apart.x.min(apart.y);
            }
            Tie::Home => return ASKED * (apart.x + apart.y),
        };
        let cramped = CRAMPED * (needed - gaps.x).max(0.0);
        if apart.x < 1.0 {
            gaps.y + needed + STACKED
        } else {
            let shape = if apart.y < 1.0 { cramped } else { BEND + cramped.min(BEND) };
            gaps.x.max(needed) + apart.y * 0.8 + shape + if ahead > 0.0 { 0.0 } else { BACKWARDS }
        }
    }
}

pub struct Site<'a> {
    scene: &'a Scene,
    nodes: &'a Buckets,
    bounds: Rect,
    pulls: Vec<Pull>,
    /// The placed groups around the piece, from the inside out.
    hosts: Vec<usize>,
    /// The frames of the other placed groups.
    strangers: Vec<Rect>,
}

impl<'a> Site<'a> {
    pub fn new(
        scene: &'a Scene,
        nodes: &'a Buckets,
        piece: &Drawing,
        mut pulls: Vec<Pull>,
    ) -> Self {
        let is_placed = |group: &usize| scene.bodies[*group].placed;
        let member = piece.rects.first().map(|&(body, _)| body);
        let hosts: Vec<_> =
            member.iter().flat_map(|&m| scene.ancestors(m)).filter(is_placed).collect();
        let strangers =
            scene.groups.iter().filter(|group| is_placed(group) && !hosts.contains(group));
        let strangers = strangers.map(|&group| scene.bodies[group].rect).collect();
        if pulls.is_empty() && hosts.is_empty() {
            pulls.push(Pull {
                own: piece.bounds,
                anchor: next_to_everything(scene, piece),
                tie: Tie::Home,
            });
        }
        Self { scene, nodes, bounds: piece.bounds, pulls, hosts, strangers }
    }

    /// Looks further and further from the anchors until there is a free place.
    pub fn best_offset(&self) -> Point {
        let host = self.hosts.first().map(|&host| self.scene.bodies[host].rect);
        let anchors =
            self.pulls.iter().map(|pull| pull.anchor).chain(host).fold(Rect::EMPTY, Rect::union);
        let mut reach = FIRST_REACH + self.bounds.x.length().max(self.bounds.y.length());
        // This ends: once the window holds everything, the spots just outside it are free.
        loop {
            if let Some(offset) = self.search(anchors.grown(reach)) {
                return offset;
            }
            reach *= 3.0;
        }
    }

    /// The cheapest free offset near what lies in `window`.
    fn search(&self, window: Rect) -> Option<Point> {
        let nodes = self.nodes.within(window).into_iter().map(|node| self.scene.bodies[node].rect);
        let frames = self.strangers.iter().copied().filter(|frame| frame.overlaps(window));
        let neighbours: Vec<Rect> = nodes.chain(frames).collect();
        let reach = neighbours.iter().copied().reduce(Rect::union).unwrap_or(window);
        let spots = PerAxis::from_fn(|a| {
            spots::along(a, self.scene.flow, self.bounds[a], &self.pulls, &neighbours, reach[a])
        });

        let mut free = Vec::new();
        for (x, y) in spots.x.iter().flat_map(|x| spots.y.iter().rev().map(move |y| (x, y))) {
            let offset = Point { x: x.offset, y: y.offset };
            if self.is_free(self.bounds.shifted(offset)) {
                let pulls: f64 =
                    self.pulls.iter().map(|pull| pull.cost(offset, self.scene.flow)).sum();
                free.push((
                    offset,
                    x.cost + y.cost + pulls + self.frame_cost(offset) + self.range_cost(offset),
                ));
            }
        }
        free.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (mut best, mut least) = (None, f64::INFINITY);
        for (offset, cost) in free.into_iter().take(MOST_EXAMINED) {
            if cost >= least {
                break;
            }
            let cost = cost + self.tangle_cost(offset);
            if cost < least {
                (best, least) = (Some(offset), cost);
            }
        }
        best
    }

    fn is_free(&self, rect: Rect) -> bool {
        let padded = Rect::from_fn(|axis| rect[axis].grown(CLEARANCE[axis]));
        let is_subject =
            |node| self.pulls.iter().any(|pull| pull.tie == Tie::Annotates && pull.anchor == node);
        !self
            .nodes
            .any(padded, |_, node| !is_subject(node) || node.overlaps(rect.grown(NOTE_GAP - 1.0)))
            && !self.strangers.iter().any(|frame| frame.overlaps(rect.grown(FRAME_CLEARANCE)))
    }

    fn range_cost(&self, offset: Point) -> f64 {
        let allowed = Rect::default().grown(MAX_COORDINATE);
        if allowed.union(self.bounds.shifted(offset)) == allowed { 0.0 } else { OUT_OF_RANGE }
    }

    /// What it costs for the groups around the piece to grow over it.
    fn frame_cost(&self, offset: Point) -> f64 {
        let (mut content, mut cost) = (self.bounds.shifted(offset), 0.0);
        for &host in &self.hosts {
            let old = self.scene.bodies[host].rect;
            let new = old.union(frame_around(content, Size::default()));
            if new == old {
                break;
            }
            let swallows =
                |rect: Rect| rect.overlaps(new.grown(FRAME_CLEARANCE / 2.0)) && !rect.overlaps(old);
            let swallowed =
                usize::from(self.nodes.any(new.grown(FRAME_CLEARANCE), |_, rect| swallows(rect)))
                    + self.strangers.iter().filter(|&&frame| swallows(frame)).count();
            let growth: f64 = Axis::BOTH.iter().map(|&a| new[a].length() - old[a].length()).sum();
            cost += GROWTH * growth + SWALLOWING * swallowed as f64;
            content = new;
        }
        cost
    }

    /// What the piece would sit on, and what its edges would have to cross or go around.
    fn tangle_cost(&self, offset: Point) -> f64 {
        let rect = self.bounds.shifted(offset).grown(FRAME_CLEARANCE / 2.0);
        let pulls = || {
            self.pulls
                .iter()
                .filter(|pull| !matches!(pull.tie, Tie::Home | Tie::Annotates))
                .take(MOST_PULLS_EXAMINED)
        };
        let region = pulls().map(|pull| pull.anchor).fold(rect, Rect::union);
        let near = self.scene.links.iter().filter(|link| link.bounds().overlaps(region));
        let lines: Vec<Segment> = near
            .flat_map(|link| segments(link.route()))
            .filter(|line| line.enters(region))
            .collect();

        let leg_cost = |leg: Segment, anchor: Rect| {
            let crossed =
                lines.iter().filter(|l| l.axis != leg.axis && l.enters(leg.rect())).count();
            let blocked = self.nodes.any(leg.rect(), |_, node| node != anchor);
            CROSSING * crossed as f64 + if blocked { NODE_IN_THE_WAY } else { 0.0 }
        };
        let elbow_cost = |pull: &Pull| {
            let (from, to) = (pull.own.shifted(offset).centre(), pull.anchor.centre());
            let via =
                |corner| [from, to].map(|end| leg_cost(Segment::new(end, corner), pull.anchor));
            let costs = [Point { x: from.x, y: to.y }, Point { x: to.x, y: from.y }].map(via);
            costs.map(|[a, b]| a + b).into_iter().fold(f64::INFINITY, f64::min)
        };
        ON_A_ROUTE * lines.iter().filter(|line| line.enters(rect)).count() as f64
            + pulls().map(elbow_cost).sum::<f64>()
    }
}

/// Where a piece with no ties goes: after the lowest thing if it fits there, and else below it.
fn next_to_everything(scene: &Scene, piece: &Drawing) -> Rect {
    let (all, size, gap) = (scene.bounds(), piece.bounds.size(), gaps(scene.flow));
    let lowest =
        scene.bodies.iter().filter(|body| body.placed && body.rect.y.high >= all.y.high - gap.y);
    let last =
        lowest.map(|body| body.rect).max_by(|a, b| a.x.high.total_cmp(&b.x.high)).unwrap_or(all);
    let width = all.x.length().max(all.y.length()).max(4.0 * size.x);
    let corner =
        if last.x.high + gap.x + size.x <= all.x.low + width && size.y <= last.y.length() + gap.y {
            Point { x: last.x.high + gap.x, y: last.y.low }
        } else {
            Point { x: all.x.low, y: all.y.high + gap.y }
        };
    Rect::new(corner, size)
}
