//! Turns cells into pixels, with gutters wide enough for their edges, labels and frames.

use super::channels::{Channels, PITCH};
use super::{Drawing, Grid, Spacing, extent};
use crate::dimensions::{LABEL_LEAD, frame_around, gaps};
use crate::geometry::{Axis, PerAxis, Rect, Size, Span};
use crate::scene::Scene;

/// Beyond this many edges, or this many cells crossed by them, searching for routes takes too long.
const MOST_SEARCHED_ARCS: usize = 400;
const MOST_SEARCHED_LENGTH: usize = 2_500;
/// Between a gutter's outermost lanes and the nodes or frames beside it.
const VERGE: f64 = 20.0;
/// Between two frames, or a frame and a node.
const FRAME_GAP: f64 = 32.0;

/// The space before a layer or row. Frames close at its start and open at its end.
#[derive(Clone, Copy, Default)]
struct Gutter {
    closing: f64,
    label: f64,
    opening: f64,
}

pub fn draw(scene: &Scene, grid: &Grid, spacing: Spacing) -> Drawing {
    let Grid { subgraph, cells } = grid;
    let spacing = if is_too_large_to_search(grid) { Spacing::Lanes } else { spacing };
    let channels = Channels::new(scene, grid, spacing);
    let flow = scene.flow;
    let sizes: Vec<Size> = subgraph.blocks.iter().map(|b| scene.bodies[b.body].size).collect();
    let mut first_lanes = PerAxis::<Vec<f64>>::default();
    let centres = PerAxis::from_fn(|axis| {
        let mut breadths = vec![0.0_f64; extent(cells)[axis]];
        for (cell, size) in cells.iter().zip(&sizes) {
            breadths[cell[axis]] = breadths[cell[axis]].max(size.facing(flow)[axis]);
        }
        let mut centres = Vec::new();
        let mut next = 0.0;
        for (index, gutter) in gutters(scene, grid, axis, &breadths).into_iter().enumerate() {
            first_lanes[axis].push((next + gutter.closing + VERGE).round());
            next +=
                gutter.width(gaps(flow).facing(flow)[axis], channels.lanes[axis][index], spacing);
            if let Some(breadth) = breadths.get(index) {
                let centre = (next + breadth / 2.0).ceil();
                centres.push(centre);
                next = centre + breadth / 2.0;
            }
        }
        centres
    });

    let mut rects = Vec::new();
    for ((block, cell), &size) in subgraph.blocks.iter().zip(cells).zip(&sizes) {
        let centre = flow.point(centres.x[cell.x], centres.y[cell.y]);
        rects.push((block.body, Rect::centred(centre, size)));
    }
    let routes = match spacing {
        Spacing::Lanes => channels.routes(scene, &rects, &first_lanes),
        Spacing::Snug | Spacing::Wide => Vec::new(),
    };
    add_frames(scene, grid, &mut rects);
    let bounds = (rects.iter().map(|&(_, rect)| rect))
        .chain(routes.iter().map(|(_, route)| Rect::around(route)))
        .fold(Rect::EMPTY, Rect::union);
    Drawing { rects, routes, bounds }
}

fn is_too_large_to_search(Grid { subgraph, cells }: &Grid) -> bool {
    let ends = subgraph.arcs.iter().map(|arc| (cells[arc.from], cells[arc.to]));
    let length: usize = ends.map(|(a, b)| a.x.abs_diff(b.x) + a.y.abs_diff(b.y)).sum();
    subgraph.arcs.len() > MOST_SEARCHED_ARCS || length > MOST_SEARCHED_LENGTH
}

impl Gutter {
    fn width(self, least: f64, lanes: usize, spacing: Spacing) -> f64 {
        let lanes = lanes as f64;
        // The router is free to go around a busy gutter, so it needs fewer lanes than were counted.
        let (traffic, slack) = match spacing {
            Spacing::Snug => (lanes * PITCH * 0.8, 0.0),
            Spacing::Wide => (lanes * PITCH * 1.5, 24.0),
            Spacing::Lanes => (lanes * PITCH, VERGE),
        };
        let frames = self.closing + self.opening;
        let beside = if self.label > 0.0 { self.label } else { FRAME_GAP };
        (frames + traffic + beside).max(least) + slack
    }
}

/// What each gutter on one axis must hold, given the breadth of each layer or row.
fn gutters(scene: &Scene, grid: &Grid, axis: Axis, breadths: &[f64]) -> Vec<Gutter> {
    let Grid { subgraph, cells } = grid;
    let mut gutters = vec![Gutter::default(); breadths.len() + 1];

    // Frames are measured on lines packed with the least gap: wider gutters only help a title fit.
    let mut next = 0.0;
    let mut pack = |breadth: &f64| {
        let span = Span { low: next, high: next + breadth };
        next = span.high + FRAME_GAP;
        span
    };
    let lines: Vec<Span> = breadths.iter().map(&mut pack).collect();
    let mut overhangs = vec![[0.0_f64; 2]; subgraph.clusters.len()];
    let mut reaches: Vec<[usize; 2]> = Vec::new();
    for cluster in &subgraph.clusters {
        let at = || cluster.members.iter().map(|&member| cells[member][axis]);
        reaches.push([at().min().unwrap_or(0), at().max().unwrap_or(0)]);
    }
    for (index, cluster) in subgraph.clusters.iter().enumerate() {
        let ([first, last], [before, after]) = (reaches[index], overhangs[index]);
        let content = Span { low: lines[first].low - before, high: lines[last].high + after };
        let frame =
            frame_around(Rect { x: content, y: content }, scene.bodies[cluster.body].title())
                .facing(scene.flow);
        let overhang = [lines[first].low - frame[axis].low, frame[axis].high - lines[last].high];
        gutters[first].opening = gutters[first].opening.max(overhang[0]);
        gutters[last + 1].closing = gutters[last + 1].closing.max(overhang[1]);
        for end in 0..2 {
            if let Some(parent) = cluster.parent.filter(|&p| reaches[p][end] == reaches[index][end])
            {
                overhangs[parent][end] = overhangs[parent][end].max(overhang[end]);
            }
        }
    }

    if axis == Axis::X {
        for arc in subgraph.arcs.iter().filter(|arc| cells[arc.to].x == cells[arc.from].x + 1) {
            let gutter = &mut gutters[cells[arc.to].x];
            if let Some(label) = scene.links[arc.link].label {
                gutter.label = gutter.label.max(label[scene.flow] + LABEL_LEAD);
            }
        }
    }
    gutters
}

/// Appends each group's frame to the rectangles of the blocks.
fn add_frames(scene: &Scene, Grid { subgraph, .. }: &Grid, rects: &mut Vec<(usize, Rect)>) {
    let mut contents = vec![Rect::EMPTY; subgraph.clusters.len()];
    for (block, &(_, rect)) in subgraph.blocks.iter().zip(rects.iter()) {
        if let Some(cluster) = block.cluster {
            contents[cluster] = contents[cluster].union(rect);
        }
    }
    for (index, cluster) in subgraph.clusters.iter().enumerate() {
        let frame = frame_around(contents[index], scene.bodies[cluster.body].title());
        if let Some(parent) = cluster.parent {
            contents[parent] = contents[parent].union(frame);
        }
        rects.push((cluster.body, frame));
    }
}
