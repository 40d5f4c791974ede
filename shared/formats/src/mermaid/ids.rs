//! The ids that a diagram gives to a room's nodes and groups.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::Room;
use flate2::Crc;
use unicode_normalization::UnicodeNormalization;

use crate::names::ascii_words;

const MAX_SLUG_CHARS: usize = 32;

/// Ids made from labels, so that a link reads well and removing a node renumbers no other.
///
/// Namesakes are told apart by a checksum of their ids in the room.
pub fn ids(room: &Room) -> HashMap<&str, String> {
    let nodes = room.nodes.iter().map(|node| (node.id.as_str(), slug("n", &node.label)));
    let groups = room.groups.iter().map(|group| (group.id.as_str(), slug("g", &group.label)));
    let slugs: Vec<_> = nodes.chain(groups).collect();
    let mut uses = HashMap::new();
    slugs.iter().for_each(|(_, slug)| *uses.entry(slug).or_insert(0) += 1);

    let (mut ids, mut taken, mut repeats) = (HashMap::new(), HashSet::new(), HashMap::new());
    for (id, slug) in &slugs {
        let wanted = if uses[slug] > 1 { with_checksum(slug, id) } else { slug.clone() };
        let (mut unique, count) = (wanted.clone(), repeats.entry(wanted.clone()).or_insert(1));
        while !taken.insert(unique.clone()) {
            *count += 1;
            unique = format!("{wanted}_{count}");
        }
        ids.insert(*id, unique);
    }
    ids
}

/// The prefix keeps it from being a keyword, such as `end`, or a link's `o` and `x`.
fn slug(prefix: &str, label: &str) -> String {
    // A line that ends in "direction" would join the next in a `direction TB` statement.
    let words = ascii_words(label).into_iter().map(|word| word.replace("direction", "dir"));
    let mut slug = words.fold(prefix.to_owned(), |slug, word| slug + "_" + &word);
    slug.truncate(MAX_SLUG_CHARS);
    let has_other_script = label.nfkd().any(|it| it.is_alphanumeric() && !it.is_ascii());
    if has_other_script || slug == prefix { with_checksum(&slug, label) } else { slug }
}

fn with_checksum(slug: &str, text: &str) -> String {
    let mut checksum = Crc::new();
    checksum.update(text.as_bytes());
    format!("{slug}_{:06x}", checksum.sum() >> 8)
}
