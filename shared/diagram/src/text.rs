//! How much space text needs, and how it is broken into lines.

mod font;
mod icon;
#[cfg(test)]
mod tests;
mod wrap;

use charrette_proto::diagram::v1::{Node, Shape};
pub use font::{FONTS, is_embedded, width};
pub use icon::{IconPlace, PlacedIcon};
pub use wrap::{shorten, wrap};

use crate::look::{self, TextStyle};

/// The scales tried, in turn, for the text of a node that was given too small a size.
const SCALES: [f64; 5] = [1.0, 0.92, 0.84, 0.76, 0.68];
/// A long text widens to about this many times its height, rather than grow into a tower.
const LONG_TEXT_ASPECT: f64 = 2.5;
/// The longest kicker and word that a measured node keeps whole, as multiples of its wrap width.
const LONGEST_KICKER: f64 = 1.5;
const LONGEST_WORD: f64 = 2.0;

/// A node's text, fitted to its size.
#[derive(Debug)]
pub struct NodeText {
    /// With the mark for replicas. Empty when the node has neither, or no space for it.
    pub kicker: String,
    pub kicker_style: TextStyle,
    pub lines: Vec<String>,
    pub style: TextStyle,
    /// None when the node has no icon, or no space for it.
    pub icon: Option<PlacedIcon>,
    scale: f64,
}

impl NodeText {
    /// The height of the kicker and the lines together.
    pub fn height(&self) -> f64 {
        self.kicker_height() + self.lines.len() as f64 * self.style.line_height
    }

    /// The height of the kicker's line, or zero if nothing is in it.
    pub fn kicker_height(&self) -> f64 {
        let has_icon = self.icon.is_some_and(|icon| icon.place == IconPlace::InKicker);
        if has_icon || !self.kicker.is_empty() { self.kicker_style.line_height } else { 0.0 }
    }

    /// The width of the kicker or the widest line, without the icon.
    pub fn width(&self) -> f64 {
        widest(&self.lines, &self.style).max(width(&self.kicker, &self.kicker_style))
    }

    fn set(node: &Node, shape: Shape, scale: f64, max_width: f64) -> Self {
        let style = scaled(label_style(shape), scale);
        let kicker_style = scaled(&look::table().text.kicker, scale);
        let has_kicker = shape != Shape::Text;
        Self {
            kicker: if has_kicker {
                kicker_line(node, &kicker_style, max_width)
            } else {
                String::new()
            },
            kicker_style,
            lines: wrap(&node.label, &style, max_width),
            style,
            icon: None,
            scale,
        }
    }
}

/// The room for text in a node.
#[derive(Clone, Copy)]
struct TextArea {
    width: f64,
    height: f64,
}

impl TextArea {
    fn of(shape: Shape, node_width: f64, node_height: f64) -> Self {
        let metrics = look::shape(shape);
        let mut width = node_width * metrics.text_share.x - 2.0 * metrics.padding.x;
        if shape == Shape::Pill {
            width -= (node_height.min(node_width / 2.0) - metrics.min_height).max(0.0);
        }
        let height = node_height * metrics.text_share.y - 2.0 * metrics.padding.y;
        // The extra 0.01 stops a rounding error from breaking a line that fits exactly.
        Self { width: width.max(node_width / 2.0) + 0.01, height: height + 0.01 }
    }
}

/// The width and height at which a node's icon, kicker and wrapped label fit inside its shape.
///
/// Any size that the node already has is ignored.
pub fn node_size(node: &Node) -> (f64, f64) {
    let size = size_without_icon(node);
    (icon::node_width(node, size), size.1)
}

/// The size that a node's text alone asks for, which is the one that older rooms hold.
pub(crate) fn size_without_icon(node: &Node) -> (f64, f64) {
    let shape = look::shape_of(node);
    let metrics = look::shape(shape);
    let kicker = kicker_line(node, &look::table().text.kicker, LONGEST_KICKER * metrics.wrap_width);
    let max_width = wrap_width(&node.label, label_style(shape), metrics.wrap_width)
        .max(width(&kicker, &look::table().text.kicker));
    let text = NodeText::set(node, shape, 1.0, max_width);

    let step = look::table().node.size_step;
    let around = |text: f64, padding: f64, share: f64, least: f64| {
        (((text + 2.0 * padding) / share / step).ceil() * step).max(least)
    };
    let (padding, share) = (metrics.padding, metrics.text_share);
    let width = around(text.width(), padding.x, share.x, metrics.min_width);
    let height = around(text.height(), padding.y, share.y, metrics.min_height);
    match shape {
        Shape::Circle => (width.max(height), width.max(height)),
        // The taller a pill, the deeper its round ends cut into the corners of the text.
        Shape::Pill => (width + ((height - metrics.min_height) / step).ceil() * step, height),
        _ => (width, height),
    }
}

