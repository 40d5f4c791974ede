//! The user's own nouns, for a product that the library lacks.
//!
//! There is no grammar here, only word classes and positions, so each rule is a cautious guess.

use std::ops::Range;

use itertools::Itertools;

use super::{
    head::is_brand,
    ids,
    lexicon::{Concept, Mention, concepts_in},
    library::VOCABULARY,
    words::{Gap, Word, phrase, singular, title_case},
};

/// In words.
const LONGEST_SUBJECT: usize = 4;

#[derive(Default)]
pub(super) struct Domain {
    /// What the head calls the product: "Kennel" in "a kennel management system".
    pub subject: Option<String>,
    /// The things that it keeps track of, in the singular.
    pub entities: Vec<String>,
}

impl Domain {
    pub fn of(words: &[Word<'_>], mentions: &[Mention], head: Range<usize>) -> Self {
        let mut known = vec![false; words.len()];
        for mention in mentions {
            // An archetype that was not picked is a plain noun: "auctions" in "it lists auctions".
            if !matches!(mention.concept, Concept::Archetype(it) if !it.style) {
                known[mention.span.clone()].fill(true);
            }
        }
        let text = Text { words, mentions, known };
        Self { subject: text.name(head.clone()), entities: text.entities(head.start) }
    }
}

struct Text<'a> {
    words: &'a [Word<'a>],
    mentions: &'a [Mention],
    /// By word: whether it is part of a phrase that the library knows.
    known: Vec<bool>,
}

