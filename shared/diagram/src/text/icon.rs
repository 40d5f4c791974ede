//! Where a component's icon goes. It never makes the text smaller, or cuts it.

use charrette_catalogue::icon_of;
use charrette_proto::diagram::v1::Node;

use super::{LONGEST_KICKER, LONGEST_WORD, NodeText, TextArea, kicker_line, longest_word, width};
use crate::look;

/// A node up to this much wider than the usual width takes that, if its label can wrap to it.
const NEARLY_USUAL: f64 = 48.0;

/// An icon, and the room that it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedIcon {
    /// As in [`charrette_catalogue::icons`].
    pub name: &'static str,
    pub place: IconPlace,
    pub size: f64,
    /// Between it and the text.
    pub gap: f64,
}

/// Where an icon is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IconPlace {
    /// Left of the kicker and the label, which start at its side.
    Beside,
    /// At the start of the kicker's line, which may hold nothing else.
    InKicker,
}

/// The text with the node's icon beside it, else in its kicker's line, else left out.
pub(super) fn add(node: &Node, plain: NodeText, area: TextArea) -> NodeText {
    let Some(name) = icon_of(node) else { return plain };
    let (look, scale) = (&look::table().icon, plain.scale);
    if let Some(text) = beside(node, area, scale) {
        let (size, gap) = (look.size * scale, look.gap * scale);
        return NodeText {
            icon: Some(PlacedIcon { name, place: IconPlace::Beside, size, gap }),
            ..text
        };
    }
    let gap = if plain.kicker.is_empty() { 0.0 } else { look.small_gap * scale };
    let size = look.small_size * scale;
    let text = NodeText {
        icon: Some(PlacedIcon { name, place: IconPlace::InKicker, size, gap }),
        ..plain
    };
    let fits = size + gap + width(&text.kicker, &text.kicker_style) <= area.width
        && text.height() <= area.height;
    if fits { text } else { NodeText { icon: None, ..text } }
}

/// The width at which a node has its icon beside its text: the usual one, or else the least from
/// that of the text alone.
pub(super) fn node_width(node: &Node, (plain_width, height): (f64, f64)) -> f64 {
    let (shape, step) = (look::shape_of(node), look::table().node.size_step);
    let metrics = look::shape(shape);
    let Some(most) = metrics.icon_width.filter(|_| icon_of(node).is_some()) else {
        return plain_width;
    };
    let widths =
        (0..=(most / step).ceil() as u32).map(|steps| plain_width + f64::from(steps) * step);
    let fits = |&width: &f64| beside(node, TextArea::of(shape, width, height), 1.0).is_some();
    let usual = (plain_width <= metrics.min_width + NEARLY_USUAL).then_some(metrics.min_width);
    usual.into_iter().chain(widths).find(fits).unwrap_or(plain_width)
}

/// The text in what an icon leaves of the area, if it loses nothing there.
fn beside(node: &Node, area: TextArea, scale: f64) -> Option<NodeText> {
    let shape = look::shape_of(node);
    let metrics = look::shape(shape);
    let max_width = area.width - metrics.icon_width? * scale;
    let text = NodeText::set(node, shape, scale, max_width);
    let kicker = width(&kicker_line(node, &text.kicker_style, f64::INFINITY), &text.kicker_style);
    // What is too long for this node and for any measured one is cut with or without an icon.
    let is_no_worse = |length: f64, wraps: f64| {
        length <= max_width || length > area.width.max(wraps * metrics.wrap_width * scale)
    };
    let fits = text.height().max(look::table().icon.size * scale) <= area.height
        && is_no_worse(kicker, LONGEST_KICKER)
        && is_no_worse(longest_word(&node.label, &text.style), LONGEST_WORD);
    fits.then_some(text)
}