/// The width and height that a node is drawn at: its own, or else the one that fits its text.
pub fn drawn_size(node: &Node) -> (f64, f64) {
    node.width.zip(node.height).unwrap_or_else(|| {
        let (width, height) = node_size(node);
        (node.width.unwrap_or(width), node.height.unwrap_or(height))
    })
}

/// A node's text and icon for the size that it is drawn at.
///
/// Text that does not fit is set smaller, then loses its kicker, and at last is cut short.
pub fn node_text(node: &Node, node_width: f64, node_height: f64) -> NodeText {
    let shape = look::shape_of(node);
    let area = TextArea::of(shape, node_width, node_height);
    icon::add(node, fit(node, shape, area), area)
}

fn fit(node: &Node, shape: Shape, area: TextArea) -> NodeText {
    let (metrics, max_width, max_height) = (look::shape(shape), area.width, area.height);
    let mut text = NodeText::set(node, shape, SCALES[0], max_width);
    for &scale in &SCALES[1..] {
        // Shrink to keep a word whole, unless it is too long for any node of ordinary size.
        let word = longest_word(&node.label, &text.style);
        let cuts_word = word > max_width && word <= LONGEST_WORD * metrics.wrap_width * scale;
        if text.height() <= max_height && !cuts_word {
            return text;
        }
        text = NodeText::set(node, shape, scale, max_width);
    }
    if text.height() > max_height {
        text.kicker.clear();
    }
    let max_lines = ((max_height / text.style.line_height) as usize).max(1);
    if text.lines.len() > max_lines {
        let rest = text.lines.split_off(max_lines - 1).join(" ");
        text.lines.push(shorten(&rest, &text.style, max_width));
    }
    text
}

/// The lines of an edge's label.
pub fn edge_label_lines(label: &str) -> Vec<String> {
    let look = look::table();
    wrap(label, &look.text.edge, wrap_width(label, &look.text.edge, look.edge.label_wrap_width))
}

/// The width and height of an edge's label with its padding, or zeros for no label.
pub fn edge_label_size(label: &str) -> (f64, f64) {
    let lines = edge_label_lines(label);
    if lines.is_empty() {
        return (0.0, 0.0);
    }
    let (style, padding) = (&look::table().text.edge, look::table().edge.label_padding);
    let height = lines.len() as f64 * style.line_height;
    ((widest(&lines, style) + 2.0 * padding.x).ceil(), height + 2.0 * padding.y)
}

/// The width and height that a group's title takes from the top left corner of its frame.
///
/// A title is one line. A frame at least this wide shows it whole, unless it is very long.
pub fn group_title_size(label: &str) -> (f64, f64) {
    let (style, group) = (&look::table().text.group, &look::table().group);
    let text = width(&shorten(label, style, group.title_max_width), style);
    ((text + 2.0 * group.title_inset.x).ceil(), group.title_inset.y + style.line_height)
}

/// The kicker and the mark for replicas. Where they do not fit, the kicker is cut and not the mark.
fn kicker_line(node: &Node, style: &TextStyle, max_width: f64) -> String {
    let Some(mark) = look::replica_mark(node) else {
        return shorten(&node.kicker, style, max_width);
    };
    let mark = format!(" {mark}");
    // The extra 0.01 stops a rounding error from cutting a kicker that fits exactly.
    let kicker = shorten(&node.kicker, style, max_width - width(&mark, style) + 0.01);
    (kicker + &mark).trim_start().to_owned()
}

fn label_style(shape: Shape) -> &'static TextStyle {
    let styles = &look::table().text;
    if shape == Shape::Text { &styles.note } else { &styles.label }
}

fn scaled(style: &TextStyle, scale: f64) -> TextStyle {
    TextStyle {
        size: style.size * scale,
        line_height: style.line_height * scale,
        letter_spacing: style.letter_spacing * scale,
        ..*style
    }
}

/// The usual width, or more for a long text, or for a long word that need not be cut.
fn wrap_width(text: &str, style: &TextStyle, usual: f64) -> f64 {
    let balanced = (width(text, style) * style.line_height * LONG_TEXT_ASPECT).sqrt();
    usual.max(balanced).max(longest_word(text, style).min(LONGEST_WORD * usual))
}

fn longest_word(text: &str, style: &TextStyle) -> f64 {
    let words = text.split_whitespace().flat_map(wrap::words);
    words.map(|word| width(word, style)).fold(0.0, f64::max)
}

fn widest(lines: &[String], style: &TextStyle) -> f64 {
    lines.iter().map(|line| width(line, style)).fold(0.0, f64::max)
}
