//! Assigns each block a row near its neighbours', with every group in a rectangle of its own.

use std::ops::Range;

use super::{Cell, Subgraph};

const SWEEPS: usize = 8;
/// How hard a group pulls on a member, in edges.
const COHESION: f64 = 2.0;

pub fn assign(subgraph: &Subgraph, order: &[usize], layers: &[usize]) -> Vec<Cell> {
    let mut columns = vec![Vec::new(); layers.iter().max().map_or(0, |last| last + 1)];
    let mut rows = vec![0.0; layers.len()];
    // The walk finishes the first branch first, so reversed it keeps the room's own order.
    for &block in order.iter().rev() {
        rows[block] = columns[layers[block]].len() as f64;
        columns[layers[block]].push(block);
    }
    for sweep in 0..SWEEPS {
        let centres: Vec<f64> = subgraph.clusters.iter().map(|c| mean(&c.members, &rows)).collect();
        let (rightwards, last) = (sweep % 2 == 0, sweep + 1 == SWEEPS);
        for step in 0..columns.len() {
            let layer = if rightwards { step } else { columns.len() - 1 - step };
            let wish = |block: usize| {
                let neighbours = subgraph.arcs_at(block).map(|arc| arc.other(block));
                let behind = neighbours.filter(|&n| last || (layers[n] < layer) == rightwards);
                let group =
                    subgraph.blocks[block].cluster.map(|c| (centres[c] * COHESION, COHESION));
                let (sum, weight) = behind.fold(group.unwrap_or_default(), |(sum, count), n| {
                    (sum + rows[n], count + 1.0)
                });
                if weight > 0.0 { sum / weight } else { rows[block] }
            };
            let wishes = columns[layer].iter().map(|&block| (wish(block), block)).collect();
            seat(wishes, &mut rows);
        }
    }
    stack(subgraph, layers, &rows, columns.len())
}

fn mean(blocks: &[usize], rows: &[f64]) -> f64 {
    blocks.iter().map(|&block| rows[block]).sum::<f64>() / blocks.len() as f64
}

/// Gives the blocks of one layer different rows, as near to their wishes as can be.
fn seat(mut wishes: Vec<(f64, usize)>, rows: &mut [f64]) {
    wishes.sort_by(|a, b| a.0.total_cmp(&b.0).then(rows[a.1].total_cmp(&rows[b.1])));
    // Runs of adjacent rows, as the sum of their members' wished shifts and their length.
    let mut runs: Vec<(f64, usize)> = Vec::new();
    for (index, &(wish, _)) in wishes.iter().enumerate() {
        let mut run = (wish - index as f64, 1);
        while let Some(above) = runs.pop_if(|a| a.0 * run.1 as f64 > run.0 * a.1 as f64) {
            run = (run.0 + above.0, run.1 + above.1);
        }
        runs.push(run);
    }
    let shifts = runs.iter().flat_map(|&(sum, n)| std::iter::repeat_n((sum / n as f64).round(), n));
    for (index, (&(_, block), shift)) in wishes.iter().zip(shifts).enumerate() {
        rows[block] = index as f64 + shift;
    }
}

/// A block, or a whole group, that is stacked as one rectangle.
struct Tile {
    blocks: Vec<usize>,
    layers: Range<usize>,
    height: usize,
    centre: f64,
}

/// Stacks each group's contents from the inside out, and then everything outside the groups.
fn stack(subgraph: &Subgraph, layers: &[usize], wished: &[f64], layer_count: usize) -> Vec<Cell> {
    let outside = subgraph.clusters.len();
    let mut contents: Vec<Vec<Tile>> = (0..=outside).map(|_| Vec::new()).collect();
    for (index, block) in subgraph.blocks.iter().enumerate() {
        let layers = layers[index]..layers[index] + 1;
        let tile = Tile { blocks: vec![index], layers, height: 1, centre: wished[index] };
        contents[block.cluster.unwrap_or(outside)].push(tile);
    }
    let top = wished.iter().copied().fold(f64::INFINITY, f64::min);
    let mut rows = vec![0; layers.len()];
    for index in 0..=outside {
        let cluster = subgraph.clusters.get(index);
        let mut tiles = std::mem::take(&mut contents[index]);
        tiles.sort_by(|a, b| a.centre.total_cmp(&b.centre));
        let mut skyline = vec![0; layer_count];
        for tile in &tiles {
            let free = skyline[tile.layers.clone()].iter().copied().max().unwrap_or(0);
            let wish = (tile.centre - top - (tile.height - 1) as f64 / 2.0) as usize;
            let row = if cluster.is_some() { free } else { free.max(wish) };
            skyline[tile.layers.clone()].fill(row + tile.height);
            tile.blocks.iter().for_each(|&block| rows[block] += row);
        }
        if let Some(cluster) = cluster {
            let first = tiles.iter().map(|tile| tile.layers.start).min().unwrap_or(0);
            let end = tiles.iter().map(|tile| tile.layers.end).max().unwrap_or(0);
            contents[cluster.parent.unwrap_or(outside)].push(Tile {
                blocks: cluster.members.clone(),
                layers: first..end,
                height: skyline.into_iter().max().unwrap_or(1),
                centre: mean(&cluster.members, wished),
            });
        }
    }
    layers.iter().zip(rows).map(|(&x, y)| Cell { x, y }).collect()
}
