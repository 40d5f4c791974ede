//! Turns cells into pixels, with gutters wide enough for their edges, labels and frames.

use super::channels::{Channels, PITCH};
use super::ruler::Ruler;
use super::{Drawing, Grid, Spacing, extent};
use crate::dimensions::frame_around;
use crate::geometry::{PerAxis, Rect};
use crate::notes;
use crate::scene::Scene;

/// Beyond this many edges, or this many cells crossed by them, searching for routes takes too long.
const MOST_SEARCHED_ARCS: usize = 400;
const MOST_SEARCHED_LENGTH: usize = 2_500;
/// Between a gutter's outermost lanes and the nodes or frames beside it.
const VERGE: f64 = 20.0;

pub fn draw(scene: &Scene, grid: &Grid, spacing: Spacing) -> Drawing {
    let Grid { subgraph, cells } = grid;
    let spacing = if is_too_large_to_search(grid) { Spacing::Lanes } else { spacing };
    let channels = Channels::new(scene, grid, spacing);
    let mut first_lanes = PerAxis::<Vec<f64>>::default();
    let centres = PerAxis::from_fn(|axis| {
        let mut ruler = Ruler::new(scene, subgraph, axis);
        ruler.measure(cells, extent(cells)[axis]);
        let mut centres = Vec::new();
        let mut next = 0.0;
        for (line, &lanes) in ruler.lines.iter().zip(&channels.lanes[axis]) {
            first_lanes[axis].push((next + line.closing + VERGE).round());
            let (traffic, slack) = traffic(lanes, spacing);
            next += (line.gutter() + traffic).max(ruler.least_gutter) + slack;
            let half = (line.breadth - line.notes) / 2.0;
            let centre = (next + half).ceil();
            centres.push(centre);
            next = centre + half + line.notes;
        }
        centres
    });

    let mut rects = Vec::new();
    for (block, cell) in subgraph.blocks.iter().zip(cells) {
        let centre = scene.flow.point(centres.x[cell.x], centres.y[cell.y]);
        rects.push((block.body, Rect::centred(centre, scene.bodies[block.body].size)));
    }
    let routes = match spacing {
        Spacing::Lanes => channels.routes(scene, &rects, &first_lanes),
        Spacing::Snug | Spacing::Wide => Vec::new(),
    };
    add_notes_and_frames(scene, grid, &mut rects);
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

/// The space for a gutter's edges, and the space that it gets on top of its least width.
fn traffic(lanes: usize, spacing: Spacing) -> (f64, f64) {
    let width = lanes as f64 * PITCH;
    // The router is free to go around a busy gutter, so it needs fewer lanes than were counted.
    match spacing {
        Spacing::Snug => (width * 0.8, 0.0),
        Spacing::Wide => (width * 1.5, 24.0),
        Spacing::Lanes => (width, VERGE),
    }
}

/// Appends the notes, and then each group's frame, to the rectangles of the blocks.
fn add_notes_and_frames(
    scene: &Scene,
    Grid { subgraph, .. }: &Grid,
    rects: &mut Vec<(usize, Rect)>,
) {
    let mut contents = vec![Rect::EMPTY; subgraph.clusters.len()];
    for (index, block) in subgraph.blocks.iter().enumerate() {
        let ((_, rect), first_note) = (rects[index], rects.len());
        rects.extend(notes::in_cell(scene, block.body, rect));
        if let Some(cluster) = block.cluster {
            let notes = rects[first_note..].iter().map(|&(_, note)| note);
            contents[cluster] = notes.fold(contents[cluster].union(rect), Rect::union);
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
