//! What a shape that holds others is: a card that makes one component with them, or a zone.

use charrette_proto::diagram::v1::Shape;

use super::{
    figure::{Drawing, Figure, Part, best},
    nest,
    pieces::CARD_AREA,
    rect::{Index, Rect, X, Y},
};
use crate::{ImportError, builder::RoomBuilder, deadline::Deadline};

/// How far from a zone's border the middle of its title may be.
const TITLE_REACH: f64 = 45.0;
const MAX_TITLE_CHARS: usize = 80;
/// How far under a zone's top a tall text may start and still be its title.
const TITLE_INSET: f64 = 20.0;
/// The area of the largest box that is one component because links end on it.
const LINKED_CARD_AREA: f64 = 3.0 * CARD_AREA;
/// The longer side of the smallest outline that is a zone with nothing in it.
const MIN_EMPTY_ZONE: f64 = 200.0;

/// `order` has each figure before its parent.
pub fn classify(
    drawing: &mut Drawing,
    order: &[usize],
    deadline: Deadline,
) -> Result<(), ImportError> {
    let texts = drawing.index(|it| it.part == Part::Text);
    let total = drawing.select(|it| it.is_significant()).len();
    let mut contents = vec![Vec::new(); order.len()];
    // How many significant figures lie inside each, at any depth.
    let mut counts = vec![0; order.len()];
    for &holder in order {
        deadline.check()?;
        let mut inside = std::mem::take(&mut contents[holder]);
        let (parent, was_significant) =
            (drawing.figures[holder].parent, drawing.figures[holder].is_significant());
        if drawing.figures[holder].is_drawn_shape() {
            classify_one(drawing, holder, &inside, &texts, counts[holder] >= total);
        }
        let Some(parent) = parent else { continue };
        counts[parent] += counts[holder] + usize::from(was_significant);
        if drawing.figures[holder].part == Part::Zone {
            inside.clear();
        }
        contents[parent].extend(inside.into_iter().chain([holder]));
    }
    Ok(())
}

/// A large outline with only a title is a zone, not a component. Across another zone it is a note.
pub fn classify_outlines(
    drawing: &mut Drawing,
    builder: &mut RoomBuilder,
    deadline: Deadline,
) -> Result<(), ImportError> {
    let zones = drawing.index(|it| it.part == Part::Zone);
    for index in drawing.select(is_outline) {
        deadline.check()?;
        let bounds = drawing.figures[index].bounds;
        let crosses = zones.near(bounds, 0.0).into_iter().any(|zone| {
            let zone = drawing.figures[zone].bounds;
            (0.1..0.7).contains(&(bounds.shared_area(zone) / bounds.area().min(zone.area())))
        });
        let figure = &mut drawing.figures[index];
        let style = &figure.cell.style;
        if crosses {
            nest::dissolve(figure, builder);
        } else if style.is_on("dashed") && style.get("verticalAlign") == Some("top") {
            figure.part = Part::Zone;
        }
    }
    Ok(())
}

fn is_outline(figure: &Figure) -> bool {
    let style = &figure.cell.style;
    figure.is_drawn_shape()
        && !(figure.is_linked || figure.has_icon)
        && (1..=MAX_TITLE_CHARS).contains(&figure.label.chars().count())
        && figure.rows.is_empty()
        && figure.bounds.longer_side() >= MIN_EMPTY_ZONE
        && style.shape() == Shape::Rectangle
        && style.get("fillColor") == Some("none")
}

fn classify_one(
    drawing: &mut Drawing,
    holder: usize,
    inside: &[usize],
    texts: &Index<usize>,
    holds_everything: bool,
) {
    let those = |is_wanted: fn(&Figure) -> bool| -> Vec<usize> {
        inside.iter().copied().filter(|&it| is_wanted(&drawing.figures[it])).collect()
    };
    let (things, mut notes) = (those(|it| it.is_significant()), those(|it| it.part == Part::Text));
    let trimmings = those(|it| it.part == Part::Shape && !it.is_significant());
    notes
        .sort_by_key(|&it| [Y, X].map(|axis| drawing.figures[it].bounds.centre()[axis] as i64 / 8));

    let figure = &drawing.figures[holder];
    let is_small = figure.bounds.area() <= CARD_AREA;
    if things.is_empty() {
        let length: usize = notes.iter().map(|&it| drawing.figures[it].label.len()).sum();
        let is_card = is_small || figure.is_linked && figure.bounds.area() <= LINKED_CARD_AREA;
        let is_labelled_by_notes = figure.label.is_empty() && is_card || length <= MAX_TITLE_CHARS;
        let is_empty_frame = figure.cell.style.is_frame() && figure.rows.is_empty() && !is_small;
        if is_labelled_by_notes && !(is_empty_frame && figure.is_significant()) {
            if figure.is_significant() || !notes.is_empty() {
                notes.iter().chain(&trimmings).for_each(|&piece| drawing.merge(piece, holder));
            }
            return;
        }
    } else if let Some(main) = card(drawing, holder, &things) {
        let bounds = figure.bounds;
        if drawing.figures[main].part != Part::Zone {
            for &piece in things.iter().chain(&notes).chain(&trimmings) {
                drawing.merge(piece, main);
            }
            drawing.figures[main].bounds = bounds;
        }
        return drawing.merge(holder, main);
    }

    if drawing.figures[holder].label.is_empty()
        && let Some(title) = title(drawing, holder, &things, texts)
    {
        drawing.merge(title, holder);
    }
    let figure = &mut drawing.figures[holder];
    let says_nothing = figure.label.is_empty() && !figure.is_linked && figure.stencil.is_none();
    let is_backdrop = says_nothing && (things.len() < 2 || holds_everything);
    figure.part = if is_backdrop { Part::Spent } else { Part::Zone };
}

