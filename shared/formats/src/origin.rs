//! Recording where an import found each node and edge.

use std::collections::HashMap;

use charrette_diagram::{
    limits::MAX_ORIGIN_CHARS,
    origin::{values_of_edge, values_of_node},
};
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Evidence, Origin, SourceValues},
};

/// Gives an origin to each node and edge that has none. The room must still have the file's ids.
pub fn record(room: &mut Room, source: &str, file: &str) {
    let groups: HashMap<_, _> = room.groups.iter().map(|it| (&it.id, it.label.as_str())).collect();
    for node in &mut room.nodes {
        let group = groups.get(&node.group).filter(|_| !node.group.is_empty());
        let last_read = values_of_node(node, group.unwrap_or(&""));
        let key = if node.id.is_empty() { &node.label } else { &node.id };
        complete(&mut node.origin, Origin { key: cut(key), ..found(source, file, last_read) });
    }
    let mut repeats = HashMap::new();
    for edge in &mut room.edges {
        let key = if edge.id.is_empty() {
            let ends = format!("{} -> {}", edge.source, edge.target);
            match repeats.entry(ends.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => ends,
                count => format!("{ends} #{count}"),
            }
        } else {
            edge.id.clone()
        };
        let last_read = values_of_edge(edge);
        complete(&mut edge.origin, Origin { key: cut(&key), ..found(source, file, last_read) });
    }
}

/// The origin of an element whose reader knows only which of several files it is in.
pub fn in_file(file: &str) -> Origin {
    Origin { file: cut(file), ..Origin::default() }
}

fn found(source: &str, file: &str, last_read: SourceValues) -> Origin {
    Origin {
        source: source.to_owned(),
        file: cut(file),
        evidence: Evidence::Direct.into(),
        last_read: Some(last_read),
        ..Origin::default()
    }
}

/// An origin that a file carries stays as it is. One that only says where the element is, and how
/// sure that is, gets the rest.
fn complete(origin: &mut Option<Origin>, found: Origin) {
    *origin = Some(match origin.take() {
        None => found,
        Some(own) if own.key.is_empty() && own.source.is_empty() && own.last_read.is_none() => {
            let evidence =
                if own.evidence() == Evidence::Weak { own.evidence } else { found.evidence };
            Origin { file: own.file, line: own.line, evidence, ..found }
        }
        Some(own) => own,
    });
}

/// Other tools allow longer ids and paths than a room does.
fn cut(text: &str) -> String {
    text.chars().take(MAX_ORIGIN_CHARS).collect()
}
