//! What a description asks for.

use charrette_catalogue::Technology;

use super::{
    archetype::archetype,
    domain::Domain,
    lexicon::{Concept, Mention, mentions},
    library::{PartType, Pattern, VOCABULARY},
    words::{Gap, Word, phrase, words},
};

/// From this many users, devices or requests, a design gets a cache and replicas.
const LARGE: f64 = 100_000.0;
/// One request a second counts as this many users.
const USERS_PER_RPS: f64 = 100.0;

#[derive(Default)]
pub(super) struct Reading {
    pub archetype: Option<&'static Pattern>,
    /// The capabilities and types asked for, in order.
    pub wanted: Vec<Concept>,
    pub unwanted: Vec<Concept>,
    pub technologies: Vec<Choice>,
    pub scale: Option<Scale>,
    pub domain: Domain,
    /// The text speaks of building something, whether or not the library knows it.
    pub describes_product: bool,
    /// The text asks for something in place of what is there.
    pub substitutes: bool,
    /// The text asks for a whole system of its archetype, rather than referring to one.
    pub names_system: bool,
    /// The archetype is named in the text, not inferred from its technologies and hints.
    pub names_archetype: bool,
    /// The stems of the user's own words around each concept, which hint at where it belongs.
    surroundings: Vec<(Concept, Vec<String>)>,
}

/// A technology that the user named.
pub(super) struct Choice {
    pub technology: &'static Technology,
    pub part_type: &'static PartType,
    /// The stems of what it is for: "catalogue" in "MongoDB for the library".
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
        let archetype = archetype(&words, &mentions);
        let is_chosen = |it: &&Mention| archetype.map(Concept::Archetype) == Some(it.concept);
        let mut reading = Self {
            archetype,
            names_system: mentions
                .iter()
                .filter(is_chosen)
                .any(|it| asks_for_whole_system(&words, it, &mentions)),
            names_archetype: mentions.iter().any(|it| is_chosen(&it)),
            scale: scale(&words),
            domain: Domain::of(&words, &mentions, archetype),
            describes_product: words.iter().any(|word| {
                word.is_in(&VOCABULARY.products) || word.is_any(&["build", "design", "architect"])
            }),
            substitutes: words.iter().any(|word| {
                word.is_any(&["use", "switch", "instead", "migrate", "change", "prefer", "rather"])
            }),
            ..Self::default()
        };
        for mention in &mentions {
            reading.record(mention, &words, &mentions);
        }

        reading
    }

    /// Records a mention. A later one overrides an earlier, as an answer does the request.
    fn record(&mut self, mention: &Mention, words: &[Word<'_>], mentions: &[Mention]) {
        let concept = mention.concept;
        if matches!(concept, Concept::Archetype(_) | Concept::Noun(_))
            || is_with_named_system(mention, words, mentions)
        {
            return;
        }
        if self.surroundings.iter().all(|(known, _)| *known != concept) {
            self.surroundings.push((concept, surroundings(words, mention)));
        }
        self.unwanted.retain(|other| *other != concept);
        if mention.negated {
            self.wanted.retain(|other| *other != concept);
            self.technologies
                .retain(|it| Concept::Technology(it.part_type, it.technology) != concept);
            self.unwanted.push(concept);
        } else if let Concept::Technology(part_type, technology) = concept {
            if self.technologies.iter().all(|choice| choice.technology != technology) {
                self.technologies.push(choice(part_type, technology, mention, words, mentions));
            }
        } else if !self.wanted.contains(&concept) {
            self.wanted.push(concept);
        }
    }

    pub fn near(&self, concept: Concept) -> &[String] {
        self.surroundings.iter().find(|(known, _)| *known == concept).map_or(&[], |(_, near)| near)
    }

    /// Whether the text asks for anything that could change a design.
    pub fn asks_for_anything(&self) -> bool {
        !self.wanted.is_empty()
            || !self.unwanted.is_empty()
            || !self.technologies.is_empty()
            || !self.domain.features.is_empty()
            || self.scale.is_some()
    }

    /// How much the text says beyond the kind of product.
    pub fn details(&self) -> usize {
        let own = |concept: &&Concept| match (concept, self.archetype) {
            (Concept::Capability(capability), Some(archetype)) => capability.id == archetype.id,
            _ => false,
        };
        let entities =
            if self.archetype.is_none_or(|it| it.style) { self.domain.entities.len() } else { 0 };
        self.wanted.iter().filter(|concept| !own(concept)).count()
            + self.unwanted.len()
            + self.technologies.len()
            + self.domain.features.len().max(entities)
            + usize::from(self.scale.is_some())
    }
}

