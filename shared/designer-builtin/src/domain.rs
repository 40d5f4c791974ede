//! What a text says that the library does not know: its own nouns, and unfamiliar names.
//!
//! There is no grammar here, only word classes and positions, so each rule is a cautious guess.

use std::ops::Range;

use itertools::Itertools;

use super::{
    ids,
    lexicon::{Concept, Mention},
    library::{Pattern, VOCABULARY},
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

const MOST_ENTITIES: usize = 8;
const MOST_FEATURES: usize = 12;
/// In words.
const LONGEST_FEATURE: usize = 3;

impl Domain {
    pub fn of(words: &[Word<'_>], mentions: &[Mention], archetype: Option<&Pattern>) -> Self {
        let mut text = Text::new(words, mentions, archetype);
        let product = capability_as_product(words, mentions);
        let entities = product.iter().cloned().chain(text.entities()).collect();
        let features = text.features();
        let subject = product.or_else(|| text.subject());
        let audience = words.iter().find(|word| {
            word.is_plural() && word.is_in(&VOCABULARY.people) && word.lower != "users"
        });
        // Other archetypes counted as plain nouns so far, but they are not unknown names.
        for mention in mentions {
            text.known[mention.span.clone()].fill(true);
        }
        Self {
            subject,
            entities,
            audience: audience.map(|word| title_case(&singular(&word.lower))),
            features,
            unknown_names: text.unknown_names(),
        }
    }
}

/// The capability that is itself the product: "Translation" in "a translation service".
fn capability_as_product(words: &[Word<'_>], mentions: &[Mention]) -> Option<String> {
    let is_product = |word: &Word<'_>| word.is_in(&VOCABULARY.products);
    let mention = mentions.iter().find(|it| {
        let after = words[it.span.end..].iter().take(2);
        let mut after = after.take_while(|word| word.gap == Gap::Space);
        matches!(it.concept, Concept::Capability(_))
            && after.find(|word| !word.is_in(&VOCABULARY.qualities)).is_some_and(is_product)
            && !words[..it.span.start].iter().any(is_product)
    })?;
    Some(title_case(&phrase(&words[mention.span.clone()]).to_lowercase()))
}

impl<'a> Text<'a> {
    fn new(words: &'a [Word<'a>], mentions: &[Mention], archetype: Option<&Pattern>) -> Self {
        let mut text = Self { words, known: vec![false; words.len()] };
        for mention in mentions {
            let end = mention.span.end;
            match mention.concept {
                // Another archetype is a plain noun here: "forum" in "a shop with a forum".
                Concept::Archetype(it) if !it.style && Some(it) != archetype => continue,
                // "Redis for sessions" says what Redis is for, not what the product is about.
                Concept::Technology(part_type, _)
                    if part_type.holds_data()
                        && part_type.id() != ids::DATABASE
                        && text.joins_previous(end + 1)
                        && words[end].lower == "for" =>
                {
                    text.known[end + 1] = true;
                }
                _ => {}
            }
            text.known[mention.span.clone()].fill(true);
        }
        text
    }

    /// Whether the word comes straight after one of these, with no punctuation between.
    fn follows(&self, at: usize, any: &[&str]) -> bool {
        self.joins_previous(at) && self.words[at - 1].is_any(any)
    }

    /// Whether the word comes straight before one of these, with no punctuation between.
    fn precedes(&self, at: usize, any: &[&str]) -> bool {
        self.joins_previous(at + 1) && self.words[at + 1].is_any(any)
    }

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
            && !word.is_in_any(&ordinary)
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

    /// Whether a plural is really a verb, going by its neighbours: "it tracks", "tracks the".
    fn is_used_as_verb(&self, at: usize) -> bool {
        const OBJECTS: &[&str] =
            &["the", "a", "an", "their", "it", "them", "each", "every", "its", "up"];
        self.precedes(at, OBJECTS)
            || self.follows(at, &["it", "that", "which"])
            || (self.follows(at, &["and"]) && self.precedes(at, &["to", "into"]))
    }

    fn entities(&self) -> Vec<String> {
        let is_entity = |&at: &usize| {
            let is_denied = at > 0 && self.words[at - 1].is_any(&["no", "without"]);
            self.words[at].is_plural()
                && self.is_noun(at)
                && !self.words[at].is_in(&VOCABULARY.people)
                && !self.is_used_as_verb(at)
                && !is_denied
        };
        (0..self.words.len())
            .filter(is_entity)
            .unique_by(|&at| &self.words[at].stem)
            .map(|at| self.compound(at))
            .take(MOST_ENTITIES)
            .collect()
    }

    fn features(&self) -> Vec<String> {
        let features = self.list_items().into_iter().filter_map(|item| self.feature(item));
        features.unique().take(MOST_FEATURES).collect()
    }

    /// The items of each list such as "with A, B and C", as ranges of words.
    fn list_items(&self) -> Vec<Range<usize>> {
        let mut items = Vec::new();
        let mut item_start = None;
        for (at, word) in self.words.iter().enumerate() {
            let opens_list = self.opens_list(at);
            let is_separator = opens_list || word.is_any(&["and", "or"]);
            if is_separator || word.gap != Gap::Space {
                items.extend(item_start.map(|start| start..at));
                let list_goes_on = item_start.is_some() && word.gap != Gap::Sentence;
                let next_start = if is_separator { at + 1 } else { at };
                item_start = (opens_list || list_goes_on).then_some(next_start);
            }
        }
        items.extend(item_start.map(|start| start..self.words.len()));
        items
    }

    fn opens_list(&self, at: usize) -> bool {
        const OPENERS: &[&str] =
            &["with", "add", "including", "plus", "need", "needs", "support", "supports", "also"];
        // "A system for records, bills and reminders" is a list; "an app for dogs" is not.
        let lists_purposes = self.words[at].lower == "for"
            && at > 0
            && self.words[at - 1].is_in(&VOCABULARY.products)
            && self.words[at + 1..].iter().take(3).any(|word| word.gap == Gap::Clause);
        lists_purposes || self.words[at].is_any(OPENERS)
    }

    /// The feature that an item of a list names, if it is a short phrase of unknown nouns.
    fn feature(&self, item: Range<usize>) -> Option<String> {
        /// Qualities that can begin the name of a feature: "automatic grading".
        const MANNERS: &[&str] =
            &["daily", "weekly", "monthly", "nightly", "automatic", "automated", "live", "custom"];
        let first = item.clone().find(|&at| !self.words[at].is_any(&["a", "an", "the", "some"]))?;
        let (item, last) = (first..item.end, item.end - 1);
        let belongs = |at: usize| {
            // A verb that ends the phrase is a noun: "kitchen display".
            let is_final_verb = at == last && self.words[at].is_in(&VOCABULARY.verbs);
            let may_belong = is_final_verb || self.words[at].is_any(MANNERS);
            self.is_noun(at) || (may_belong && !self.known[at])
        };
        let is_feature = item.len() <= LONGEST_FEATURE
            && item.clone().take(2).any(|at| self.is_noun(at))
            && item.clone().all(belongs)
            && !self.words[last].is_in(&VOCABULARY.people)
            && !self.words[first].is_in(&VOCABULARY.abbreviations);
        is_feature.then(|| phrase(&self.words[item]).to_lowercase())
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
            || word.is_in_any(&ordinary)
        {
            return false;
        }
        let ends_item =
            !self.joins_previous(at + 1) || self.precedes(at, &["and", "for", "as", "with", "to"]);
        // Any word has a capital at the start of a sentence, so there it needs more.
        let capital_counts = word.gap != Gap::Sentence
            || (at > 0 && (ends_item || self.precedes(at, &["is", "handles"])));
        let has_inner_capital = word.text.chars().skip(1).any(char::is_uppercase);
        let has_product_ending =
            ["db", "mq", "sql", "js", ".io", ".ai"].iter().any(|end| word.lower.ends_with(end));
        let is_used = ends_item && !word.is_plural() && self.follows(at, &["use", "using", "via"]);
        (word.is_capitalised() && capital_counts)
            || has_inner_capital
            || has_product_ending
            || is_used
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
