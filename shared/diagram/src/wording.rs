//! Pieces of the sentences that people read.

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::Edge;

/// A user's text in quotes, short and on one line, for use inside a sentence.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", shorten(text))
}

fn shorten(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(SHOWN).collect();
    let rest = if chars.next().is_some() { "…" } else { "" };
    shown + rest
}

/// What people know a node or group by: its label, or its id if it has none.
pub(crate) fn name_of<'a>(room: &'a Room, id: &'a str) -> &'a str {
    let nodes = room.nodes.iter().map(|node| (&node.id, &node.label));
    let mut all = nodes.chain(room.groups.iter().map(|group| (&group.id, &group.label)));
    all.find(|(own, label)| *own == id && !label.is_empty()).map_or(id, |(_, label)| label)
}

/// As in `from "API" to "DB"`. Few people know an edge by its id.
pub(crate) fn ends_of(room: &Room, edge: &Edge) -> String {
    let [source, target] = [&edge.source, &edge.target].map(|id| quote(name_of(room, id)));
    format!("from {source} to {target}")
}

/// As in `API → DB`.
pub(crate) fn link_name(room: &Room, edge: &Edge) -> String {
    let [source, target] = [&edge.source, &edge.target].map(|id| shorten(name_of(room, id)));
    format!("{source} → {target}")
}

/// As in "1 note" and "2 notes".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
