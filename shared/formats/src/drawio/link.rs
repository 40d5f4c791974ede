//! From a draw.io connector to an edge.

use charrette_proto::diagram::v1::{Arrow, Box, Delivery, Edge, Point, Side};

use super::cell::Cell;

/// What an end of a connector is attached to: its id, and where it is on the page.
pub type End<'a> = (&'a str, Option<Box>);

/// The edge for a connector whose waypoints are measured from `origin`.
///
/// Its route is kept if the file spells it out in full and it is orthogonal.
pub fn edge(cell: &Cell, [source, target]: [End; 2], origin: Point) -> Edge {
    let (source_side, start) = attachment(cell, "exit", source.1);
    let (target_side, end) = attachment(cell, "entry", target.1);
    let waypoints =
        cell.waypoints.iter().map(|at| Point { x: at.x + origin.x, y: at.y + origin.y });
    let route = start
        .zip(end)
        .map(|(start, end)| [start].into_iter().chain(waypoints).chain([end]).collect());
    let mut points: Vec<Point> = route.unwrap_or_default();
    if !points.array_windows().all(|[a, b]| a.x == b.x || a.y == b.y) {
        points.clear();
    }

    let has_head = |key, usual| cell.style.get(key).map_or(usual, |head| head != "none");
    let heads = (has_head("startArrow", false), has_head("endArrow", true));
    let mut ends = [(source.0, source_side), (target.0, target_side)];
    if heads == (true, false) {
        ends.reverse();
        points.reverse();
    }
    let arrow = match heads {
        (true, true) => Arrow::Both,
        (false, false) => Arrow::None,
        _ => Arrow::Forward,
    };
    let [(source, source_side), (target, target_side)] = ends;
    Edge {
        id: cell.id.clone(),
        source: source.to_owned(),
        target: target.to_owned(),
        label: cell.label.clone(),
        delivery: if cell.style.is_on("dashed") { Delivery::Async } else { Delivery::Sync }.into(),
        source_side: source_side.into(),
        target_side: target_side.into(),
        points,
        arrow: arrow.into(),
        ..Edge::default()
    }
}

/// The side and point at which an end is fixed, given as shares of the shape's width and height.
fn attachment(cell: &Cell, end: &str, bounds: Option<Box>) -> (Side, Option<Point>) {
    let [x, y] = ['X', 'Y'].map(|axis| cell.style.number(&format!("{end}{axis}")));
    let side = match x.zip(y) {
        Some((0.0, 0.0..=1.0)) => Side::Left,
        Some((1.0, 0.0..=1.0)) => Side::Right,
        Some((0.0..=1.0, 0.0)) => Side::Top,
        Some((0.0..=1.0, 1.0)) => Side::Bottom,
        _ => return (Side::Unspecified, None),
    };
    let along =
        |start: f64, length: f64, share: f64| ((start + length * share) * 100.0).round() / 100.0;
    let point = bounds.zip(x.zip(y)).map(|(bounds, (x, y))| Point {
        x: along(bounds.x, bounds.width, x),
        y: along(bounds.y, bounds.height, y),
    });
    (side, point)
}