/// "SAP integration" and "integration with SAP" ask for that system, not for integrations at large.
fn is_with_named_system(mention: &Mention, words: &[Word<'_>], mentions: &[Mention]) -> bool {
    let (at, word) = (mention.span.start, &words[mention.span.start]);
    let is_system = |at: usize| {
        words.get(at).is_some_and(|word| word.is_capitalised() && word.gap != Gap::Sentence)
            || mentions.iter().any(|it| it.span.contains(&at) && it.concept.part_type().is_some())
    };
    if !word.is_any(&["integration", "integrations"]) {
        return false;
    }
    let is_named_before = word.gap == Gap::Space && is_system(at - 1);
    let is_named_after =
        words.get(at + 1).is_some_and(|next| next.is_any(&["with", "to"])) && is_system(at + 2);
    is_named_before || is_named_after
}

fn surroundings(words: &[Word<'_>], mention: &Mention) -> Vec<String> {
    let is_break = |word: &Word<'_>| word.is_any(&["and", "or", "with"]);
    let after = words[mention.span.end..].iter().take(4);
    let after = after.take_while(|word| word.gap == Gap::Space && !is_break(word));
    let before =
        words[..mention.span.start].last().filter(|_| words[mention.span.start].gap == Gap::Space);
    after.chain(before).map(|word| word.stem.clone()).collect()
}

/// Tells "a chat app" and "design Twitter" from "the shop" and "a chat service".
fn asks_for_whole_system(words: &[Word<'_>], mention: &Mention, mentions: &[Mention]) -> bool {
    let before = words[..mention.span.start].iter().rev().take(3);
    let opens = |word: &Word<'_>| word.is_any(&["a", "an", "build", "design", "create", "like"]);
    let opener = before.into_iter().find(|word| opens(word) || word.is_in(&VOCABULARY.grammar));
    let ending = words[mention.span.start..].iter().take(mention.span.len() + 1);
    let is_whole =
        ending.into_iter().any(|word| word.is_in(&VOCABULARY.products) && word.lower != "service");
    let is_feature = |it: &Mention| it.span == mention.span && it.concept != mention.concept;
    opener.is_some_and(opens) && (is_whole || !mentions.iter().any(is_feature))
}

fn choice(
    usual: &'static PartType,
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
        Concept::Type(part_type) if reach.contains(&other.span.start) => Some(part_type),
        _ => None,
    });

    let part_type =
        stated.filter(|part_type| part_type.holds_data() && usual.holds_data()).unwrap_or(usual);
    let purpose = rest.iter().filter(|word| explained && !word.is_in(&VOCABULARY.grammar));
    Choice { technology, part_type, purpose: purpose.map(|word| word.stem.clone()).collect() }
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
        let counted = |word: &&Word<'_>| word.is_any(UNITS) || (amount >= 1e3 && word.is_plural());
        let unit = after.iter().position(counted)?;
        let per_second = after.iter().any(|it| it.is_any(&["rps", "qps", "tps", "second", "sec"]));
        let rate = after.get(unit + 1).is_some_and(|word| word.is_any(&["per", "a"]));
        let end = words.len().min(at + unit + if rate { 4 } else { 2 });
        Some((amount * if per_second { USERS_PER_RPS } else { 1.0 }, phrase(&words[at..end])))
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
