//! The head of a request: the phrase that says what is to be built. The rest says what it has.

use std::ops::Range;

use super::{
    lexicon::{Concept, Mention},
    library::VOCABULARY,
    words::{Gap, Word},
};

/// In words.
const LONGEST: usize = 8;

/// "Booking system" in "We run gyms, and need a booking system for classes". It may be empty.
pub(super) fn head(words: &[Word<'_>], mentions: &[Mention]) -> Range<usize> {
    let Some(start) = start(words, mentions) else { return 0..0 };
    let longest = words.len().min(start + LONGEST);
    start..(start..longest).find(|&at| is_past(words, mentions, start, at)).unwrap_or(longest)
}

/// Whether the word asks for something to be built: "design", "need", "I'd like".
pub(super) fn is_wish(words: &[Word<'_>], at: usize) -> bool {
    let has_object = words.get(at + 1).is_some_and(Word::is_article);
    match words[at].lower.as_str() {
        "like" => at > 0 && words[at - 1].is_any(&["would", "i'd", "we'd", "something"]),
        word => words[at].is_in(&VOCABULARY.wishes) && (has_object || !word.ends_with("ing")),
    }
}

/// Whether the head is written like the X of "X for Y", another product to compare with.
pub(super) fn is_brand(words: &[Word<'_>], head: &Range<usize>) -> bool {
    let [word] = &words[head.clone()] else { return false };
    word.is_capitalised()
        && !word.is_plural()
        && !word.lower.ends_with("ing")
        && !word.is_in(&VOCABULARY.abbreviations)
        && words.get(head.end).is_some_and(|next| next.lower == "for")
}

fn start(words: &[Word<'_>], mentions: &[Mention]) -> Option<usize> {
    let is_known = |at: usize| mentions.iter().any(|it| it.span.start == at);
    let first = words.first()?;
    // "Not a chat app: a tool that…" says what it is only in its second clause.
    let is_denial = first.lower == "not";
    let opens_with_it = first.is_article()
        || is_known(0)
        || !(first.is_in(&VOCABULARY.grammar) || first.is_any(&["help", "give"]));
    let mut wishes = (0..words.len()).filter(|&at| is_wish(words, at));
    let mut at = if is_denial {
        (1..words.len()).find(|&at| words[at].gap != Gap::Space || words[at].lower == "but")?
    } else if opens_with_it {
        // The opening is only the setting in "A marketplace needs a fraud tool".
        let names_product = |from: usize| {
            let phrase = words[from..].iter().take(LONGEST).skip_while(|word| word.is_article());
            let mut phrase = phrase.take_while(|word| !word.is_in(&VOCABULARY.grammar));
            phrase.any(|word| word.is_in(&VOCABULARY.products))
        };
        let is_setting = !is_wish(words, 0) && !names_product(0);
        let has_product =
            |&at: &usize| words.get(at + 1).is_some_and(Word::is_article) && names_product(at + 1);
        wishes.find(has_product).filter(|_| is_setting).unwrap_or(0)
    } else {
        wishes.next()?
    };
    loop {
        let word = words.get(at)?;
        let next_is = |any| words.get(at + 1).is_some_and(|next| next.is_any(any));
        // "The backend for a chat app" and "an app like Slack" are that product.
        let stands_for_next = (word.is_in(&VOCABULARY.products) && next_is(&["like"]))
            || (word.is_any(&["backend", "architecture", "design"]) && next_is(&["for", "of"]));
        if stands_for_next {
            at += 2;
        } else if (word.is_in(&VOCABULARY.openers) || is_wish(words, at)) && !is_known(at) {
            at += 1;
        } else {
            return Some(at);
        }
    }
}

fn is_past(words: &[Word<'_>], mentions: &[Mention], start: usize, at: usize) -> bool {
    let (word, next) = (&words[at], words.get(at + 1));
    let is_known = mentions.iter().any(|it| it.span.contains(&at));
    let is_joined = word.is_hyphenated || next.is_some_and(|next| next.is_hyphenated);
    if at == start {
        return word.is_in(&VOCABULARY.grammar) && !is_known && !is_joined;
    }
    let previous = &words[at - 1];
    let follows_product = previous.is_in(&VOCABULARY.products)
        || mentions
            .iter()
            .any(|it| it.span.end == at && matches!(it.concept, Concept::Archetype(_)));
    let is_verb = word.is_in(&VOCABULARY.verbs) || word.lower.ends_with("ing");
    let next_is = |class| next.is_some_and(|next| next.is_in(class));
    let opens_predicate = (follows_product && is_verb && !next_is(&VOCABULARY.products))
        || (word.lower.ends_with("ed") && next_is(&VOCABULARY.grammar));
    match word.gap {
        Gap::Sentence => true,
        // "A fast, simple forum" goes on after its comma.
        Gap::Clause => !previous.is_in(&VOCABULARY.qualities),
        Gap::Space if is_known || is_joined || previous.lower == "real" => false,
        Gap::Space => word.is_in(&VOCABULARY.grammar) || word.is_number() || opens_predicate,
    }
}
