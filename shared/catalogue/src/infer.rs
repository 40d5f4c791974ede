//! Guesses a component's kind from its text.

use std::{collections::HashMap, sync::LazyLock};

use charrette_proto::diagram::v1::{Node, Shape};

use crate::{
    category::{categories, technologies, technology},
    image::CLASSES,
    kind::{Kind, kind_of, kinds},
    name,
    spelling::{key, words},
};

/// In words. A test holds the data to it.
pub(crate) const LONGEST_PHRASE: usize = 4;

type Index = HashMap<String, &'static Kind>;

/// Phrases that tell the kind at the end of a name. Where two are equal the first wins.
pub(crate) static ENDINGS: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::new();
    let mut add = |phrase: &str, kind: Option<&'static Kind>| {
        if let Some(kind) = kind {
            index.entry(key(phrase)).or_insert(kind);
        }
    };
    for kind in kinds() {
        kind.shape_nouns.iter().chain([&kind.kicker]).for_each(|noun| add(noun, Some(kind)));
    }
    for category in categories() {
        category.terms.iter().chain(&category.nouns).for_each(|noun| add(noun, category.kind));
    }
    for technology in technologies() {
        let certain = technology.spellings().filter(|text| !technology.is_ambiguous(text));
        certain.for_each(|text| add(text, technology.kind));
    }
    index
});

/// What a node is: the kind that it states, else the one that its technology, kicker or label
/// suggests, in that order. A note has none.
pub fn infer_kind(node: &Node) -> Option<&'static Kind> {
    if node.shape() == Shape::Text {
        return None;
    }
    kind_of(node.kind())
        .or_else(|| kind_of_technology(&node.technology))
        .or_else(|| kind_of_kicker(&node.kicker))
        .or_else(|| kind_of_label(&node.label))
        .or_else(|| name::loose_kind(&node.label))
}

/// The kind that a technology suggests, also with a vendor or a version: "Amazon S3", "Redis 7".
pub fn kind_of_technology(text: &str) -> Option<&'static Kind> {
    let is_version = |c: char| c.is_ascii_digit() || c == '.';
    let name = text.rsplit_once(' ').filter(|(_, last)| last.chars().all(is_version));
    [text]
        .into_iter()
        .chain(name.map(|(name, _)| name))
        .find_map(|text| technology(text).map_or_else(|| kind_of_label(text), |known| known.kind))
}

/// The kind that a kicker suggests. The catalogue's own kickers, such as "Payments", count here
/// but not in a label, where they say what a service is about.
pub fn kind_of_kicker(kicker: &str) -> Option<&'static Kind> {
    static KICKERS: LazyLock<Index> = LazyLock::new(|| {
        let images = CLASSES.iter().map(|class| (key(&class.kicker), class.kind));
        let categories = categories().iter().filter_map(|it| Some((key(&it.kicker), it.kind?)));
        images.chain(categories).collect()
    });
    KICKERS.get(&key(kicker)).copied().or_else(|| kind_of_label(kicker))
}

/// The kind that a name suggests. Only its ending counts, since a "Queue worker" is not a queue.
/// A technology that is also an ordinary word counts only as the whole name.
pub fn kind_of_label(label: &str) -> Option<&'static Kind> {
    let words = words(label);
    let mut longest_first = words.len().saturating_sub(LONGEST_PHRASE)..words.len();
    let by_ending = longest_first.find_map(|start| ENDINGS.get(&words[start..].join(" ")).copied());
    by_ending.or_else(|| technology(label)?.kind)
}
