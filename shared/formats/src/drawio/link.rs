//! From a link between figures to an edge.

use charrette_diagram::limits::MAX_LABEL_CHARS;
use charrette_proto::diagram::v1::{self as diagram, Arrow, Delivery, Edge, Side};

use super::{
    cell::Cell,
    connector::{Connector, fixed_at},
    figure::{Drawing, Figure},
    label,
    net::Link,
    rect::{Point, Rect, X, Y},
};
use crate::html;

/// Its route is kept if the file spells it out in full, it is orthogonal and nothing `has_moved`.
pub fn edge(link: &Link, connectors: &[Connector], drawing: &Drawing, has_moved: bool) -> Edge {
    let [first, last] = link.connectors.map(|it| &connectors[it]);
    let [source, target] = link.figures.map(|it| &drawing.figures[it]);
    let is_direct = link.connectors[0] == link.connectors[1];

    let attachment = |end, own: &Figure, other: &Figure| {
        let (side, point) = attachment(first.cell, end, own.bounds)?;
        // The file names the side that a shape had before it was turned.
        let is_known = is_direct && !own.cell.style.is_on_its_side();
        (is_known && (!has_moved || faces(side, own.bounds, other.bounds))).then_some((side, point))
    };
    let (source_side, start) = attachment("exit", source, target).unzip();
    let (target_side, end) = attachment("entry", target, source).unzip();
    let route = start.zip(end).filter(|_| !has_moved);
    let route = route.map(|(start, end)| [&[start][..], &first.waypoints, &[end]].concat());
    let mut points = route.unwrap_or_default();
    if !points.array_windows().all(|[a, b]| a[X] == b[X] || a[Y] == b[Y]) {
        points.clear();
    }

    let mut ends = [(source, source_side), (target, target_side)];
    if link.heads == [true, false] {
        ends.reverse();
        points.reverse();
    }
    let arrow = match link.heads {
        [true, true] => Arrow::Both,
        [false, false] => Arrow::None,
        _ => Arrow::Forward,
    };
    let (mut id, mut text) = (first.cell.id.clone(), first.label.clone());
    if !is_direct {
        label::append(&mut id, "+", &last.cell.id);
        if last.label != first.label {
            label::append(&mut text, " ", &last.label);
        }
    }
    if first.cell.style.is_on("html") {
        text = html::collapse(&text);
    }
    let is_dashed = first.cell.style.is_on("dashed") || last.cell.style.is_on("dashed");
    let [(source, source_side), (target, target_side)] = ends;
    Edge {
        id,
        source: source.cell.id.clone(),
        target: target.cell.id.clone(),
        label: label::shorten(&text, MAX_LABEL_CHARS),
        delivery: if is_dashed { Delivery::Async } else { Delivery::Sync }.into(),
        source_side: source_side.unwrap_or_default().into(),
        target_side: target_side.unwrap_or_default().into(),
        points: points.into_iter().map(|[x, y]| diagram::Point { x, y }).collect(),
        arrow: arrow.into(),
        ..Edge::default()
    }
}

/// The side and point at which an end is fixed.
fn attachment(cell: &Cell, end: &str, bounds: Rect) -> Option<(Side, Point)> {
    let shares = fixed_at(cell, end)?;
    let side = match shares {
        [0.0, 0.0..=1.0] => Side::Left,
        [1.0, 0.0..=1.0] => Side::Right,
        [0.0..=1.0, 0.0] => Side::Top,
        [0.0..=1.0, 1.0] => Side::Bottom,
        _ => return None,
    };
    Some((side, bounds.point_at(shares).map(|at| (at * 100.0).round() / 100.0)))
}

fn faces(side: Side, own: Rect, other: Rect) -> bool {
    match side {
        Side::Left => other.high[X] <= own.low[X],
        Side::Right => other.low[X] >= own.high[X],
        Side::Top => other.high[Y] <= own.low[Y],
        Side::Bottom => other.low[Y] >= own.high[Y],
        Side::Unspecified => false,
    }
}
