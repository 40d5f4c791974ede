//! What exports call the things in a room.

use std::collections::HashMap;

use charrette_proto::canvas::v1::Room;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::error::ExportError;

/// A step or a decision names a part in a few bytes, and a document spells its label out.
const MAX_REPEATED_BYTES: usize = 16 << 20;

/// The label of each node and group, by its id.
pub struct Labels<'a>(HashMap<&'a str, &'a str>);

impl<'a> Labels<'a> {
    pub fn of(room: &'a Room) -> Self {
        let nodes = room.nodes.iter().map(|node| (node.id.as_str(), node.label.as_str()));
        let groups = room.groups.iter().map(|it| (it.id.as_str(), or(&it.label, "Unnamed group")));
        Self(nodes.chain(groups).collect())
    }

    /// Empty for an id that names nothing.
    pub fn get(&self, id: &str) -> &'a str {
        self.0.get(id).copied().unwrap_or_default()
    }

    /// Refuses a room whose flows and decisions would make a document far larger than the room.
    pub fn check_repeats(&self, room: &Room) -> Result<(), ExportError> {
        let link_bytes: HashMap<_, _> = (room.edges.iter())
            .map(|it| {
                (&it.id, it.label.len() + self.get(&it.source).len() + self.get(&it.target).len())
            })
            .collect();
        let steps = room.flows.iter().flat_map(|flow| &flow.steps);
        let steps = steps.filter_map(|step| link_bytes.get(&step.edge).copied());
        let nodes = room.decisions.iter().flat_map(|it| &it.nodes).map(|id| self.get(id).len());
        if steps.chain(nodes).sum::<usize>() > MAX_REPEATED_BYTES {
            return Err(ExportError::TooLarge { limit_mib: MAX_REPEATED_BYTES >> 20 });
        }
        Ok(())
    }

    /// As in "API, Orders".
    pub fn list(&self, ids: &[String]) -> String {
        ids.iter().filter_map(|id| self.0.get(id.as_str()).copied()).collect::<Vec<_>>().join(", ")
    }
}

/// The text, or the fallback if it is blank.
pub fn or<'a>(text: &'a str, fallback: &'a str) -> &'a str {
    if text.trim().is_empty() { fallback } else { text }
}

/// The runs of ASCII letters and digits in a text, in lower case and without accents.
pub fn ascii_words(text: &str) -> Vec<String> {
    let unaccented: String = text.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = unaccented.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase).collect()
}
