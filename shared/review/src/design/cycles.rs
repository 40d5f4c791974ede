//! The strongly connected components of a directed graph, by Kosaraju's two passes.

/// The largest sets of vertices that all reach each other, each in ascending order. A set comes
/// before every set that it leads to. It does not recurse, since a chain may be 2,000 long.
pub fn strongly_connected(successors: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    for (vertex, next) in successors.iter().enumerate() {
        next.iter().for_each(|&next| predecessors[next].push(vertex));
    }
    let mut seen = vec![false; successors.len()];
    let finished: Vec<_> =
        (0..successors.len()).flat_map(|start| post_order(start, successors, &mut seen)).collect();
    seen.fill(false);
    let sets = finished.into_iter().rev().map(|start| post_order(start, &predecessors, &mut seen));
    let mut sets: Vec<_> = sets.filter(|set| !set.is_empty()).collect();
    sets.iter_mut().for_each(|set| set.sort_unstable());
    sets
}

/// The unseen vertices that `start` reaches, each after those that it leads to.
fn post_order(start: usize, successors: &[Vec<usize>], seen: &mut [bool]) -> Vec<usize> {
    let (mut finished, mut path) = (Vec::new(), Vec::new());
    if !std::mem::replace(&mut seen[start], true) {
        path.push((start, successors[start].iter()));
    }
    while let Some((vertex, rest)) = path.last_mut() {
        match rest.find(|&&next| !seen[next]) {
            Some(&next) => {
                seen[next] = true;
                path.push((next, successors[next].iter()));
            }
            None => {
                finished.push(*vertex);
                path.pop();
            }
        }
    }
    finished
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cycles_are_sets_and_callers_come_first() {
        let successors = [vec![], vec![2], vec![3], vec![1, 0], vec![2]];
        assert_eq!(strongly_connected(&successors), [vec![4], vec![1, 2, 3], vec![0]]);
    }
}
