//! What a text says that the library does not know: its own nouns, and unfamiliar names.
//!
//! There is no grammar here, only word classes and positions, so each rule is a cautious guess.

use std::ops::Range;

use charrette_designer::draft::Role;
use itertools::Itertools;

use super::{
    lexicon::{Concept, Mention},
    library::{Kind, Pattern, VOCABULARY},
    words::{Gap, Word, phrase, singular, title_case},
};

#[derive(Default)]
pub(super) struct Domain {
    /// What the product is about: "Kennel" in "a kennel management system".
    pub subject: Option<String>,
    /// Who uses it.
    pub audience: Option<String>,
    /// The things that it keeps track of, in the singular.
    pub entities: Vec<String>,
    /// Short items of a feature list that match nothing: "gift wrapping".
    pub features: Vec<String>,
    /// Words that look like the names of products.
    pub unknown_names: Vec<String>,
}

struct Text<'a> {
    words: &'a [Word<'a>],
    /// By word: whether it is part of a phrase that the library knows.
    known: Vec<bool>,
}

impl Domain {
    pub fn of(words: &[Word<'_>], mentions: &[Mention], archetype: Option<&Pattern>) -> Self {
        let mut text = Text { words, known: vec![false; words.len()] };
        for mention in mentions {
            // The name of some other kind of product is a plain noun here: "a shop with a forum".
            let is_noun = matches!(mention.concept, Concept::Archetype(it) if !it.style && Some(it) != archetype);
            if !is_noun {
                text.known[mention.span.clone()].fill(true);
            }
        }
        let is_accessory = |kind: &Kind| {
            matches!(kind.role, Role::Data | Role::Messaging) && kind.id != "database"
        };
        // "Redis for sessions" says what Redis is for, not what the product is about.
        for mention in mentions {
            let end = mention.span.end;
            if matches!(mention.concept, Concept::Technology(kind, _) if is_accessory(kind))
                && text.joins_previous(end + 1)
                && words[end].lower == "for"
            {
                text.known[end + 1] = true;
            }
        }
        let (mut entities, features) = (text.entities(), text.features());
        // In "a translation service", the capability is the product itself.
        let itself = mentions.iter().find(|it| {
            let mut after =
                words[it.span.end..].iter().take(2).take_while(|word| word.gap == Gap::Space);
            let next = after.find(|word| !word.is_in(&VOCABULARY.qualities));
            matches!(it.concept, Concept::Capability(_))
                && next.is_some_and(|word| word.is_in(&VOCABULARY.products))
                && !words[..it.span.start].iter().any(|word| word.is_in(&VOCABULARY.products))
        });
        let itself = itself.map(|it| title_case(&phrase(&words[it.span.clone()]).to_lowercase()));
        entities.splice(..0, itself.clone());
        let subject = itself.or_else(|| text.subject());
        mentions.iter().for_each(|mention| text.known[mention.span.clone()].fill(true));
        let audience = words.iter().find(|word| {
            word.is_plural() && word.is_in(&VOCABULARY.people) && word.lower != "users"
        });
        Self {
            subject,
            entities,
            audience: audience.map(|word| title_case(&singular(&word.lower))),
            features,
            unknown_names: text.unknown_names(),
        }
    }
}

impl Text<'_> {
    /// Whether the word can be part of the name of something in the user's own domain.
    fn is_noun(&self, at: usize) -> bool {
        let (word, classes) = (&self.words[at], &*VOCABULARY);
        let ordinary =
            [&classes.grammar, &classes.qualities, &classes.products, &classes.abbreviations];
        // "Holds" is a noun in "place holds," but not in "it holds the records".
        let ends_item = !self.joins_previous(at + 1) || self.words[at + 1].lower == "and";
        let is_object = word.is_plural()
            && ends_item
            && self.joins_previous(at)
            && !self.words[at - 1].is_in(&classes.people)
            && !self.words[at - 1].is_in(&classes.grammar);
        !self.known[at]
            && (3..24).contains(&word.lower.len())
            && word.lower.chars().all(char::is_alphabetic)
            && !ordinary.iter().any(|class| word.is_in(class))
            && (is_object || !word.is_in(&classes.verbs))
            && !word.lower.ends_with("ly")
            && !self.looks_like_name(at)
    }

    fn joins_previous(&self, at: usize) -> bool {
        at > 0 && self.words.get(at).is_some_and(|word| word.gap == Gap::Space)
    }

    /// The noun at this place with the one that qualifies it, as a name in the singular.
    fn compound(&self, at: usize) -> String {
        let noun = singular(&self.words[at].lower);
        let qualifier = (self.joins_previous(at) && self.is_noun(at - 1))
            .then(|| &self.words[at - 1])
            .filter(|word| !word.is_plural() && !word.lower.ends_with("ed"))
            // In "vets treat dogs", the middle word is a verb.
            .filter(|_| !(self.joins_previous(at - 1) && self.opens_predicate(at - 2)));
        title_case(&qualifier.map_or(noun.clone(), |word| format!("{} {noun}", word.lower)))
    }

    fn opens_predicate(&self, at: usize) -> bool {
        let word = &self.words[at];
        word.is_in(&VOCABULARY.people) || word.is_any(&["to", "can", "we", "they", "and", "who"])
    }

