//! Which icon a component shows. A wrong mark is worse than a glyph, so a name must be clear.
//!
//! The web app has the same rule in `canvas/icons/choice.ts`. Both are held to `icons/cases.json`.

use std::{collections::HashMap, sync::LazyLock};

use charrette_proto::diagram::v1::{Node, Shape};
use serde::Deserialize;

use crate::{
    category::{Technology, technology},
    data::parsed,
    infer::{LONGEST_PHRASE, infer_kind, kind_of_label},
    kind::kind_of,
    name::{VOCABULARY, leading_technology, unambiguous},
    spelling::words,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Choices {
    /// Vendors whose services get a glyph, whatever they run: "Azure Cache for Redis".
    clouds: Vec<String>,
    /// Technologies whose names people also give to their own components.
    pub common_names: Vec<String>,
    /// The slug of each technology's mark.
    pub marks: HashMap<String, String>,
}

pub(super) static CHOICES: LazyLock<Choices> =
    LazyLock::new(|| parsed(serde_json::from_str(include_str!("../../icons/choices.json"))));

/// The name of a component's icon: its technology's mark, else its kind's glyph.
///
/// A note has none, and nor has a component of which nothing can be told.
pub fn icon_of(node: &Node) -> Option<&'static str> {
    if node.shape() == Shape::Text {
        return None;
    }
    let technology = technology_of(node);
    let mark = technology.and_then(|it| CHOICES.marks.get(&it.name));
    let glyph = || infer_kind(node).or_else(|| technology?.kind).map(|kind| &kind.id);
    let by_shape = (node.shape() == Shape::Cylinder).then_some("database");
    mark.or_else(glyph).map(String::as_str).or(by_shape)
}

fn technology_of(node: &Node) -> Option<&'static Technology> {
    if !node.technology.trim().is_empty() {
        return stated(&node.technology);
    }
    if has_any(&bare_words(&node.label), &CHOICES.clouds) {
        return None;
    }
    let in_brackets = || technology(node.label.trim_end().strip_suffix(')')?.rsplit_once('(')?.1);
    // A service that is called "Postgres" is not the database.
    let fits_kind = |it: &&Technology| {
        kind_of(node.kind()).zip(it.kind).is_none_or(|(stated, own)| stated.role == own.role)
    };
    in_brackets().or_else(|| named(&node.kicker)).or_else(|| named(&node.label).filter(fits_kind))
}

/// What a `technology` field names: its longest known phrase, and of those the first.
fn stated(text: &str) -> Option<&'static Technology> {
    let words = bare_words(text);
    if has_any(&words, &CHOICES.clouds) {
        return None;
    }
    let mut phrases =
        (1..=LONGEST_PHRASE).rev().flat_map(|length| words.windows(length).enumerate());
    phrases.find_map(|(start, phrase)| match start {
        0 => technology(&phrase.join(" ")),
        _ => unambiguous(phrase),
    })
}

/// The technology that a name ends in, or starts with if the rest only says what sort of thing it
/// is: "orders-postgres" and "Redis cache", but not "Kafka consumer".
fn named(text: &str) -> Option<&'static Technology> {
    let mut words = bare_words(text);
    words.pop_if(|last| last.chars().all(|c| c.is_ascii_digit() || c == '.'));
    if has_any(&words, &CHOICES.clouds) || has_any(&words, &VOCABULARY.linking_words) {
        return None;
    }
    let lengths = || (1..=LONGEST_PHRASE.min(words.len())).rev();
    let at_start = |length| {
        let (name, rest) = words.split_at(length);
        let found = unambiguous(name)?;
        let kinds = kind_of_label(&rest.join(" ")).zip(found.kind);
        let is_neutral = rest.iter().all(|word| VOCABULARY.neutral_nouns.contains(word));
        (is_neutral || kinds.is_some_and(|(said, own)| said.role == own.role)).then_some(found)
    };
    let at_end = |length| unambiguous(&words[words.len() - length..]);
    let found = lengths().find_map(at_end).or_else(|| lengths().find_map(at_start));
    found.or_else(|| leading_technology(text)).filter(|it| !CHOICES.common_names.contains(&it.name))
}

fn bare_words(text: &str) -> Vec<String> {
    words(&text.replace([',', ';', ':', '(', ')', '[', ']'], " "))
}

fn has_any(words: &[String], list: &[String]) -> bool {
    words.iter().any(|word| list.contains(word))
}
