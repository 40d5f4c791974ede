//! Reads a system that is described part by part: "A and B call C, which writes to D".
//!
//! A sentence is lists of phrases with verbs between them. What cannot be read so is left out, and
//! is then listed as unused.

use std::ops::Range;

use super::{
    head::is_wish,
    lexicon::Mention,
    library::VOCABULARY,
    words::{Gap, Word},
};

/// A phrase that may name a part, as a range of words.
pub(super) type Phrase = Range<usize>;

/// The phrases on either side of a verb, or a list of phrases with no verb.
#[derive(Default)]
pub(super) struct Statement {
    pub subjects: Subjects,
    /// The place of the verb.
    pub verb: Option<usize>,
    pub objects: Vec<Phrase>,
}

pub(super) enum Subjects {
    Named(Vec<Phrase>),
    /// "…and writes to": those of the statement before.
    Same,
    /// "…, which writes to": the last object of the statement before.
    LastObject,
}

impl Default for Subjects {
    fn default() -> Self {
        Self::Named(Vec::new())
    }
}

/// Whether the text asks for something new: "we need a…", "design an…".
pub(super) fn asks_for_new(words: &[Word<'_>]) -> bool {
    let has_object = |at: usize| match &words[at + 1..] {
        [_, aim, ..]
            if aim.is_any(&["diagram", "picture", "map", "drawing", "document", "draw"]) =>
        {
            false
        }
        [next, ..] => next.is_any(&["a", "an", "something", "to"]),
        [] => false,
    };
    (0..words.len()).any(|at| is_wish(words, at) && has_object(at))
}

/// Whether the first sentence says that the system is there already.
pub(super) fn says_it_exists(words: &[Word<'_>]) -> bool {
    const SIGNS: &[&str] = &["existing", "current", "currently", "today", "already"];
    let length = words.iter().skip(1).take_while(|word| word.gap != Gap::Sentence).count() + 1;
    let is_sign = |(at, word): (usize, &Word<'_>)| {
        let is_ours =
            word.is_any(&["our", "my"]) && at <= 4 && !(0..at).any(|it| is_wish(words, it));
        let is_run = word.is_any(&["run", "have", "use", "operate"])
            && at > 0
            && words[at - 1].is_any(&["we", "i"]);
        word.is_any(SIGNS) || is_ours || is_run
    };
    words.iter().take(length).enumerate().any(is_sign)
}

pub(super) fn statements(words: &[Word<'_>], mentions: &[Mention]) -> Vec<Statement> {
    let mut done = Vec::new();
    let mut current = Statement::default();
    // The start of the phrase that is being read.
    let mut start = 0;
    let mut is_relative = false;
    for at in 0..=words.len() {
        let word = words.get(at);
        let before = word.map_or(Gap::Sentence, |word| word.gap);
        let is_joint =
            word.is_some_and(|it| it.is_any(&["and", "plus", "which", "that", "while", "where"]));
        let is_verb = word.is_some() && is_verb(words, mentions, at);
        // What is in brackets belongs to the phrase before them.
        let ends_item = before != Gap::Space && word.is_none_or(|word| word.mark != '(');
        let is_adjacent = start < at && !ends_item;
        if (ends_item || is_joint || is_verb) && start < at {
            // "Seven services:" only introduces a list.
            let is_introduction = word.is_some_and(|word| word.mark == ':');
            current.objects.extend((!is_introduction).then_some(start..at));
            start = at;
        }
        // "Behind X" and "reading from X" are asides, which a comma closes.
        let closes_aside = ends_item && current.verb.is_some_and(|verb| is_aside(&words[verb]));
        if before == Gap::Sentence
            || closes_aside
            || (is_relative && !is_verb)
            || word.is_some_and(|word| word.mark == ';' || word.is_any(&["where", "while"]))
        {
            done.push(std::mem::take(&mut current));
        }
        if is_verb {
            let subjects = match (current.verb, current.objects.len()) {
                _ if is_relative && !is_adjacent => Subjects::LastObject,
                (None, _) => Subjects::Named(std::mem::take(&mut current.objects)),
                _ if !is_adjacent => Subjects::Same,
                (Some(_), 1) => Subjects::LastObject,
                (Some(_), _) => Subjects::Named(current.objects.pop().into_iter().collect()),
            };
            let next = Statement { subjects, verb: Some(at), objects: Vec::new() };
            done.push(std::mem::replace(&mut current, next));
        }
        is_relative = word.is_some_and(|word| word.is_any(&["which", "that"]));
        if is_joint || is_verb {
            start = at + 1;
        }
    }
    done.retain(|it| it.verb.is_some() || !it.objects.is_empty());
    done
}

pub(super) fn is_aside(verb: &Word<'_>) -> bool {
    verb.lower.ends_with("ing") || verb.is_any(&["behind", "backed"])
}

fn is_verb(words: &[Word<'_>], mentions: &[Mention], at: usize) -> bool {
    let (word, next) = (&words[at], words.get(at + 1).filter(|next| next.gap == Gap::Space));
    let is_link = |text: &str| VOCABULARY.links.has(text);
    let root = word.lower.strip_suffix("ing");
    let names_part = |at: usize| {
        mentions.iter().any(|it| it.span.contains(&at) && it.concept.part_type().is_some())
    };
    // Any verb will do straight after the name of a part: "the worker generates".
    let follows_part = word.gap == Gap::Space
        && names_part(at - 1)
        && !names_part(at)
        && word.is_plural()
        && !word.is_in(&VOCABULARY.grammar)
        && !word.is_any(&["runs", "sits", "consists"]);
    let is_form = follows_part
        || word.is_in(&VOCABULARY.links)
        || root.is_some_and(|root| is_link(root) || is_link(&format!("{root}e")))
        || word.is_any(&["behind", "backed"])
        || (word.is_any(&["has", "have"])
            && words[at..].iter().take(3).any(|it| it.lower == "own"));
    let is_paired = words.get(at + 2).is_some_and(|other| other.is_any(&["write", "writes"]));
    // "The index", "a Redis cache" and "an upload service" are nouns.
    let is_noun = (at > 0 && word.gap == Gap::Space && words[at - 1].is_article())
        || word.gap == Gap::Sentence
        || word.is_hyphenated
        || next.is_none_or(|next| {
            (next.lower == "and" && !is_paired)
                || next.is_any(&["for", "service", "worker", "job", "is", "are", "go", "going"])
        })
        || mentions.iter().any(|it| {
            it.span.len() > 1 && it.span.contains(&at) && it.concept.part_type().is_some()
        });
    is_form && !is_noun
}
