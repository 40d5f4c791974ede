//! Rectangles, and finding those near a place.

use std::array;

/// Coordinates are indexed by axis, so that one rule serves both.
pub type Point = [f64; 2];
pub const X: usize = 0;
pub const Y: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub low: Point,
    pub high: Point,
}

impl Rect {
    pub fn new(corner: Point, size: Point) -> Self {
        Self { low: corner, high: add(corner, size) }
    }

    pub fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    pub fn size(self) -> Point {
        array::from_fn(|axis| self.high[axis] - self.low[axis])
    }

    pub fn area(self) -> f64 {
        self.size()[X] * self.size()[Y]
    }

    pub fn longer_side(self) -> f64 {
        self.size()[X].max(self.size()[Y])
    }

    /// The point at these shares of the width and height.
    pub fn point_at(self, shares: Point) -> Point {
        array::from_fn(|axis| self.low[axis] + shares[axis] * self.size()[axis])
    }

    pub fn centre(self) -> Point {
        self.point_at([0.5, 0.5])
    }

    /// After a quarter turn about its centre.
    pub fn turned(self) -> Self {
        let ([x, y], [width, height]) = (self.centre(), self.size());
        Self::new([x - height / 2.0, y - width / 2.0], [height, width])
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: array::from_fn(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    /// The space between the two along an axis. It is negative where they overlap.
    pub fn gap(self, other: Self, axis: usize) -> f64 {
        self.low[axis].max(other.low[axis]) - self.high[axis].min(other.high[axis])
    }

    pub fn distance(self, other: Self) -> f64 {
        self.gap(other, X).max(0.0).hypot(self.gap(other, Y).max(0.0))
    }

    pub fn shared_area(self, other: Self) -> f64 {
        self.gap(other, X).min(0.0) * self.gap(other, Y).min(0.0)
    }

    pub fn contains(self, point: Point) -> bool {
        [X, Y].iter().all(|&axis| (self.low[axis]..=self.high[axis]).contains(&point[axis]))
    }

    /// From inside or outside.
    pub fn distance_to_border(self, point: Point) -> f64 {
        let depth = |axis: usize| (point[axis] - self.low[axis]).min(self.high[axis] - point[axis]);
        if self.contains(point) { depth(X).min(depth(Y)) } else { self.distance(Self::at(point)) }
    }
}

pub fn add(a: Point, b: Point) -> Point {
    [a[X] + b[X], a[Y] + b[Y]]
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a[X] - b[X]).hypot(a[Y] - b[Y])
}

pub fn distance_to_segment(point: Point, [from, to]: [Point; 2]) -> f64 {
    let (dx, dy) = (to[X] - from[X], to[Y] - from[Y]);
    let along = (point[X] - from[X]) * dx + (point[Y] - from[Y]) * dy;
    let share = (along / (dx * dx + dy * dy).max(f64::EPSILON)).clamp(0.0, 1.0);
    distance(point, [from[X] + share * dx, from[Y] + share * dy])
}

/// A tree of bounding boxes, kept in one list: the middle entry of a range is that range's root.
pub struct Index<T>(Vec<Entry<T>>);

struct Entry<T> {
    bounds: Rect,
    subtree: Rect,
    value: T,
}

impl<T: Copy> Index<T> {
    pub fn new(items: impl Iterator<Item = (Rect, T)>) -> Self {
        let entries = items.map(|(bounds, value)| Entry { bounds, subtree: bounds, value });
        let mut entries: Vec<_> = entries.collect();
        arrange(&mut entries, X);
        Self(entries)
    }

    /// The values whose boxes come within `reach` of `place`.
    pub fn near(&self, place: Rect, reach: f64) -> Vec<T> {
        let is_near = |it: Rect| it.gap(place, X) <= reach && it.gap(place, Y) <= reach;
        let (mut found, mut ranges) = (Vec::new(), vec![&self.0[..]]);
        while let Some(range) = ranges.pop() {
            let (before, rest) = range.split_at(range.len() / 2);
            if let Some((root, after)) = rest.split_first().filter(|it| is_near(it.0.subtree)) {
                found.extend(is_near(root.bounds).then_some(root.value));
                ranges.extend([before, after]);
            }
        }
        found
    }
}

fn arrange<T>(entries: &mut [Entry<T>], axis: usize) {
    let Some(subtree) = entries.iter().map(|it| it.bounds).reduce(Rect::union) else { return };
    let (before, root, after) = entries.select_nth_unstable_by(entries.len() / 2, |a, b| {
        a.bounds.low[axis].total_cmp(&b.bounds.low[axis])
    });
    root.subtree = subtree;
    arrange(before, 1 - axis);
    arrange(after, 1 - axis);
}
