//! The tree of a page's cells: where each one is, whether it shows, and what it is a detail of.

use std::{collections::HashMap, iter};

use charrette_diagram::quote;

use super::{
    MAX_ANCESTORS,
    cell::Cell,
    rect::{Point, Rect, add},
};
use crate::ImportError;

/// Cells are named by their index.
pub struct Page<'a> {
    pub cells: &'a [Cell],
    by_id: HashMap<&'a str, usize>,
    parents: Vec<Option<usize>>,
    /// The most levels of vertices inside each cell.
    heights: Vec<usize>,
}

impl<'a> Page<'a> {
    pub fn new(cells: &'a [Cell]) -> Result<Self, ImportError> {
        let ids = cells.iter().map(|cell| cell.id.as_str()).zip(0..);
        let by_id: HashMap<_, _> = ids.filter(|(id, _)| !id.is_empty()).collect();
        let parents = cells.iter().map(|cell| by_id.get(cell.parent.as_str()).copied()).collect();
        let mut page = Self { cells, by_id, parents, heights: Vec::new() };
        let mut heights = vec![0; cells.len()];
        for (index, cell) in cells.iter().enumerate() {
            if page.ancestors(index).nth(MAX_ANCESTORS).is_some() {
                let id = quote(&cell.id);
                let cause = format!("the cell {id} is inside itself, or nested too deeply");
                return Err(ImportError::new(cause));
            }
            for (ancestor, height) in page.ancestors(index).zip(1..).filter(|_| cell.is_vertex) {
                heights[ancestor] = heights[ancestor].max(height);
            }
        }
        page.heights = heights;
        Ok(page)
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn ancestors(&self, cell: usize) -> impl Iterator<Item = usize> {
        iter::successors(self.parents[cell], |&ancestor| self.parents[ancestor])
    }

    /// A link is also hidden with either of its ends.
    pub fn is_hidden(&self, cell: usize) -> bool {
        let ends = self.cells[cell].ends.iter().filter_map(|id| self.find(id));
        let mut cells = ends.chain([cell]).flat_map(|it| self.ancestors(it).chain([it]));
        cells.any(|it| self.cells[it].is_hidden)
    }

    /// Where on the page a cell's own coordinates start.
    pub fn origin(&self, cell: usize) -> Point {
        self.parent_bounds(cell).low
    }

    pub fn bounds(&self, cell: usize) -> Rect {
        let (parent, cell) = (self.parent_bounds(cell), &self.cells[cell]);
        let corner = match cell.is_relative {
            true => add(parent.point_at(cell.corner), cell.offset),
            false => add(parent.low, cell.corner),
        };
        Rect::new(corner, cell.size)
    }

    fn parent_bounds(&self, cell: usize) -> Rect {
        let parent = self.parents[cell].filter(|&parent| self.cells[parent].is_vertex);
        parent.map_or_else(Rect::default, |parent| self.bounds(parent))
    }

    /// The cell that this one is a detail of: a link's label, a port, or a row of a table or list.
    pub fn owner(&self, cell: usize) -> Option<usize> {
        let (mut owner, mut child) = (None, cell);
        for parent in self.ancestors(cell).take_while(|&it| self.cells[it].is_drawn()) {
            if self.cells[parent].is_edge {
                return Some(parent);
            }
            if self.cells[child].is_vertex && self.cells[child].is_relative || self.is_row(child) {
                owner = Some(parent);
            }
            child = parent;
        }
        owner
    }

    /// A table's row whose cells hold shapes is a lane instead.
    fn is_row(&self, cell: usize) -> bool {
        self.parents[cell].is_some_and(|it| self.cells[it].style.get("childLayout").is_some())
            && self.cells[cell].style.is_any(&["text", "line", "tableRow", "partialRectangle"])
            && self.heights[cell] < 2
    }

    /// Whether a cell is an invisible one that only moves others together.
    pub fn is_wrapper(&self, cell: usize) -> bool {
        self.cells[cell].style.is("group")
            || self.parents[cell].is_some_and(|row| self.cells[row].style.is("tableRow"))
    }
}
