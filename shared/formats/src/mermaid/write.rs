//! From a room to a flowchart.

use std::collections::{HashMap, HashSet};

use charrette_diagram::look;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Arrow, Delivery, Edge, Node, Shape},
};
use indexmap::IndexMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{NOTE_CLASS, label, role_class};

const MAX_SLUG_CHARS: usize = 32;

pub fn write(room: &Room) -> String {
    let mut chart = Flowchart { room, ids: ids(room), lines: Vec::new() };
    if !room.title.trim().is_empty() {
        chart.lines.push(format!("---\ntitle: {}\n---", yaml_string(&room.title)));
    }
    chart.lines.push("flowchart LR".to_owned());
    chart.members_of("", 1);
    room.edges.iter().for_each(|edge| chart.link(edge));
    let classes: IndexMap<_, _> = room.nodes.iter().map(class).collect();
    for (class, (fill, stroke)) in classes.sorted_by(|a, _, b, _| a.cmp(b)) {
        let ink = &look::table().ink;
        chart.lines.push(format!("  classDef {class} fill:{fill},stroke:{stroke},color:{ink}"));
    }
    chart.lines.join("\n") + "\n"
}

struct Flowchart<'a> {
    room: &'a Room,
    ids: HashMap<&'a str, String>,
    lines: Vec<String>,
}

impl Flowchart<'_> {
    fn members_of(&mut self, parent: &str, depth: usize) {
        let (room, indent) = (self.room, "  ".repeat(depth));
        for node in room.nodes.iter().filter(|node| node.group == parent) {
            let (id, label) = (&self.ids[node.id.as_str()], label::write(&node.label));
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
    let (note, role) = (&look::table().note, look::role(node.role()));
    match node.shape() {
        Shape::Text => (NOTE_CLASS.to_owned(), (&note.fill, &note.stroke)),
        _ => (role_class(node.role()), (&role.fill, &role.stroke)),
    }
}

/// Ids made from labels, so that a link reads well and removing a node renumbers no other.
///
/// The prefix keeps them from being keywords, such as `end`, or a link's `o` and `x`.
fn ids(room: &Room) -> HashMap<&str, String> {
    let nodes = room.nodes.iter().map(|node| ("n", &node.id, &node.label));
    let groups = room.groups.iter().map(|group| ("g", &group.id, &group.label));
    let (mut ids, mut taken, mut repeats) = (HashMap::new(), HashSet::new(), HashMap::new());
    for (prefix, id, label) in nodes.chain(groups) {
        let unaccented: String = label.nfkd().filter(|&c| !is_combining_mark(c)).collect();
        // A line that ends in "direction" would join the next in a `direction TB` statement.
        let label = unaccented.to_ascii_lowercase().replace("direction", "dir");
        let words =
            label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut slug = [prefix].into_iter().chain(words).collect::<Vec<_>>().join("_");
        slug.truncate(MAX_SLUG_CHARS);
        let (mut unique, count) = (slug.clone(), repeats.entry(slug.clone()).or_insert(1));
        while !taken.insert(unique.clone()) {
            *count += 1;
            unique = format!("{slug}_{count}");
        }
        ids.insert(id.as_str(), unique);
    }
    ids
}

/// A double-quoted YAML string with nothing in it that Mermaid's clean-up would rewrite.
fn yaml_string(text: &str) -> String {
    let escape = |character: char| match u32::from(character) {
        _ if character.is_alphanumeric() || " .,:;!?'()/&+-_".contains(character) => {
            character.to_string()
        }
        code @ ..0x1_0000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
