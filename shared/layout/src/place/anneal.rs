//! Improves a grid by seeded simulated annealing, with a number of moves set by its size alone.

use std::hint::select_unpredictable;

use fastrand::Rng;

use super::board::{Board, Step};
use super::course::SIDE;
use super::{Cell, Subgraph, extent};

/// Larger subgraphs keep the rows that the sweeps gave them.
const MOST_BLOCKS: usize = 250;
const MOST_ARCS: usize = 400;
/// A bound on moves times arcs, which is what the time follows.
const MOST_WORK: usize = 3_000_000;
/// Free layers and rows on each side of the first arrangement.
const MARGIN: Cell = Cell { x: 1, y: 3 };
const CAREFUL_MOVES: usize = 4_500;
const HOTTEST: f32 = 65.0;
const COLDEST: f32 = 2.0;
/// With fewer moves than this for each block, a hot start would not have time to cool.
const MOVES_TO_MELT: f32 = 130.0;

pub fn improve(subgraph: &Subgraph, cells: &mut Vec<Cell>) {
    let (blocks, arcs) = (subgraph.blocks.len(), subgraph.arcs.len());
    let used = extent(cells);
    let size = Cell::from_fn(|axis| used[axis] + 2 * MARGIN[axis]);
    if arcs < 2 || blocks > MOST_BLOCKS || arcs > MOST_ARCS || size.x.max(size.y) > SIDE {
        return;
    }
    let centred = cells.iter().map(|cell| Cell::from_fn(|axis| cell[axis] + MARGIN[axis]));
    let mut board = Board::new(subgraph, centred.collect(), size);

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
    let mut mover = Mover { subgraph, rng: Rng::with_seed(1), steps: Vec::new() };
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

struct Mover<'a> {
    subgraph: &'a Subgraph,
    rng: Rng,
    steps: Vec<Step>,
}

impl Mover<'_> {
    /// Fills `steps` with a random move, unless it would leave the board or change nothing.
    fn propose(&mut self, board: &Board) -> Option<()> {
        self.steps.clear();
        let block = self.rng.usize(..board.cells.len());
        let from = board.cells[block];
        let row = self.row_for(board, block)?;
        match self.rng.u8(..10) {
            0..4 => {
                let to = Cell { x: self.layer_for(board, block), y: row };
                self.exchange(board, from, to);
            }
            4..6 => {
                let to = Cell { x: self.layer_for(board, block), y: row };
                self.squeeze_in(board, block, to)?;
            }
            6..8 => self.exchange_rows(board, from, row),
            8 => self.push_along(board, block)?,
            _ => match self.subgraph.blocks[block].cluster {
                Some(cluster) => self.shift_group(board, cluster, from, row)?,
                None => self.exchange_rows(board, from, row),
            },
        }
        self.steps.iter().any(|&(block, to)| board.cells[block] != to).then_some(())
    }

    /// A row at or near the block's own or a neighbour's.
    fn row_for(&mut self, board: &Board, block: usize) -> Option<usize> {
        let arcs = &self.subgraph.blocks[block].arcs;
        let guide = arcs.get(self.rng.usize(..=arcs.len()));
        let guide = guide.map_or(block, |&arc| self.subgraph.arcs[arc].other(block));
        let offset = self.rng.choice([-2, -1, -1, 0, 0, 0, 1, 1, 2])?;
        board.cells[guide].y.checked_add_signed(offset).filter(|&row| row < board.size.y)
    }

    /// A layer between the block's predecessors and successors, most often its own.
    fn layer_for(&mut self, board: &Board, block: usize) -> usize {
        let layer = |other: usize| board.cells[other].x;
        let (mut first, mut last) = (0, board.size.x - 1);
        for arc in self.subgraph.arcs_at(block) {
            let is_entering = arc.to == block;
            first = first.max(select_unpredictable(is_entering, layer(arc.from) + 1, 0));
            last = last.min(select_unpredictable(is_entering, last, layer(arc.to) - 1));
        }
        let offset = self.rng.choice([-2, -1, 0, 0, 0, 1, 2]).unwrap_or(0);
        layer(block).saturating_add_signed(offset).clamp(first, last)
    }

    fn exchange(&mut self, board: &Board, a: Cell, b: Cell) {
        self.steps.extend(board.occupant(a).map(|block| (block, b)));
        self.steps.extend(board.occupant(b).map(|block| (block, a)));
    }

    /// Takes a cell, pushing its occupant and those behind it up or down.
    fn squeeze_in(&mut self, board: &Board, block: usize, mut cell: Cell) -> Option<()> {
        let direction = if self.rng.bool() { 1 } else { -1 };
        self.steps.push((block, cell));
        while let Some(pushed) = board.occupant(cell).filter(|&occupant| occupant != block) {
            cell.y = cell.y.checked_add_signed(direction).filter(|&row| row < board.size.y)?;
            self.steps.push((pushed, cell));
        }
        Some(())
    }

    /// Exchanges two rows over a stretch of layers, which keeps a straight chain straight.
    fn exchange_rows(&mut self, board: &Board, from: Cell, row: usize) {
        for x in self.rng.usize(..=from.x)..=self.rng.usize(from.x..board.size.x) {
            self.exchange(board, Cell { x, y: from.y }, Cell { x, y: row });
        }
    }

    /// Moves a block one layer along, with the blocks that are then in its way or out of order.
    fn push_along(&mut self, board: &Board, block: usize) -> Option<()> {
        let direction = if self.rng.bool() { 1 } else { -1 };
        let next = |block: usize| {
            let Cell { x, y } = board.cells[block];
            let x = x.checked_add_signed(direction).filter(|&x| x < board.size.x)?;
            Some((block, Cell { x, y }))
        };
        self.steps.push(next(block)?);
        let mut done = 0;
        while let Some(&(moved, to)) = self.steps.get(done) {
            let neighbours = self.subgraph.arcs_at(moved).map(|arc| arc.other(moved));
            for pushed in neighbours.filter(|&n| board.cells[n].x == to.x).chain(board.occupant(to))
            {
                if self.steps.iter().all(|step| step.0 != pushed) {
                    self.steps.push(next(pushed)?);
                }
            }
            done += 1;
        }
        Some(())
    }

    /// Moves a group up or down. What was in its way takes the rows that it leaves.
    fn shift_group(&mut self, board: &Board, cluster: usize, from: Cell, row: usize) -> Option<()> {
        let cells = || self.subgraph.clusters[cluster].members.iter().map(|&m| board.cells[m]);
        let layers = cells().map(|cell| cell.x).min()?..=cells().map(|cell| cell.x).max()?;
        let (top, bottom) = (cells().map(|cell| cell.y).min()?, cells().map(|cell| cell.y).max()?);
        let (first, last, rotation) = if row > from.y {
            (top, bottom + row - from.y, row - from.y)
        } else {
            (top.checked_sub(from.y - row)?, bottom, bottom - top + 1)
        };
        if last >= board.size.y {
            return None;
        }
        for (block, &Cell { x, y }) in board.cells.iter().enumerate() {
            if layers.contains(&x) && (first..=last).contains(&y) {
                let y = first + (y - first + rotation) % (last - first + 1);
                self.steps.push((block, Cell { x, y }));
            }
        }
        Some(())
    }
}
