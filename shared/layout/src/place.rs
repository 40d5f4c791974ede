//! First placement: each connected subgraph gets a grid of layers and rows, then all are packed.

mod anneal;
mod board;
mod channels;
mod chords;
mod course;
mod cycles;
mod fold;
mod footprint;
mod layers;
mod moves;
mod revise;
mod rows;
mod ruler;
mod spacing;
mod subgraph;

use std::cmp::Reverse;

pub use self::revise::{Start, revise_all};
pub use self::subgraph::{Subgraph, split};
use crate::geometry::{Axis, PerAxis, Point, Rect, Size};
use crate::quality::{LEAST_FIT, fit};
use crate::scene::Scene;

/// A layer (`x`) and a row (`y`).
type Cell = PerAxis<usize>;

const SUBGRAPH_GAP: f64 = 56.0;
/// The shape that packing aims for, as width over height.
const ASPECT: f64 = 1.6;
/// Shares of that width to try, when the drawing does not fit a screen.
const SHELF_WIDTHS: [f64; 6] = [1.0, 0.85, 1.15, 1.3, 1.5, 1.8];

/// How much space is left between layers and between rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// What the router usually needs.
    Snug,
    /// More, for a second attempt.
    Wide,
    /// A lane for every edge, which is then drawn in it with no search. This cannot fail.
    Lanes,
}

/// A subgraph with a cell for each of its blocks.
#[derive(Clone, Debug)]
pub struct Grid {
    subgraph: Subgraph,
    cells: Vec<Cell>,
}

impl Grid {
    pub fn new(mut subgraph: Subgraph) -> Self {
        let order = cycles::flow_order(&subgraph);
        subgraph.orient(&order);
        let layers = layers::assign(&subgraph, &order);
        let mut cells = rows::assign(&subgraph, &order, &layers);
        close_up(&mut cells);
        anneal::improve(&subgraph, &mut cells);
        close_up(&mut cells);
        Self { subgraph, cells }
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

/// A subgraph in pixels, not yet at its place in the scene.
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

/// Arranges every subgraph of a scene in which nothing is placed, the largest first.
pub fn arrange_all(scene: &Scene) -> Vec<Grid> {
    let mut blocks = scene.unplaced_blocks();
    blocks.retain(|&block| scene.notes.iter().all(|note| note.body != block));
    let mut subgraphs = split(scene, &blocks, |_| true);
    subgraphs.sort_by_key(|subgraph| Reverse(subgraph.blocks.len()));
    subgraphs.into_iter().map(Grid::new).collect()
}

/// Draws the grids and packs them onto shelves.
pub fn draw_all(scene: &mut Scene, grids: &[Grid], spacing: Spacing) {
    let drawings: Vec<Drawing> = grids.iter().map(|grid| grid.draw(scene, spacing)).collect();
    let sizes: Vec<Size> = drawings.iter().map(|drawing| drawing.bounds.size()).collect();
    let area: f64 =
        sizes.iter().map(|size| (size.x + SUBGRAPH_GAP) * (size.y + SUBGRAPH_GAP)).sum();
    let width = sizes.iter().map(|size| size.x).fold((area * ASPECT).sqrt(), f64::max);
    let shortfall = |places: &[Rect]| {
        let all = places.iter().copied().fold(Rect::EMPTY, Rect::union);
        (LEAST_FIT - fit(all.size())).max(0.0)
    };
    let packings = SHELF_WIDTHS.iter().map(|share| shelve(&sizes, width * share));
    let places = packings.min_by(|a, b| shortfall(a).total_cmp(&shortfall(b))).unwrap_or_default();

    let origin = drawings.first().and_then(|first| home(scene, first)).unwrap_or_default();
    for (drawing, place) in drawings.iter().zip(places) {
        let (from, to) = (drawing.bounds.corner(), place.shifted(origin).corner());
        drawing.commit(scene, Point { x: (to.x - from.x).round(), y: (to.y - from.y).round() });
    }
    scene.fit_frames();
}

/// Puts boxes side by side, starting a new shelf where they would pass `width`.
fn shelve(sizes: &[Size], width: f64) -> Vec<Rect> {
    let (mut next, mut bottom) = (Point::default(), 0.0_f64);
    let place = |&size: &Size| {
        if next.x > 0.0 && next.x + size.x > width {
            next = Point { x: 0.0, y: bottom + SUBGRAPH_GAP };
        }
        let place = Rect::new(next, size);
        bottom = bottom.max(place.y.high);
        next.x = place.x.high + SUBGRAPH_GAP;
        place
    };
    sizes.iter().map(place).collect()
}

/// Where a drawing that is one group starts, if that group was given a frame before any members.
fn home(scene: &Scene, drawing: &Drawing) -> Option<Point> {
    let &(outermost, _) = drawing.rects.last().filter(|(_, rect)| *rect == drawing.bounds)?;
    scene.bodies[outermost].home().map(Rect::corner)
}