impl Text<'_> {
    /// One word says little, so what it is for joins it: "Dairy Cow Collar". A brand gives way to that.
    fn name(&self, head: Range<usize>) -> Option<String> {
        let Some(subject) = self.subject(head.clone()) else { return self.purpose(head.end) };
        let mut rest = (head.end..self.words.len()).take_while(|&at| self.joins_previous(at));
        let is_for = rest.next().is_some_and(|at| self.words[at].lower == "for")
            && rest.find(|&at| !self.words[at].is_ordinary()).is_some_and(|at| self.is_noun(at));
        Some(match self.purpose(head.end).filter(|_| is_for && !subject.contains(' ')) {
            Some(purpose) if is_brand(self.words, &head) && concepts_in(&subject).is_empty() => {
                purpose
            }
            Some(purpose) => format!("{purpose} {subject}"),
            None => subject,
        })
    }

    /// The head without the words at its ends that could be said of any product.
    fn subject(&self, head: Range<usize>) -> Option<String> {
        let words = self.words;
        let is_general = |at: usize| {
            let is_means = |it: &Mention| match it.concept {
                Concept::Archetype(of) => of.style || it.is_one_of(&of.examples, words),
                Concept::Technology(..) => true,
                Concept::Capability(_) | Concept::Type(_) | Concept::Noun(_) => false,
            };
            words[at].is_any(&["web", "mobile", "like", "style"])
                || self.mentions.iter().any(|it| it.span.contains(&at) && is_means(it))
        };
        let is_product =
            |at: usize| words[at].is_in(&VOCABULARY.products) || words[at].lower == "management";
        let last = head.clone().rfind(|&at| !is_general(at) && !is_product(at))?;
        let run = (head.start..=last).rev().take(LONGEST_SUBJECT);
        let start = run.take_while(|&at| !is_general(at)).last()?;
        let is_own = |at: usize| {
            !words[at].is_ordinary()
                || (at < last && words[at + 1].is_hyphenated && words[at].lower != "real")
        };
        // Ordinary words name a product only if the last is not a quality: "feature store".
        let first = (start..=last).find(|&at| is_own(at)).or_else(|| {
            let is_verb = start > 0 && words[start - 1].lower == "to";
            (!is_verb && !words[last].is_in_any(&[&VOCABULARY.qualities, &VOCABULARY.grammar]))
                .then(|| start.max(last.saturating_sub(1)))
        })?;
        Some(title_case(&phrase(&words[first..=last])))
    }

    /// The first of the user's nouns after a head that has none: "Bakery" in "a tool for my bakery".
    fn purpose(&self, from: usize) -> Option<String> {
        let goes_on =
            |&at: &usize| (at == from || self.joins_previous(at)) && self.words[at].lower != "with";
        let rest = (from..self.words.len()).take_while(goes_on);
        let rest = rest.skip_while(|&at| !self.words[at].is_any(&["for", "to", "that", "where"]));
        let run = rest.skip_while(|&at| !self.is_noun(at)).take_while(|&at| self.is_noun(at));
        let run = run.take_while_inclusive(|&at| !self.words[at].is_plural());
        let run = run.take(LONGEST_SUBJECT).map(|at| self.words[at].text).join(" ");
        (!run.is_empty()).then(|| title_case(&singular(&run)))
    }

    /// The plurals that someone handles or that the product is for, and those listed after them.
    fn entities(&self, from: usize) -> Vec<String> {
        let mut found: Vec<Range<usize>> = Vec::new();
        for at in (from..self.words.len()).filter(|&at| self.is_plural_noun(at)) {
            let is_qualified = self.joins_previous(at)
                && self.is_noun(at - 1)
                && !self.words[at - 1].is_plural()
                && !self.takes_object(at - 1);
            let start = at - usize::from(is_qualified);
            let is_listed = found.last().is_some_and(|last| {
                self.words[start].gap != Gap::Sentence
                    && self.words[last.end.min(start)..start].iter().all(|it| it.lower == "and")
            });
            let owner = (0..start).rfind(|&at| !self.words[at].is_any(&["my", "our", "their"]));
            if is_listed
                || (self.joins_previous(start) && owner.is_some_and(|it| self.takes_object(it)))
            {
                found.push(start..at + 1);
            }
        }
        let name = |span: Range<usize>| title_case(&singular(&phrase(&self.words[span])));
        found.into_iter().unique_by(|it| &self.words[it.end - 1].stem).map(name).collect()
    }

    /// Whether what follows the word is something that the product keeps.
    fn takes_object(&self, at: usize) -> bool {
        const KEEPING: &[&str] =
            &["track", "record", "manag", "handl", "stor", "organis", "organiz"];
        let (word, previous) =
            (&self.words[at], self.joins_previous(at).then(|| &self.words[at - 1]));
        // "Redis for sessions" says what Redis is for, but "MongoDB for recipes" what is kept.
        let follows_database = self.mentions.iter().any(|it| {
            it.span.end == at && it.concept.part_type().is_some_and(|it| it.id() == ids::DATABASE)
        });
        match previous {
            Some(previous) if word.lower == "for" => {
                previous.is_in(&VOCABULARY.products) || follows_database
            }
            // In "vets treat dogs", the middle word is a verb.
            Some(previous) if previous.is_plural() && previous.is_in(&VOCABULARY.people) => {
                !word.is_in(&VOCABULARY.grammar)
            }
            _ => KEEPING.contains(&word.stem.as_str()),
        }
    }

    fn is_plural_noun(&self, at: usize) -> bool {
        let ends_phrase = !self.joins_previous(at + 1)
            || (self.words[at + 1].is_in(&VOCABULARY.grammar) && !self.words[at + 1].is_article());
        self.words[at].is_plural() && self.is_noun(at) && ends_phrase
    }

    fn is_noun(&self, at: usize) -> bool {
        let word = &self.words[at];
        let is_acronym =
            word.text.chars().all(char::is_uppercase) && !word.is_in(&VOCABULARY.abbreviations);
        !self.known[at]
            && (3..24).contains(&word.text.len())
            && (word.text.chars().all(char::is_lowercase) || is_acronym)
            && !word.is_ordinary()
            && !word.is_in(&VOCABULARY.people)
    }

    fn joins_previous(&self, at: usize) -> bool {
        at > 0 && self.words.get(at).is_some_and(|word| word.gap == Gap::Space)
    }
}
