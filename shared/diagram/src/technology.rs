//! What a component is built with, also where only its kicker or its label says so.

use std::collections::HashSet;

use charrette_proto::diagram::v1::Node;

use crate::document::Names;
use crate::names;

/// The technology that a node states. For one that states none, a known technology that its label
/// has in brackets at the end, or that is its kicker, as in rooms of version 0.1.0.
pub fn of(node: &Node) -> Option<&str> {
    let stated = Some(node.technology.trim()).filter(|stated| !stated.is_empty());
    let suffix = split_suffix(&node.label).map(|(_, suffix)| suffix);
    stated.or_else(|| suffix.into_iter().chain([node.kicker.trim()]).find(|text| is_known(text)))
}

/// Whether two texts spell one technology, as "Postgres" and "PostgreSQL" do.
pub fn same(one: &str, other: &str) -> bool {
    let key = |text| names::key(charrette_catalogue::technology(text).map_or(text, |it| &it.name));
    key(one) == key(other)
}

/// A node's label, without its technology if that is in brackets at the end.
pub fn bare_label(node: &Node) -> &str {
    match split_suffix(&node.label) {
        Some((name, suffix)) if same(suffix, of(node).unwrap_or(&node.kicker)) => name,
        _ => &node.label,
    }
}

pub(crate) fn is_known(text: &str) -> bool {
    charrette_catalogue::technology(text).is_some()
}

/// The ways to write a technology, each with whether it means that in any case, as "go" does not.
pub(crate) fn spellings(name: &str) -> Vec<(&str, bool)> {
    match charrette_catalogue::technology(name) {
        Some(known) => known.spellings().map(|text| (text, !known.is_ambiguous(text))).collect(),
        None => vec![(name, name.contains(' '))],
    }
}

/// Those of `technologies` that one of the nodes names as its own, also within "Redis Streams".
pub(crate) fn used_by<'a, 't>(
    nodes: impl Iterator<Item = &'a Node>,
    technologies: &[&'t str],
) -> HashSet<&'t str> {
    let mut names = Names::default();
    for &name in technologies {
        for (spelling, any_case) in spellings(name) {
            names.insert_with_case(spelling, any_case, name);
        }
    }
    let own = nodes.flat_map(|node| match node.technology.as_str() {
        "" => [node.kicker.as_str(), &node.label],
        stated => [stated, ""],
    });
    let found: HashSet<_> = own.flat_map(|text| names.find(text)).map(|(_, name)| *name).collect();
    let is_used = |name: &&str| found.iter().any(|other| same(name, other));
    technologies.iter().copied().filter(is_used).collect()
}

/// "Log (Kafka)" is "Log" and "Kafka".
fn split_suffix(label: &str) -> Option<(&str, &str)> {
    let (name, suffix) = label.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim_end(), suffix.trim()))
        .filter(|(name, suffix)| !name.is_empty() && !suffix.is_empty())
}
