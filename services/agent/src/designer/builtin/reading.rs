//! What a description asks for.

use itertools::Itertools;

use super::{
    catalogue::{Kind, Pattern, VOCABULARY},
    domain::Domain,
    lexicon::{Concept, Mention, mentions},
    rows::Technology,
    words::{Gap, Word, phrase, stems, words},
};

/// From this many users, devices or requests, a design gets a cache and replicas.
const LARGE: f64 = 100_000.0;

#[derive(Default)]
pub(super) struct Reading {
    pub archetype: Option<&'static Pattern>,
    /// The capabilities and kinds asked for, in order.
    pub wanted: Vec<Concept>,
    pub unwanted: Vec<Concept>,
    pub technologies: Vec<Choice>,
    pub scale: Option<Scale>,
    pub domain: Domain,
    /// The text speaks of building something, whether or not the catalogue knows it.
    pub describes_product: bool,
    /// The text asks for something in place of what is there.
    pub substitutes: bool,
    pub stems: Vec<String>,
}

/// A technology that the user named.
pub(super) struct Choice {
    pub technology: &'static Technology,
    pub kind: &'static Kind,
    /// The stems of what it is for: "catalogue" in "MongoDB for the catalogue".
    pub purpose: Vec<String>,
}

pub(super) struct Scale {
    pub text: String,
    pub is_large: bool,
}

impl Reading {
    pub fn of(text: &str) -> Self {
        let words = words(text);
        let mentions = mentions(&words);
        let mut reading = Self {
            archetype: archetype(&words, &mentions),
            scale: scale(&words),
            domain: Domain::of(&words, &mentions),
            describes_product: words.iter().any(|word| {
                word.is_in(&VOCABULARY.products) || word.is_any(&["build", "design", "architect"])
            }),
            substitutes: words.iter().any(|word| {
                word.is_any(&["use", "switch", "instead", "migrate", "change", "prefer", "rather"])
            }),
            ..Self::default()
        };
        for mention in &mentions {
            reading.take(mention, &words, &mentions);
        }
        reading.stems = words.into_iter().map(|word| word.stem).unique().collect();
        reading
    }

