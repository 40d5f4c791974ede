//! What a name suggests when its ending tells nothing. Icons and views use this; a review does not.

use std::sync::LazyLock;

use charrette_proto::diagram::v1 as proto;
use serde::Deserialize;

use crate::{
    category::{Technology, technology},
    data::parsed,
    infer::{LONGEST_PHRASE, kind_of_label},
    kind::{Kind, is_broker, is_store, kinds},
    spelling::{key, words},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Vocabulary {
    /// With one of these a label only mentions a technology: "Sync to Stripe".
    pub linking_words: Vec<String>,
    /// After a technology, these still name it: "Kafka cluster".
    pub neutral_nouns: Vec<String>,
    /// After a technology, these name something that uses it: "Postgres backup".
    activities: Vec<String>,
}

pub static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| parsed(serde_json::from_str(include_str!("../icons/choices.json"))));

/// What stands between a name and a remark on it.
const SEPARATORS: [&str; 7] = ["(", "[", ":", " - ", " – ", " — ", " | "];

/// The kind that a label suggests without its remark, by a weak ending, or by its first words.
pub fn loose_kind(label: &str) -> Option<&'static Kind> {
    let name = without_remark(label);
    let words = words(name);
    let is_ending = |ending: &String| words.ends_with(&self::words(ending));
    kind_of_label(name)
        .or_else(|| leading_technology(label)?.kind)
        .or_else(|| kinds().iter().find(|kind| kind.loose_names.iter().any(is_ending)))
}

/// The store, broker or monitor that a label starts with, if the rest only says which one it is:
/// "Kafka order events", but not "Kafka producer" or "Redis sync".
pub fn leading_technology(label: &str) -> Option<&'static Technology> {
    let name = without_remark(label);
    let words = words(name);
    let (found, rest) = (1..=LONGEST_PHRASE.min(words.len()))
        .rev()
        .find_map(|length| Some((unambiguous(&words[..length])?, &words[length..])))?;
    let kind = found.kind?;
    let Vocabulary { linking_words, neutral_nouns, activities } = &*VOCABULARY;
    let is_doer = |word: &String| {
        (word.ends_with("er") || word.ends_with("or")) && !neutral_nouns.contains(word)
    };
    let is_other = rest.last().is_some_and(is_doer)
        || rest.iter().any(|word| activities.contains(word) || linking_words.contains(word))
        || [label, name].into_iter().filter_map(kind_of_label).any(|said| said != kind);
    let own = kind.to_proto();
    let is_backing = is_store(own) || is_broker(own) || own == proto::Kind::Observability;
    (is_backing && !is_other).then_some(found)
}

/// The technology that these words spell, unless they are also ordinary words.
pub fn unambiguous(phrase: &[String]) -> Option<&'static Technology> {
    let phrase = phrase.join(" ");
    technology(&phrase).filter(|it| it.ambiguous.iter().all(|word| key(word) != phrase))
}

fn without_remark(label: &str) -> &str {
    let end = SEPARATORS.iter().filter_map(|it| label.find(it)).min();
    &label[..end.unwrap_or(label.len())]
}
