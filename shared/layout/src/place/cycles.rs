//! Chooses the direction of flow through cycles.

use super::Subgraph;

const SIFTING_ROUNDS: usize = 4;

/// Orders the blocks so that few arcs point backwards, and none that is not on a cycle.
///
/// A depth-first walk from the sources gives the order in which requests flow, from the client
/// inwards. A block then moves only where that turns more arcs forwards than backwards.
pub fn flow_order(subgraph: &Subgraph) -> Vec<usize> {
    let mut order = walk(subgraph);
    for _ in 0..SIFTING_ROUNDS {
        let mut position = vec![0.0; order.len()];
        for (index, &block) in order.iter().enumerate() {
            position[block] = index as f64;
        }
        let mut moved = false;
        for &block in &order {
            if let Some(better) = better_position(subgraph, &position, block) {
                position[block] = better;
                moved = true;
            }
        }
        if !moved {
            break;
        }
        order.sort_by(|&a, &b| position[a].total_cmp(&position[b]));
    }
    order
}

/// The blocks in reverse order of being finished by a depth-first walk.
fn walk(subgraph: &Subgraph) -> Vec<usize> {
    let mut roots: Vec<usize> = (0..subgraph.blocks.len()).collect();
    roots.sort_by_key(|&block| subgraph.predecessors(block).next().is_some());
    let mut seen = vec![false; roots.len()];
    let mut finished = Vec::with_capacity(roots.len());
    let mut stack = Vec::new();
    for root in roots {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root, subgraph.successors(root)));
        }
        while let Some((block, successors)) = stack.last_mut() {
            if let Some(next) = successors.find(|&next| !seen[next]) {
                seen[next] = true;
                stack.push((next, subgraph.successors(next)));
            } else {
                finished.push(*block);
                stack.pop();
            }
        }
    }
    finished.reverse();
    finished
}

/// A position among its neighbours at which fewer of the block's arcs point backwards.
fn better_position(subgraph: &Subgraph, position: &[f64], block: usize) -> Option<f64> {
    // Passing a successor turns one more arc backwards; passing a predecessor, one fewer.
    let mut passes: Vec<(f64, i32)> = subgraph
        .arcs_at(block)
        .map(|arc| (position[arc.other(block)], if arc.from == block { 1 } else { -1 }))
        .collect();
    passes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let now: i32 = passes.iter().filter(|pass| pass.0 < position[block]).map(|pass| pass.1).sum();
    let mut best = (0, passes.first()?.0 - 0.5);
    let mut backwards = 0;
    for (index, &(here, change)) in passes.iter().enumerate() {
        backwards += change;
        let next = passes.get(index + 1).map_or(here + 1.0, |pass| pass.0);
        if backwards < best.0 && next > here {
            best = (backwards, (here + next) / 2.0);
        }
    }
    (best.0 < now).then_some(best.1)
}
