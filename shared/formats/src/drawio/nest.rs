//! Which figure lies inside which. A file states this only for containers; the rest is drawn.

use std::collections::{BTreeMap, BTreeSet};

use charrette_diagram::{limits::MAX_GROUP_DEPTH, quote};

use super::{
    MAX_ANCESTORS,
    figure::{Drawing, Figure, Part},
    pieces::CARD_AREA,
    rect::{Rect, X},
};
use crate::{ImportError, builder::RoomBuilder, deadline::Deadline};

/// Sets each figure's parent, and lists the figures so that each comes before its parent.
pub fn nest(
    drawing: &mut Drawing,
    builder: &mut RoomBuilder,
    deadline: Deadline,
) -> Result<Vec<usize>, ImportError> {
    let order = smallest_first(drawing);
    let mut ranks = vec![0; order.len()];
    order.iter().zip(0_usize..).for_each(|(&figure, rank)| ranks[figure] = rank);

    let frames = drawing.index(|it| matches!(it.part, Part::Shape | Part::Zone));
    let holders_of = |drawing: &Drawing, inner: usize| -> Vec<usize> {
        let figure = &drawing.figures[inner];
        let mut around = frames.near(Rect::at(figure.bounds.centre()), 0.0);
        around.retain(|&it| ranks[it] > ranks[inner] && holds(&drawing.figures[it], figure));
        around.sort_unstable_by_key(|&it| ranks[it]);
        around.iter().copied().take(MAX_GROUP_DEPTH).collect()
    };
    let mut holders = vec![Vec::new(); order.len()];
    for inner in drawing.select(|it| !it.is_exported()) {
        deadline.check()?;
        holders[inner] = holders_of(drawing, inner);
    }
    let given_up = crossing(drawing, &holders);
    for &frame in &given_up {
        deadline.check()?;
        dissolve(&mut drawing.figures[frame], builder);
        holders[frame] = holders_of(drawing, frame);
    }
    holders.iter_mut().for_each(|around| around.retain(|it| !given_up.contains(it)));
    for (inner, around) in holders.into_iter().enumerate() {
        let stated = drawing.figures[inner].parent.map(|it| drawing.whole(it));
        let outer = around.into_iter().chain(stated).filter(|&it| ranks[it] > ranks[inner]);
        drawing.figures[inner].parent = outer.min_by_key(|&it| ranks[it]);
    }
    Ok(order)
}

/// By area, except that a container always comes after what the file puts in it.
fn smallest_first(drawing: &Drawing) -> Vec<usize> {
    let figures = &drawing.figures;
    let mut keys: Vec<_> = figures.iter().map(|it| (it.bounds.area() as u64, 0)).collect();
    for mut inner in 0..figures.len() {
        for _ in 0..MAX_ANCESTORS {
            let Some(outer) = figures[inner].parent else { break };
            keys[outer] = keys[outer].max((keys[inner].0, keys[inner].1 + 1));
            inner = outer;
        }
    }
    let mut order: Vec<_> = (0..figures.len()).collect();
    order.sort_by_key(|&figure| keys[figure]);
    order
}

/// People draw carelessly, so a figure may stick out of its frame.
fn holds(frame: &Figure, figure: &Figure) -> bool {
    let (outer, inner) = (frame.bounds, figure.bounds);
    let is_mostly_inside = outer.shared_area(inner) >= 0.7 * inner.area();
    let is_on_border = inner.area() <= CARD_AREA / 2.0 && 4.0 * inner.area() <= outer.area();
    let is_larger = outer.area() > 1.1 * inner.area() || figure.part == Part::Text;
    let can_hold = !frame.is_exported() || frame.part == Part::Zone;
    can_hold && is_larger && (is_mostly_inside || is_on_border)
}

/// The frames to give up so that no two share a member unless one holds the other.
fn crossing(drawing: &Drawing, holders: &[Vec<usize>]) -> BTreeSet<usize> {
    let figures = &drawing.figures;
    let mut crossed: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for member in drawing.select(|it| it.is_significant()) {
        for &[inner, outer] in holders[member].array_windows() {
            let (small, large) = (figures[inner].bounds, figures[outer].bounds);
            if small.shared_area(large) < 0.7 * small.area() && !holders[inner].contains(&outer) {
                crossed.entry(inner).or_default().insert(outer);
                crossed.entry(outer).or_default().insert(inner);
            }
        }
    }
    // One that crosses many goes first, as a scaling group across availability zones does.
    let mut frames: Vec<_> = crossed.keys().copied().collect();
    frames.sort_by_key(|it| (usize::MAX - crossed[it].len(), figures[*it].bounds.area() as u64));
    let mut given_up = BTreeSet::new();
    for frame in frames {
        let area = |it: &usize| figures[*it].bounds.area();
        let is_main = crossed[&frame].iter().all(|other| area(&frame) > 2.0 * area(other));
        if !figures[frame].is_exported() && !is_main && !crossed[&frame].is_subset(&given_up) {
            given_up.insert(frame);
        }
    }
    given_up
}

/// Leaves only the frame's title, at the middle of its top.
pub fn dissolve(frame: &mut Figure, builder: &mut RoomBuilder) {
    let [x, y] = frame.bounds.point_at([0.5, 0.0]);
    let width = frame.bounds.size()[X].min(100.0);
    frame.bounds = Rect::new([x - width / 2.0, y], [width, 20.0]);
    if frame.label.is_empty() {
        frame.part = if frame.is_linked { Part::Shape } else { Part::Decoration };
    } else {
        frame.part = Part::Text;
        let name = quote(&frame.label);
        builder.warn(format!("The zone {name} crosses another, so it became a note."));
    }
}
