//! The lines of a page, and what their ends touch.

use std::collections::HashMap;

use super::{
    arrow,
    cell::Cell,
    figure::{Drawing, Figure, Part, best},
    label,
    page::Page,
    rect::{self, Index, Point, Rect, X, Y, distance_to_segment},
    steps,
};
use crate::{ImportError, deadline::Deadline};

/// How far a loose end may be from a shape. An icon's caption often lies between them.
const SHAPE_REACH: f64 = 36.0;
/// How far a loose end may be from a line or a zone's border, and a label from its line.
const LINE_REACH: f64 = 12.0;
/// Only so many of a line's bends are followed to find what touches it.
const MAX_BENDS: usize = 8;
const MAX_LABEL_CHARS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Figure(usize),
    Connector(usize),
    Loose,
}

pub struct Connector<'a> {
    pub cell: &'a Cell,
    pub label: String,
    pub ends: [End; 2],
    pub heads: [bool; 2],
    /// Where each end is drawn, if that is known.
    points: [Option<Point>; 2],
    pub waypoints: Vec<Point>,
}

/// The page's connectors and block arrows, with the ends that the file attaches.
pub fn all<'a>(page: &Page<'a>, drawing: &Drawing<'a>) -> Vec<Connector<'a>> {
    let shown = || (0..page.cells.len()).filter(|&cell| !page.is_hidden(cell));
    let edges = || shown().filter(|&cell| page.cells[cell].is_edge);
    let of_cell: HashMap<_, _> = edges().zip(0..).collect();
    let end = |id: &str| {
        let cell = page.find(id)?;
        let connector = of_cell.get(&page.owner(cell).unwrap_or(cell)).copied();
        drawing.figure_of(cell).map(End::Figure).or(connector.map(End::Connector))
    };
    let read = |index: usize| {
        let (cell, origin) = (&page.cells[index], page.origin(index));
        let point = |side: usize, key| match page.find(&cell.ends[side]) {
            Some(it) if drawing.figure_of(it).is_some() => {
                Some(page.bounds(it).point_at(fixed_at(cell, key).unwrap_or([0.5, 0.5])))
            }
            _ => cell.end_points[side].map(|point| rect::add(point, origin)),
        };
        let has_head = |key, usual| cell.style.get(key).map_or(usual, |head| head != "none");
        Connector {
            cell,
            label: cell.label.clone(),
            ends: cell.ends.each_ref().map(|id| end(id).unwrap_or(End::Loose)),
            heads: [has_head("startArrow", false), has_head("endArrow", true)],
            points: [point(0, "exit"), point(1, "entry")],
            waypoints: cell.waypoints.iter().map(|&point| rect::add(point, origin)).collect(),
        }
    };
    let mut connectors: Vec<_> = edges().map(read).collect();
    for cell in shown() {
        if let Some(&owner) = page.owner(cell).and_then(|owner| of_cell.get(&owner)) {
            label::append(&mut connectors[owner].label, " ", &page.cells[cell].label);
        }
    }
    let arrows = drawing.figures.iter().filter(|it| it.part == Part::Arrow);
    connectors.extend(arrows.filter_map(|&Figure { cell, bounds, .. }| {
        let (points, heads) = arrow::ends(&cell.style, bounds)?;
        let (label, ends, points) = (cell.label.clone(), [End::Loose; 2], points.map(Some));
        Some(Connector { cell, label, ends, heads, points, waypoints: Vec::new() })
    }));
    connectors
}

/// Where the `exit` or `entry` is fixed, as shares of its shape's width and height.
pub fn fixed_at(cell: &Cell, end: &str) -> Option<Point> {
    Some([cell.style.number(&format!("{end}X"))?, cell.style.number(&format!("{end}Y"))?])
}

impl Connector<'_> {
    /// A point a little past an end of an arrow, which may stop short of what it points at.
    fn ahead(&self, side: usize) -> Option<Point> {
        let bend = if side == 0 { self.waypoints.first() } else { self.waypoints.last() };
        let (from, end) = (bend.copied().or(self.points[1 - side])?, self.points[side]?);
        let share = SHAPE_REACH / rect::distance(from, end).max(1.0);
        let point = [X, Y].map(|axis| end[axis] + share * (end[axis] - from[axis]));
        self.heads.contains(&true).then_some(point)
    }

    /// Where it may run. draw.io works out the bends of an orthogonal line, so both ways count.
    fn segments(&self) -> Vec<[Point; 2]> {
        let bends = self.waypoints.iter().copied().take(MAX_BENDS);
        let points: Vec<_> =
            self.points[0].into_iter().chain(bends).chain(self.points[1]).collect();
        let is_orthogonal = self.cell.style.get("edgeStyle").is_some_and(|it| it != "none");
        let mut segments = Vec::new();
        for &[from, to] in points.array_windows() {
            if is_orthogonal && from[X] != to[X] && from[Y] != to[Y] {
                let corners = [[from[X], to[Y]], [to[X], from[Y]]];
                segments.extend(corners.into_iter().flat_map(|it| [[from, it], [it, to]]));
            } else {
                segments.push([from, to]);
            }
        }
        segments
    }
}

