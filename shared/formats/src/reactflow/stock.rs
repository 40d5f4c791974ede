//! What React Flow's own node and edge types need in order to draw a room.
//!
//! Colours are set through its CSS variables, which an application's own types do not use.

use charrette_diagram::{look, text};
use charrette_proto::diagram::v1::{Arrow, Delivery, Direction, Edge, Group, Node, Shape, Side};
use serde_json::{Value, json};

use super::short_name;

/// An edge stops this far from a node, so that a handle's dot does not cover its arrowhead.
const HANDLE_RADIUS: f64 = 4.0;

/// As in `right-s`: the side, and whether a link starts or ends there.
pub fn handle_name(side: Side, end: &str) -> String {
    format!("{}-{}", short_name(side.as_str_name()), &end[..1])
}

/// The built-in types have no named handles, and an edge is drawn only if its handles are found.
fn handles(width: f64, height: f64) -> Value {
    let sides = [
        (Side::Right, width + HANDLE_RADIUS, height / 2.0),
        (Side::Left, -HANDLE_RADIUS, height / 2.0),
        (Side::Top, width / 2.0, -HANDLE_RADIUS),
        (Side::Bottom, width / 2.0, height + HANDLE_RADIUS),
    ];
    let both_ends = sides.into_iter().flat_map(|(side, x, y)| {
        let position = short_name(side.as_str_name());
        ["source", "target"].map(|end| {
            json!({ "id": handle_name(side, end), "type": end, "position": position, "x": x, "y": y })
        })
    });
    both_ends.collect()
}

pub fn node(node: &Node, direction: Direction) -> Value {
    let (look, role, shape) =
        (look::table(), look::role(look::role_of(node)), look::shape_of(node));
    let (width, height) = text::drawn_size(node);
    let (fill, stroke) = match shape {
        Shape::Text => (&look.note.fill, &look.note.stroke),
        _ => (&role.fill, &role.stroke),
    };
    let radius = match shape {
        Shape::Pill | Shape::Circle => format!("{height}px"),
        Shape::Cylinder => format!("50% / {}px", look.node.cylinder_cap),
        _ => format!("{}px", look.node.corner_radius),
    };
    let (source, target) =
        if direction == Direction::Down { ("bottom", "top") } else { ("right", "left") };
    json!({
        "sourcePosition": source,
        "targetPosition": target,
        "handles": handles(width, height),
        "style": {
            "alignContent": "center",
            "--xy-node-color": look.ink,
            "--xy-node-background-color": fill,
            "--xy-node-border": format!("1px solid {stroke}"),
            "--xy-node-border-radius": radius,
        },
    })
}

/// The type `group` has no content, so the label is shown as the marker of a list item.
pub fn group(group: &Group) -> Value {
    let look = look::table();
    json!({
        "ariaLabel": group.label,
        "handles": handles(group.width(), group.height()),
        "style": {
            "display": "list-item",
            "listStyle": format!("inside {}", css_string(&group.label)),
            "textAlign": "left",
            "--xy-node-color": look.muted_ink,
            "--xy-node-border": format!("1px solid {}", look.group.stroke),
            "--xy-node-border-radius": format!("{}px", look.group.corner_radius),
        },
    })
}

pub fn edge(edge: &Edge) -> Value {
    let look = &look::table().edge;
    let head = json!({ "type": "arrowclosed", "color": look.stroke, "width": 20, "height": 20 });
    let [dash, gap] = look.async_dash;
    let dashes = (edge.delivery() == Delivery::Async).then(|| format!("{dash} {gap}"));
    json!({
        "markerStart": (edge.arrow() == Arrow::Both).then_some(&head),
        "markerEnd": (edge.arrow() != Arrow::None).then_some(&head),
        "style": { "--xy-edge-stroke": look.stroke, "strokeDasharray": dashes },
    })
}

fn css_string(text: &str) -> String {
    let escape = |character: char| match character {
        _ if character.is_control() || "\"\\<;".contains(character) => {
            format!("\\{:x} ", u32::from(character))
        }
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
