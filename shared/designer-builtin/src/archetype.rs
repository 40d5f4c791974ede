//! Which archetype a description is of.

use itertools::Itertools;

use super::{
    lexicon::{Concept, Mention},
    library::{LIBRARY, Pattern, VOCABULARY},
    words::{Gap, Word, stems},
};

/// The weight of an archetype that is named in passing.
const ASIDE: usize = 4;
/// The weight of each kind of technology that is a sign of an archetype. A hint weighs one.
const SIGN: usize = 2;
/// With this much evidence, an archetype need not be named.
const EVIDENT: usize = 3;

/// The archetype with most evidence. What a request is comes before what it has: "a shop with
/// chat" is a shop.
pub(super) fn archetype(words: &[Word<'_>], mentions: &[Mention]) -> Option<&'static Pattern> {
    let first = words.iter().position(|word| word.is_in(&VOCABULARY.products));
    let first =
        first.into_iter().chain(mentions.first().map(|it| it.span.start)).min().unwrap_or(0);
    let opens_details = |word: &Word<'_>| {
        word.gap == Gap::Sentence || word.is_any(&["with", "where", "that", "which", "using"])
    };
    // "A locker network where couriers…" has said what it is before any word that we know.
    let is_own_noun = |word: &Word<'_>| {
        [&VOCABULARY.grammar, &VOCABULARY.qualities, &VOCABULARY.verbs, &VOCABULARY.people]
            .iter()
            .all(|class| !word.is_in(class))
    };
    let own_head = (1..first).find(|&at| words[at].lower == "where" && is_own_noun(&words[at - 1]));
    let head = words.iter().skip(first + 1).position(opens_details);
    let head_end = own_head.or(head.map(|at| first + 1 + at)).unwrap_or(words.len());

    let mut scores: Vec<(&'static Pattern, usize)> = Vec::new();
    for (index, mention) in mentions.iter().enumerate().filter(|(_, it)| !it.negated) {
        let Concept::Archetype(archetype) = mention.concept else { continue };
        let in_head = mention.span.start < head_end;
        let mut same_phrase = mentions[index..].iter().take_while(|it| it.span == mention.span);
        let is_also_feature = same_phrase.any(|it| match it.concept {
            Concept::Capability(_) | Concept::Kind(_) => !(in_head && it.implied),
            _ => false,
        });
        let weight = match (in_head, is_also_feature) {
            (false, true) => continue,
            _ if archetype.style => 1,
            (false, false) => ASIDE,
            (true, true) => 5,
            (true, false) => 8 + mention.span.len(),
        };
        match scores.iter_mut().find(|(known, _)| *known == archetype) {
            Some((_, score)) => *score = weight.max(*score) + usize::from(!archetype.style),
            None => scores.push((archetype, weight)),
        }
    }
    let hinted = |archetype: &Pattern| evidence(archetype, words, mentions, head_end);
    // "A gym app with a shop" is about a gym, unless more points to a shop.
    let names_subject = own_head.is_some()
        || first > 0
            && words[first].is_in(&VOCABULARY.products)
            && ![&VOCABULARY.grammar, &VOCABULARY.qualities]
                .iter()
                .any(|it| words[first - 1].is_in(it));
    scores.retain(|(it, score)| !names_subject || it.style || score + hinted(it) > ASIDE);
    // Reversed, so that the one named first wins a tie.
    let best = scores.into_iter().rev().max_by_key(|(it, score)| (!it.style, score + hinted(it)));
    let evident = || {
        let all = LIBRARY.archetypes.iter().map(|it| (it, hinted(it)));
        all.filter(|(_, hints)| *hints >= EVIDENT).max_by_key(|(_, hints)| *hints)
    };
    best.or_else(evident).map(|(archetype, _)| archetype)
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
    let kinds = mentions.iter().filter(|it| !it.negated).filter_map(|it| match it.concept {
        Concept::Technology(kind, _) => Some(&kind.id),
        _ => None,
    });
    let signs = kinds.filter(|id| archetype.signs.contains(id)).unique().count();
    let head = &words[..head_end];
    // Whatever "a sales pipeline" is about, two of its tools say what kind of pipeline it is.
    let product = head.iter().find(|word| word.is_in(&VOCABULARY.products));
    let is_of_its_sort = signs >= 2 && product.is_some_and(|word| hints.contains(&word.stem));
    if archetype.tooling && !is_of_its_sort && is_about_more(archetype, &hints, head, mentions) {
        return 0;
    }
    hinted + SIGN * signs
}

/// Whether the request opens with something that the tooling would only serve.
fn is_about_more(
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
    let is_foreign = |(at, word): (usize, &Word<'_>)| {
        let mut here = mentions.iter().filter(|it| it.span.contains(&at)).peekable();
        if here.peek().is_some() {
            return here.any(|it| {
                matches!(it.concept, Concept::Capability(it) if it.id != tooling.id && !tooling.covers.contains(&it.id))
            });
        }
        word.lower.starts_with(char::is_alphabetic)
            && !hints.contains(&word.stem)
            && !ordinary.iter().any(|class| word.is_in(class))
    };
    let opening = head.iter().enumerate().take(LONGEST_OPENING);
    let mut opening = opening
        .take_while(|(_, word)| word.gap != Gap::Clause && !word.is_any(&["from", "into", "on"]));
    head.iter().any(|word| word.is_any(APPS)) || opening.any(is_foreign)
}
