//! Which archetype a description is of.

use itertools::Itertools;

use super::{
    lexicon::{Concept, Mention},
    library::{LIBRARY, Pattern, VOCABULARY},
    words::{Gap, Word, stems},
};

/// The weight of naming an architectural style, which gives way to any product.
const STYLE: usize = 1;
/// The weight of naming an archetype after the head of the request.
const ASIDE: usize = 4;
/// The weight of naming it in the head, with a phrase that also names a feature: "chat".
const AMBIGUOUS_HEAD: usize = 5;
/// The weight of naming it in the head. Each word of the phrase adds one, so the longer name wins.
const HEAD: usize = 8;
/// The weight of each category of technology that is a sign of an archetype. A hint weighs one.
const SIGN: usize = 2;
/// With this much evidence, an archetype need not be named.
const EVIDENT: usize = 3;

/// The opening words of a request, which say what is to be built. The rest says what it has.
struct Head {
    /// The index of the first word after it.
    end: usize,
    /// It names the product in words that the library lacks: "a gym app".
    has_own_subject: bool,
}

impl Head {
    fn of(words: &[Word<'_>], mentions: &[Mention]) -> Self {
        let first_product = words.iter().position(|word| word.is_in(&VOCABULARY.products));
        let first_mention = mentions.first().map(|it| it.span.start);
        let first_known = first_product.into_iter().chain(first_mention).min().unwrap_or(0);

        // "A locker network where couriers…" ends its head before any known word.
        let ordinary =
            [&VOCABULARY.grammar, &VOCABULARY.qualities, &VOCABULARY.verbs, &VOCABULARY.people];
        let ends_own_noun =
            |&at: &usize| words[at].lower == "where" && !words[at - 1].is_in_any(&ordinary);
        if let Some(end) = (1..first_known).find(ends_own_noun) {
            return Self { end, has_own_subject: true };
        }

        let opens_details = |&at: &usize| {
            words[at].gap == Gap::Sentence
                || words[at].is_any(&["with", "where", "that", "which", "using"])
        };
        let end = (first_known + 1..words.len()).find(opens_details).unwrap_or(words.len());
        let has_own_subject = first_known > 0
            && words[first_known].is_in(&VOCABULARY.products)
            && !words[first_known - 1].is_in_any(&[&VOCABULARY.grammar, &VOCABULARY.qualities]);
        Self { end, has_own_subject }
    }
}

/// The archetype with most evidence. The head counts most: "a shop with chat" is a shop.
pub(super) fn archetype(words: &[Word<'_>], mentions: &[Mention]) -> Option<&'static Pattern> {
    let head = Head::of(words, mentions);
    let evidence_for = |archetype: &Pattern| evidence(archetype, words, mentions, head.end);

    let named = named_archetypes(mentions, head.end).into_iter();
    let best_named = named
        .map(|(archetype, weight)| (archetype, weight + evidence_for(archetype)))
        // "A gym app with a shop" is about a gym, unless more points to a shop.
        .filter(|(archetype, score)| !head.has_own_subject || archetype.style || *score > ASIDE)
        // Reversed, so that the one named first wins a tie.
        .rev()
        .max_by_key(|(archetype, score)| (!archetype.style, *score));
    let most_evident = || {
        let all = LIBRARY.archetypes.iter().map(|archetype| (archetype, evidence_for(archetype)));
        all.filter(|(_, score)| *score >= EVIDENT).max_by_key(|(_, score)| *score)
    };
    best_named.or_else(most_evident).map(|(archetype, _)| archetype)
}

/// The archetypes that are named, in order, each with the weight of its mentions.
fn named_archetypes(mentions: &[Mention], head_end: usize) -> Vec<(&'static Pattern, usize)> {
    let mut named: Vec<(&'static Pattern, usize)> = Vec::new();
    for (index, mention) in mentions.iter().enumerate().filter(|(_, it)| !it.negated) {
        let Concept::Archetype(archetype) = mention.concept else { continue };
        let in_head = mention.span.start < head_end;
        let mut same_phrase = mentions[index..].iter().take_while(|it| it.span == mention.span);
        let is_also_feature = same_phrase.any(|it| match it.concept {
            Concept::Capability(_) | Concept::Type(_) => !(in_head && it.implied),
            _ => false,
        });
        let weight = match (in_head, is_also_feature) {
            (false, true) => continue,
            _ if archetype.style => STYLE,
            (false, false) => ASIDE,
            (true, true) => AMBIGUOUS_HEAD,
            (true, false) => HEAD + mention.span.len(),
        };
        match named.iter_mut().find(|(known, _)| *known == archetype) {
            Some(_) if archetype.style => {}
            // The heaviest mention counts in full, and a repeat adds one.
            Some((_, total)) => *total = weight.max(*total) + 1,
            None => named.push((archetype, weight)),
        }
    }
    named
}

/// What counts for an archetype apart from its name.
fn evidence(
    archetype: &Pattern,
    words: &[Word<'_>],
    mentions: &[Mention],
    head_end: usize,
) -> usize {
    let hints: Vec<_> = archetype.hints.iter().flat_map(|hint| stems(hint)).collect();
    let hinted = hints.iter().filter(|hint| words.iter().any(|word| word.stem == **hint)).count();
    let part_types = mentions.iter().filter(|it| !it.negated).filter_map(|it| match it.concept {
        Concept::Technology(part_type, _) => Some(part_type.id()),
        _ => None,
    });
    let signs =
        part_types.filter(|id| archetype.signs.iter().any(|sign| sign == id)).unique().count();
    let head = &words[..head_end];
    // "A sales pipeline" that names two data tools is a data pipeline, although "sales" is unknown.
    let product = head.iter().find(|word| word.is_in(&VOCABULARY.products));
    let is_the_product = signs >= 2 && product.is_some_and(|word| hints.contains(&word.stem));
    if archetype.tooling
        && !is_the_product
        && names_other_product(archetype, &hints, head, mentions)
    {
        return 0;
    }
    hinted + SIGN * signs
}

/// Whether the head names some other product, of which the tooling would be only a part.
fn names_other_product(
    tooling: &Pattern,
    hints: &[String],
    head: &[Word<'_>],
    mentions: &[Mention],
) -> bool {
    const LONGEST_OPENING: usize = 12;
    const APPS: &[&str] = &["app", "application", "site", "website", "webapp", "backend", "portal"];
    let classes = &*VOCABULARY;
    let ordinary = [
        &classes.grammar,
        &classes.verbs,
        &classes.qualities,
        &classes.products,
        &classes.abbreviations,
    ];
    let is_unrelated = |(at, word): (usize, &Word<'_>)| {
        let mut here = mentions.iter().filter(|it| it.span.contains(&at)).peekable();
        if here.peek().is_some() {
            return here.any(|mention| match mention.concept {
                Concept::Capability(it) => it.id != tooling.id && !tooling.covers.contains(&it.id),
                _ => false,
            });
        }
        word.lower.starts_with(char::is_alphabetic)
            && !hints.contains(&word.stem)
            && !word.is_in_any(&ordinary)
    };
    let opening = head.iter().enumerate().take(LONGEST_OPENING);
    let mut opening = opening
        .take_while(|(_, word)| word.gap != Gap::Clause && !word.is_any(&["from", "into", "on"]));
    head.iter().any(|word| word.is_any(APPS)) || opening.any(is_unrelated)
}
