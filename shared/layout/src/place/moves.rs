//! The random moves that annealing tries.

use std::hint::select_unpredictable;

use fastrand::Rng;

use super::board::{Board, Step};
use super::subgraph::Block;
use super::{Cell, Subgraph};
use crate::geometry::{Axis, PerAxis};

pub struct Mover<'a> {
    subgraph: &'a Subgraph,
    pub rng: Rng,
    pub steps: Vec<Step>,
}

impl<'a> Mover<'a> {
    pub fn new(subgraph: &'a Subgraph, seed: u64) -> Self {
        Self { subgraph, rng: Rng::with_seed(seed), steps: Vec::new() }
    }

    /// Fills `steps` with a random move, unless it would leave the board or change nothing.
    pub fn propose(&mut self, board: &Board) -> Option<()> {
        self.steps.clear();
        let block = self.rng.usize(..board.cells.len());
        if board.rules.footprint.is_some() {
            self.move_freely(board, block)?;
        } else {
            self.move_in_order(board, block)?;
        }
        self.steps.iter().any(|&(block, to)| board.cells[block] != to).then_some(())
    }

    /// A move that keeps the block between its predecessors and its successors.
    fn move_in_order(&mut self, board: &Board, block: usize) -> Option<()> {
        let from = board.cells[block];
        let row = self.row_for(board, block)?;
        match self.rng.u8(..10) {
            0..4 => {
                let to = Cell { x: self.layer_for(board, block), y: row };
                self.exchange(board, from, to);
            }
            4..6 => {
                let to = Cell { x: self.layer_for(board, block), y: row };
                self.squeeze_in(board, block, to, Axis::Y)?;
            }
            6..8 => self.exchange_lines(board, from, row, Axis::Y),
            8 => self.push_along(board, block)?,
            _ => match self.subgraph.blocks[block].cluster {
                Some(cluster) => self.shift_group(board, cluster, from.y, row, Axis::Y)?,
                None => self.exchange_lines(board, from, row, Axis::Y),
            },
        }
        Some(())
    }

    /// A move on either axis, of one block or of a group around it.
    fn move_freely(&mut self, board: &Board, block: usize) -> Option<()> {
        let from = board.cells[block];
        let to = self.cell_for(board, block)?;
        let axis = if self.rng.bool() { Axis::X } else { Axis::Y };
        match (self.rng.u8(..20), self.group_around(block)) {
            (0..5, _) => self.squeeze_in(board, block, to, axis)?,
            (5..8, _) => self.exchange_lines(board, from, to[axis], axis),
            (8, _) => self.push_along(board, block)?,
            (9, _) => self.close_in(board, from, axis)?,
            (10 | 11, Some(cluster)) => {
                self.shift_group(board, cluster, from[axis], to[axis], axis)?;
            }
            (12, Some(cluster)) => self.mirror_group(board, cluster, axis),
            (13 | 14, Some(cluster)) => self.exchange_group(board, cluster)?,
            _ => self.exchange(board, from, to),
        }
        Some(())
    }

    /// A cell near the block, a neighbour or another member of its group.
    fn cell_for(&mut self, board: &Board, block: usize) -> Option<Cell> {
        let Block { arcs, cluster, .. } = &self.subgraph.blocks[block];
        let guide = match (arcs.get(self.rng.usize(..=arcs.len())), cluster) {
            (Some(&arc), _) => self.subgraph.arcs[arc].other(block),
            (None, &Some(cluster)) => *self.rng.choice(&self.subgraph.clusters[cluster].members)?,
            (None, None) => block,
        };
        let guide = if self.rng.u8(..4) == 0 { block } else { guide };
        let mut near = |axis: Axis| {
            let offset = self.rng.choice([-2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2])?;
            board.cells[guide][axis].checked_add_signed(offset).filter(|&at| at < board.size[axis])
        };
        Some(Cell { x: near(Axis::X)?, y: near(Axis::Y)? })
    }

