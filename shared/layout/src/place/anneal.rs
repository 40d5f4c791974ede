//! Improves a grid by seeded simulated annealing, with a number of moves set by its size alone.

use super::board::{Board, Rules};
use super::course::SIDE;
use super::moves::Mover;
use super::{Cell, Subgraph, extent};

/// Larger subgraphs keep the rows that the sweeps gave them.
const MOST_BLOCKS: usize = 250;
const MOST_ARCS: usize = 400;
/// A bound on moves times arcs, which is what the time follows.
const MOST_WORK: usize = 3_000_000;
/// Free layers and rows on each side of the first arrangement.
const MARGIN: Cell = Cell { x: 1, y: 3 };
const FOLDING_MARGIN: Cell = Cell { x: 3, y: 3 };
const CAREFUL_MOVES: usize = 4_500;
const HOTTEST: f32 = 65.0;
const COLDEST: f32 = 2.0;
/// With fewer moves than this for each block, a hot start would not have time to cool.
const MOVES_TO_MELT: f32 = 130.0;

/// How long and how hot one run is.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub moves: usize,
    pub hottest: f32,
    pub seed: u64,
}

/// Improves a first arrangement, in which every arc points right and goes on doing so.
pub fn improve(subgraph: &Subgraph, cells: &mut Vec<Cell>) {
    let (blocks, arcs) = (subgraph.blocks.len(), subgraph.arcs.len());
    if arcs < 2 || blocks > MOST_BLOCKS || arcs > MOST_ARCS {
        return;
    }
    let Some(board) = board(subgraph, cells, Rules::default()) else { return };

    // The number of independent cycles predicts how hard crossings are to remove.
    let tangle = if board.has_crossings() { (arcs + 2).saturating_sub(blocks) } else { 0 };
    // Labels and groups make a poor arrangement show more, and a good one harder to find.
    let care = if subgraph.clusters.is_empty() && !subgraph.arcs.iter().any(|arc| arc.labelled) {
        0
    } else {
        CAREFUL_MOVES.min(blocks * 500)
    };
    let moves = (blocks * (60 + 4 * tangle + tangle * tangle)).max(care).min(MOST_WORK / arcs);
    let hottest = HOTTEST * (moves as f32 / blocks as f32 / MOVES_TO_MELT).min(1.0);
    cool(subgraph, board, Schedule { moves, hottest, seed: 1 }, cells);
}

/// A board with the cells in its middle, unless they are too far apart for one.
pub fn board<'a>(subgraph: &'a Subgraph, cells: &[Cell], rules: Rules<'a>) -> Option<Board<'a>> {
    let used = extent(cells);
    let margin = if rules.folds { FOLDING_MARGIN } else { MARGIN };
    let size = Cell::from_fn(|axis| used[axis] + 2 * margin[axis]);
    let centred = cells.iter().map(|cell| Cell::from_fn(|axis| cell[axis] + margin[axis]));
    (size.x.max(size.y) <= SIDE).then(|| Board::new(subgraph, centred.collect(), size, rules))
}

/// Sets `cells` to the best arrangement found, if that is better than the board's first.
pub fn cool(subgraph: &Subgraph, mut board: Board, schedule: Schedule, cells: &mut Vec<Cell>) {
    let Schedule { moves, hottest, seed } = schedule;
    let mut mover = Mover::new(subgraph, seed);
    let mut least = board.cost();
    for left in (0..moves).rev() {
        if mover.propose(&board).is_none() {
            continue;
        }
        let share_left = left as f32 / moves as f32;
        let temperature = COLDEST + (hottest - COLDEST) * share_left * share_left.sqrt();
        // Approximates `exp`, whose result may differ between platforms.
        let chance = mover.rng.f32();
        let allowance = 4.0 * temperature * chance * chance * chance;
        if board.attempt(&mover.steps, allowance as i32)
            && board.cost() < least
            && board.groups_are_apart()
        {
            least = board.cost();
            cells.clone_from(&board.cells);
        }
    }
}
