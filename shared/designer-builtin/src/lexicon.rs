//! Finds the library's concepts in text.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use charrette_catalogue::Technology;
use charrette_designer::draft::Role;
use itertools::Itertools;

use super::{
    library::{LIBRARY, PartType, Pattern, Trait, VOCABULARY},
    words::{Gap, Word, stems, words},
};

const LONGEST_PHRASE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Concept {
    Archetype(&'static Pattern),
    Capability(&'static Pattern),
    /// A type of component, asked for.
    Type(&'static PartType),
    /// A type of component, merely referred to.
    Noun(&'static PartType),
    Technology(&'static PartType, &'static Technology),
}

impl Concept {
    pub fn part_type(self) -> Option<&'static PartType> {
        match self {
            Self::Type(part_type) | Self::Noun(part_type) | Self::Technology(part_type, _) => {
                Some(part_type)
            }
            Self::Archetype(_) | Self::Capability(_) => None,
        }
    }
}

/// A concept at a place in the text. One phrase may be a mention of several.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub concept: Concept,
    pub span: Range<usize>,
    pub negated: bool,
}

impl Mention {
    /// Whether it is worded as one of these phrases.
    pub fn is_one_of(&self, phrases: &[String], words: &[Word<'_>]) -> bool {
        let said = || words[self.span.clone()].iter().map(|word| &word.stem);
        phrases.iter().any(|phrase| stems(phrase).iter().eq(said()))
    }
}

#[derive(Default)]
struct Lexicon {
    by_stems: HashMap<String, Vec<Concept>>,
    /// Names are not stemmed: "Rails" is not "rail". The flag is set for ordinary words.
    by_spelling: HashMap<String, (Concept, bool)>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    let mut add = |terms: &[String], concept| {
        for term in terms {
            let key = words(term).iter().map(|word| &word.stem).join(" ");
            lexicon.by_stems.entry(key).or_default().push(concept);
        }
    };
    let archetypes = LIBRARY.archetypes.iter().map(|it| (it, Concept::Archetype(it)));
    let capabilities = LIBRARY.capabilities.iter().map(|it| (it, Concept::Capability(it)));
    for (it, concept) in archetypes.chain(capabilities) {
        let mut brands = it.examples.to_vec();
        brands.retain(|brand| charrette_catalogue::technology(brand).is_none());
        [&*it.terms, &it.ambiguous, &brands].into_iter().for_each(|terms| add(terms, concept));
    }
    for part_type in &LIBRARY.part_types {
        add(&part_type.category.terms, Concept::Type(part_type));
        add(&part_type.category.nouns, Concept::Noun(part_type));
        for technology in &part_type.category.technologies {
            for spelling in technology.spellings() {
                let key = words(spelling).iter().map(|word| &word.lower).join(" ");
                let concept = Concept::Technology(part_type, technology);
                lexicon.by_spelling.insert(key, (concept, technology.is_ambiguous(spelling)));
            }
        }
    }
    lexicon
});

/// What exactly these words name.
fn concepts(words: &[Word<'_>], span: Range<usize>) -> Vec<Concept> {
    let phrase = &words[span.clone()];
    if phrase[1..].iter().any(|word| word.gap != Gap::Space) {
        return Vec::new();
    }
    let spelling = phrase.iter().map(|word| &word.lower).join(" ");
    if is_comparison(words, &span)
        && let Some(it) = LIBRARY.archetypes.iter().find(|it| it.examples.contains(&spelling))
    {
        return vec![Concept::Archetype(it)];
    }
    if let Some(provider) = (span.len() == 1).then(|| sign_in_provider(words, span.start)).flatten()
    {
        return vec![provider];
    }
    match LEXICON.by_spelling.get(&spelling) {
        Some(&(concept, ordinary)) if !ordinary || is_used_as_name(words, span) => vec![concept],
        _ => {
            let stems = phrase.iter().map(|word| &word.stem).join(" ");
            LEXICON.by_stems.get(&stems).cloned().unwrap_or_default()
        }
    }
}

/// The provider that a company's name stands for in "Google or Apple sign-in" and "log in with GitHub".
fn sign_in_provider(words: &[Word<'_>], at: usize) -> Option<Concept> {
    const SIGN_IN: &[&str] =
        &["login", "logins", "signin", "sign", "signup", "sso", "oauth", "auth", "authentication"];
    const LONGEST_LIST: usize = 6;
    let provider = |word: &Word<'_>| LEXICON.by_spelling.get(&format!("{} login", word.lower));
    let &(concept, _) = provider(&words[at])?;
    let ends_list =
        |at: &usize| !words[*at].is_any(&["and", "or"]) && provider(&words[*at]).is_none();
    let follows = (at + 1..words.len()).take(LONGEST_LIST).find(ends_list).is_some_and(|end| {
        words[end].is_any(SIGN_IN)
            && words[end].gap == Gap::Space
            && provider(&words[end - 1]).is_some()
    });
    let precedes = (1..at).rev().take(LONGEST_LIST).find(ends_list).is_some_and(|start| {
        words[start].is_any(&["with", "via", "through", "using"])
            && (words[start - 1].is_any(SIGN_IN)
                || (start > 1 && words[start - 2].is_any(&["sign", "log"])))
    });
    (follows || precedes).then_some(concept)
}

fn is_comparison(words: &[Word<'_>], span: &Range<usize>) -> bool {
    let after = ["clone", "like", "style", "competitor", "alternative"];
    (span.start > 0
        && words[span.start - 1].is_any(&["like", "design", "build", "clone", "replace"]))
        || words.get(span.end).is_some_and(|next| next.is_any(&after))
}

/// Tells "written in go" and "a Go backend" from "Go ahead" and "orders go to the queue".
fn is_used_as_name(words: &[Word<'_>], span: Range<usize>) -> bool {
    let (word, next) = (&words[span.start], words.get(span.end));
    let next = next.filter(|next| next.gap == Gap::Space);
    let openers = ["use", "using", "in", "via", "with", "on", "and", "plus"];
    let introduced =
        word.gap == Gap::Clause || (span.start > 0 && words[span.start - 1].is_any(&openers));
    let nouns =
        ["backend", "frontend", "api", "app", "service", "services", "server", "client", "ui"];
    let ends_item = next.is_none_or(|next| next.is_any(&["and", "with", "for", "on"]));
    let is_order = next
        .is_some_and(|next| next.is_in(&VOCABULARY.grammar) || next.is_in(&VOCABULARY.courtesies));
    let qualifies_noun = next.is_some_and(|next| next.is_any(&nouns));
    // Any word has a capital at the start of a sentence, where "Go to…" is an order.
    let capital_counts =
        word.gap != Gap::Sentence || !is_order || next.is_some_and(|it| it.is_any(&["and", "for"]));
    qualifies_noun || (introduced && ends_item) || (word.is_capitalised() && capital_counts)
}

/// The concepts in the text, in order. The longest phrase wins: "video call" is not "video".
pub(super) fn mentions(words: &[Word<'_>]) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let ends = (start + 1..=words.len().min(start + LONGEST_PHRASE)).rev();
        let mut matches = ends.map(|end| (start..end, concepts(words, start..end)));
        let Some((span, named)) = matches.find(|(_, concepts)| !concepts.is_empty()) else {
            start += 1;
            continue;
        };
        // A technology that is to be replaced is not asked for.
        let is_replaced = start > 0
            && words[start - 1].stem == "replac"
            && matches!(named[..], [Concept::Technology(..)]);
        let negated = is_replaced || is_negated(words, &span, found.last());
        start = span.end;
        let mention = |concept| Mention { concept, span: span.clone(), negated };
        let asks_nothing = |it: &Concept| matches!(it, Concept::Archetype(_) | Concept::Noun(_));
        let parts = span.clone().filter(|_| span.len() > 1 && named.iter().all(asks_nothing));
        let within = parts.flat_map(|at| concepts(words, at..at + 1));
        let within: Vec<_> = within.filter(|it| matches!(it, Concept::Capability(_))).collect();
        found.extend(named.into_iter().chain(within).map(mention));
    }
    found
}

fn is_negated(words: &[Word<'_>], span: &Range<usize>, previous: Option<&Mention>) -> bool {
    const LIST: &[&str] = &["or", "nor", "and"];

    let mut at = span.start;
    while at > 0 && words[at].gap == Gap::Space && words[at - 1].is_in(&VOCABULARY.transparent) {
        at -= 1;
    }
    let after = &words[span.end..];
    let starts = |start: &[&str]| {
        after.len() >= start.len()
            && after.iter().zip(start).all(|(word, it)| word.lower == *it && word.gap == Gap::Space)
    };
    let dismissed = ["needed", "required"].iter().any(|end| {
        starts(&["not", end]) || starts(&["is", "not", end]) || starts(&["are", "not", end])
    });
    let denied = at > 0
        && words[at].gap == Gap::Space
        && words[at - 1].is_in(&VOCABULARY.negations)
        // "instead use X" asks for X; "instead of X" does not.
        && (!words[at - 1].is_any(&["instead", "rather"]) || words[at].is_any(&["of", "than"]));
    // "no Kafka or Redis" rules out both, but "no Kafka and Redis for sessions" only the first.
    let ends_item = after.first().is_none_or(|next| next.gap != Gap::Space || next.is_any(LIST));
    let continues = previous.filter(|it| it.negated).is_some_and(|previous| {
        match &words[previous.span.end..span.start] {
            [] => match words[span.start].gap {
                Gap::Space => true,
                Gap::Clause => starts(&["or"]),
                Gap::Sentence => false,
            },
            // In "use A, not B, and C", the comma closes the denial.
            [joint] if joint.lower == "and" => ends_item && joint.gap == Gap::Space,
            [joint] => joint.is_any(&["or", "nor"]),
            _ => false,
        }
    });
    denied || dismissed || continues
}

/// Every concept in a component's name, overlapping ones included.
pub(super) fn concepts_in(name: &str) -> Vec<Concept> {
    let words = words(name);
    let spans = (1..=words.len())
        .flat_map(|end| (end.saturating_sub(LONGEST_PHRASE)..end).rev().map(move |at| at..end));
    spans.flat_map(|span| concepts(&words, span)).collect()
}

/// The type that a name suggests. Its last noun says what it is: a "Cache Service" is a service.
pub(super) fn type_named(name: &str, role: Option<Role>) -> Option<&'static PartType> {
    let concepts = concepts_in(name);
    let fits = |part_type: &&PartType| {
        role.is_none_or(|it| it == part_type.role()) && !part_type.is(Trait::Boundary)
    };
    let mut part_types = concepts.into_iter().rev().filter_map(Concept::part_type).filter(fits);
    part_types.next()
}

/// The technologies that a text mentions.
pub(super) fn technologies_in(text: &str) -> Vec<&'static Technology> {
    let technology = |concept| match concept {
        Concept::Technology(_, technology) => Some(technology),
        _ => None,
    };
    mentions(&words(text)).into_iter().filter_map(|it| technology(it.concept)).collect()
}

/// The words of a name that are not a technology's: "Cache" of "Redis Cache".
pub(super) fn without_technologies(name: &str) -> String {
    let words = words(name);
    let mut named = mentions(&words);
    named.retain(|mention| matches!(mention.concept, Concept::Technology(..)));
    let others = (0..words.len()).filter(|at| !named.iter().any(|it| it.span.contains(at)));
    others.map(|at| words[at].text).join(" ")
}
