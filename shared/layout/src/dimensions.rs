//! The distances that layout keeps, and those that it takes from the look of a room.

use charrette_diagram::{look, text};
use charrette_proto::diagram::v1::{Node, Shape};

use crate::geometry::{Axis, Point, Rect, Size, Span};
use crate::scene::Kind;

/// Between a note and what it annotates: less than between any two other nodes.
pub const NOTE_GAP: f64 = 24.0;
/// The line that shows on both sides of a label together, arrowhead included.
pub const LABEL_LEAD: f64 = 44.0;

/// The least space between two nodes on each axis: more along the flow, where the arrows are.
pub fn gaps(flow: Axis) -> Size {
    match flow {
        Axis::X => Size { x: 80.0, y: 40.0 },
        Axis::Y => Size { x: 48.0, y: 56.0 },
    }
}

pub fn node_size(node: &Node) -> Size {
    let (x, y) = text::node_size(node);
    Size { x, y }
}

pub fn label_size(label: &str) -> Option<Size> {
    let (x, y) = if label.is_empty() { return None } else { text::edge_label_size(label) };
    (x > 0.0).then_some(Size { x, y })
}

/// What a title takes from the top left corner of its frame.
pub fn title_size(label: &str) -> Size {
    let (x, y) = text::group_title_size(label);
    Size { x, y }
}

/// Where the text of a title is.
pub fn title_rect(frame: Rect, title: Size) -> Rect {
    let inset = look::table().group.title_inset;
    let corner = Point { x: frame.x.low + inset.x, y: frame.y.low + inset.y };
    Rect::new(corner, Size { x: title.x - 2.0 * inset.x, y: title.y - inset.y })
}

pub fn frame_around(content: Rect, title: Size) -> Rect {
    let look = &look::table().group;
    let mut frame = content.grown(look.padding);
    frame.y.low = content.y.low - look.title_height;
    frame.x.high = frame.x.high.max(frame.x.low + title.x);
    frame
}

/// Where an edge may end on the two sides that it leaves along `axis`.
///
/// Routes end on a body's rectangle, and whoever draws them carries on to the outline. The range
/// keeps that extra stretch short and stops it meeting a curve at a glancing angle.
pub fn port_range(kind: Kind, rect: Rect, axis: Axis) -> Span {
    let side = rect[axis.across()];
    let (half, node) = (side.length() / 2.0, &look::table().node);
    let reach = match (kind, axis) {
        (Kind::Node(Shape::Diamond), _) => half * 0.4,
        (Kind::Node(Shape::Circle), _) => half * 0.55,
        (Kind::Node(Shape::Pill), Axis::X) | (Kind::Node(Shape::Cylinder), Axis::Y) => half * 0.7,
        (Kind::Node(Shape::Pill), Axis::Y) => half - rect.y.length() * 0.3,
        (Kind::Node(Shape::Hexagon), Axis::Y) => half - node.hexagon_point - 4.0,
        (Kind::Node(_), _) => half - node.corner_radius + 2.0,
        (Kind::Group { .. } | Kind::EmptyGroup { .. }, _) => half - look::table().group.padding,
    };
    Span::around(side.centre(), reach.max(half * 0.4))
}
