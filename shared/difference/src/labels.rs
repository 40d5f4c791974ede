//! What people call a room's elements.

use std::collections::HashMap;

use charrette_diagram::graph::is_note;
use charrette_diagram::quote;
use charrette_proto::canvas::v1::{Room, Subject};
use charrette_proto::diagram::v1::{Edge, Node};

/// The labels of a room's nodes and groups, by id.
pub struct Labels<'a>(HashMap<&'a str, &'a str>);

impl<'a> Labels<'a> {
    pub fn of(room: &'a Room) -> Self {
        let nodes = room.nodes.iter().map(|node| (&*node.id, &*node.label));
        Self(nodes.chain(room.groups.iter().map(|group| (&*group.id, &*group.label))).collect())
    }

    /// The last room that has an id gives its label.
    pub fn of_all(rooms: [&'a Room; 3]) -> Self {
        Self(rooms.into_iter().flat_map(|room| Self::of(room).0).collect())
    }

    /// The label, or empty.
    pub fn whole(&self, id: &str) -> &'a str {
        self.0.get(id).copied().unwrap_or_default()
    }

    /// The label, or the id if there is none. It is cut short, since thousands of links may repeat it.
    pub fn get(&self, id: &str) -> String {
        let quoted = quote(self.0.get(id).filter(|label| !label.is_empty()).unwrap_or(&id));
        quoted[1..quoted.len() - 1].to_owned()
    }

    pub fn name(&self, edge: &Edge) -> Name {
        let (from, to) = (self.get(&edge.source), self.get(&edge.target));
        let label = Some(&edge.label).filter(|label| !label.trim().is_empty());
        let label = label.map(|label| format!(" {}", quote(label))).unwrap_or_default();
        Name {
            subject: Subject::Link,
            plain: format!("{from} -> {to}"),
            phrase: format!("the link{label} from \"{from}\" to \"{to}\""),
        }
    }
}

/// An element, in a list and in a sentence.
pub struct Name {
    pub subject: Subject,
    /// As in `API -> Orders`.
    pub plain: String,
    /// As in `the link from "API" to "Orders"`.
    pub phrase: String,
}

impl Name {
    pub fn new(subject: Subject, label: &str) -> Self {
        let phrase = format!("the {} {}", noun(subject), quote(label));
        Self { subject, plain: label.to_owned(), phrase }
    }

    pub fn of_node(node: &Node) -> Self {
        Self::new(if is_note(node) { Subject::Note } else { Subject::Component }, &node.label)
    }
}

pub fn noun(subject: Subject) -> &'static str {
    match subject {
        Subject::Component | Subject::Unspecified => "component",
        Subject::Note => "note",
        Subject::Link => "link",
        Subject::Group => "group",
        Subject::Flow => "flow",
        Subject::Decision => "decision",
        Subject::Section => "section",
    }
}

pub fn capitalised(mut sentence: String) -> String {
    if let Some(initial) = sentence.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    sentence
}
