//! Ways to fold a layered grid into fewer layers or rows, for annealing to start from.
//!
//! Each takes `screen`, the number of layers and rows that would fit, and keeps groups apart.

use super::{Cell, Grid, close_up, extent, rows};
use crate::geometry::{Axis, Size};

/// Merges neighbouring layers, so that some edges run across the flow.
pub fn squeeze(Grid { subgraph, cells }: &Grid, screen: Size) -> Vec<Cell> {
    let scale = (screen.x.floor().max(1.0) / extent(cells).x as f64).min(1.0);
    let layers: Vec<usize> = cells.iter().map(|cell| (cell.x as f64 * scale) as usize).collect();
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.sort_by_key(|&block| std::cmp::Reverse((cells[block].y, cells[block].x)));
    rows::assign(subgraph, &order, &layers)
}

/// Cuts the layers into bands and stacks those like lines of text. None if a group is in the way.
pub fn wrap(Grid { subgraph, cells }: &Grid, screen: Size) -> Option<Vec<Cell>> {
    let size = extent(cells);
    let overflow = |bands: &usize| {
        (size.x.div_ceil(*bands) as f64 / screen.x).max((size.y * bands) as f64 / screen.y)
    };
    let bands =
        (2..=size.x / 2).min_by(|a, b| overflow(a).max(1.0).total_cmp(&overflow(b).max(1.0)))?;
    let is_whole = |cut: &usize| {
        let mut reaches = subgraph.clusters.iter().map(|cluster| cluster.reach(cells, Axis::X));
        reaches.all(|[first, last]| *cut <= first || last < *cut)
    };
    let mut cuts = vec![0];
    for band in 1..bands {
        let even = band * size.x.div_ceil(bands);
        cuts.push((1..size.x).filter(is_whole).min_by_key(|cut| cut.abs_diff(even))?);
    }
    let wrapped = cells.iter().map(|cell| {
        let band = cuts.partition_point(|&cut| cut <= cell.x) - 1;
        Cell { x: cell.x - cuts[band], y: cell.y + band * size.y }
    });
    let mut wrapped: Vec<Cell> = wrapped.collect();
    close_up(&mut wrapped);
    Some(wrapped)
}

/// A block, or a whole group, that is packed as one rectangle.
struct Tile {
    blocks: Vec<usize>,
    size: Cell,
}

/// Packs each group's contents from the inside out, in the order of the flow, with no gaps.
pub fn pack(Grid { subgraph, cells }: &Grid, screen: Size) -> Vec<Cell> {
    let outside = subgraph.clusters.len();
    let mut contents: Vec<Vec<Tile>> = (0..=outside).map(|_| Vec::new()).collect();
    for (index, block) in subgraph.blocks.iter().enumerate() {
        let tile = Tile { blocks: vec![index], size: Cell { x: 1, y: 1 } };
        contents[block.cluster.unwrap_or(outside)].push(tile);
    }
    let mut packed = vec![Cell::default(); cells.len()];
    for index in 0..=outside {
        let mut tiles = std::mem::take(&mut contents[index]);
        tiles.sort_by_cached_key(|Tile { blocks, .. }| {
            Axis::BOTH
                .map(|a| 2 * blocks.iter().map(|&b| cells[b][a]).sum::<usize>() / blocks.len())
        });
        let heights = || tiles.iter().map(|tile| tile.size.y);
        let zoom = |size: Cell| (size.x as f64 / screen.x).max(size.y as f64 / screen.y);
        let packings = (heights().max().unwrap_or(1)..=heights().sum()).map(|h| fill(&tiles, h));
        let Some((corners, size)) = packings.min_by(|a, b| zoom(a.1).total_cmp(&zoom(b.1))) else {
            continue;
        };
        for (tile, corner) in tiles.iter().zip(corners) {
            for &block in &tile.blocks {
                packed[block] = Cell::from_fn(|axis| packed[block][axis] + corner[axis]);
            }
        }
        if let Some(cluster) = subgraph.clusters.get(index) {
            let tile = Tile { blocks: cluster.members.clone(), size };
            contents[cluster.parent.unwrap_or(outside)].push(tile);
        }
    }
    packed
}

/// Puts each tile in the earliest layer that has space within `rows`. Also returns the size in all.
fn fill(tiles: &[Tile], rows: usize) -> (Vec<Cell>, Cell) {
    let mut skyline = vec![0; rows];
    let (mut corners, mut all) = (Vec::new(), Cell::default());
    for &Tile { size, .. } in tiles {
        let layers = skyline.windows(size.y).map(|rows| rows.iter().copied().max().unwrap_or(0));
        let (x, y) = layers.zip(0..).min().unwrap_or_default();
        skyline[y..y + size.y].fill(x + size.x);
        corners.push(Cell { x, y });
        all = Cell { x: all.x.max(x + size.x), y: all.y.max(y + size.y) };
    }
    (corners, all)
}
