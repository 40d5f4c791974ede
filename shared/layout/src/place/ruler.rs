//! Measures the layers or the rows of a grid in pixels, with the gutters between them.

use super::{Cell, Subgraph};
use crate::dimensions::{LABEL_LEAD, frame_around, gaps};
use crate::geometry::{Axis, Point, Rect, Size, Span};
use crate::notes;
use crate::scene::Scene;

/// Between two frames, or a frame and a node.
const FRAME_GAP: f64 = 32.0;
/// Between a label and the frames on both sides of it together.
const LABEL_MARGIN: f64 = 20.0;

/// A layer or a row, and the gutter before it. Frames close at a gutter's start and open at its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    pub breadth: f64,
    /// The part of the breadth, at its end, that is for notes.
    pub notes: f64,
    pub closing: f64,
    pub opening: f64,
    /// The longest label in the gutter, and the longest of an edge that passes a frame.
    labels: [f64; 2],
}

impl Line {
    /// What the gutter needs for its frames and labels.
    pub fn gutter(self) -> f64 {
        let frames = self.closing + self.opening;
        let [any, between_frames] = self.labels;
        let label = if any > 0.0 { any + LABEL_LEAD } else { 0.0 };
        larger(label, frames + larger(between_frames + LABEL_MARGIN, FRAME_GAP))
    }
}

/// A group on one axis: its first and last line, and how far its frame reaches beyond them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub lines: [usize; 2],
    pub overhang: [f64; 2],
}

/// The annealer measures after most moves, so this keeps its space from one time to the next.
#[derive(Debug)]
pub struct Ruler<'a> {
    subgraph: &'a Subgraph,
    axis: Axis,
    pub least_gutter: f64,
    /// The length of each block, and of the notes after it.
    sizes: Vec<[f64; 2]>,
    /// The blocks at the ends of each labelled arc, and the label's length.
    labels: Vec<([usize; 2], f64)>,
    padding: [f64; 2],
    /// The least length of each group's frame, which its title sets.
    least_frames: Vec<f64>,
    /// One more than the grid has, for the gutter after the last.
    pub lines: Vec<Line>,
    pub frames: Vec<Frame>,
}

impl<'a> Ruler<'a> {
    /// `axis` is the grid's: `x` for layers and `y` for rows.
    pub fn new(scene: &Scene, subgraph: &'a Subgraph, axis: Axis) -> Self {
        let length = |size: Size| size.facing(scene.flow)[axis];
        let frame = |title| frame_around(Rect::default(), title).facing(scene.flow)[axis];
        let Span { low, high } = frame(Size::default());
        let labels = (subgraph.arcs.iter())
            .filter_map(|arc| Some(([arc.from, arc.to], length(scene.links[arc.link].label?))));
        let titles = subgraph.clusters.iter().map(|cluster| scene.bodies[cluster.body].title());
        Self {
            subgraph,
            axis,
            least_gutter: length(gaps(scene.flow)),
            sizes: subgraph.blocks.iter().map(|block| lengths(scene, block.body, axis)).collect(),
            labels: labels.collect(),
            padding: [-low, high],
            least_frames: titles.map(|title| frame(title).length()).collect(),
            lines: Vec::new(),
            frames: Vec::new(),
        }
    }

    /// Fills `lines` and `frames` for cells that lie in the first `count` lines.
    pub fn measure(&mut self, cells: &[Cell], count: usize) {
        let axis = self.axis;
        self.lines.clear();
        self.lines.resize(count + 1, Line::default());
        for (cell, &[size, notes]) in cells.iter().zip(&self.sizes) {
            let line = &mut self.lines[cell[axis]];
            let blocks = larger(line.breadth - line.notes, size);
            line.notes = larger(line.notes, notes);
            line.breadth = blocks + line.notes;
        }
        for &(ends, length) in &self.labels {
            let [from, to] = ends.map(|end| cells[end]);
            // An edge between layers carries its label there, whatever rows it also crosses.
            if from[axis].abs_diff(to[axis]) == 1 && (axis == Axis::X || from.x == to.x) {
                let [source, target] = ends.map(|end| self.subgraph.blocks[end].cluster);
                let labels = &mut self.lines[from[axis].max(to[axis])].labels;
                for label in &mut labels[..=usize::from(source != target)] {
                    *label = larger(*label, length);
                }
            }
        }
        self.measure_frames(cells);
    }

    fn measure_frames(&mut self, cells: &[Cell]) {
        let (axis, clusters) = (self.axis, &self.subgraph.clusters);
        self.frames.clear();
        let reaches = clusters.iter().map(|cluster| cluster.reach(cells, axis));
        self.frames.extend(reaches.map(|lines| Frame { lines, overhang: self.padding }));
        for (index, cluster) in clusters.iter().enumerate() {
            let Frame { lines: [first, last], overhang: [before, after] } = self.frames[index];
            // The lines are taken as packed with the least gap: wider gutters only help a title fit.
            let content = self.lines[first..=last].iter().map(|line| line.breadth + FRAME_GAP);
            let content = content.sum::<f64>() - FRAME_GAP;
            let overhang = [before, larger(after, self.least_frames[index] - before - content)];
            self.frames[index].overhang = overhang;
            self.lines[first].opening = larger(self.lines[first].opening, overhang[0]);
            self.lines[last + 1].closing = larger(self.lines[last + 1].closing, overhang[1]);
            let Some(parent) = cluster.parent.map(|parent| &mut self.frames[parent]) else {
                continue;
            };
            for (end, line) in [first, last].into_iter().enumerate() {
                if parent.lines[end] == line {
                    parent.overhang[end] =
                        larger(parent.overhang[end], overhang[end] + self.padding[end]);
                }
            }
        }
    }
}

/// The length of a body on an axis of the grid, and of the notes after it.
fn lengths(scene: &Scene, body: usize, axis: Axis) -> [f64; 2] {
    let rect = Rect::new(Point::default(), scene.bodies[body].size);
    let all = notes::in_cell(scene, body, rect).fold(rect, |all, (_, note)| all.union(note));
    let [own, all] = [rect, all].map(|rect| rect.facing(scene.flow)[axis].length());
    if axis == Axis::X { [all, 0.0] } else { [own, all - own] }
}

/// `f64::max` without its slow care for NaN.
pub fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
