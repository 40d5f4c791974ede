//! Which archetype a description is of. It is sure only of one that the request's head names.

use std::{cmp::Reverse, ops::Range};

use itertools::Itertools;

use super::{
    lexicon::{Concept, Mention},
    library::{LIBRARY, Pattern, VOCABULARY},
    scale::Figure,
    words::{Gap, Word, phrases, stems},
};

/// The evidence that picks an archetype, or that makes one worth offering. A hint weighs one.
const ENOUGH: usize = 2;

/// A description, as evidence for archetypes.
pub(super) struct Evidence<'a> {
    pub words: &'a [Word<'a>],
    pub mentions: &'a [Mention],
    pub figures: &'a [Figure],
    pub head: Range<usize>,
}

impl Evidence<'_> {
    /// The product that the description is surely of.
    pub fn archetype(&self) -> Option<&'static Pattern> {
        let named = self.named().find(|(it, name)| !it.style && self.is_sure(it, name));
        named.map(|(archetype, _)| archetype).or_else(|| {
            // A head such as "Jenkins" names no product, which leaves it to the technologies.
            LIBRARY.archetypes.iter().find(|it| {
                !self.head.is_empty()
                    && self.signs(it) >= ENOUGH
                    && self.head.clone().all(|at| self.is_neutral(at, it))
            })
        })
    }

    /// The architectural style that is named, such as microservices.
    pub fn style(&self) -> Option<&'static Pattern> {
        self.named().map(|(archetype, _)| archetype).find(|it| it.style)
    }

    /// The products that it may be of, the likeliest first.
    pub fn nearest(&self) -> Vec<&'static Pattern> {
        let weight = |archetype: &Pattern| {
            let names =
                self.named().filter(|(it, name)| *it == archetype && !self.is_feature(name));
            // A later word of the head takes its sense from the first: "webhook delivery".
            let first = self.words[self.head.clone()].iter().find(|word| !word.is_ordinary());
            let in_head = first.is_some_and(|word| is_hint(word, archetype));
            ENOUGH * names.take(2).count() + self.support(archetype, 0..0) + usize::from(in_head)
        };
        let products = LIBRARY.archetypes.iter().filter(|it| !it.style);
        let near = products.map(|it| (it, weight(it))).filter(|(_, weight)| *weight >= ENOUGH);
        near.sorted_by_key(|(_, weight)| Reverse(*weight)).map(|(it, _)| it).collect()
    }

    fn named(&self) -> impl Iterator<Item = (&'static Pattern, &Mention)> {
        self.mentions.iter().filter_map(|mention| match mention.concept {
            Concept::Archetype(archetype) if !mention.negated => Some((archetype, mention)),
            _ => None,
        })
    }

    /// "Chat" is a feature in "a kennel app with chat".
    fn is_feature(&self, name: &Mention) -> bool {
        let is_other_sense = |it: &Mention| it.span == name.span && it.concept != name.concept;
        let before = self.words[..name.span.start].iter().rfind(|word| !word.is_article());
        !self.head.contains(&name.span.start)
            && (before.is_some_and(|it| it.lower == "with")
                || self.mentions.iter().any(is_other_sense))
    }

    fn is_sure(&self, archetype: &Pattern, name: &Mention) -> bool {
        let ends_head = self.head.contains(&name.span.start)
            && (name.span.end..self.head.end).all(|at| self.words[at].is_in(&VOCABULARY.suffixes));
        if !ends_head {
            return false;
        }
        let is_modified =
            !(self.head.start..name.span.start).all(|at| self.is_neutral(at, archetype));
        let is_transferred = self.has_other_purpose(archetype);
        let needed = if name.is_one_of(&archetype.ambiguous, self.words) {
            // No hint makes "a blood bank" a bank.
            (!is_modified).then_some(1 + usize::from(is_transferred))
        } else if name.is_one_of(&archetype.examples, self.words) {
            (!is_transferred).then_some(usize::from(is_modified))
        } else {
            // One everyday word has other senses, which the rest of the request may be about.
            let is_everyday = name.span.len() == 1
                && !self.words[name.span.start].is_in(&VOCABULARY.abbreviations);
            Some(usize::from(is_modified || (is_everyday && self.goes_on_unknown())))
        };
        needed.is_some_and(|needed| self.support(archetype, name.span.clone()) >= needed)
    }

    /// Whether the head is "for" something that is neither a figure nor typical: "Uber for dogs".
    fn has_other_purpose(&self, archetype: &Pattern) -> bool {
        let rest = self.words[self.head.end..].iter().take_while(|word| word.gap != Gap::Sentence);
        let purpose = rest.skip_while(|word| !word.is_any(&["for", "of"])).skip(1);
        let mut purpose = purpose.filter(|word| !word.is_in(&VOCABULARY.grammar));
        purpose.next().is_some_and(|word| !word.is_number() && !is_hint(word, archetype))
    }

    /// Whether the head is followed by a domain, or by several features, that the library lacks.
    fn goes_on_unknown(&self) -> bool {
        let is_unknown = |at: usize| {
            !self.words[at].is_ordinary()
                && !self.words[at].is_in_any(&[&VOCABULARY.people, &VOCABULARY.abbreviations])
                && self.mentions.iter().all(|it| !it.span.contains(&at))
                && self.figures.iter().all(|it| !it.span.contains(&at))
        };
        let mut rest = phrases(self.words, self.head.end);
        rest.retain(|it| it.start >= self.head.end && it.clone().any(is_unknown));
        let is_domain = |it: &Range<usize>| self.words[it.start].lower == "for";
        rest.len() > 1 || rest.iter().any(is_domain)
    }

    /// Whether a word of the head leaves open that the product is this archetype.
    fn is_neutral(&self, at: usize, archetype: &Pattern) -> bool {
        let is_harmless = |mention: &Mention| match mention.concept {
            Concept::Archetype(it) => it.style || it == archetype,
            Concept::Technology(..) => true,
            Concept::Capability(_) | Concept::Type(_) | Concept::Noun(_) => false,
        };
        let word = &self.words[at];
        word.is_in_any(&[&VOCABULARY.qualities, &VOCABULARY.grammar])
            || word.is_any(&["web", "mobile", "distributed", "hosted"])
            || is_hint(word, archetype)
            || self.mentions.iter().any(|it| it.span.contains(&at) && is_harmless(it))
    }

    /// How many hints and signs of the archetype there are outside its name.
    fn support(&self, archetype: &Pattern, name: Range<usize>) -> usize {
        let others = || self.words[..name.start].iter().chain(&self.words[name.end..]);
        let hints = archetype.hints.iter().flat_map(|hint| stems(hint));
        hints.filter(|hint| others().any(|word| word.stem == *hint)).count() + self.signs(archetype)
    }

    /// How many types of technology are named that are typical of the archetype.
    fn signs(&self, archetype: &Pattern) -> usize {
        let is_named = |id: &&String| {
            self.mentions.iter().any(|it| {
                !it.negated && matches!(it.concept, Concept::Technology(of, _) if of.id() == *id)
            })
        };
        archetype.signs.iter().filter(is_named).count()
    }
}

fn is_hint(word: &Word<'_>, archetype: &Pattern) -> bool {
    archetype.hints.iter().any(|hint| stems(hint).contains(&word.stem))
}