    /// The block's own group, or less often one around that.
    fn group_around(&mut self, block: usize) -> Option<usize> {
        let mut cluster = self.subgraph.blocks[block].cluster?;
        while let Some(parent) = self.subgraph.clusters[cluster].parent.filter(|_| self.rng.bool())
        {
            cluster = parent;
        }
        Some(cluster)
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

    /// Takes a cell, pushing its occupant and those behind it along `axis`.
    fn squeeze_in(
        &mut self,
        board: &Board,
        block: usize,
        mut cell: Cell,
        axis: Axis,
    ) -> Option<()> {
        let direction = if self.rng.bool() { 1 } else { -1 };
        self.steps.push((block, cell));
        while let Some(pushed) = board.occupant(cell).filter(|&occupant| occupant != block) {
            cell[axis] =
                cell[axis].checked_add_signed(direction).filter(|&at| at < board.size[axis])?;
            self.steps.push((pushed, cell));
        }
        Some(())
    }

    /// Exchanges a stretch of two rows or layers, which keeps a straight chain straight.
    fn exchange_lines(&mut self, board: &Board, from: Cell, line: usize, axis: Axis) {
        let (from, size) = (from.facing(axis), board.size.facing(axis));
        for y in self.rng.usize(..=from.y)..=self.rng.usize(from.y..size.y) {
            self.exchange(
                board,
                Cell { x: from.x, y }.facing(axis),
                Cell { x: line, y }.facing(axis),
            );
        }
    }

    /// Moves everything on one side of a cell a line towards the rest, where there is space.
    fn close_in(&mut self, board: &Board, from: Cell, axis: Axis) -> Option<()> {
        let direction: isize = if self.rng.bool() { 1 } else { -1 };
        let is_behind = |cell: Cell| (cell[axis] as isize - from[axis] as isize) * direction <= 0;
        for (block, mut cell) in board.cells.iter().copied().enumerate() {
            if is_behind(cell) {
                cell[axis] =
                    cell[axis].checked_add_signed(direction).filter(|&at| at < board.size[axis])?;
                if !is_behind(cell) && board.occupant(cell).is_some() {
                    return None;
                }
                self.steps.push((block, cell));
            }
        }
        Some(())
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

    /// Moves a group as far as from one line to another. What was in its way takes the lines that it leaves.
    fn shift_group(
        &mut self,
        board: &Board,
        cluster: usize,
        from: usize,
        to: usize,
        axis: Axis,
    ) -> Option<()> {
        let PerAxis { x: [start, end], y: across } = self.reach(board, cluster).facing(axis);
        let (first, last, rotation) = if to > from {
            (start, end + to - from, to - from)
        } else {
            (start.checked_sub(from - to)?, end, end - start + 1)
        };
        if last >= board.size[axis] {
            return None;
        }
        for (block, cell) in board.cells.iter().enumerate() {
            let Cell { x, y } = cell.facing(axis);
            if (across[0]..=across[1]).contains(&y) && (first..=last).contains(&x) {
                let x = first + (x - first + rotation) % (last - first + 1);
                self.steps.push((block, Cell { x, y }.facing(axis)));
            }
        }
        Some(())
    }

    fn mirror_group(&mut self, board: &Board, cluster: usize, axis: Axis) {
        let reach = self.reach(board, cluster);
        for (block, mut cell) in board.cells.iter().copied().enumerate() {
            if Axis::BOTH.iter().all(|&a| (reach[a][0]..=reach[a][1]).contains(&cell[a])) {
                cell[axis] = reach[axis][0] + reach[axis][1] - cell[axis];
                self.steps.push((block, cell));
            }
        }
    }

    /// Exchanges a group's rectangle with one that starts at another group or block. The two are
    /// made large enough for either group.
    fn exchange_group(&mut self, board: &Board, cluster: usize) -> Option<()> {
        let block = self.rng.usize(..board.cells.len());
        let ours = self.reach(board, cluster);
        let theirs = match self.group_around(block) {
            Some(other) => self.reach(board, other),
            None => PerAxis::from_fn(|axis| [board.cells[block][axis]; 2]),
        };
        let size =
            Cell::from_fn(|a| (ours[a][1] - ours[a][0]).max(theirs[a][1] - theirs[a][0]) + 1);
        let overlap = Axis::BOTH.iter().all(|&a| ours[a][0].abs_diff(theirs[a][0]) < size[a]);
        let fit =
            Axis::BOTH.iter().all(|&a| ours[a][0].max(theirs[a][0]) + size[a] <= board.size[a]);
        if overlap || !fit {
            return None;
        }
        for (x, y) in (0..size.x).flat_map(|x| (0..size.y).map(move |y| (x, y))) {
            let [a, b] = [ours, theirs].map(|at| Cell { x: at.x[0] + x, y: at.y[0] + y });
            self.exchange(board, a, b);
        }
        Some(())
    }

    /// A group's first and last layer and row.
    fn reach(&self, board: &Board, cluster: usize) -> PerAxis<[usize; 2]> {
        PerAxis::from_fn(|axis| self.subgraph.clusters[cluster].reach(&board.cells, axis))
    }
}
