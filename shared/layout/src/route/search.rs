//! Finds the cheapest route over a grid of tracks.
//!
//! Each round sweeps whole tracks, first the horizontal ones and then the vertical, and so finds
//! routes with two more bends than the last. That needs no priority queue, and most edges are
//! done after one round.

use std::ops::Range;

use super::ports::Terminal;
use super::tolls::{BEND, Tolls};
use crate::geometry::{Axis, PerAxis, Point, Span, simplify};

const MOST_ROUNDS: usize = 6;
/// For each pixel between a port and the middle of its side. It is above the cost of length, or
/// routes would slide to the nearest corner.
const OFF_CENTRE: f64 = 1.05;

/// How the cheapest route so far came to a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arrival {
    Start,
    Turn,
    FromBelow,
    FromAbove,
}

/// The junctions as seen when travelling along one axis, track by track.
#[derive(Debug, Default)]
struct Plane {
    /// The positions of the junctions along each track.
    stops: Vec<f64>,
    /// The least distance from each stop to the target, along this axis.
    remaining: Vec<f32>,
    /// The cost from each junction to the next.
    steps: Vec<f32>,
    costs: Vec<f32>,
    arrivals: Vec<Arrival>,
    /// For each track, its first and last stop to be entered more cheaply since it was last swept.
    stale: Vec<Option<[usize; 2]>>,
}

/// A junction, and the axis of travel through it.
#[derive(Clone, Copy, Debug)]
struct State {
    axis: Axis,
    track: usize,
    stop: usize,
}

/// Working space, reused from one edge to the next.
#[derive(Debug, Default)]
pub struct Search {
    planes: PerAxis<Plane>,
}

impl Search {
    /// The cheapest route that costs less than `limit`.
    pub fn run(
        &mut self,
        tracks: &PerAxis<Vec<f64>>,
        tolls: &Tolls,
        ends: &[Terminal; 2],
        limit: f64,
    ) -> Option<Vec<Point>> {
        let target = ends[1].branches.iter().fold(ends[1].rect, |all, b| all.union(b.rect()));
        for axis in Axis::BOTH {
            let plane = &mut self.planes[axis];
            plane.reset(&tracks[axis], tracks[axis.across()].len(), target[axis]);
            plane.charge(&tracks[axis.across()], tolls, axis);
        }
        let [starts, goals] = ends.each_ref().map(|end| states(tracks, end));
        // Most routes are straight or have one bend, and a limit that tight spares most junctions.
        let [from, to] = ends.each_ref().map(|end| end.rect.centre());
        let likely = (from.x - to.x).abs() + (from.y - to.y).abs() + BEND;
        let plain = limit.is_infinite().then(|| self.cheapest(&starts, &goals, likely));
        plain.flatten().or_else(|| self.cheapest(&starts, &goals, limit))
    }

    fn cheapest(
        &mut self,
        starts: &[(State, f32)],
        goals: &[(State, f32)],
        limit: f64,
    ) -> Option<Vec<Point>> {
        for axis in Axis::BOTH {
            self.planes[axis].forget_routes();
        }
        for &(state, cost) in starts {
            let plane = &mut self.planes[state.axis];
            plane.costs[state.track * plane.stops.len() + state.stop] = cost;
            mark(&mut plane.stale[state.track], state.stop);
        }
        let (mut limit, mut best) = (limit as f32, None);
        for axis in [Axis::BOTH; MOST_ROUNDS].into_iter().flatten() {
            // The tracks that meet the target go first: a route found there cuts the others short.
            self.sweep(axis, limit, |off_target| off_target == 0.0);
            for &(goal, extra) in goals.iter().filter(|(goal, _)| goal.axis == axis) {
                let plane = &self.planes[axis];
                let junction = goal.track * plane.stops.len() + goal.stop;
                let travelled =
                    matches!(plane.arrivals[junction], Arrival::FromBelow | Arrival::FromAbove);
                if travelled && plane.costs[junction] + extra < limit {
                    limit = plane.costs[junction] + extra;
                    best = Some(self.trace(goal));
                }
            }
            self.sweep(axis, limit, |off_target| off_target > 0.0);
            if self.planes[axis.across()].stale.iter().all(Option::is_none) {
                break;
            }
        }
        best
    }

    /// Sweeps the stale tracks that are `chosen` by how far they pass from the target.
    fn sweep(&mut self, axis: Axis, limit: f32, chosen: impl Fn(f32) -> bool) {
        let PerAxis { x, y } = &mut self.planes;
        let (plane, other) = if axis == Axis::X { (x, y) } else { (y, x) };
        for track in 0..plane.stale.len() {
            if let Some(entered) = plane.stale[track].take_if(|_| chosen(other.remaining[track])) {
                plane.sweep(track, entered, other, limit);
            }
        }
    }

    fn trace(&self, State { mut axis, mut track, mut stop }: State) -> Vec<Point> {
        let point = |axis: Axis, track: usize, stop: usize| {
            axis.point(self.planes[axis].stops[stop], self.planes[axis.across()].stops[track])
        };
        let mut corners = vec![point(axis, track, stop)];
        loop {
            let plane = &self.planes[axis];
            match plane.arrivals[track * plane.stops.len() + stop] {
                Arrival::FromBelow => stop -= 1,
                Arrival::FromAbove => stop += 1,
                Arrival::Turn => {
                    corners.push(point(axis, track, stop));
                    (axis, track, stop) = (axis.across(), stop, track);
                }
                Arrival::Start => break,
            }
        }
        corners.push(point(axis, track, stop));
        simplify(corners.into_iter().rev())
    }
}

