//! A small grid of blocks that can tell quickly how good the drawing would be.

use super::chords::Chords;
use super::course::{BEND, Course, SIDE, Taken, Weights, bits};
use super::footprint::Footprint;
use super::subgraph::Cluster;
use super::{Cell, Subgraph};
use crate::geometry::PerAxis;

const GROUP_CELL: i32 = 8;
/// A block or group inside the rectangle of a group that it does not belong to.
const INTRUSION: i32 = 160;
/// The most that a move is expected to save on the footprint.
const FOOTPRINT_SLACK: i32 = 60;

/// A block and the cell that it goes to.
pub type Step = (usize, Cell);

/// What a board allows and what it charges for, beyond the shape of its arcs.
#[derive(Debug, Default)]
pub struct Rules<'a> {
    /// Arcs may stay in their layer or point backwards.
    pub folds: bool,
    pub footprint: Option<Footprint<'a>>,
}

#[derive(Debug)]
pub struct Board<'a> {
    subgraph: &'a Subgraph,
    pub rules: Rules<'a>,
    weights: Weights,
    pub cells: Vec<Cell>,
    occupants: Vec<Option<u16>>,
    taken: Taken,
    pub size: Cell,
    courses: Vec<Course>,
    chords: Chords,
    /// For each group, the groups beside it in the same parent.
    siblings: Vec<Vec<usize>>,
    shape_cost: i32,
    intrusions: i32,
    // Working space, reused to avoid allocating.
    frames: Vec<PerAxis<u64>>,
    proposed: Vec<Cell>,
    undo: Vec<Step>,
    /// The arcs of the moved blocks, with the courses that they had.
    touched: Vec<(usize, Course)>,
}

impl<'a> Board<'a> {
    pub fn new(subgraph: &'a Subgraph, cells: Vec<Cell>, size: Cell, rules: Rules<'a>) -> Self {
        let siblings = |(index, cluster): (usize, &Cluster)| {
            (0..index).filter(|&other| subgraph.clusters[other].parent == cluster.parent).collect()
        };
        let steps: Vec<Step> = cells.iter().copied().enumerate().collect();
        let weights = Weights::new(subgraph);
        let ends = subgraph.arcs.iter().map(|arc| [cells[arc.from], cells[arc.to]]);
        let mut board = Self {
            subgraph,
            rules,
            weights,
            courses: ends.clone().map(|[from, to]| Course::new(from, to, weights)).collect(),
            chords: Chords::new(ends),
            proposed: cells.clone(),
            cells,
            occupants: vec![None; size.x * size.y],
            taken: PerAxis::from_fn(|_| [0; SIDE]),
            size,
            siblings: subgraph.clusters.iter().enumerate().map(siblings).collect(),
            shape_cost: 0,
            intrusions: 0,
            frames: Vec::new(),
            undo: Vec::new(),
            touched: Vec::new(),
        };
        board.put(&steps);
        (board.shape_cost, board.intrusions) = board.measure_shape(i32::MAX);
        board
    }

    pub fn cost(&self) -> i32 {
        self.shape_cost + self.chords.total() * self.weights.half_crossing
    }

    pub fn has_crossings(&self) -> bool {
        self.chords.total() > 0
    }

    pub fn groups_are_apart(&self) -> bool {
        self.intrusions == 0
    }

    pub fn occupant(&self, cell: Cell) -> Option<usize> {
        self.occupants[cell.y * self.size.x + cell.x].map(usize::from)
    }

    /// Makes the steps, unless they break the rules or the cost would rise by more
    /// than `allowance`. They must end on different cells that are free or that they vacate.
    pub fn attempt(&mut self, steps: &[Step], allowance: i32) -> bool {
        if !self.is_promising(steps, allowance) {
            return false;
        }
        let mut undo = std::mem::take(&mut self.undo);
        undo.clear();
        undo.extend(steps.iter().map(|&(block, _)| (block, self.cells[block])));
        self.put(steps);
        self.touched.clear();
        for &(block, _) in steps {
            for &index in &self.subgraph.blocks[block].arcs {
                let arc = self.subgraph.arcs[index];
                let course = Course::new(self.cells[arc.from], self.cells[arc.to], self.weights);
                self.touched.push((index, std::mem::replace(&mut self.courses[index], course)));
            }
        }
        let accepted = self.accept(self.cost() + allowance);
        if !accepted {
            self.put(&undo);
            // Backwards, since an arc between two moved blocks is listed twice.
            for &(arc, course) in self.touched.iter().rev() {
                self.courses[arc] = course;
            }
        }
        self.undo = undo;
        accepted
    }

