//! A small grid of blocks that can tell quickly how good the drawing would be.

use super::{Cell, Part};
use crate::geometry::{Axis, PerAxis};

/// Layers and rows are bits of a word.
pub const SIDE: usize = 64;

const CROSSING: i32 = 130;
const BEND: i32 = 24;
/// On top of its two bends, for an edge that has nodes in its way.
const DETOUR: i32 = 14;
const LAYER_STEP: i32 = 10;
const ROW_STEP: i32 = 5;
const CELL: i32 = 2;
const GROUP_CELL: i32 = 6;
/// A block or group inside the rectangle of a group that it does not belong to.
const INTRUSION: i32 = 160;

/// A block and the cell that it goes to.
pub type Step = (usize, Cell);

#[derive(Debug)]
pub struct Board<'a> {
    part: &'a Part,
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
    touched: Vec<usize>,
    undo: Vec<Step>,
    shape_cost: i32,
    half_crossings: i32,
    intrusions: i32,
}

impl<'a> Board<'a> {
    pub fn new(part: &'a Part, cells: Vec<Cell>, size: Cell) -> Self {
        let siblings = |(index, cluster): (usize, &super::part::Cluster)| {
            (0..index).filter(|&other| part.clusters[other].parent == cluster.parent).collect()
        };
        let steps: Vec<Step> = cells.iter().copied().enumerate().collect();
        let mut board = Self {
            part,
            cells,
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
        for arc in 0..part.arcs.len() {
            board.half_crossings += board.chords.half_crossings(board.chord(arc));
            board.chords.set(arc, board.chord(arc));
        }
        board
    }

    pub fn cost(&self) -> i32 {
        self.shape_cost + self.half_crossings * (CROSSING / 2)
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
        self.put(steps);
        let points_right = |&(block, _): &Step| {
            self.part.arcs_at(block).all(|arc| self.cells[arc.from].x < self.cells[arc.to].x)
        };
        let accepted =
            steps.iter().all(points_right) && self.accept(steps, self.cost() + allowance);
        if !accepted {
            self.put(&undo);
        }
        self.undo = undo;
        accepted
    }

    /// Takes on the costs of the new cells if they come to no more than `limit`.
    fn accept(&mut self, steps: &[Step], limit: i32) -> bool {
        let (shape_cost, intrusions) = self.measure_shape();
        if shape_cost > limit {
            return false;
        }
        let allowed = (limit - shape_cost) / (CROSSING / 2);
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
        self.chords.lifted.clear();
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
            self.cells[block] = cell;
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
        let arcs = self.part.arcs.iter();
        let mut cost: i32 =
            arcs.map(|arc| self.arc_cost(self.cells[arc.from], self.cells[arc.to])).sum();
        cost += CELL * area(cover(self.cells.iter().copied()));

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
        let drop = from.y.abs_diff(to.y) as i32;
        let bends = if drop == 0 {
            let passed = layers & !(1 << to.x);
            if blocked(Axis::Y, from, passed) { 2 * BEND + DETOUR } else { 0 }
        } else {
            let down_first = blocked(Axis::X, from, rows) | blocked(Axis::Y, to, layers);
            let along_first = blocked(Axis::Y, from, layers) | blocked(Axis::X, to, rows);
            let is_long = to.x - from.x > 1;
            BEND + i32::from(down_first & along_first) * (BEND + i32::from(is_long) * DETOUR)
        };
        // The square centres a block on its neighbours.
        bends + LAYER_STEP * (to.x - from.x) as i32 + ROW_STEP * drop + drop * drop / 2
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

/// A straight line between two cells: the layer and row of each end.
type Chord = [i16; 4];

const LANES: usize = 8;

/// Every arc as a straight line. Where two of these cross, their routes nearly always do.
#[derive(Debug)]
struct Chords {
    /// Eight chords at a time, coordinate by coordinate, so that the count is vectorised.
    /// An absent chord is all zeros, which crosses nothing.
    batches: Vec<[[i16; LANES]; 4]>,
    lifted: Vec<(usize, Chord)>,
}

impl Chords {
    fn new(count: usize) -> Self {
        Self { batches: vec![Default::default(); count.div_ceil(LANES)], lifted: Vec::new() }
    }

    fn set(&mut self, arc: usize, chord: Chord) {
        for (coordinates, value) in self.batches[arc / LANES].iter_mut().zip(chord) {
            coordinates[arc % LANES] = value;
        }
    }

    /// Takes a chord out, if it is there, until it is set or restored.
    fn lift(&mut self, arc: usize) -> Option<Chord> {
        let batch = &self.batches[arc / LANES];
        let chord: Chord = std::array::from_fn(|coordinate| batch[coordinate][arc % LANES]);
        (chord != Chord::default()).then(|| {
            self.set(arc, Chord::default());
            self.lifted.push((arc, chord));
            chord
        })
    }

    fn restore(&mut self) {
        while let Some((arc, chord)) = self.lifted.pop() {
            self.set(arc, chord);
        }
    }

    /// Two for each chord that this one crosses, and one where either runs through the other's end.
    fn half_crossings(&self, chord: Chord) -> i32 {
        // Coordinates are below 64, so nothing overflows; wrapping only drops the checks.
        let turn = |[x1, y1, x2, y2]: Chord, x: i16, y: i16| {
            let left = x2.wrapping_sub(x1).wrapping_mul(y.wrapping_sub(y1));
            left.wrapping_sub(y2.wrapping_sub(y1).wrapping_mul(x.wrapping_sub(x1))).clamp(-1, 1)
        };
        let straddle = |line: Chord, [x1, y1, x2, y2]: Chord| {
            turn(line, x1, y1).wrapping_mul(turn(line, x2, y2))
        };
        let mut counts = [0_i16; LANES];
        for [x1, y1, x2, y2] in &self.batches {
            for lane in 0..LANES {
                let other = [x1[lane], y1[lane], x2[lane], y2[lane]];
                let (ours, theirs) = (straddle(chord, other), straddle(other, chord));
                let touching = if ours.max(theirs) <= 0 { ours.wrapping_add(theirs) } else { 0 };
                counts[lane] = counts[lane].wrapping_sub(touching);
            }
        }
        counts.into_iter().fold(0, i16::wrapping_add).into()
    }
}
