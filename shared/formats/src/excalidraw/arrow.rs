//! Links, as arrows that follow their routes and stay attached when a shape moves.

use charrette_diagram::{look, text};
use charrette_proto::diagram::v1::{Arrow, Box as Rect, Delivery, Edge};
use serde_json::{Value, json};

use super::{
    element::{Anchor, Text, bound, element, label_id, shape_id},
    shape::{Figure, Outline},
};

type Point = (f64, f64);

pub fn arrow(edge: &Edge, source: Outline, target: Outline) -> Vec<Value> {
    let look = look::table();
    let mut points = route(edge, source, target);
    if let Some(label) = edge.label_box {
        centre_on(&mut points, (label.x + label.width / 2.0, label.y + label.height / 2.0));
    }
    let (first, last) = (points[0], points[points.len() - 1]);
    let extent = |axis: fn(&Point) -> f64| {
        let values = points.iter().map(axis);
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    let rect = Rect { x: first.0, y: first.1, width: extent(|it| it.0), height: extent(|it| it.1) };
    let own = json!({
        "points": points.iter().map(|(x, y)| [x - first.0, y - first.1]).collect::<Vec<_>>(),
        // Excalidraw routes such an arrow afresh, at right angles, when one of its shapes moves.
        "elbowed": points.array_windows().all(|[a, b]| a.0 == b.0 || a.1 == b.1),
        "startBinding": binding(&edge.source, source, first),
        "endBinding": binding(&edge.target, target, last),
        "startArrowhead": (edge.arrow() == Arrow::Both).then_some("triangle"),
        "endArrowhead": (edge.arrow() != Arrow::None).then_some("triangle"),
        "strokeColor": look.edge.stroke,
        "strokeStyle": if edge.delivery() == Delivery::Async { "dashed" } else { "solid" },
        "boundElements": bound(&edge.id, &edge.label, &[]),
    });
    let (x, y) = between(points[(points.len() - 1) / 2], points[points.len() / 2], 0.5);
    let label = Text {
        original: &edge.label,
        lines: &text::edge_label_lines(&edge.label),
        style: &look.text.edge,
        colour: &look.edge.label_ink,
        anchor: Anchor::Centre(x, y),
        container: Some(&edge.id),
        groups: &[],
    };
    let line = element("arrow", shape_id(&edge.id), rect, own);
    [line].into_iter().chain(label.element(label_id(&edge.id))).collect()
}

fn binding(id: &str, Outline { rect, .. }: Outline, (x, y): Point) -> Value {
    let fixed_point = [(x - rect.x) / rect.width, (y - rect.y) / rect.height];
    json!({ "elementId": shape_id(id), "focus": 0, "gap": 1, "fixedPoint": fixed_point })
}

/// At least two points. An edge with no route runs from centre to centre.
fn route(edge: &Edge, source: Outline, target: Outline) -> Vec<Point> {
    let mut points: Vec<_> = edge.points.iter().map(|it| (it.x, it.y)).collect();
    let [first, second, ..] = points[..] else { return vec![source.centre(), target.centre()] };
    let last = points.len() - 1;
    points[last] = onto(target, points[last - 1], points[last]);
    points[0] = onto(source, second, first);
    points
}

/// A route ends on a node's rectangle. This goes on from there to a diamond or an ellipse.
fn onto(outline: Outline, from: Point, (x, y): Point) -> Point {
    // How far the outline is from the centre, at a share of the way out along the other axis.
    let reach = |share: f64| match outline.figure {
        Figure::Rectangle => 1.0,
        Figure::Diamond => 1.0 - share.abs().min(1.0),
        Figure::Ellipse => (1.0 - share * share).max(0.0).sqrt(),
    };
    let (centre, Rect { width, height, .. }) = (outline.centre(), outline.rect);
    let (across, down) = (x - centre.0, y - centre.1);
    if from.1 == y {
        (centre.0 + across * reach(2.0 * down / height), y)
    } else {
        (x, centre.1 + down * reach(2.0 * across / width))
    }
}

/// Excalidraw puts a label on an arrow's middle point. This adds points along the route, so that the
/// middle one is the nearest to `wanted`.
fn centre_on(points: &mut Vec<Point>, wanted: Point) {
    let nearest = points.array_windows().enumerate().map(|(at, [a, b])| {
        let within = |value: f64, a: f64, b: f64| value.max(a.min(b)).min(a.max(b));
        (at + 1, (within(wanted.0, a.0, b.0), within(wanted.1, a.1, b.1)))
    });
    let distance = |(x, y): Point| (x - wanted.0).hypot(y - wanted.1);
    let Some((at, middle)) = nearest.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) else {
        return;
    };
    let (before, after) = (at, points.len() - at);
    let steps = |from: Point, to: Point, count: usize| {
        (1..=count).map(move |step| between(from, to, step as f64 / (count + 1) as f64))
    };
    let added = steps(points[at - 1], middle, after.saturating_sub(before))
        .chain([middle])
        .chain(steps(middle, points[at], before.saturating_sub(after)));
    points.splice(at..at, added);
}

fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
