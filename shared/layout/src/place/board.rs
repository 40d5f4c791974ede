//! A small grid of blocks that can tell quickly how good the drawing would be.

use super::chords::{Chord, Chords};
use super::part::Cluster;
use super::{Cell, Part};
use crate::geometry::{Axis, PerAxis};

/// Layers and rows are bits of a word.
pub const SIDE: usize = 64;

const BEND: i32 = 30;

const ROW_STEP: i32 = 10;
const GROUP_CELL: i32 = 8;
/// A block or group inside the rectangle of a group that it does not belong to.
const INTRUSION: i32 = 160;

/// The costs that depend on the diagram. Labels need clear stretches of line, so the more edges
/// have one, the more space is worth giving up to avoid crossings and detours.
#[derive(Clone, Copy, Debug)]
struct Weights {
    half_crossing: i32,
    /// On top of its two bends, for an edge that has nodes in its way.
    detour: i32,
    cell: i32,
    /// Labels also make each layer wider.
    layer_step: i32,
}

impl Weights {
    fn new(part: &Part) -> Self {
        let labelled = part.arcs.iter().filter(|arc| arc.labelled).count() as i32;
        let blend =
            |bare: i32, full: i32| bare + (full - bare) * labelled / part.arcs.len().max(1) as i32;
        Self {
            half_crossing: blend(27, 65),
            detour: blend(14, 36),
            cell: blend(11, 3),
            layer_step: blend(14, 26),
        }
    }

    /// The cost of an edge with nothing in its way. The square centres a block on its neighbours.
    fn least_cost(self, from: Cell, to: Cell) -> i32 {
        let (run, drop) = (from.x.abs_diff(to.x) as i32, from.y.abs_diff(to.y) as i32);
        BEND * drop.min(1) + self.layer_step * run + ROW_STEP * drop + drop * drop / 2
    }
}

/// A block and the cell that it goes to.
pub type Step = (usize, Cell);

#[derive(Debug)]
pub struct Board<'a> {
    part: &'a Part,
    weights: Weights,
    pub cells: Vec<Cell>,
    occupants: Vec<Option<u16>>,
    /// `taken.x[layer]` has a bit for each occupied row, and `taken.y[row]` for each layer.
    taken: PerAxis<[u64; SIDE]>,
    pub size: Cell,
    chords: Chords,
    /// For each group, the groups beside it in the same parent.
    siblings: Vec<Vec<usize>>,
    // Working space, kept to spare the allocator.
    frames: Vec<PerAxis<u64>>,
    proposed: Vec<Cell>,
    new_arc_costs: Vec<i32>,
    touched: Vec<usize>,
    undo: Vec<Step>,
    arc_costs: Vec<i32>,
    shape_cost: i32,
    half_crossings: i32,
    intrusions: i32,
}

impl<'a> Board<'a> {
    pub fn new(part: &'a Part, cells: Vec<Cell>, size: Cell) -> Self {
        let siblings = |(index, cluster): (usize, &Cluster)| {
            (0..index).filter(|&other| part.clusters[other].parent == cluster.parent).collect()
        };
        let steps: Vec<Step> = cells.iter().copied().enumerate().collect();
        let mut board = Self {
            part,
            weights: Weights::new(part),
            proposed: cells.clone(),
            cells,
            arc_costs: Vec::new(),
            new_arc_costs: Vec::new(),
            occupants: vec![None; size.x * size.y],
            taken: PerAxis::from_fn(|_| [0; SIDE]),
            size,
            chords: Chords::new(part.arcs.len()),
            siblings: part.clusters.iter().enumerate().map(siblings).collect(),
            frames: Vec::new(),
            touched: Vec::new(),
            undo: Vec::new(),
            shape_cost: 0,
            half_crossings: 0,
            intrusions: 0,
        };
        board.put(&steps);
        (board.shape_cost, board.intrusions) = board.measure_shape();
        board.arc_costs.clone_from(&board.new_arc_costs);
        for arc in 0..part.arcs.len() {
            board.half_crossings += board.chords.half_crossings(board.chord(arc));
            board.chords.set(arc, board.chord(arc));
        }
        board
    }

    pub fn cost(&self) -> i32 {
        self.shape_cost + self.half_crossings * self.weights.half_crossing
    }

    pub fn has_crossings(&self) -> bool {
        self.half_crossings > 0
    }

    pub fn groups_are_apart(&self) -> bool {
        self.intrusions == 0
    }

    pub fn occupant(&self, cell: Cell) -> Option<usize> {
        self.occupants[cell.y * self.size.x + cell.x].map(usize::from)
    }