/// If a holder and the things in it are one component, the figure that stands for it.
fn card(drawing: &Drawing, holder: usize, things: &[usize]) -> Option<usize> {
    let outer = &drawing.figures[holder];
    let inner = || things.iter().map(|&it| (it, &drawing.figures[it]));
    if inner().any(|(_, it)| it.is_exported()) {
        return None;
    }
    let labelled: Vec<_> = inner().filter(|(_, it)| !it.label.is_empty()).map(|it| it.0).collect();
    let has_one_name = labelled.len() + usize::from(!outer.label.is_empty()) <= 1;
    if let [only] = *things
        && outer.is_wrapper
        && has_one_name
    {
        return Some(only);
    }
    let is_boundary = outer.cell.style.is_on("dashed") || outer.cell.style.is_frame();
    let is_simple = inner().all(|(_, it)| it.part == Part::Shape)
        && inner().filter(|(_, it)| it.is_linked).count() <= 1;
    // Links that end on the box, and not on its icon, show that the box is the component.
    let is_link_end = outer.is_linked && things.len() == 1 && inner().all(|(_, it)| !it.is_linked);
    let max_area = if is_link_end && !is_boundary { LINKED_CARD_AREA } else { CARD_AREA };
    if !has_one_name || !is_simple || outer.bounds.area() > max_area {
        return None;
    }
    let has_icon = inner().any(|(_, it)| it.has_icon);
    match (things, &labelled[..]) {
        _ if outer.is_icon || outer.is_wrapper => Some(*labelled.first().unwrap_or(&holder)),
        _ if is_boundary && !outer.label.is_empty() || !has_icon => None,
        (&[only], _) | (_, &[only]) => Some(only),
        _ => (!outer.label.is_empty()).then_some(holder),
    }
}

/// The text nearest to a zone's top or bottom, or a bar or a small captioned icon on its top.
fn title(drawing: &Drawing, zone: usize, things: &[usize], texts: &Index<usize>) -> Option<usize> {
    let bounds = drawing.figures[zone].bounds;
    let bars = things.iter().copied().filter(|&index| {
        let it = &drawing.figures[index];
        let is_across = it.bounds.size()[X] >= 0.9 * bounds.size()[X];
        let is_badge = it.is_icon && it.bounds.longer_side() <= 24.0;
        it.is_drawn_shape()
            && !it.is_linked
            && (is_across || is_badge)
            && it.bounds.low[Y] <= bounds.low[Y] + 4.0
    });
    let texts = texts.near(bounds, 12.0).into_iter();
    let texts = texts.filter(|&it| drawing.figures[it].part == Part::Text);
    best(texts.chain(bars.filter(|_| things.len() > 1)).filter_map(|index| {
        let text = &drawing.figures[index];
        let is_name = text.label.chars().nth(MAX_TITLE_CHARS).is_none()
            && text.label.contains(char::is_alphabetic);
        Some((title_score(bounds, text.bounds).filter(|_| is_name)?, index))
    }))
}

fn title_score(zone: Rect, text: Rect) -> Option<f64> {
    let [x, y] = text.centre();
    let (from_top, from_bottom) = ((y - zone.low[Y]).abs(), (y - zone.high[Y]).abs());
    let starts_at_top = (0.0..=TITLE_INSET).contains(&(text.low[Y] - zone.low[Y]))
        && 3.0 * text.size()[Y] <= zone.size()[Y];
    let from_top = if starts_at_top { from_top.min(TITLE_REACH) } else { from_top };
    let is_over = (zone.low[X]..=zone.high[X]).contains(&x);
    let outside = if zone.contains([x, y]) { 0.0 } else { TITLE_REACH };
    (is_over && from_top.min(from_bottom) <= TITLE_REACH)
        .then_some(from_top.min(from_bottom + TITLE_REACH) + outside)
}
