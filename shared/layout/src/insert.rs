//! Places new nodes among those that must stay where they are.
//!
//! A new group, or a batch that is mostly connected among itself, is laid out as a diagram of its
//! own and placed as one piece. Other nodes are placed singly, the best connected first.

mod pull;
mod site;
mod spots;

use std::cmp::Reverse;

use self::pull::{Pull, Tie};
use self::site::Site;
use crate::dimensions::{LABEL_LEAD, gaps};
use crate::geometry::Rect;
use crate::place::{Drawing, Grid, Spacing, Subgraph, split};
use crate::scene::Scene;

/// Fewer nodes than this fit in better one by one.
const SMALLEST_BATCH: usize = 4;
/// A batch stays whole when it has this many edges inside for each one that leaves it.
const BATCH_COHESION: usize = 2;

/// `beside` pairs a body with the one that it should sit beside.
pub fn place_new(scene: &mut Scene, beside: &[[usize; 2]]) {
    let blocks = scene.unplaced_blocks();
    if blocks.is_empty() {
        return;
    }
    let ties = ties(scene, beside);
    let grids = pieces(scene, &blocks, &ties).into_iter().map(Grid::new);
    let mut waiting: Vec<Drawing> = grids.map(|grid| grid.draw(scene, Spacing::Snug)).collect();
    let mut nodes = scene.index_nodes();
    while let Some(next) = most_anchored(scene, &ties, &waiting) {
        let piece = waiting.remove(next);
        let offset = Site::new(scene, &nodes, &piece, pulls(scene, &ties, &piece)).best_offset();
        piece.commit(scene, offset);
        for &(node, _) in piece.rects.iter().filter(|&&(body, _)| body < scene.node_count) {
            nodes.insert(node, scene.bodies[node].rect);
        }
        scene.fit_frames();
    }
}

/// For each unplaced body, the bodies that it wants to be near, and how.
type Ties = Vec<Vec<(usize, Tie)>>;

fn ties(scene: &Scene, beside: &[[usize; 2]]) -> Ties {
    let mut ties: Ties = vec![Vec::new(); scene.bodies.len()];
    let mut tie = |body: usize, other: usize, tie: Tie| {
        let nested = scene.encloses(body, other) || scene.encloses(other, body);
        if !scene.bodies[body].placed && body != other && !nested {
            ties[body].push((other, tie));
        }
    };
    for link in &scene.links {
        let least = gaps(scene.flow)[scene.flow];
        let gap = link.label.map_or(least, |label| least.max(label[scene.flow] + LABEL_LEAD));
        tie(link.ends[0], link.ends[1], Tie::Before { gap });
        tie(link.ends[1], link.ends[0], Tie::After { gap });
    }
    for &[body, other] in beside {
        let is_unlinked = || scene.links.iter().all(|link| !link.ends.contains(&body));
        let annotates = scene.bodies[body].is_note() && is_unlinked();
        tie(body, other, if annotates { Tie::Annotates } else { Tie::Beside });
    }
    ties
}

/// Divides the new blocks into what is placed at one go.
fn pieces(scene: &Scene, blocks: &[usize], ties: &Ties) -> Vec<Subgraph> {
    let is_hinted = |body: usize| ties[body].iter().any(|(_, tie)| tie.is_hint());
    let batches = split(scene, blocks, |link| {
        let [source, target] = link.ends;
        host(scene, source) == host(scene, target) && !is_hinted(source) && !is_hinted(target)
    });
    let holds_together = |batch: &Subgraph| {
        let ends: usize = batch.blocks.iter().map(|block| ties[block.body].len()).sum();
        let leaving = ends.saturating_sub(2 * batch.arcs.len());
        let is_large = batch.blocks.len() >= SMALLEST_BATCH;
        let is_cohesive = batch.arcs.len() >= BATCH_COHESION * leaving;
        leaving == 0 || (is_large && is_cohesive)
    };
    let (mut pieces, loose): (Vec<Subgraph>, Vec<Subgraph>) =
        batches.into_iter().partition(holds_together);
    let loose: Vec<usize> = loose.iter().flat_map(|batch| &batch.blocks).map(|b| b.body).collect();
    pieces.extend(split(scene, &loose, |_| false));
    pieces
}

/// The innermost group around a body that is already on the canvas.
fn host(scene: &Scene, body: usize) -> Option<usize> {
    scene.ancestors(body).find(|&group| scene.bodies[group].placed)
}

/// The piece with the most ties to what is placed. One that waits to sit beside another goes last.
fn most_anchored(scene: &Scene, ties: &Ties, waiting: &[Drawing]) -> Option<usize> {
    (0..waiting.len()).max_by_key(|&index| {
        let ties = || waiting[index].rects.iter().flat_map(|&(body, _)| &ties[body]);
        let waits = ties().any(|&(other, tie)| tie.is_hint() && !scene.bodies[other].placed);
        (!waits, ties().filter(|&&(other, _)| scene.bodies[other].placed).count(), Reverse(index))
    })
}

fn pulls(scene: &Scene, ties: &Ties, piece: &Drawing) -> Vec<Pull> {
    let of_body = |&(body, own): &(usize, Rect)| {
        let placed = ties[body].iter().filter(|&&(other, _)| scene.bodies[other].placed);
        let home = scene.bodies[body].home().map(|anchor| Pull { own, anchor, tie: Tie::Home });
        placed
            .map(move |&(other, tie)| Pull { own, anchor: scene.bodies[other].rect, tie })
            .chain(home)
    };
    piece.rects.iter().flat_map(of_body).collect()
}