    fn subject(&self) -> Option<String> {
        let product = self.words.iter().position(|word| word.is_in(&VOCABULARY.products));
        let before = product.into_iter().flat_map(|at| (at.saturating_sub(3)..at).rev());
        let ends_phrase = |at: &usize| !(self.joins_previous(at + 1) && self.is_noun(at + 1));
        let mut places = before.chain((0..self.words.len()).filter(ends_phrase));
        let is_thing = |&at: &usize| self.is_noun(at) && !self.words[at].is_in(&VOCABULARY.people);
        places.find(is_thing).map(|at| self.compound(at))
    }

    fn entities(&self) -> Vec<String> {
        let is_verb = |at: usize| {
            let object = ["the", "a", "an", "their", "it", "them", "each", "every", "its", "up"];
            self.joins_previous(at + 1) && self.words[at + 1].is_any(&object)
                || self.joins_previous(at) && self.words[at - 1].is_any(&["it", "that", "which"])
                || self.joins_previous(at)
                    && self.words[at - 1].lower == "and"
                    && self.joins_previous(at + 1)
                    && self.words[at + 1].is_any(&["to", "into"])
        };
        let denied = |at: usize| at > 0 && self.words[at - 1].is_any(&["no", "without"]);
        (0..self.words.len())
            .filter(|&at| self.words[at].is_plural() && self.is_noun(at))
            .filter(|&at| !self.words[at].is_in(&VOCABULARY.people) && !is_verb(at) && !denied(at))
            .unique_by(|&at| &self.words[at].stem)
            .map(|at| self.compound(at))
            .take(8)
            .collect()
    }

    fn features(&self) -> Vec<String> {
        const OPENERS: &[&str] =
            &["with", "add", "including", "plus", "need", "needs", "support", "supports", "also"];
        /// Qualities that can begin the name of a feature: "automatic grading".
        const MANNERS: &[&str] =
            &["daily", "weekly", "monthly", "nightly", "automatic", "automated", "live", "custom"];
        let mut items: Vec<Range<usize>> = Vec::new();
        let mut open: Option<usize> = None;
        for (at, word) in self.words.iter().enumerate() {
            // "A system for records, bills and reminders" is a list; "an app for dogs" is not.
            let lists = word.lower == "for"
                && at > 0
                && self.words[at - 1].is_in(&VOCABULARY.products)
                && self.words[at + 1..].iter().take(3).any(|word| word.gap == Gap::Clause);
            let (opens, joins) = (lists || word.is_any(OPENERS), word.is_any(&["and", "or"]));
            if opens || joins || word.gap != Gap::Space {
                items.extend(open.map(|start| start..at));
                let continues = open.is_some() && word.gap != Gap::Sentence;
                open = (opens || continues).then_some(at + usize::from(opens || joins));
            }
        }
        items.extend(open.map(|start| start..self.words.len()));
        let feature = |mut item: Range<usize>| {
            item.start = item.find(|&at| !self.words[at].is_any(&["a", "an", "the", "some"]))?;
            let last = item.end - 1;
            let is_word =
                |at: usize| self.is_noun(at) || !self.known[at] && self.words[at].is_any(MANNERS);
            // After a noun, a verb is one too: "kitchen display".
            let is_head = |at: usize| at == last && self.words[at].is_in(&VOCABULARY.verbs);
            let plain = item.len() <= 3
                && self
                    .is_noun(item.start + usize::from(item.len() > 1 && !self.is_noun(item.start)))
                && item.clone().all(|at| is_word(at) || is_head(at) && !self.known[at])
                && !self.words[last].is_in(&VOCABULARY.people)
                && !self.words[item.start].is_in(&VOCABULARY.abbreviations);
            plain.then(|| phrase(&self.words[item]).to_lowercase())
        };
        items.into_iter().filter_map(feature).unique().take(12).collect()
    }

    fn looks_like_name(&self, at: usize) -> bool {
        let (word, classes) = (&self.words[at], &*VOCABULARY);
        let ordinary = [
            &classes.grammar,
            &classes.verbs,
            &classes.qualities,
            &classes.products,
            &classes.people,
            &classes.abbreviations,
            &classes.courtesies,
            &classes.approvals,
        ];
        if self.known[at]
            || word.lower.len() < 2
            || !word.text.starts_with(|c: char| c.is_ascii_alphabetic())
            || ordinary.iter().any(|class| word.is_in(class))
        {
            return false;
        }
        let before = |words: &[&str]| self.joins_previous(at) && self.words[at - 1].is_any(words);
        let after =
            |words: &[&str]| self.joins_previous(at + 1) && self.words[at + 1].is_any(words);
        let ends_item = !self.joins_previous(at + 1) || after(&["and", "for", "as", "with", "to"]);
        let capitalised = word.is_capitalised()
            && (word.gap != Gap::Sentence || at > 0 && (ends_item || after(&["is", "handles"])));
        capitalised
            || word.text.chars().skip(1).any(char::is_uppercase)
            || ["db", "mq", "sql", "js", ".io", ".ai"].iter().any(|end| word.lower.ends_with(end))
            || ends_item && !word.is_plural() && before(&["use", "using", "via"])
    }

    fn unknown_names(&self) -> Vec<String> {
        let mut names: Vec<Range<usize>> = Vec::new();
        for at in (0..self.words.len()).filter(|&at| self.looks_like_name(at)) {
            match names.last_mut() {
                Some(name) if name.end == at && self.joins_previous(at) => name.end += 1,
                _ => names.push(at..at + 1),
            }
        }
        names.into_iter().map(|name| phrase(&self.words[name])).unique().collect()
    }
}
