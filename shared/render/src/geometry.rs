//! Points, rectangles and the outlines of shapes.

use std::fmt;

use charrette_diagram::{look, text};
use charrette_proto::diagram::v1::{self as diagram, Group, Node, Shape};

use crate::px::Px;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn distance(self, other: Self) -> f64 {
        (other.x - self.x).hypot(other.y - self.y)
    }

    /// The point `length` away on the line to `other`.
    pub fn towards(self, other: Self, length: f64) -> Self {
        let distance = self.distance(other);
        let share = if distance > 0.0 { length / distance } else { 0.0 };
        Self { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", Px(self.x), Px(self.y))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn around(centre: Point, (width, height): (f64, f64)) -> Self {
        Self { x: centre.x - width / 2.0, y: centre.y - height / 2.0, width, height }
    }

    /// A group's frame, if it has been given one.
    pub fn of_group(group: &Group) -> Option<Self> {
        Some(Self { x: group.x?, y: group.y?, width: group.width?, height: group.height? })
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }
}

impl From<diagram::Box> for Rect {
    fn from(diagram::Box { x, y, width, height }: diagram::Box) -> Self {
        Self { x, y, width, height }
    }
}

/// A shape in its place. Every shape is convex and symmetric about both axes.
#[derive(Clone, Copy)]
pub struct Outline {
    pub shape: Shape,
    pub rect: Rect,
}

impl Outline {
    pub fn of_node(node: &Node) -> Self {
        let (width, height) = text::drawn_size(node);
        let rect =
            Rect { x: node.x(), y: node.y(), width: width.max(1.0), height: height.max(1.0) };
        Self { shape: look::shape_of(node), rect }
    }

    /// The width and height of the part that is cut from each corner of the rectangle.
    pub fn corner(self) -> (f64, f64) {
        let (look, x, y) = (look::table(), self.rect.width / 2.0, self.rect.height / 2.0);
        let round = |radius: f64| (radius.min(x).min(y), radius.min(x).min(y));
        match self.shape {
            Shape::Unspecified | Shape::Rectangle => round(look.node.corner_radius),
            Shape::Text => round(look.note.corner_radius),
            Shape::Pill => round(y),
            Shape::Cylinder => (x, look.node.cylinder_cap.min(y / 2.0)),
            Shape::Hexagon => (look.node.hexagon_point.min(x / 2.0), y),
            Shape::Diamond | Shape::Circle => (x, y),
        }
    }

    fn has_straight_corners(self) -> bool {
        matches!(self.shape, Shape::Hexagon | Shape::Diamond)
    }

    fn contains(self, point: Point) -> bool {
        let (centre, (corner_x, corner_y)) = (self.rect.centre(), self.corner());
        // How far into a corner the point is, from 0 where the corner starts to 1 at the border.
        let x = (1.0 + ((point.x - centre.x).abs() - self.rect.width / 2.0) / corner_x).max(0.0);
        let y = (1.0 + ((point.y - centre.y).abs() - self.rect.height / 2.0) / corner_y).max(0.0);
        if self.has_straight_corners() { x + y <= 1.0 } else { x.hypot(y) <= 1.0 }
    }

    /// Where the line from `from` through `end` meets the outline, or `end` if it does not.
    ///
    /// Routes end on a node's rectangle, from which a diamond's outline can be far away.
    pub fn meet(self, from: Point, end: Point) -> Point {
        let (centre, length) = (self.rect.centre(), from.distance(end));
        let along = (centre.x - from.x) * (end.x - from.x) + (centre.y - from.y) * (end.y - from.y);
        let (mut outside, mut inside) = (0.0, along / length);
        let is_inside = |length| self.contains(from.towards(end, length));
        if !inside.is_finite() || inside <= 0.0 || is_inside(outside) || !is_inside(inside) {
            return end;
        }
        // Bisect between a length that is outside the shape and one that is inside it.
        for _ in 0..24 {
            let middle = f64::midpoint(outside, inside);
            if is_inside(middle) { inside = middle } else { outside = middle }
        }
        from.towards(end, inside)
    }

    /// The outline as SVG path data.
    pub fn path(self) -> String {
        let (rect, (dx, dy)) = (self.rect, self.corner());
        let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
        let corner = if self.has_straight_corners() {
            "L".to_owned()
        } else {
            format!("A{} {} 0 0 1 ", Px(dx), Px(dy))
        };
        let sides = [
            ((right - dx, top), (right, top + dy)),
            ((right, bottom - dy), (right - dx, bottom)),
            ((left + dx, bottom), (left, bottom - dy)),
            ((left, top + dy), (left + dx, top)),
        ];
        let point = |(x, y)| Point { x, y };
        let sides = sides.map(|(start, end)| format!("L{}{corner}{}", point(start), point(end)));
        format!("M{}{}Z", point((left + dx, top)), sides.concat())
    }
}
