//! Nodes, group frames and the title.

use std::slice;

use charrette_diagram::{look, text};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Box as Rect, Group, Node, Shape},
};
use serde_json::{Value, json};

use super::element::{Anchor, Text, bound, element, label_id, shape_id};

/// Excalidraw's name for corners of a given radius.
const FIXED_RADIUS: u32 = 3;
/// From the top of the title to the top of the diagram.
const TITLE_RISE: f64 = 56.0;

/// The shapes that Excalidraw can bind text and arrows to.
#[derive(Clone, Copy)]
pub enum Figure {
    Rectangle,
    Diamond,
    Ellipse,
}

#[derive(Clone, Copy)]
pub struct Outline {
    pub figure: Figure,
    pub rect: Rect,
}

impl Outline {
    pub fn of_node(node: &Node) -> Self {
        let figure = match look::shape_of(node) {
            Shape::Diamond => Figure::Diamond,
            Shape::Circle => Figure::Ellipse,
            _ => Figure::Rectangle,
        };
        let (width, height) = text::drawn_size(node);
        Self { figure, rect: Rect { x: node.x(), y: node.y(), width, height } }
    }

    pub fn of_group(group: &Group) -> Self {
        let (width, height) = (group.width().max(1.0), group.height().max(1.0));
        Self { figure: Figure::Rectangle, rect: Rect { x: group.x(), y: group.y(), width, height } }
    }

    pub fn centre(self) -> (f64, f64) {
        (self.rect.x + self.rect.width / 2.0, self.rect.y + self.rect.height / 2.0)
    }

    fn element(self, id: &str, radius: f64, mut own: Value) -> Value {
        let kind = match self.figure {
            Figure::Diamond => "diamond",
            Figure::Ellipse => "ellipse",
            Figure::Rectangle => {
                own["roundness"] = json!({ "type": FIXED_RADIUS, "value": radius });
                "rectangle"
            }
        };
        element(kind, shape_id(id), self.rect, own)
    }
}

fn group_ids(ids: &[&str]) -> Vec<String> {
    ids.iter().map(|id| format!("group:{id}")).collect()
}

/// A shape holds one text, so the kicker is a text of its own, in a group with the shape.
pub fn node(node: &Node, groups: &[&str], edges: &[&str]) -> Vec<Value> {
    let (look, role, outline) =
        (look::table(), look::role(look::role_of(node)), Outline::of_node(node));
    let (fill, stroke, radius) = match look::shape_of(node) {
        Shape::Text => (&look.note.fill, &look.note.stroke, look.note.corner_radius),
        Shape::Pill => (&role.fill, &role.stroke, outline.rect.height / 2.0),
        _ => (&role.fill, &role.stroke, look.node.corner_radius),
    };
    let text = text::node_text(node, outline.rect.width, outline.rect.height);
    let own_group = (!text.kicker.is_empty()).then_some(node.id.as_str());
    let groups = group_ids(&[own_group.as_slice(), groups].concat());
    let own = json!({
        "backgroundColor": fill,
        "strokeColor": stroke,
        "groupIds": groups,
        "boundElements": bound(&node.id, &node.label, edges),
    });

    let (x, y) = outline.centre();
    let label_height = text.lines.len() as f64 * text.style.line_height;
    let kicker_height = own_group.map_or(0.0, |_| text.kicker_style.line_height);
    let label = Text {
        original: &node.label,
        lines: &text.lines,
        style: &text.style,
        colour: &look.ink,
        anchor: Anchor::Centre(x, y + kicker_height / 2.0),
        container: Some(&node.id),
        groups: &groups,
    };
    let capitals = text.kicker.to_uppercase();
    let kicker = Text {
        original: &capitals,
        lines: slice::from_ref(&capitals),
        style: &text.kicker_style,
        colour: &role.kicker_ink,
        anchor: Anchor::Centre(x, y - label_height / 2.0),
        container: None,
        groups: &groups,
    };
    let texts = [label.element(label_id(&node.id)), kicker.element(format!("kicker:{}", node.id))];
    [outline.element(&node.id, radius, own)]
        .into_iter()
        .chain(texts.into_iter().flatten())
        .collect()
}

/// A rectangle in a group with its members, since Excalidraw's frames do not nest.
pub fn frame(group: &Group, groups: &[&str], edges: &[&str]) -> Vec<Value> {
    let (look, outline, groups) = (look::table(), Outline::of_group(group), group_ids(groups));
    let (inset, style) = (look.group.title_inset, &look.text.group);
    let alpha = (look.group.fill_opacity * 255.0).round() as u8;
    let own = json!({
        "backgroundColor": format!("{}{alpha:02x}", look.group.fill),
        "strokeColor": look.group.stroke,
        "groupIds": groups,
        "boundElements": bound(&group.id, &group.label, edges),
    });
    let title = Text {
        original: &group.label,
        lines: &[text::shorten(&group.label, style, outline.rect.width - 2.0 * inset.x + 0.5)],
        style,
        colour: &look.muted_ink,
        anchor: Anchor::TopLeft(group.x() + inset.x, group.y() + inset.y),
        container: Some(&group.id),
        groups: &groups,
    };
    let frame = outline.element(&group.id, look.group.corner_radius, own);
    [frame].into_iter().chain(title.element(label_id(&group.id))).collect()
}

pub fn title(room: &Room) -> Option<Value> {
    let corners = (room.nodes.iter().map(|it| (it.x(), it.y())))
        .chain(room.groups.iter().map(|it| (it.x(), it.y())))
        .chain(room.edges.iter().flat_map(|it| &it.points).map(|it| (it.x, it.y)));
    let (x, y) = corners.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
    let title = Text {
        original: &room.title,
        lines: slice::from_ref(&room.title),
        style: &look::table().text.title,
        colour: &look::table().ink,
        anchor: Anchor::TopLeft(x, y - TITLE_RISE),
        container: None,
        groups: &[],
    };
    title.element("title".to_owned())
}
