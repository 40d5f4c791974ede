//! Assigns each block a layer, so that every arc points right and most are short.

use super::Subgraph;

const ROUNDS: usize = 6;
/// Members of a group that have no edges form columns of about this many times their square root.
const LOOSE_COLUMN: f64 = 1.5;

/// `order` lists the blocks so that every arc points forwards.
pub fn assign(subgraph: &Subgraph, order: &[usize]) -> Vec<usize> {
    let mut layers = vec![0; order.len()];
    for &block in order {
        layers[block] = earliest(subgraph, &layers, block);
    }
    for _ in 0..ROUNDS {
        let mut moved = false;
        for &block in order.iter().rev() {
            let latest = subgraph.successors(block).map(|next| layers[next] - 1).min();
            let pulled_right =
                subgraph.successors(block).count() >= subgraph.predecessors(block).count();
            if let Some(latest) = latest.filter(|&latest| pulled_right && latest > layers[block]) {
                layers[block] = latest;
                moved = true;
            }
        }
        if !moved {
            break;
        }
    }
    gather_loose_members(subgraph, &mut layers);
    layers
}

fn earliest(subgraph: &Subgraph, layers: &[usize], block: usize) -> usize {
    subgraph.predecessors(block).map(|before| layers[before] + 1).max().unwrap_or(0)
}

/// Puts the members that have no edges in the layers where the rest of their group is.
fn gather_loose_members(subgraph: &Subgraph, layers: &mut [usize]) {
    let is_loose = |block: usize| subgraph.blocks[block].arcs.is_empty();
    for (index, cluster) in subgraph.clusters.iter().enumerate() {
        let first = std::iter::successors(Some(cluster), |c| Some(&subgraph.clusters[c.parent?]))
            .find_map(|c| c.members.iter().filter(|&&m| !is_loose(m)).map(|&m| layers[m]).min())
            .unwrap_or(0);
        let loose: Vec<usize> = (cluster.members.iter().copied())
            .filter(|&member| is_loose(member) && subgraph.blocks[member].cluster == Some(index))
            .collect();
        let height = ((loose.len() as f64).sqrt() * LOOSE_COLUMN).ceil() as usize;
        for (nth, &member) in loose.iter().enumerate() {
            layers[member] = first + nth / height;
        }
    }
}
