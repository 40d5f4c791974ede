//! From a room to a flowchart.

use std::collections::HashMap;

use charrette_diagram::look;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Arrow, Delivery, Direction, Edge, Node, Shape},
};
use indexmap::IndexMap;

use super::{NOTE_CLASS, caption, comments, front_matter, ids::ids, label, role_class};

/// The flowchart, followed by the comments that carry its nodes' typed parts.
pub fn write(room: &Room) -> String {
    flowchart(room, |node| node.label.clone())
}

/// Like [`write()`], with each node's technology shown under its name.
pub fn write_captioned(room: &Room) -> String {
    flowchart(room, caption::add)
}

fn flowchart(room: &Room, text_of: fn(&Node) -> String) -> String {
    let mut chart = Flowchart { room, text_of, ids: ids(room), lines: Vec::new() };
    let direction = if room.direction() == Direction::Down { "TD" } else { "LR" };
    chart.lines.push(format!("flowchart {direction}"));
    chart.members_of("", 1);
    room.edges.iter().for_each(|edge| chart.link(edge));
    let classes: IndexMap<_, _> = room.nodes.iter().map(class).collect();
    for (class, (fill, stroke)) in classes.sorted_by(|a, _, b, _| a.cmp(b)) {
        let ink = &look::table().ink;
        chart.lines.push(format!("  classDef {class} fill:{fill},stroke:{stroke},color:{ink}"));
    }
    let comments = room.nodes.iter().filter_map(|it| comments::write(&chart.ids[&*it.id], it));
    chart.lines.extend(comments.map(|comment| format!("  {comment}")));
    front_matter::write(&room.title) + &chart.lines.join("\n") + "\n"
}

struct Flowchart<'a> {
    room: &'a Room,
    text_of: fn(&Node) -> String,
    ids: HashMap<&'a str, String>,
    lines: Vec<String>,
}

impl Flowchart<'_> {
    fn members_of(&mut self, parent: &str, depth: usize) {
        let (room, indent) = (self.room, "  ".repeat(depth));
        for node in room.nodes.iter().filter(|node| node.group == parent) {
            let (id, label) = (&self.ids[node.id.as_str()], label::write(&(self.text_of)(node)));
            let (open, close) = match look::shape_of(node) {
                Shape::Unspecified | Shape::Rectangle | Shape::Text => ("[", "]"),
                Shape::Pill => ("([", "])"),
                Shape::Cylinder => ("[(", ")]"),
                Shape::Hexagon => ("{{", "}}"),
                Shape::Diamond => ("{", "}"),
                Shape::Circle => ("((", "))"),
            };
            self.lines.push(format!("{indent}{id}{open}{label}{close}:::{}", class(node).0));
        }
        // A group without an id would be its own parent.
        for group in
            room.groups.iter().filter(|group| group.parent == parent && !group.id.is_empty())
        {
            let (id, label) = (&self.ids[group.id.as_str()], label::write(&group.label));
            self.lines.push(format!("{indent}subgraph {id}[{label}]"));
            self.members_of(&group.id, depth + 1);
            self.lines.push(format!("{indent}end"));
        }
    }

    fn link(&mut self, edge: &Edge) {
        let id = |end: &String| self.ids.get(end.as_str());
        let Some((from, to)) = id(&edge.source).zip(id(&edge.target)) else { return };
        let link = match (edge.delivery() == Delivery::Async, edge.arrow()) {
            (false, Arrow::Unspecified | Arrow::Forward) => "-->",
            (false, Arrow::Both) => "<-->",
            (false, Arrow::None) => "---",
            (true, Arrow::Unspecified | Arrow::Forward) => "-.->",
            (true, Arrow::Both) => "<-.->",
            (true, Arrow::None) => "-.-",
        };
        let labelled = !edge.label.trim().is_empty();
        let label =
            if labelled { format!("|{}|", label::write(&edge.label)) } else { String::new() };
        self.lines.push(format!("  {from} {link}{label} {to}"));
    }
}

/// A node's class, with its fill and stroke.
fn class(node: &Node) -> (String, (&'static str, &'static str)) {
    let (note, role) = (&look::table().note, look::role(look::role_of(node)));
    match node.shape() {
        Shape::Text => (NOTE_CLASS.to_owned(), (&note.fill, &note.stroke)),
        _ => (role_class(look::role_of(node)), (&role.fill, &role.stroke)),
    }
}
