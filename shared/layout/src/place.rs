//! First placement: each connected part gets a grid of layers and rows, and the parts are packed.

mod anneal;
mod board;
mod channels;
mod chords;
mod course;
mod cycles;
mod layers;
mod part;
mod rows;
mod spacing;

use std::cmp::Reverse;

pub use self::part::{Part, split};
use crate::geometry::{Axis, PerAxis, Point, Rect};
use crate::scene::Scene;

/// A layer (`x`) and a row (`y`).
type Cell = PerAxis<usize>;

const PART_GAP: f64 = 56.0;
/// The shape that packing aims for, as width over height.
const ASPECT: f64 = 1.6;

/// How much space is left between layers and between rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// What the router usually needs.
    Snug,
    /// More, for a second attempt.
    Roomy,
    /// A lane for every edge, which is then drawn in it with no search. This cannot fail.
    Lanes,
}

/// A part with a cell for each of its blocks.
#[derive(Debug)]
pub struct Plan {
    part: Part,
    cells: Vec<Cell>,
}

impl Plan {
    pub fn new(mut part: Part) -> Self {
        let order = cycles::flow_order(&part);
        part.orient(&order);
        let layers = layers::assign(&part, &order);
        let mut cells = rows::assign(&part, &order, &layers);
        close_up(&mut cells);
        anneal::improve(&part, &mut cells);
        close_up(&mut cells);
        Self { part, cells }
    }

    pub fn draw(&self, scene: &Scene, spacing: Spacing) -> Drawing {
        spacing::draw(scene, self, spacing)
    }
}

/// Removes the layers and rows that hold nothing.
fn close_up(cells: &mut [Cell]) {
    for axis in Axis::BOTH {
        let mut used: Vec<usize> = cells.iter().map(|cell| cell[axis]).collect();
        used.sort_unstable();
        used.dedup();
        for cell in cells.iter_mut() {
            cell[axis] = used.partition_point(|&line| line < cell[axis]);
        }
    }
}

/// How many layers and rows the cells reach across.
fn extent(cells: &[Cell]) -> Cell {
    Cell::from_fn(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0))
}

/// A part in pixels, not yet at its place in the scene.
#[derive(Debug)]
pub struct Drawing {
    /// Its blocks and groups.
    pub rects: Vec<(usize, Rect)>,
    routes: Vec<(usize, Vec<Point>)>,
    pub bounds: Rect,
}

impl Drawing {
    /// Puts the drawing in the scene, moved by `offset`. Frames must be fitted afterwards.
    pub fn commit(&self, scene: &mut Scene, offset: Point) {
        for &(body, rect) in &self.rects {
            let body = &mut scene.bodies[body];
            // Built from corner and size, as it will be when read back, so that no rounding differs.
            body.rect = Rect::new(rect.shifted(offset).corner(), body.size);
            body.placed = true;
        }
        for (link, route) in &self.routes {
            let moved = route.iter().map(|p| Point { x: p.x + offset.x, y: p.y + offset.y });
            scene.links[*link].replace_route(moved.collect());
            scene.links[*link].label_box = None;
        }
    }
}

/// Plans every part of a scene in which nothing is placed, the largest first.
pub fn plan_all(scene: &Scene) -> Vec<Plan> {
    let mut parts = split(scene, &scene.unplaced_blocks(), |_| true);
    parts.sort_by_key(|part| Reverse(part.blocks.len()));
    parts.into_iter().map(Plan::new).collect()
}

/// Draws the plans and packs them onto shelves.
pub fn draw_all(scene: &mut Scene, plans: &[Plan], spacing: Spacing) {
    let drawings: Vec<Drawing> = plans.iter().map(|plan| plan.draw(scene, spacing)).collect();
    let sizes = || drawings.iter().map(|drawing| drawing.bounds.size());
    let area: f64 = sizes().map(|size| (size.x + PART_GAP) * (size.y + PART_GAP)).sum();
    let shelf_width = sizes().map(|size| size.x).fold((area * ASPECT).sqrt(), f64::max);

    let mut next = drawings.first().and_then(|first| home(scene, first)).unwrap_or_default();
    let (left, mut bottom) = (next.x, next.y);
    for drawing in &drawings {
        let Rect { x, y } = drawing.bounds;
        if next.x > left && next.x + x.length() > left + shelf_width {
            next = Point { x: left, y: bottom + PART_GAP };
        }
        drawing.commit(scene, Point { x: (next.x - x.low).round(), y: (next.y - y.low).round() });
        bottom = bottom.max(next.y + y.length());
        next.x += x.length() + PART_GAP;
    }
    scene.fit_frames();
}

/// Where a drawing that is one group starts, if that group was given a frame before any members.
fn home(scene: &Scene, drawing: &Drawing) -> Option<Point> {
    let &(outermost, _) = drawing.rects.last().filter(|(_, rect)| *rect == drawing.bounds)?;
    scene.bodies[outermost].home().map(Rect::corner)
}
