//! Counts crossings among arcs drawn as straight lines.

/// A straight line between two cells: the layer and row of each end.
pub type Chord = [i16; 4];

const LANES: usize = 8;

/// Every arc as a straight line. Where two of these cross, their routes tend to.
#[derive(Debug)]
pub struct Chords {
    /// Eight chords at a time, coordinate by coordinate, so that the count is vectorised.
    /// An absent chord is all zeros, which crosses nothing.
    batches: Vec<[[i16; LANES]; 4]>,
    lifted: Vec<(usize, Chord)>,
}

impl Chords {
    pub fn new(count: usize) -> Self {
        Self { batches: vec![Default::default(); count.div_ceil(LANES)], lifted: Vec::new() }
    }

    pub fn set(&mut self, arc: usize, chord: Chord) {
        for (coordinates, value) in self.batches[arc / LANES].iter_mut().zip(chord) {
            coordinates[arc % LANES] = value;
        }
    }

    /// Takes a chord out, if it is there, until it is set or restored.
    pub fn lift(&mut self, arc: usize) -> Option<Chord> {
        let batch = &self.batches[arc / LANES];
        let chord: Chord = std::array::from_fn(|coordinate| batch[coordinate][arc % LANES]);
        (chord != Chord::default()).then(|| {
            self.set(arc, Chord::default());
            self.lifted.push((arc, chord));
            chord
        })
    }

    /// Forgets where the lifted chords were.
    pub fn keep(&mut self) {
        self.lifted.clear();
    }

    pub fn restore(&mut self) {
        while let Some((arc, chord)) = self.lifted.pop() {
            self.set(arc, chord);
        }
    }

    /// Two for each chord that this one crosses, and one where either runs through the other's end.
    pub fn half_crossings(&self, chord: Chord) -> i32 {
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
