//! The ids that a diagram gives to a room's nodes and groups.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::Room;

use crate::names::ascii_words;

const MAX_SLUG_CHARS: usize = 32;

/// Ids made from labels, so that a link reads well and removing a node renumbers no other.
///
/// The prefix keeps them from being keywords, such as `end`, or a link's `o` and `x`.
pub fn ids(room: &Room) -> HashMap<&str, String> {
    let nodes = room.nodes.iter().map(|node| ("n", &node.id, &node.label));
    let groups = room.groups.iter().map(|group| ("g", &group.id, &group.label));
    let (mut ids, mut taken, mut repeats) = (HashMap::new(), HashSet::new(), HashMap::new());
    for (prefix, id, label) in nodes.chain(groups) {
        // A line that ends in "direction" would join the next in a `direction TB` statement.
        let words = ascii_words(label).into_iter().map(|word| word.replace("direction", "dir"));
        let mut slug = words.fold(prefix.to_owned(), |slug, word| slug + "_" + &word);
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
