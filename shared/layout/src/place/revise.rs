//! Anneals a grid again, now for its size in pixels as well: to fit a screen, and for small frames.

use std::collections::HashMap;

use super::anneal::{self, Schedule};
use super::board::Rules;
use super::footprint::Footprint;
use super::{Cell, Grid, SUBGRAPH_GAP, Spacing, Subgraph, close_up, extent, fold};
use crate::geometry::{Axis, Size};
use crate::quality::SCREEN;
use crate::scene::Scene;

/// Above the least fit, since routes take space that a grid does not foresee.
const AIMED_FIT: f64 = 0.85;
const MOVES_PER_BLOCK: usize = 800;
const BUNDLED_ARCS_FOR_EACH_KEPT: usize = 3;

/// Where annealing starts. All but the first let edges run across the flow or against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Layered,
    Squeezed,
    Wrapped,
    Packed,
}

/// Revises the grids that overflow the screen or have groups. None if there are none.
pub fn revise_all(scene: &Scene, grids: &[Grid], start: Start, seed: u64) -> Option<Vec<Grid>> {
    let sizes: Vec<Size> =
        grids.iter().map(|grid| grid.draw(scene, Spacing::Snug).bounds.size()).collect();
    let mut revised = None;
    for (index, grid) in grids.iter().enumerate() {
        if let Some(cells) = revise(scene, grid, sizes[index], share(&sizes, index), start, seed) {
            revised.get_or_insert_with(|| grids.to_vec())[index].cells = cells;
        }
    }
    revised
}

/// The space for one of the drawings: the screen, less a strip for the others.
fn share(sizes: &[Size], index: usize) -> Size {
    let all = Size::from_fn(|axis| SCREEN[axis] / AIMED_FIT);
    let area = |size: &Size| (size.x + SUBGRAPH_GAP) * (size.y + SUBGRAPH_GAP);
    let (own, total) = (area(&sizes[index]), sizes.iter().map(area).sum::<f64>());
    let others = sizes[..index].iter().chain(&sizes[index + 1..]);
    let strip = others.map(|size| size.y + SUBGRAPH_GAP).fold((total - own) / all.x, f64::max);
    Size { x: all.x, y: (all.y - strip).max(all.y * own / total) }
}

/// New cells for a grid that now has `size` and should stay within `bound`.
fn revise(
    scene: &Scene,
    grid: &Grid,
    size: Size,
    bound: Size,
    start: Start,
    seed: u64,
) -> Option<Vec<Cell>> {
    let (size, bound) = (size.facing(scene.flow), bound.facing(scene.flow));
    let overflows = Axis::BOTH.iter().any(|&axis| size[axis] > bound[axis]);
    if grid.cells.len() < 3 || (!overflows && grid.subgraph.clusters.is_empty()) {
        return None;
    }
    let screen = Size::from_fn(|axis| extent(&grid.cells)[axis] as f64 * bound[axis] / size[axis]);
    let start = if overflows { start } else { Start::Layered };
    // The more of the first arrangement a start has lost, the hotter it must be.
    let (mut cells, hottest) = match start {
        Start::Layered => (grid.cells.clone(), 50.0),
        Start::Wrapped => (fold::wrap(grid, screen)?, 15.0),
        Start::Squeezed => (fold::squeeze(grid, screen), 60.0),
        Start::Packed => (fold::pack(grid, screen), 90.0),
    };
    close_up(&mut cells);
    let folds = start != Start::Layered;
    let subgraph = &if folds { thin_bundles(scene, &grid.subgraph) } else { grid.subgraph.clone() };
    let footprint = Some(Footprint::new(scene, subgraph, bound));
    let board = anneal::board(subgraph, &cells, Rules { folds, footprint })?;
    let moves = MOVES_PER_BLOCK * cells.len();
    anneal::cool(subgraph, board, Schedule { moves, hottest, seed }, &mut cells);
    close_up(&mut cells);
    if folds {
        turn_towards_later_rows(&grid.subgraph, &mut cells);
    }
    Some(cells)
}

/// Mirrors the rows if the fold continues in earlier ones, so that it reads like lines of text.
fn turn_towards_later_rows(subgraph: &Subgraph, cells: &mut [Cell]) {
    let ends = subgraph.arcs.iter().map(|arc| (cells[arc.from], cells[arc.to]));
    let turned = ends.filter(|(from, to)| to.x <= from.x);
    if turned.map(|(from, to)| to.y.cmp(&from.y) as isize).sum::<isize>() < 0 {
        let last = extent(cells).y - 1;
        cells.iter_mut().for_each(|cell| cell.y = last - cell.y);
    }
}

/// Leaves out most of the arcs by which a hub reaches into groups. They will share a trunk, and
/// counted one by one they would pull every group out of shape.
fn thin_bundles(scene: &Scene, subgraph: &Subgraph) -> Subgraph {
    let mut seen = HashMap::new();
    subgraph.with_arcs(|arc| {
        let [leaving, entering] = scene.links[arc.link].bundles;
        let [from, to] = [arc.from, arc.to].map(|block| &subgraph.blocks[block]);
        let is_spare = from.cluster != to.cluster && from.arcs.len().min(to.arcs.len()) > 1;
        leaving.or(entering).filter(|_| is_spare).is_none_or(|bundle| {
            let count: &mut usize = seen.entry(bundle).or_default();
            *count += 1;
            *count % BUNDLED_ARCS_FOR_EACH_KEPT == 1
        })
    })
}