    /// Makes the steps, unless an arc would stop pointing right or the cost would rise by more
    /// than `allowance`. They must end on different cells that are free or that they vacate.
    pub fn attempt(&mut self, steps: &[Step], allowance: i32) -> bool {
        let mut undo = std::mem::take(&mut self.undo);
        undo.clear();
        undo.extend(steps.iter().map(|&(block, _)| (block, self.cells[block])));
        let mut accepted = self.is_promising(steps, allowance);
        if accepted {
            self.put(steps);
            accepted = self.accept(steps, self.cost() + allowance);
            if !accepted {
                self.put(&undo);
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
        // What the move might save elsewhere, at a guess.
        let mut room = allowance
            + BEND / 2
            + self.half_crossings.min(3) * self.weights.half_crossing
            + self.group_slack();
        let mut arcs = steps.iter().flat_map(|&(block, _)| &self.part.blocks[block].arcs);
        let points_right = arcs.all(|&index| {
            let arc = self.part.arcs[index];
            let (from, to) = (self.proposed[arc.from], self.proposed[arc.to]);
            room += self.arc_costs[index] - self.weights.least_cost(from, to);
            from.x < to.x
        });
        for &(block, _) in steps {
            self.proposed[block] = self.cells[block];
        }
        points_right && room >= 0
    }

    fn group_slack(&self) -> i32 {
        INTRUSION * self.intrusions + if self.frames.is_empty() { 0 } else { 2 * GROUP_CELL }
    }

    /// Takes on the costs of the new cells if they come to no more than `limit`.
    fn accept(&mut self, steps: &[Step], limit: i32) -> bool {
        let (shape_cost, intrusions) = self.measure_shape();
        if shape_cost > limit {
            return false;
        }
        let allowed = (limit - shape_cost) / self.weights.half_crossing;
        self.touched.clear();
        let mut count = self.half_crossings;
        for &arc in steps.iter().flat_map(|&(block, _)| &self.part.blocks[block].arcs) {
            if let Some(chord) = self.chords.lift(arc) {
                count -= if count > 0 { self.chords.half_crossings(chord) } else { 0 };
                self.touched.push(arc);
            }
        }
        for &arc in &self.touched {
            if count > allowed {
                break;
            }
            let chord = self.chord(arc);
            count += self.chords.half_crossings(chord);
            self.chords.set(arc, chord);
        }
        if count > allowed {
            self.chords.restore();
            return false;
        }
        self.chords.keep();
        std::mem::swap(&mut self.arc_costs, &mut self.new_arc_costs);
        (self.shape_cost, self.half_crossings, self.intrusions) = (shape_cost, count, intrusions);
        true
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

    fn chord(&self, arc: usize) -> Chord {
        let (from, to) = (self.cells[self.part.arcs[arc].from], self.cells[self.part.arcs[arc].to]);
        [from.x, from.y, to.x, to.y].map(|line| line as i16)
    }

    /// The cost of everything but crossings, and how many intrusions it includes.
    fn measure_shape(&mut self) -> (i32, i32) {
        let mut costs = std::mem::take(&mut self.new_arc_costs);
        costs.clear();
        costs.extend(
            self.part
                .arcs
                .iter()
                .map(|arc| self.arc_cost(self.cells[arc.from], self.cells[arc.to])),
        );
        let mut cost: i32 = costs.iter().sum();
        self.new_arc_costs = costs;
        cost += self.weights.cell * area(cover(self.cells.iter().copied()));

        let mut intrusions = 0;
        self.frames.clear();
        for (cluster, siblings) in self.part.clusters.iter().zip(&self.siblings) {
            let frame = cover(cluster.members.iter().map(|&member| self.cells[member]));
            let layers = frame.x.trailing_zeros() as usize..SIDE - frame.x.leading_zeros() as usize;
            let inside: u32 = self.taken.x[layers].iter().map(|l| (l & frame.y).count_ones()).sum();
            let meets = |other: PerAxis<u64>| other.x & frame.x != 0 && other.y & frame.y != 0;
            let overlaps = siblings.iter().filter(|&&other| meets(self.frames[other])).count();
            intrusions += inside as i32 - cluster.members.len() as i32 + overlaps as i32;
            cost += GROUP_CELL * area(frame);
            self.frames.push(frame);
        }
        (cost + INTRUSION * intrusions, intrusions)
    }

    /// The length of an edge and the bends that the router will need for it.
    fn arc_cost(&self, from: Cell, to: Cell) -> i32 {
        let (layers, rows) = (bits(from.x, to.x), bits(from.y, to.y));
        let blocked = |axis: Axis, end: Cell, stretch: u64| {
            self.taken[axis][end[axis]] & stretch & !(1 << end[axis.across()]) != 0
        };
        let extra = if from.y == to.y {
            i32::from(blocked(Axis::Y, from, layers & !(1 << to.x)))
                * (2 * BEND + self.weights.detour)
        } else {
            let down_first = blocked(Axis::X, from, rows) | blocked(Axis::Y, to, layers);
            let along_first = blocked(Axis::Y, from, layers) | blocked(Axis::X, to, rows);
            i32::from(down_first & along_first)
                * (BEND + i32::from(to.x - from.x > 1) * self.weights.detour)
        };
        self.weights.least_cost(from, to) + extra
    }
}

/// The bits from `a` to `b`, both included.
fn bits(a: usize, b: usize) -> u64 {
    (u64::MAX << a.min(b)) & (u64::MAX >> (SIDE - 1 - a.max(b)))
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