/// The segments of all connectors.
pub struct Lines(Index<(usize, [Point; 2])>);

impl Lines {
    pub fn of(connectors: &[Connector]) -> Self {
        let segments = connectors.iter().enumerate().flat_map(|(index, connector)| {
            connector.segments().into_iter().map(move |segment| (index, segment))
        });
        Self(Index::new(segments.map(|it| (Rect::at(it.1[0]).union(Rect::at(it.1[1])), it))))
    }

    /// The connectors within `reach` of a point, and how far each is.
    pub fn near(&self, point: Point, reach: f64) -> impl Iterator<Item = (f64, usize)> {
        let near = self.0.near(Rect::at(point), reach).into_iter();
        near.map(move |(index, segment)| (distance_to_segment(point, segment), index))
            .filter(move |(distance, _)| *distance <= reach)
    }
}

/// Attaches each loose end to the shape, border or line that it touches or nearly touches.
pub fn attach(
    connectors: &mut [Connector],
    lines: &Lines,
    drawing: &Drawing,
    deadline: Deadline,
) -> Result<(), ImportError> {
    let targets = drawing
        .index(|it| matches!(it.part, Part::Shape | Part::Text | Part::Zone | Part::Junction));
    for (index, side) in (0..connectors.len()).flat_map(|it| [(it, 0), (it, 1)]) {
        let connector = &connectors[index];
        let (End::Loose, Some(point)) = (connector.ends[side], connector.points[side]) else {
            continue;
        };
        deadline.check()?;
        let far_point = connector.points[1 - side];
        let figures_at = |point: Point| {
            let near = targets.near(Rect::at(point), SHAPE_REACH).into_iter();
            let others = near.filter(|&it| connector.ends[1 - side] != End::Figure(it));
            let scores = others.map(|it| (score(&drawing.figures[it], point, far_point), it));
            scores.filter_map(|(score, it)| Some((score?, End::Figure(it)))).collect::<Vec<_>>()
        };
        let lines = lines.near(point, LINE_REACH).filter(|&(_, other)| other != index);
        // Lines crowd at the shape that they end on, so the shape comes first.
        let lines = lines.map(|(distance, other)| (10.0 + 2.0 * distance, End::Connector(other)));
        let end = best(figures_at(point).into_iter().chain(lines))
            .or_else(|| best(figures_at(connector.ahead(side)?).into_iter()));
        connectors[index].ends[side] = end.unwrap_or(End::Loose);
    }
    Ok(())
}

/// How unlikely a line from `far_point` is to end on a figure, if it may.
fn score(figure: &Figure, point: Point, far_point: Option<Point>) -> Option<f64> {
    let (bounds, to_border) = (figure.bounds, figure.bounds.distance_to_border(point));
    let distance = bounds.distance(Rect::at(point));
    let enters = bounds.contains(point) && !far_point.is_some_and(|it| bounds.contains(it));
    match figure.part {
        Part::Zone if to_border <= LINE_REACH => Some(12.0 + to_border),
        Part::Zone => enters.then_some(SHAPE_REACH + to_border),
        Part::Junction => (distance <= LINE_REACH).then_some(4.0 + distance),
        Part::Shape if figure.is_significant() => (distance <= SHAPE_REACH).then_some(distance),
        Part::Shape if figure.has_icon => (distance <= LINE_REACH).then_some(2.0 + distance),
        _ => (to_border <= LINE_REACH / 2.0).then_some(24.0 + to_border),
    }
}

/// Makes a short text that lies on an unlabelled line its label.
pub fn take_labels(
    connectors: &mut [Connector],
    lines: &Lines,
    drawing: &mut Drawing,
    deadline: Deadline,
) -> Result<(), ImportError> {
    let is_free = |it: &&mut Figure| {
        it.part == Part::Text
            && !it.is_linked
            && !steps::is_number(it)
            && it.label.chars().nth(MAX_LABEL_CHARS).is_none()
    };
    for text in drawing.figures.iter_mut().filter(is_free) {
        deadline.check()?;
        let reach = LINE_REACH + text.bounds.size()[Y].min(40.0) / 2.0;
        let near = lines.near(text.bounds.centre(), reach).filter(|&(_, index)| {
            connectors[index].label.is_empty() && !connectors[index].ends.contains(&End::Loose)
        });
        if let Some(index) = best(near) {
            connectors[index].label = std::mem::take(&mut text.label);
            text.part = Part::Spent;
        }
    }
    Ok(())
}