    /// The last word on a concept stands: an answer overrides the request before it.
    fn take(&mut self, mention: &Mention, words: &[Word<'_>], mentions: &[Mention]) {
        let concept = mention.concept;
        if matches!(concept, Concept::Archetype(_) | Concept::Noun(_)) {
            return;
        }
        self.unwanted.retain(|other| *other != concept);
        if mention.negated {
            self.wanted.retain(|other| *other != concept);
            self.technologies.retain(|it| Concept::Technology(it.kind, it.technology) != concept);
            self.unwanted.push(concept);
        } else if let Concept::Technology(kind, technology) = concept {
            if self.technologies.iter().all(|choice| choice.technology != technology) {
                self.technologies.push(choice(kind, technology, mention, words, mentions));
            }
        } else if !self.wanted.contains(&concept) {
            self.wanted.push(concept);
        }
    }

    /// How much the text says beyond the kind of product.
    pub fn details(&self) -> usize {
        let own = |concept: &&Concept| match (concept, self.archetype) {
            (Concept::Capability(capability), Some(archetype)) => capability.id == archetype.id,
            _ => false,
        };
        let entities = if self.archetype.is_none() { self.domain.entities.len() } else { 0 };
        self.wanted.iter().filter(|concept| !own(concept)).count()
            + self.unwanted.len()
            + self.technologies.len()
            + self.domain.features.len().max(entities)
            + usize::from(self.scale.is_some())
    }
}

fn choice(
    usual: &'static Kind,
    technology: &'static Technology,
    mention: &Mention,
    words: &[Word<'_>],
    mentions: &[Mention],
) -> Choice {
    let end = mention.span.end;
    let rest = words[end..].iter().take(4);
    let rest: Vec<_> = rest
        .take_while(|word| word.gap == Gap::Space && !word.is_any(&["and", "with", "but"]))
        .collect();
    let explained = rest.first().is_some_and(|word| word.is_any(&["for", "as"]));
    let reach = end..end + if explained { rest.len() } else { rest.len().min(1) };
    // "Redis as the queue" and "a Postgres event store" put a store to another use.
    let stated = mentions.iter().find_map(|other| match other.concept {
        Concept::Kind(kind) if reach.contains(&other.span.start) => Some(kind),
        _ => None,
    });
    let holds_data = |kind: &Kind| {
        use crate::designer::draft::Role::{Data, Messaging};
        matches!(kind.role, Data | Messaging)
    };
    let kind = stated.filter(|kind| holds_data(kind) && holds_data(usual)).unwrap_or(usual);
    let purpose = rest.iter().filter(|word| explained && !word.is_in(&VOCABULARY.grammar));
    Choice { technology, kind, purpose: purpose.map(|word| word.stem.clone()).collect() }
}

/// The archetype with most evidence. What a request is comes before what it has: "a shop with
/// chat" is a shop.
fn archetype(words: &[Word<'_>], mentions: &[Mention]) -> Option<&'static Pattern> {
    let first = words.iter().position(|word| word.is_in(&VOCABULARY.products));
    let first = first.into_iter().chain(mentions.first().map(|it| it.span.start)).min()?;
    let opens_details = |word: &Word<'_>| {
        word.gap == Gap::Sentence || word.is_any(&["with", "where", "that", "which", "using"])
    };
    let head = words.iter().skip(first + 1).position(opens_details);
    let head_end = head.map_or(words.len(), |at| first + 1 + at);

    let mut scores: Vec<(&'static Pattern, usize)> = Vec::new();
    for (index, mention) in mentions.iter().enumerate().filter(|(_, it)| !it.negated) {
        let Concept::Archetype(archetype) = mention.concept else { continue };
        let mut same_phrase = mentions[index..].iter().take_while(|it| it.span == mention.span);
        let is_also_feature = same_phrase.any(|it| !matches!(it.concept, Concept::Archetype(_)));
        let weight = match (mention.span.start < head_end, is_also_feature) {
            (false, true) => continue,
            _ if archetype.style => 1,
            (false, false) => 4,
            (true, true) => 5,
            (true, false) => 8 + mention.span.len(),
        };
        match scores.iter_mut().find(|(known, _)| *known == archetype) {
            Some((_, score)) => *score = weight.max(*score) + usize::from(!archetype.style),
            None => scores.push((archetype, weight)),
        }
    }
    let hinted = |archetype: &Pattern| {
        let hints = archetype.hints.iter().flat_map(|hint| stems(hint));
        hints.filter(|hint| words.iter().any(|word| word.stem == *hint)).count()
    };
    // Reversed, so that the one named first wins a tie.
    let best = scores.into_iter().rev().max_by_key(|(it, score)| (!it.style, score + hinted(it)));
    let evident = || {
        let all = super::catalogue::CATALOGUE.archetypes.iter().map(|it| (it, hinted(it)));
        all.filter(|(_, hints)| *hints >= 3).max_by_key(|(_, hints)| *hints)
    };
    best.or_else(evident).map(|(archetype, _)| archetype)
}

/// The largest figure for load, such as "2M daily users".
fn scale(words: &[Word<'_>]) -> Option<Scale> {
    const UNITS: &[&str] = &[
        "users",
        "customers",
        "people",
        "requests",
        "rps",
        "qps",
        "tps",
        "events",
        "messages",
        "devices",
        "orders",
        "dau",
        "mau",
        "players",
        "visitors",
        "transactions",
        "viewers",
    ];
    let figure = |at: usize| {
        let text = words[at].lower.replace(',', "");
        let digits = text.trim_end_matches(char::is_alphabetic);
        let after = words[at + 1..].iter().take(4).take_while(|word| word.gap == Gap::Space);
        let after: Vec<_> = after.collect();
        let amount = match digits.parse::<f64>() {
            Ok(number) if digits == text => {
                number * after.first().and_then(|word| magnitude(&word.lower)).unwrap_or(1.0)
            }
            Ok(number) => number * magnitude(&text[digits.len()..])?,
            Err(_) if text.len() > 2 => magnitude(&text)?,
            Err(_) => return None,
        };
        let counted = |word: &&Word<'_>| word.is_any(UNITS) || amount >= 1e3 && word.is_plural();
        let unit = after.iter().position(counted)?;
        let per_second = after.iter().any(|it| it.is_any(&["rps", "qps", "tps", "second", "sec"]));
        let rate = after.get(unit + 1).is_some_and(|word| word.is_any(&["per", "a"]));
        let end = words.len().min(at + unit + if rate { 4 } else { 2 });
        Some((amount * if per_second { 100.0 } else { 1.0 }, phrase(&words[at..end])))
    };
    let (amount, text) =
        (0..words.len()).rev().filter_map(figure).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Scale { text, is_large: amount >= LARGE })
}

fn magnitude(word: &str) -> Option<f64> {
    match word {
        "hundred" | "hundreds" => Some(1e2),
        "k" | "thousand" | "thousands" => Some(1e3),
        "m" | "million" | "millions" => Some(1e6),
        "b" | "bn" | "billion" | "billions" => Some(1e9),
        _ => None,
    }
}