    /// Rules out most moves by the moved blocks' own arcs, before anything else is measured.
    fn is_promising(&mut self, steps: &[Step], allowance: i32) -> bool {
        for &(block, cell) in steps {
            self.proposed[block] = cell;
        }
        let (mut saving, mut crossed, mut points_right) = (0, 0, true);
        for &(block, _) in steps {
            for &index in &self.subgraph.blocks[block].arcs {
                let arc = self.subgraph.arcs[index];
                let (from, to) = (self.proposed[arc.from], self.proposed[arc.to]);
                crossed += self.chords.count(index);
                saving += self.courses[index].cost(&self.taken) - self.weights.least_cost(from, to);
                points_right &= from.x < to.x;
            }
        }
        for &(block, _) in steps {
            self.proposed[block] = self.cells[block];
        }
        // An estimate of what the move saves on other arcs.
        let hope = BEND / 2 + crossed.min(3) * self.weights.half_crossing + self.slack();
        (points_right || self.rules.folds) && allowance + saving + hope >= 0
    }

    fn slack(&self) -> i32 {
        let frames = if self.frames.is_empty() { 0 } else { 2 * GROUP_CELL };
        let footprint = if self.rules.footprint.is_some() { FOOTPRINT_SLACK } else { 0 };
        self.intrusion() * self.intrusions + frames + footprint
    }

    /// Overlapping saves pixels, so it costs more where those count.
    fn intrusion(&self) -> i32 {
        if self.rules.footprint.is_some() { 2 * INTRUSION } else { INTRUSION }
    }

    /// Takes on the costs of the new cells if they come to no more than `limit`.
    fn accept(&mut self, limit: i32) -> bool {
        let (shape_cost, intrusions) = self.measure_shape(limit);
        if shape_cost > limit {
            return false;
        }
        let moves = self.touched.iter().map(|&(index, _)| {
            let arc = self.subgraph.arcs[index];
            (index, [self.cells[arc.from], self.cells[arc.to]])
        });
        let accepted =
            self.chords.try_move(moves, (limit - shape_cost) / self.weights.half_crossing);
        if accepted {
            (self.shape_cost, self.intrusions) = (shape_cost, intrusions);
        }
        accepted
    }

    fn put(&mut self, steps: &[Step]) {
        for &(block, _) in steps {
            let Cell { x, y } = self.cells[block];
            self.occupants[y * self.size.x + x] = None;
            self.taken.x[x] &= !(1 << y);
            self.taken.y[y] &= !(1 << x);
        }
        for &(block, cell @ Cell { x, y }) in steps {
            (self.cells[block], self.proposed[block]) = (cell, cell);
            self.occupants[y * self.size.x + x] = Some(block as u16);
            self.taken.x[x] |= 1 << y;
            self.taken.y[y] |= 1 << x;
        }
    }

    /// The cost of everything but crossings, and how many intrusions it includes. A cost over
    /// `limit` may be incomplete.
    fn measure_shape(&mut self, limit: i32) -> (i32, i32) {
        let mut cost: i32 = self.courses.iter().map(|course| course.cost(&self.taken)).sum();
        let used = cover(self.cells.iter().copied());
        cost += self.weights.cell * area(used);

        let mut intrusions = 0;
        self.frames.clear();
        for (cluster, siblings) in self.subgraph.clusters.iter().zip(&self.siblings) {
            let frame = cover(cluster.members.iter().map(|&member| self.cells[member]));
            let layers = frame.x.trailing_zeros() as usize..SIDE - frame.x.leading_zeros() as usize;
            let inside: u32 = self.taken.x[layers].iter().map(|l| (l & frame.y).count_ones()).sum();
            let meets = |other: PerAxis<u64>| other.x & frame.x != 0 && other.y & frame.y != 0;
            let overlaps = siblings.iter().filter(|&&other| meets(self.frames[other])).count();
            intrusions += inside as i32 - cluster.members.len() as i32 + overlaps as i32;
            cost += GROUP_CELL * area(frame);
            self.frames.push(frame);
        }
        cost += self.intrusion() * intrusions;
        if let Some(footprint) = self.rules.footprint.as_mut().filter(|_| cost <= limit) {
            cost += footprint.cost(&self.cells, used);
        }
        (cost, intrusions)
    }
}

/// The layers and rows of the rectangle around some cells, of which there is at least one.
fn cover(cells: impl Iterator<Item = Cell>) -> PerAxis<u64> {
    let (x, y) = cells.fold((0_u64, 0_u64), |(x, y), cell| (x | 1 << cell.x, y | 1 << cell.y));
    let fill = |used: u64| bits(used.trailing_zeros() as usize, used.ilog2() as usize);
    PerAxis { x: fill(x), y: fill(y) }
}

fn area(frame: PerAxis<u64>) -> i32 {
    (frame.x.count_ones() * frame.y.count_ones()) as i32
}
