//! Joining figures that lie on or beside each other and are read as one: stacks, badges, captions.

use super::{
    figure::{Drawing, Figure, Part, best},
    rect::{Index, Rect, X, Y, distance},
};
use crate::{ImportError, deadline::Deadline};

/// The area of the largest shape that is read as one thing with its icon.
pub const CARD_AREA: f64 = 30_000.0;
/// The widest gap between an icon and the caption under it.
const CAPTION_REACH: f64 = 32.0;
const MAX_CAPTION_CHARS: usize = 100;
/// How far from a frame's corner its badge may start.
const BADGE_REACH: f64 = 50.0;

pub fn join(drawing: &mut Drawing, deadline: Deadline) -> Result<(), ImportError> {
    let shapes = drawing.index(|it| it.is_drawn_shape());
    for piece in drawing.select(|it| it.is_drawn_shape()) {
        deadline.check()?;
        let figure = &drawing.figures[piece];
        let wholes = shapes.near(figure.bounds, 0.0).into_iter().filter_map(|index| {
            let other = &drawing.figures[index];
            let is_piece = is_stacked_on(figure, other) || is_badge_of(figure, other);
            (index != piece && other.part == Part::Shape && is_piece)
                .then_some((other.bounds.area(), index))
        });
        if let Some(whole) = best(wholes) {
            drawing.merge(piece, whole);
        }
    }
    add_captions(drawing, deadline)
}

/// A shadow, a copy that says "several", or a mark on an icon.
fn is_stacked_on(piece: &Figure, whole: &Figure) -> bool {
    let (area, whole_area) = (piece.bounds.area(), whole.bounds.area());
    let is_alike = area <= 1.3 * whole_area && whole_area <= 1.3 * area;
    let is_mark = whole.is_icon && area < whole_area && whole_area <= CARD_AREA;
    let is_copy = piece.label == whole.label && !(piece.is_linked && whole.is_linked);
    let adds_nothing = piece.is_unlabelled() && !(piece.is_linked && piece.is_icon);
    let share = if is_mark && piece.is_icon { 0.4 } else { 0.65 };
    (is_alike || is_mark)
        && (is_copy || adds_nothing)
        && !piece.is_wrapper
        && !whole.is_wrapper
        && piece.bounds.shared_area(whole.bounds) > share * area.min(whole_area)
}

/// An icon at a top corner of a frame says what sort of frame it is.
fn is_badge_of(icon: &Figure, frame: &Figure) -> bool {
    let (inner, outer) = (icon.bounds, frame.bounds);
    let from_side = (inner.low[X] - outer.low[X]).min(outer.high[X] - inner.high[X]);
    let depth = inner.low[Y] - outer.low[Y];
    let is_at_top = depth < 0.0 || depth <= 12.0 && inner.longer_side() <= 40.0;
    icon.is_icon
        && icon.is_unlabelled()
        && !icon.is_linked
        && !frame.is_icon
        && !frame.is_wrapper
        && outer.area() >= 4.0 * inner.area()
        && is_at_top
        && from_side <= BADGE_REACH.max(inner.size()[X])
}

/// Gives each unlabelled icon the text beside it. The closest pairs go first.
fn add_captions(drawing: &mut Drawing, deadline: Deadline) -> Result<(), ImportError> {
    let texts = drawing.index(|it| {
        it.part == Part::Text
            && it.label.chars().nth(MAX_CAPTION_CHARS).is_none()
            && it.label.parse::<u8>().is_err()
    });
    let wants_caption = |it: &Figure| {
        let is_symbol = it.is_icon
            || (it.is_linked || it.cell.style.is_symbol()) && it.bounds.longer_side() <= 100.0;
        it.is_drawn_shape() && it.is_unlabelled() && is_symbol && it.bounds.area() <= CARD_AREA
    };
    let mut pairs = Vec::new();
    for icon in drawing.select(wants_caption) {
        deadline.check()?;
        let bounds = drawing.figures[icon].bounds;
        let near = texts.near(bounds, CAPTION_REACH).into_iter();
        let scored =
            near.filter_map(|it| Some((score(bounds, drawing.figures[it].bounds)?, icon, it)));
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        // One for each side.
        pairs.extend(scored.into_iter().take(4));
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, icon, text) in pairs {
        if drawing.figures[icon].label.is_empty() && drawing.figures[text].part == Part::Text {
            drawing.merge(text, icon);
        }
    }
    Ok(())
}

/// The text that follows a marker on its line, as in a list.
pub fn text_after(drawing: &Drawing, marker: usize, texts: &Index<usize>) -> Option<usize> {
    let bounds = drawing.figures[marker].bounds;
    best(texts.near(bounds, CAPTION_REACH).into_iter().filter_map(|index| {
        let text = &drawing.figures[index];
        let offset = (text.bounds.centre()[Y] - bounds.centre()[Y]).abs();
        let is_level = offset <= bounds.size()[Y].max(text.bounds.size()[Y]) / 2.0;
        let is_after = text.bounds.low[X] >= bounds.centre()[X];
        (text.part == Part::Text && is_level && is_after).then_some((offset, index))
    }))
}

/// How unlikely a text is to be an icon's caption. Most are centred under it.
fn score(icon: Rect, text: Rect) -> Option<f64> {
    let is_centred = |axis: usize| {
        (text.centre()[axis] - icon.centre()[axis]).abs() <= (icon.size()[axis] / 2.0).max(16.0)
    };
    let (reach, penalty) = match (is_centred(X), is_centred(Y)) {
        (true, _) if text.centre()[Y] >= icon.low[Y] => (CAPTION_REACH, 0.0),
        (true, _) => (CAPTION_REACH / 2.0, 20.0),
        (false, true) => (CAPTION_REACH / 2.0, 15.0),
        (false, false) => return None,
    };
    let gap = icon.distance(text);
    (gap <= reach).then(|| gap + penalty + distance(icon.centre(), text.centre()) / 10.0)
}
