//! The little geometry that the rules need. Everything else is the layout's job.

use charrette_proto::diagram::v1::{Box as Frame, Edge, Group, Node, Point, Side};

use crate::text;

/// Where a node is, if it has a position.
pub(super) fn node_frame(node: &Node) -> Option<Frame> {
    let (x, y) = (node.x?, node.y?);
    let (width, height) = text::drawn_size(node);
    Some(Frame { x, y, width, height })
}

/// Where a group is, if it has a frame.
pub(super) fn group_frame(group: &Group) -> Option<Frame> {
    Some(Frame { x: group.x?, y: group.y?, width: group.width?, height: group.height? })
}

pub(super) fn overlap(a: &Frame, b: &Frame) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

pub(super) fn union(a: Frame, b: Frame) -> Frame {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let width = (a.x + a.width).max(b.x + b.width) - x;
    let height = (a.y + a.height).max(b.y + b.height) - y;
    Frame { x, y, width, height }
}

/// Whether a node's size follows its text, as it does until someone resizes it.
pub(super) fn is_fitted(node: &Node) -> bool {
    let size = node.width.zip(node.height);
    size == Some(text::size_without_icon(node)) || size == Some(text::node_size(node))
}

/// Fits a node again after an edit. One that asks for the same size as before keeps its own.
pub(super) fn refit(old: &Node, new: &mut Node) {
    if is_fitted(new) && text::node_size(new) == text::node_size(old) {
        return;
    }
    fit(new);
}

pub(super) fn fit(node: &mut Node) {
    let (width, height) = text::node_size(node);
    (node.width, node.height) = (Some(width), Some(height));
}

/// Moves a position, if there is one.
pub(super) fn shift(x: &mut Option<f64>, y: &mut Option<f64>, by: Point) {
    *x = x.map(|x| x + by.x);
    *y = y.map(|y| y + by.y);
}

pub(super) fn shift_route(edge: &mut Edge, by: Point) {
    for point in &mut edge.points {
        *point = Point { x: point.x + by.x, y: point.y + by.y };
    }
    if let Some(area) = &mut edge.label_box {
        (area.x, area.y) = (area.x + by.x, area.y + by.y);
    }
}

/// Asks for a new route between the sides that the edge names.
pub(super) fn clear_route(edge: &mut Edge) {
    edge.points.clear();
    edge.label_box = None;
}

/// Asks for a new route, between whichever sides suit.
pub(super) fn clear_route_and_sides(edge: &mut Edge) {
    clear_route(edge);
    edge.set_source_side(Side::Unspecified);
    edge.set_target_side(Side::Unspecified);
}
