//! Where an edge of a hub may branch off the routes of its bundle, and so share a trunk with them.
//!
//! A trunk is followed from the hub outwards, whichever way its edges point.

use super::fit::covered_segments;
use super::tolls::{BEND, CROSSING, NODE_CLEARANCE, TOUCHING};
use crate::buckets::Buckets;
use crate::dimensions::LABEL_LEAD;
use crate::geometry::{Axis, Point, Rect, Segment, Span, segments, simplify};
use crate::scene::{Link, Scene};

/// What a stretch of trunk costs, as a share of what it would cost alone.
const SHARED: f64 = 0.6;
/// For each pixel of the first stretch, when a label needs the space after the branch.
const BEFORE_A_LABEL: f64 = 1.05;
/// A search starts this far from the trunk, and so does not pay for touching it.
const STUB: f64 = TOUCHING + 1.1;
/// Only the routes that end nearest to the edge's other end are looked at.
const MOST_ROUTES: usize = 8;

/// A stretch from which a route may leave a trunk along `axis`.
#[derive(Clone, Debug)]
pub struct Branch {
    pub axis: Axis,
    pub at: f64,
    pub range: Span,
    /// The end of the range that is nearer to the hub, what it costs there, and for each pixel on.
    pub near: f64,
    cost: f64,
    rate: f64,
    /// From the hub to the last corner before the branch.
    trunk: Vec<Point>,
}

impl Branch {
    pub fn cost(&self, position: f64) -> f64 {
        self.cost + self.rate * (position - self.near).abs()
    }

    pub fn rect(&self) -> Rect {
        self.axis.rect(Span::around(self.at, 0.0), self.range)
    }
}

/// The branches inside `window` for one end of a link whose route has been taken out.
pub fn branches(
    scene: &Scene,
    nodes: &Buckets,
    link: &Link,
    end: usize,
    window: Rect,
) -> Vec<Branch> {
    let Some(bundle) = link.bundles[end] else { return Vec::new() };
    let (members, others): (Vec<&Link>, Vec<&Link>) = (scene.links.iter())
        .filter(|other| !other.route().is_empty())
        .partition(|other| other.bundles[end] == Some(bundle));
    // Two edges between the same nodes would look like one.
    if members.iter().any(|member| member.ends == link.ends) {
        return Vec::new();
    }
    let goal = scene.bodies[link.ends[1 - end]].rect;
    let mut nearest = members.clone();
    nearest.sort_by_key(|member| member.bounds().distance(goal) as u64);
    nearest.truncate(MOST_ROUTES);
    nearest.retain(|member| covered_segments(nodes, member) == 0);

    let labels: Vec<Rect> = members.iter().filter_map(|member| member.label_box).collect();
    let mut found = Vec::new();
    for member in nearest {
        let reach = member.bounds().grown(TOUCHING);
        let near = others.iter().filter(|other| other.bounds().overlaps(reach));
        let lines: Vec<Segment> = near.flat_map(|other| segments(other.route())).collect();
        follow(link, member, end, &lines, &labels, &mut found);
    }
    found.retain_mut(|branch| {
        branch.range = branch.range.intersection(window[branch.axis.across()]);
        window[branch.axis].contains(branch.at) && branch.range.length() >= 0.0
    });
    found
}

/// Adds the branches along one member's route, up to a label or a stretch that it shares with one of
/// the other `lines`.
fn follow(
    link: &Link,
    member: &Link,
    end: usize,
    lines: &[Segment],
    labels: &[Rect],
    found: &mut Vec<Branch>,
) {
    let mut route = member.route().to_vec();
    if end == 1 {
        route.reverse();
    }
    let mut cost = 0.0;
    for (nth, &[from, to]) in route.array_windows().enumerate() {
        let segment @ Segment { axis, at, span } = Segment::new(from, to);
        if lines.iter().any(|line| line.runs_along(segment, TOUCHING)) {
            return;
        }
        let heading = (to[axis] - from[axis]).signum();
        let position = |distance: f64| from[axis] + heading * distance;
        let distance = |rect: Rect| rect[axis].gap(Span::around(from[axis], 0.0)).max(0.0);
        let label = labels.iter().filter(|&&label| segment.enters(label.grown(STUB)));
        let label = label.map(|&label| distance(label)).reduce(f64::min);
        let is_last = nth + 2 == route.len();
        let kept =
            member.label.filter(|_| is_last).map_or(0.0, |size| size[axis] + LABEL_LEAD / 2.0);
        let length = label.unwrap_or(span.length() - kept);

        let crossing = lines.iter().filter(|line| line.axis != axis && line.enters(segment.rect()));
        let mut stops: Vec<f64> = crossing.map(|line| distance(line.rect())).collect();
        stops.retain(|&stop| stop < length);
        stops.sort_by(f64::total_cmp);
        let rate = if nth == 0 && link.label.is_some() { BEFORE_A_LABEL } else { SHARED };
        let branch = |axis, at, [near, far]: [f64; 2], cost| {
            let (range, trunk) = (Span::between(near, far), route[..=nth].to_vec());
            Branch { axis, at, range, near, cost, rate, trunk }
        };
        let mut start = 0.0;
        for (crossed, &stop) in stops.iter().chain([&length]).enumerate() {
            let (first, last) = (start + NODE_CLEARANCE, (stop - NODE_CLEARANCE / 2.0).max(0.0));
            let cost = cost + rate * first + CROSSING * crossed as f64 + BEND;
            for side in [-STUB, STUB].into_iter().filter(|_| first <= last) {
                found.push(branch(axis.across(), at + side, [first, last].map(position), cost));
            }
            start = stop;
        }
        if is_last || label.is_some() {
            return;
        }
        cost += SHARED * length + CROSSING * stops.len() as f64;
        found.push(branch(axis, to[axis] + heading * STUB, [at; 2], cost));
        cost += BEND;
    }
}

/// Completes a route whose ends may lie on branches.
pub fn join(mut route: Vec<Point>, branches: [&[Branch]; 2]) -> Vec<Point> {
    for branches in branches {
        let Some(&[tip, next]) = route.first_chunk() else { break };
        let (axis, across) = (Segment::new(tip, next).axis, Segment::new(tip, next).at);
        let here = branches.iter().filter(|branch| {
            branch.axis == axis
                && branch.at == tip[axis]
                && branch.range.grown(0.01).contains(across)
        });
        if let Some(Branch { trunk, .. }) =
            here.min_by(|a, b| a.cost(across).total_cmp(&b.cost(across)))
        {
            let fork = trunk.last().map(|corner| axis.point(corner[axis], across));
            route = simplify(trunk.iter().copied().chain(fork).chain(route));
        }
        route.reverse();
    }
    route
}
