//! What one arc costs on the grid: its length, and the bends that the router will need for it.

use std::hint::select_unpredictable;

use super::{Cell, Subgraph};
use crate::geometry::PerAxis;

/// Layers and rows are bits of a word.
pub const SIDE: usize = 64;
pub const BEND: i32 = 30;
const ROW_STEP: i32 = 10;
/// For an arc that stays in its layer, towards later rows or earlier ones, and for one that turns back.
const TURNS: [i32; 3] = [60, 85, 125];
/// The same where nothing but direction gives the drawing a structure.
const BARE_TURNS: [i32; 3] = [130, 150, 190];

/// `x[layer]` has a bit for each occupied row, and `y[row]` for each occupied layer.
pub type Taken = PerAxis<[u64; SIDE]>;

/// The costs that depend on the diagram. Labels need clear stretches of line, so the more edges
/// have one, the more space is worth giving up to avoid crossings and detours.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    pub half_crossing: i32,
    pub cell: i32,
    /// On top of its two bends, for an edge that has nodes in its way.
    detour: i32,
    /// Labels also make each layer wider.
    layer_step: i32,
    turns: [i32; 3],
}

impl Weights {
    pub fn new(subgraph: &Subgraph) -> Self {
        let labelled = subgraph.arcs.iter().filter(|arc| arc.labelled).count() as i32;
        let blend = |bare: i32, full: i32| {
            bare + (full - bare) * labelled / subgraph.arcs.len().max(1) as i32
        };
        Self {
            half_crossing: blend(27, 65),
            cell: blend(11, 3),
            detour: blend(14, 36),
            layer_step: blend(14, 26),
            turns: if labelled == 0 && subgraph.clusters.is_empty() { BARE_TURNS } else { TURNS },
        }
    }

    /// The cost of an edge with nothing in its way. The square centres a block on its neighbours.
    pub fn least_cost(self, from: Cell, to: Cell) -> i32 {
        let (run, drop) = (to.x as i32 - from.x as i32, from.y.abs_diff(to.y) as i32);
        let [onwards, upwards, backwards] = self.turns;
        let heading = match run {
            1.. => BEND * drop.min(1),
            0 if from.y < to.y => onwards,
            0 => upwards,
            _ => BEND * drop.min(1) + backwards,
        };
        heading + self.layer_step * run.abs() + ROW_STEP * drop + drop * drop / 2
    }
}

/// All of an arc's cost that follows from its ends. Any move may put a block in any arc's way, so
/// every arc is priced again after each move. Precomputing this keeps that loop free of branches.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    from: PerAxis<u8>,
    to: PerAxis<u8>,
    /// The cells passed on each way round the corner: rows of one layer, and layers of one row.
    down_first: PerAxis<u64>,
    along_first: PerAxis<u64>,
    least: i32,
    /// What it adds if both ways are blocked.
    detour: i32,
}

impl Course {
    pub fn new(from: Cell, to: Cell, weights: Weights) -> Self {
        let is_sideways = from.x == to.x;
        let is_straight = is_sideways || from.y == to.y;
        let between = |a: usize, b: usize| bits(a, b) & !(1 << a | 1 << b);
        let layers = between(from.x, to.x);
        let rows = if is_sideways { between(from.y, to.y) } else { bits(from.y, to.y) };
        Self {
            from: PerAxis { x: from.x as u8, y: from.y as u8 },
            to: PerAxis { x: to.x as u8, y: to.y as u8 },
            down_first: PerAxis { x: rows & !(1 << from.y), y: layers },
            along_first: PerAxis { x: rows & !(1 << to.y), y: layers },
            least: weights.least_cost(from, to),
            detour: BEND * (1 + i32::from(is_straight))
                + weights.detour * i32::from(layers != 0 || is_sideways),
        }
    }

    pub fn cost(&self, taken: &Taken) -> i32 {
        let in_the_way = |way: PerAxis<u64>, layer: u8, row: u8| {
            // The indices are in range already. The `%` lets the compiler drop the bounds checks.
            let (layer, row) = (usize::from(layer) % SIDE, usize::from(row) % SIDE);
            (taken.x[layer] & way.x) | (taken.y[row] & way.y)
        };
        let down_first = in_the_way(self.down_first, self.from.x, self.to.y);
        let along_first = in_the_way(self.along_first, self.to.x, self.from.y);
        self.least + select_unpredictable(down_first.min(along_first) == 0, 0, self.detour)
    }
}

/// The bits from `a` to `b`, both included.
pub fn bits(a: usize, b: usize) -> u64 {
    (u64::MAX << a.min(b)) & (u64::MAX >> (SIDE - 1 - a.max(b)))
}
