//! What a grid costs by its size in pixels: the area of its frames, and how far it overflows.

use super::course::SIDE;
use super::ruler::{Ruler, larger};
use super::{Cell, Subgraph};
use crate::geometry::{Axis, PerAxis, Size};
use crate::scene::Scene;

/// For each block, when the drawing is twice as long as it should be.
const OVERFLOW: f64 = 150.0;
/// The square pixels of frame that cost 1.
const FRAME_AREA: f64 = 3_000.0;

#[derive(Debug)]
pub struct Footprint<'a> {
    rulers: PerAxis<Ruler<'a>>,
    /// The size to stay within, along layers and rows.
    bound: Size,
    areas: Vec<f64>,
}

impl<'a> Footprint<'a> {
    pub fn new(scene: &Scene, subgraph: &'a Subgraph, bound: Size) -> Self {
        let rulers = PerAxis::from_fn(|axis| Ruler::new(scene, subgraph, axis));
        Self { rulers, bound, areas: vec![0.0; subgraph.clusters.len()] }
    }

    /// `used` has a bit for each layer and row from the first to the last that has a block.
    pub fn cost(&mut self, cells: &[Cell], used: PerAxis<u64>) -> i32 {
        self.areas.fill(1.0);
        let mut overflow = 0.0;
        let mut starts = [0.0; SIDE];
        for axis in Axis::BOTH {
            let (first, last) = (used[axis].trailing_zeros() as usize, used[axis].ilog2() as usize);
            let ruler = &mut self.rulers[axis];
            ruler.measure(cells, last + 1);
            let lines = &ruler.lines;
            starts[first] = lines[first].opening;
            for next in first + 1..=last {
                let gutter = larger(lines[next].gutter(), ruler.least_gutter);
                starts[next] = starts[next - 1] + lines[next - 1].breadth + gutter;
            }
            let end = |line: usize| starts[line] + lines[line].breadth;
            overflow += larger((end(last) + lines[last + 1].closing) / self.bound[axis] - 1.0, 0.0);
            for (area, frame) in self.areas.iter_mut().zip(&ruler.frames) {
                let ([first, last], [before, after]) = (frame.lines, frame.overhang);
                *area *= end(last) - starts[first] + before + after;
            }
        }
        let frames: f64 = self.areas.iter().sum();
        // Nodes can be of any size, and the cost must stay far from the limits of its type.
        (OVERFLOW * cells.len() as f64 * overflow + frames / FRAME_AREA).min(1e8) as i32
    }
}
