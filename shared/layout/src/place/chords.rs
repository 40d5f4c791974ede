//! Counts crossings among arcs drawn as straight lines.
//!
//! Counts are in halves: two where chords cross, and one where either runs through the other's end.

use super::Cell;

const LANES: usize = 8;
type Lanes = [i16; LANES];

/// A straight line: the layer and row of its start, and how far it goes in each.
/// All zeros is no line, and crosses nothing.
type Chord = [i16; 4];

fn chord(from: Cell, to: Cell) -> Chord {
    let [x, y, to_x, to_y] = [from.x, from.y, to.x, to.y].map(|line| line as i16);
    [x, y, to_x - x, to_y - y]
}

/// Every arc as a straight line. Where two of these cross, their routes tend to.
#[derive(Debug)]
pub struct Chords {
    /// Eight chords at a time, coordinate by coordinate, so that counting is vectorised.
    batches: Vec<[Lanes; 4]>,
    /// The count of each chord. Most have none, and moving those can save nothing.
    counts: Vec<Lanes>,
    total: i32,
    /// The arcs that a move is being tried on, each with its old chord and its new one.
    lifted: Vec<(usize, Chord, Chord)>,
}

impl Chords {
    pub fn new(ends: impl ExactSizeIterator<Item = [Cell; 2]>) -> Self {
        let batches = ends.len().div_ceil(LANES);
        let mut chords = Self {
            batches: vec![Default::default(); batches],
            counts: vec![Default::default(); batches],
            total: 0,
            lifted: Vec::new(),
        };
        for (arc, [from, to]) in ends.enumerate() {
            chords.replace(arc, chord(from, to));
        }
        chords
    }

    pub fn total(&self) -> i32 {
        self.total
    }

    pub fn count(&self, arc: usize) -> i32 {
        self.counts[arc / LANES][arc % LANES].into()
    }

    /// Gives arcs new ends, unless the total would then be over `most`. An arc may be listed twice.
    pub fn try_move(&mut self, moves: impl Iterator<Item = (usize, [Cell; 2])>, most: i32) -> bool {
        self.lifted.clear();
        let mut total = self.total;
        for (arc, [from, to]) in moves {
            let old = self.get(arc);
            if old != Chord::default() {
                total -= if self.count(arc) > 0 { self.count_against(old) } else { 0 };
                self.set(arc, Chord::default());
                self.lifted.push((arc, old, chord(from, to)));
            }
        }
        let others = total;
        for nth in 0..self.lifted.len() {
            if total > most {
                break;
            }
            let (arc, _, new) = self.lifted[nth];
            total += self.count_against(new);
            self.set(arc, new);
        }
        if total <= most && total == others && others == self.total {
            return true; // They crossed nothing before and cross nothing now.
        }
        let lifted = std::mem::take(&mut self.lifted);
        lifted.iter().for_each(|&(arc, old, _)| self.set(arc, old));
        if total <= most {
            lifted.iter().for_each(|&(arc, _, new)| self.replace(arc, new));
        }
        self.lifted = lifted;
        total <= most
    }

    /// Sets a chord and brings every count up to date.
    fn replace(&mut self, arc: usize, new: Chord) {
        let (old, old_count) = (self.get(arc), self.count(arc));
        self.set(arc, Chord::default());
        let mut own = Lanes::default();
        for (batch, counts) in self.batches.iter().zip(&mut self.counts) {
            let lost = if old_count > 0 { meetings(old, batch) } else { Lanes::default() };
            let gained = meetings(new, batch);
            *counts = std::array::from_fn(|lane| counts[lane] - lost[lane] + gained[lane]);
            own = add(own, gained);
        }
        self.set(arc, new);
        self.counts[arc / LANES][arc % LANES] = own.iter().sum();
        self.total += self.count(arc) - old_count;
    }

    fn count_against(&self, chord: Chord) -> i32 {
        let each = self.batches.iter().map(|batch| meetings(chord, batch));
        each.fold(Lanes::default(), add).into_iter().fold(0, i16::wrapping_add).into()
    }

    fn get(&self, arc: usize) -> Chord {
        let batch = &self.batches[arc / LANES];
        std::array::from_fn(|coordinate| batch[coordinate][arc % LANES])
    }

    fn set(&mut self, arc: usize, chord: Chord) {
        for (coordinates, value) in self.batches[arc / LANES].iter_mut().zip(chord) {
            coordinates[arc % LANES] = value;
        }
    }
}

fn add(a: Lanes, b: Lanes) -> Lanes {
    std::array::from_fn(|lane| a[lane].wrapping_add(b[lane]))
}

/// The count between a chord and each of a batch.
#[inline(always)]
fn meetings([x, y, run, drop]: Chord, [xs, ys, runs, drops]: &[Lanes; 4]) -> Lanes {
    // Coordinates are below 64, so nothing overflows; wrapping only drops the checks.
    let cross = |[ax, ay]: [i16; 2], [bx, by]: [i16; 2]| {
        ax.wrapping_mul(by).wrapping_sub(ay.wrapping_mul(bx))
    };
    // Negative if two ends lie on different sides of a line, and zero if one lies on it.
    let straddle = |start: i16, end: i16| start.clamp(-1, 1).wrapping_mul(end.clamp(-1, 1));
    let mut counts = Lanes::default();
    for lane in 0..LANES {
        let apart = [xs[lane].wrapping_sub(x), ys[lane].wrapping_sub(y)];
        let (own, other) = ([run, drop], [runs[lane], drops[lane]]);
        let (their_start, our_start) = (cross(own, apart), cross(apart, other));
        let turn = cross(own, other);
        let theirs = straddle(their_start, their_start.wrapping_add(turn));
        let ours = straddle(our_start, our_start.wrapping_sub(turn));
        counts[lane] =
            if ours.max(theirs) <= 0 { ours.wrapping_add(theirs).wrapping_neg() } else { 0 };
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crossing_counts_two_a_touch_one_and_a_shared_end_nothing() {
        let total = |lines: [[usize; 4]; 2]| {
            let ends = lines.map(|[x, y, to_x, to_y]| [Cell { x, y }, Cell { x: to_x, y: to_y }]);
            Chords::new(ends.into_iter()).total()
        };
        let others = [[0, 2, 2, 0], [1, 1, 2, 0], [0, 0, 2, 0], [0, 1, 1, 2]];
        assert_eq!(others.map(|other| total([[0, 0, 2, 2], other])), [2, 1, 0, 0]);
    }

    #[test]
    fn counts_kept_through_moves_are_those_of_a_fresh_count() {
        let mut rng = fastrand::Rng::with_seed(1);
        let line = |rng: &mut fastrand::Rng| {
            let x = rng.usize(..8);
            [x, x + rng.usize(1..3)].map(|x| Cell { x, y: rng.usize(..6) })
        };
        let mut ends: Vec<_> = (0..13).map(|_| line(&mut rng)).collect();
        let mut chords = Chords::new(ends.iter().copied());
        for _ in 0..500 {
            let (arcs, mut moved) = ([(); 3].map(|()| rng.usize(..ends.len())), ends.clone());
            arcs.iter().for_each(|&arc| moved[arc] = line(&mut rng));
            let most = chords.total() + rng.i32(-1..3);
            let fits = Chords::new(moved.iter().copied()).total() <= most;
            assert_eq!(chords.try_move(arcs.iter().map(|&arc| (arc, moved[arc])), most), fits);
            if fits {
                ends = moved;
            }
            let fresh = Chords::new(ends.iter().copied());
            assert_eq!((chords.total, &chords.counts), (fresh.total, &fresh.counts));
        }
    }
}
