//! Shapes that are drawn as arrows, and so stand for links.

use super::{
    rect::{Point, Rect, X, Y},
    style::Style,
};

/// Where such a shape starts and ends, and whether it has a head at each.
pub fn ends(style: &Style, bounds: Rect) -> Option<([Point; 2], [bool; 2])> {
    const RIGHT: Point = [1.0, 0.0];
    // The step from the centre to the tip, in halves of the width and height.
    let (mut step, heads) = match style.shape_name() {
        "singleArrow" | "arrow" | "arrow_right" | "stripedArrow" => (RIGHT, [false, true]),
        "doubleArrow" | "twoWayArrow" | "two_way_arrow_horizontal" => (RIGHT, [true, true]),
        "two_way_arrow_vertical" => ([0.0, 1.0], [true, true]),
        "arrow_left" => ([-1.0, 0.0], [false, true]),
        "arrow_up" => ([0.0, -1.0], [false, true]),
        "arrow_down" => ([0.0, 1.0], [false, true]),
        // The isometric arrows of the AWS 3D library.
        "arrowSE" | "dashedEdge" | "flatEdge" => ([1.0, 1.0], [false, true]),
        "arrowSW" => ([-1.0, 1.0], [false, true]),
        "arrowNE" => ([1.0, -1.0], [false, true]),
        "arrowNW" => ([-1.0, -1.0], [false, true]),
        "arrowlessNE" => ([1.0, -1.0], [false, false]),
        "dashedArrowlessEdge" => ([1.0, 1.0], [false, false]),
        "dashedEdgeDouble" | "flatDoubleEdge" => ([1.0, 1.0], [true, true]),
        "arrowhead" | "arrowhead2" => ([0.0, 0.0], [false, false]),
        _ => return None,
    };
    step = match style.get("direction") {
        Some("south") => [-step[Y], step[X]],
        Some("west") => [-step[X], -step[Y]],
        Some("north") => [step[Y], -step[X]],
        _ => step,
    };
    let [dx, dy] = [(X, "flipH"), (Y, "flipV")].map(|(axis, flip)| {
        step[axis] * bounds.size()[axis] * if style.is_on(flip) { -0.5 } else { 0.5 }
    });
    let (sin, cos) = style.number("rotation").unwrap_or_default().to_radians().sin_cos();
    let ([x, y], dx, dy) = (bounds.centre(), dx * cos - dy * sin, dx * sin + dy * cos);
    Some(([[x - dx, y - dy], [x + dx, y + dy]], heads))
}
