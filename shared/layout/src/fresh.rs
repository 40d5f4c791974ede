//! A new diagram: drawn in layers first, then folded if it does not fit a screen, or else with its
//! frames tightened. Each attempt is routed in full, and the best drawing is kept.

use crate::place::{self, Grid, Spacing, Start};
use crate::quality::{self, LEAST_FIT, Tangle};
use crate::route::{self, Collisions};
use crate::scene::Scene;
use crate::{insert, notes};

/// Below this fit, the drawing in layers is only routed if no fold can be made.
const HOPELESS_FIT: f64 = 0.5;
/// A fold of a [bare](is_bare) room may turn few edges.
const BARE_EDGES_FOR_EACH_TURN: usize = 7;
/// Larger rooms keep their first drawing: no fold makes them fit, and routing them again is slow.
const MOST_BODIES: usize = 90;
const MOST_LINKS: usize = 250;
/// A bound on attempts times links squared, which is what the time follows.
const MOST_WORK: usize = 6_000;
const FOLDS: [Start; 6] =
    [Start::Packed, Start::Squeezed, Start::Wrapped, Start::Packed, Start::Squeezed, Start::Packed];
const BARE_FOLDS: [Start; 4] = [Start::Squeezed, Start::Wrapped, Start::Packed, Start::Squeezed];
const TIGHTENINGS: [Start; 2] = [Start::Layered; 2];

/// `beside` pairs a note with what it annotates.
pub fn lay_out(scene: &mut Scene, beside: &[[usize; 2]]) {
    scene.notes = notes::find(scene, beside);
    draw_best(scene);
    let notes = std::mem::take(&mut scene.notes).into_iter().filter(|note| !note.shares_a_cell);
    let waiting: Vec<_> = notes.map(|note| [note.body, note.subject]).collect();
    if !waiting.is_empty() {
        insert::place_new(scene, &waiting);
        route::run(scene);
    }
}

fn draw_best(scene: &mut Scene) {
    let grids = place::arrange_all(scene);
    if scene.bodies.len() > MOST_BODIES || scene.links.len() > MOST_LINKS {
        draw(scene, &grids);
        return;
    }
    let is_bare = is_bare(scene);
    place::draw_all(scene, &grids, Spacing::Snug);
    // Routing takes most of the time, and is wasted on a drawing that any fold will beat.
    let is_hopeless = quality::fit(scene.bounds().size()) < HOPELESS_FIT;
    let mut best = (!is_hopeless).then(|| Candidate::new(scene, &grids));
    let first = best.as_ref().map(|first| &first.scene);
    let starts: &[Start] =
        match first.is_some_and(|it| quality::fit(quality::extent(it)) >= LEAST_FIT) {
            true if scene.groups.is_empty() => &[],
            true => &TIGHTENINGS,
            false if is_bare => &BARE_FOLDS,
            false => &FOLDS,
        };
    let limit = best.as_ref().filter(|_| is_bare).map(|first| first.tangle);

    let attempts = (MOST_WORK / scene.links.len().max(1).pow(2)).max(1);
    for (&start, seed) in starts.iter().take(attempts).zip(1..) {
        let Some(revised) = place::revise_all(scene, &grids, start, seed) else { continue };
        let other = Candidate::new(scene, &revised);
        if limit.is_none_or(|first| other.is_as_plain_as(first))
            && best.as_ref().is_none_or(|best| other.cost < best.cost)
        {
            best = Some(other);
        }
    }
    *scene = best.unwrap_or_else(|| Candidate::new(scene, &grids)).scene;
}

/// Whether direction is all the structure there is: no groups, no labels, and no hubs that have most
/// of the edges.
fn is_bare(scene: &Scene) -> bool {
    let bundled = scene.links.iter().filter(|link| link.bundles.iter().any(Option::is_some));
    scene.groups.is_empty()
        && scene.links.iter().all(|link| link.label.is_none())
        && 3 * bundled.count() <= 2 * scene.links.len()
}

/// A finished drawing.
struct Candidate {
    scene: Scene,
    tangle: Tangle,
    cost: f64,
}

impl Candidate {
    fn new(scene: &Scene, grids: &[Grid]) -> Self {
        let mut scene = scene.clone();
        let collisions = draw(&mut scene, grids);
        let tangle = quality::tangle(&scene);
        Self { cost: quality::cost(&scene, tangle, collisions), tangle, scene }
    }

    /// Whether a fold has turned few edges, and added no crossing and few bends.
    fn is_as_plain_as(&self, first: Tangle) -> bool {
        let links = self.scene.links.len();
        self.tangle.turned <= first.turned + (links / BARE_EDGES_FOR_EACH_TURN).max(2)
            && self.tangle.crossings <= first.crossings
            && self.tangle.bends <= first.bends.max(links)
    }
}

/// Uses the tightest spacing that leaves space for every edge and label.
fn draw(scene: &mut Scene, grids: &[Grid]) -> Collisions {
    let mut draw = |spacing| {
        scene.clear();
        place::draw_all(scene, grids, spacing);
        route::run(scene)
    };
    let snug = draw(Spacing::Snug);
    if !snug.routes_collide && !snug.labels_collide {
        return snug;
    }
    let wide = draw(Spacing::Wide);
    if wide.routes_collide { draw(Spacing::Lanes) } else { wide }
}