/// The junctions on a terminal's ports and branches, each with the cost of ending there.
fn states(tracks: &PerAxis<Vec<f64>>, end: &Terminal) -> Vec<(State, f32)> {
    let mut states = Vec::new();
    let mut add = |axis: Axis, at: f64, range: Span, cost: &dyn Fn(f64) -> f64| {
        let stop = tracks[axis].partition_point(|&stop| stop < at);
        let across = &tracks[axis.across()];
        let state = |track| (State { axis, track, stop }, cost(across[track]) as f32);
        states.extend(inside(across, range.grown(0.01)).map(state));
    };
    for port in &end.ports {
        let cost = |position: f64| port.cost + OFF_CENTRE * (position - port.range.centre()).abs();
        add(port.face.axis, port.at, port.range, &cost);
    }
    for branch in &end.branches {
        add(branch.axis, branch.at, branch.range, &|position| branch.cost(position));
    }
    states
}

/// The indices of the positions strictly inside a span.
fn inside(positions: &[f64], span: Span) -> Range<usize> {
    let first = positions.partition_point(|&at| at <= span.low);
    first..first + positions[first..].iter().take_while(|&&at| at < span.high).count()
}

impl Plane {
    fn reset(&mut self, stops: &[f64], tracks: usize, target: Span) {
        self.stops.clear();
        self.stops.extend(stops);
        self.remaining.clear();
        self.remaining.extend(stops.iter().map(|&at| (at - target.nearest(at)).abs() as f32));
        self.steps.clear();
        self.steps.extend(stops.array_windows().map(|[a, b]| (b - a) as f32).chain([0.0]));
        for _ in 1..tracks {
            self.steps.extend_from_within(..stops.len());
        }
    }

    fn forget_routes(&mut self) {
        self.costs.clear();
        self.costs.resize(self.steps.len(), f32::INFINITY);
        self.arrivals.clear();
        self.arrivals.resize(self.steps.len(), Arrival::Start);
        self.stale.clear();
        self.stale.resize(self.steps.len() / self.stops.len(), None);
    }

    /// Adds the tolls to the steps that incur them.
    fn charge(&mut self, tracks: &[f64], tolls: &Tolls, axis: Axis) {
        let width = self.stops.len();
        for zone in &tolls.zones[axis] {
            let crossed = inside(tracks, zone.across);
            if crossed.is_empty() {
                continue;
            }
            let first = self.stops.partition_point(|&at| at <= zone.along.low).saturating_sub(1);
            for (stop, &[low, high]) in self.stops.array_windows().enumerate().skip(first) {
                let length = zone.along.intersection(Span { low, high }).length();
                if length <= 0.0 {
                    break;
                }
                let toll = (zone.rate * length) as f32;
                crossed.clone().for_each(|track| self.steps[track * width + stop] += toll);
            }
        }
        for gate in &tolls.gates[axis] {
            if let Some(stop) = self.stops.partition_point(|&at| at <= gate.at).checked_sub(1) {
                let crossed = inside(tracks, gate.across);
                crossed.for_each(|track| self.steps[track * width + stop] += gate.toll as f32);
            }
        }
    }

    /// Carries costs both ways from the stops where a track was entered, and offers each saving to
    /// the crossing track.
    fn sweep(&mut self, track: usize, [first, last]: [usize; 2], other: &mut Self, limit: f32) {
        let (width, tracks) = (self.stops.len(), self.stale.len());
        let row = track * width..(track + 1) * width;
        let (steps, remaining) = (&self.steps[row.clone()], &self.remaining[..width]);
        let (costs, arrivals) = (&mut self.costs[row.clone()], &mut self.arrivals[row]);
        let limit = limit - other.remaining[track];
        let own_limit = limit - bend_to_come(other.remaining[track]);
        let passes = [(first, 1, Arrival::FromBelow), (last, -1, Arrival::FromAbove)];
        for (mut stop, direction, arrival) in passes {
            while let Some(next) = stop.checked_add_signed(direction).filter(|&next| next < width) {
                let cost = costs[stop] + steps[stop.min(next)];
                stop = next;
                if cost >= costs[stop] || cost + remaining[stop] >= own_limit {
                    // Whatever lies beyond was reached from here by an earlier sweep.
                    if (first..=last).contains(&stop) {
                        continue;
                    }
                    break;
                }
                (costs[stop], arrivals[stop]) = (cost, arrival);
                let (crossing, turned) = (stop * tracks + track, cost + BEND as f32);
                let to_come = remaining[stop] + bend_to_come(remaining[stop]);
                if turned + to_come < limit && turned < other.costs[crossing] {
                    (other.costs[crossing], other.arrivals[crossing]) = (turned, Arrival::Turn);
                    mark(&mut other.stale[stop], track);
                }
            }
        }
    }
}

fn mark(stale: &mut Option<[usize; 2]>, stop: usize) {
    let [first, last] = stale.unwrap_or([stop; 2]);
    *stale = Some([first.min(stop), last.max(stop)]);
}

/// A route on a track that misses the target has at least one more bend to make.
fn bend_to_come(off_target: f32) -> f32 {
    if off_target > 0.0 { BEND as f32 } else { 0.0 }
}
