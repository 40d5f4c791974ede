//! Upright geometry, indexed by axis so that each rule is written once for both directions.

use std::ops::{Index, IndexMut};

pub use charrette_proto::diagram::v1::Point;
use charrette_proto::diagram::v1::Side;

/// Coordinates closer than this are the same.
pub const EPSILON: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn across(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }

    /// The point at `along` on this axis and `across` on the other.
    pub fn point(self, along: f64, across: f64) -> Point {
        match self {
            Self::X => Point { x: along, y: across },
            Self::Y => Point { x: across, y: along },
        }
    }

    /// The rectangle that covers `along` on this axis and `across` on the other.
    pub fn rect(self, along: Span, across: Span) -> Rect {
        match self {
            Self::X => Rect { x: along, y: across },
            Self::Y => Rect { x: across, y: along },
        }
    }
}

/// One value for each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerAxis<T> {
    pub x: T,
    pub y: T,
}

impl<T> PerAxis<T> {
    pub fn from_fn(mut value: impl FnMut(Axis) -> T) -> Self {
        Self { x: value(Axis::X), y: value(Axis::Y) }
    }

    /// Converts either way between the page's axes and those in which `flow` is `x`.
    pub fn facing(self, flow: Axis) -> Self {
        match flow {
            Axis::X => self,
            Axis::Y => Self { x: self.y, y: self.x },
        }
    }
}

macro_rules! index_by_axis {
    ($type:ty => $output:ty $(, $generic:ident)?) => {
        impl$(<$generic>)? Index<Axis> for $type {
            type Output = $output;

            fn index(&self, axis: Axis) -> &$output {
                match axis {
                    Axis::X => &self.x,
                    Axis::Y => &self.y,
                }
            }
        }

        impl$(<$generic>)? IndexMut<Axis> for $type {
            fn index_mut(&mut self, axis: Axis) -> &mut $output {
                match axis {
                    Axis::X => &mut self.x,
                    Axis::Y => &mut self.y,
                }
            }
        }
    };
}

index_by_axis!(Point => f64);
index_by_axis!(PerAxis<T> => T, T);

/// A closed interval on one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    /// Covers nothing, and leaves any span unchanged in a union.
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    pub fn between(a: f64, b: f64) -> Self {
        if a < b { Self { low: a, high: b } } else { Self { low: b, high: a } }
    }

    pub fn around(centre: f64, reach: f64) -> Self {
        Self { low: centre - reach, high: centre + reach }
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    pub fn centre(self) -> f64 {
        (self.low + self.high) / 2.0
    }

    pub fn grown(self, by: f64) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn shifted(self, by: f64) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// Whether the spans share more than an end.
    pub fn overlaps(self, other: Self) -> bool {
        self.low < other.high && other.low < self.high
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The shared part. Its length is negative when the spans are apart.
    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The distance between the spans, negative when they overlap.
    pub fn gap(self, other: Self) -> f64 {
        (other.low - self.high).max(self.low - other.high)
    }

    /// The value inside the span that is nearest to `value`.
    pub fn nearest(self, value: f64) -> f64 {
        value.max(self.low).min(self.high)
    }
}

pub type Size = PerAxis<f64>;
pub type Rect = PerAxis<Span>;

impl Rect {
    pub const EMPTY: Self = Self { x: Span::EMPTY, y: Span::EMPTY };

    pub fn new(corner: Point, size: Size) -> Self {
        Self::from_fn(|axis| Span { low: corner[axis], high: corner[axis] + size[axis] })
    }

    pub fn centred(centre: Point, size: Size) -> Self {
        Self::from_fn(|axis| Span::around(centre[axis], size[axis] / 2.0))
    }

    pub fn around(points: &[Point]) -> Self {
        points.iter().map(|&point| Self::new(point, Size::default())).fold(Self::EMPTY, Self::union)
    }

    pub fn corner(self) -> Point {
        Point { x: self.x.low, y: self.y.low }
    }

    pub fn centre(self) -> Point {
        Point { x: self.x.centre(), y: self.y.centre() }
    }

    pub fn size(self) -> Size {
        Size::from_fn(|axis| self[axis].length())
    }

    pub fn grown(self, by: f64) -> Self {
        Self::from_fn(|axis| self[axis].grown(by))
    }

    pub fn shifted(self, by: Point) -> Self {
        Self::from_fn(|axis| self[axis].shifted(by[axis]))
    }

    pub fn union(self, other: Self) -> Self {
        Self::from_fn(|axis| self[axis].union(other[axis]))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x.overlaps(other.x) && self.y.overlaps(other.y)
    }

    /// The length of the shortest orthogonal line between the two.
    pub fn distance(self, other: Self) -> f64 {
        self.x.gap(other.x).max(0.0) + self.y.gap(other.y).max(0.0)
    }

    pub fn borders(self) -> [Segment; 4] {
        Face::ALL.map(|face| {
            let axis = face.axis.across();
            Segment { axis, at: face.of(self), span: self[axis] }
        })
    }
}

/// A horizontal or vertical line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// The axis that it runs along.
    pub axis: Axis,
    /// Its position on the other axis.
    pub at: f64,
    pub span: Span,
}

impl Segment {
    pub fn new(from: Point, to: Point) -> Self {
        let axis = if (to.x - from.x).abs() > (to.y - from.y).abs() { Axis::X } else { Axis::Y };
        Self { axis, at: from[axis.across()], span: Span::between(from[axis], to[axis]) }
    }

    pub fn rect(self) -> Rect {
        self.axis.rect(self.span, Span::around(self.at, 0.0))
    }

    /// Whether the two lie side by side, less than `apart` from each other.
    pub fn runs_along(self, other: Self, apart: f64) -> bool {
        self.axis == other.axis
            && (self.at - other.at).abs() < apart
            && self.span.overlaps(other.span)
    }

    pub fn enters(self, rect: Rect) -> bool {
        self.rect().overlaps(rect)
    }
}

pub fn segments(route: &[Point]) -> impl Iterator<Item = Segment> {
    route.windows(2).map(|pair| Segment::new(pair[0], pair[1]))
}

/// Drops repeated points and points in the middle of a straight run.
pub fn simplify(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for point in points {
        if let [.., before, last] = kept[..]
            && Axis::BOTH.iter().any(|&a| before[a] == last[a] && last[a] == point[a])
        {
            kept.pop();
        }
        if kept.last() != Some(&point) {
            kept.push(point);
        }
    }
    kept
}

/// One side of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// The axis along which an edge leaves it.
    pub axis: Axis,
    pub high: bool,
}

impl Face {
    pub const TOP: Self = Self { axis: Axis::Y, high: false };
    pub const RIGHT: Self = Self { axis: Axis::X, high: true };
    pub const BOTTOM: Self = Self { axis: Axis::Y, high: true };
    pub const LEFT: Self = Self { axis: Axis::X, high: false };
    pub const ALL: [Self; 4] = [Self::RIGHT, Self::LEFT, Self::BOTTOM, Self::TOP];

    pub fn of(self, rect: Rect) -> f64 {
        if self.high { rect[self.axis].high } else { rect[self.axis].low }
    }

    pub fn from_side(side: Side) -> Option<Self> {
        Self::ALL.into_iter().find(|face| face.side() == side)
    }

    pub fn side(self) -> Side {
        match self {
            Self::TOP => Side::Top,
            Self::RIGHT => Side::Right,
            Self::BOTTOM => Side::Bottom,
            Self::LEFT => Side::Left,
        }
    }
}
