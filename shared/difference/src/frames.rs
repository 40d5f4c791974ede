//! Whether two things on the canvas are in each other's way.

use charrette_diagram::text;
use charrette_proto::diagram::v1::{Group, Node};

/// The space that a node from another room needs around it to stay where it was.
const CLEARANCE: f64 = 16.0;

/// The start and end of a node or group along each axis.
pub type Frame = [(f64, f64); 2];

pub fn frame(node: &Node) -> Option<Frame> {
    let (x, y, (width, height)) = (node.x?, node.y?, text::drawn_size(node));
    Some([(x, x + width), (y, y + height)])
}

pub fn group_frame(group: &Group) -> Option<Frame> {
    let (x, y) = (group.x?, group.y?);
    Some([(x, x + group.width?), (y, y + group.height?)])
}

pub fn overlap(one: &Frame, other: &Frame) -> bool {
    one.iter()
        .zip(other)
        .all(|(one, other)| one.0 < other.1 + CLEARANCE && other.0 < one.1 + CLEARANCE)
}
