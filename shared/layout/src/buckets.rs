//! Finds the rectangles that overlap a region.

use std::ops::Range;

use crate::geometry::{Rect, Span};

const CELL: f64 = 256.0;

/// A square table of cells that wraps around, so that its size follows the number of rectangles
/// and not how far apart they are.
#[derive(Debug)]
pub struct Buckets {
    side: usize,
    /// For each cell, the newest of its entries.
    heads: Vec<Option<u32>>,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    rect: Rect,
    id: usize,
    older: Option<u32>,
}

impl Buckets {
    pub fn for_about(count: usize) -> Self {
        let side = (count * 2).isqrt().next_power_of_two();
        Self { side, heads: vec![None; side * side], entries: Vec::with_capacity(count * 2) }
    }

    pub fn insert(&mut self, id: usize, rect: Rect) {
        for cell in cells(self.side, rect) {
            let older = self.heads[cell].replace(self.entries.len() as u32);
            self.entries.push(Entry { rect, id, older });
        }
    }

    /// Whether `test` holds for a rectangle that overlaps `region`.
    pub fn any(&self, region: Rect, mut test: impl FnMut(usize, Rect) -> bool) -> bool {
        cells(self.side, region).any(|cell| {
            let mut next = self.heads[cell];
            while let Some(entry) = next.map(|index| &self.entries[index as usize]) {
                if entry.rect.overlaps(region) && test(entry.id, entry.rect) {
                    return true;
                }
                next = entry.older;
            }
            false
        })
    }

    /// The ids of the rectangles that overlap `region`, in order.
    pub fn within(&self, region: Rect) -> Vec<usize> {
        let mut ids = Vec::new();
        self.any(region, |id, _| {
            ids.push(id);
            false
        });
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

fn cells(side: usize, rect: Rect) -> impl Iterator<Item = usize> {
    let stretch = move |span: Span| -> Range<usize> {
        let (first, last) = ((span.low / CELL) as i32, (span.high / CELL) as i32);
        let start = first as usize % side;
        start..start + (last.abs_diff(first) as usize).min(side - 1) + 1
    };
    let wrap = side - 1;
    stretch(rect.y)
        .flat_map(move |row| stretch(rect.x).map(move |x| (row & wrap) * side + (x & wrap)))
}
