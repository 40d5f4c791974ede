//! Chooses the lines that a search may follow.

use super::ports::Terminal;
use super::tolls::{TOUCHING, Wall};
use crate::geometry::{Axis, Span};

/// Optional tracks closer together than this add nothing but time.
const LEAST_GAP: f64 = 4.0;
/// Between two walls that are closer than this, the tracks beside them are too crowded to use.
const TIGHT: f64 = 24.0;

/// The positions of the tracks on one axis, in order: through the ports, beside every wall, and
/// through the middle of tight gaps. There are not many more than `most`.
pub fn lay(
    axis: Axis,
    window: Span,
    ends: &[Terminal; 2],
    walls: &mut [Wall],
    most: usize,
) -> Vec<f64> {
    let ports = || ends.iter().flat_map(|end| &end.ports);
    let ranges = || ports().filter(|port| port.face.axis != axis).map(|port| port.range);
    let mut needed = vec![window.low, window.high];
    needed.extend(ports().filter(|port| port.face.axis == axis).map(|port| port.at));
    needed.extend(ranges().map(Span::centre));
    let shared = ranges().reduce(Span::intersection).filter(|shared| shared.length() >= 0.0);
    needed.extend(
        shared.filter(|shared| !ranges().any(|r| shared.contains(r.centre()))).map(Span::centre),
    );
    for branch in ends.iter().flat_map(|end| &end.branches) {
        needed.push(if branch.axis == axis {
            branch.at
        } else {
            branch.range.nearest(branch.near)
        });
    }
    needed.sort_unstable_by(f64::total_cmp);
    needed.dedup();

    walls.sort_unstable_by(|a, b| a.at.total_cmp(&b.at));
    let is_tight = |[a, b]: &&[Wall; 2]| (2.0 * TOUCHING..TIGHT).contains(&(b.at - a.at));
    let middles = walls.array_windows().filter(is_tight).map(|[a, b]| f64::midpoint(a.at, b.at));
    let beside = walls.iter().flat_map(|wall| wall.tracks).flatten();
    let limits = ranges().flat_map(|range| [range.low.ceil(), range.high.floor()]);
    let mut tracks: Vec<f64> = beside.chain(middles).chain(limits).map(f64::round).collect();
    tracks.retain(|&at| window.contains(at) && needed.iter().all(|n| (n - at).abs() >= LEAST_GAP));
    tracks.sort_unstable_by(f64::total_cmp);
    tracks.dedup_by(|next, kept| *next - *kept < LEAST_GAP);
    if tracks.len() > most {
        thin(&mut tracks, ends.each_ref().map(|end| end.rect[axis].centre()), most);
    }
    tracks.extend(needed);
    tracks.sort_by(f64::total_cmp);
    tracks
}

/// Keeps the tracks nearest to each end, and an even sample of the rest.
fn thin(tracks: &mut Vec<f64>, ends: [f64; 2], most: usize) {
    let ends = ends.map(|end| tracks.partition_point(|&at| at < end));
    let stride = tracks.len().div_ceil(most / 2);
    let mut indices = 0_usize..;
    tracks.retain(|_| {
        indices.next().is_some_and(|index| {
            index % stride == 0 || ends.iter().any(|end| end.abs_diff(index) <= most / 8)
        })
    });
}
