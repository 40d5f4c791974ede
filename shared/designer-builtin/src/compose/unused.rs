//! Which of a description's requirements had no effect on the design.

use std::{collections::HashSet, ops::Range};

use crate::{
    lexicon::{Concept, mentions},
    library::VOCABULARY,
    reading::Reading,
    sketch::{Sketch, known_technologies},
    words::{Gap, Word, phrases, stems, stretch, words},
};

/// Words that make a rule of a phrase. Drawing its nouns does not keep the rule.
const RULES: &[&str] = &["must", "never", "always", "cannot", "can't", "only", "within", "exactly"];

/// The unused stretches of the text. `used` holds the places of the words that were acted on.
pub(super) fn unused<'a>(
    text: &'a str,
    used: &[Range<usize>],
    reading: &Reading,
    sketch: &Sketch,
) -> Vec<&'a str> {
    let words = words(text);
    let included = reading.archetype.iter().flat_map(|it| it.includes.iter());
    let drawn: HashSet<_> = labels(sketch).chain(included).flat_map(|text| stems(text)).collect();
    let placed: Vec<_> = labels(sketch).flat_map(|text| known_technologies(text)).collect();
    let mut unplaced = mentions(&words);
    unplaced.retain(|it| {
        !it.negated && matches!(it.concept, Concept::Technology(_, it) if !placed.contains(&it))
    });
    let used: HashSet<_> = used.iter().cloned().flatten().collect();

    let is_unused = |phrase: &Range<usize>| {
        let left = phrase.clone().filter(|at| !used.contains(at)).map(|at| &words[at]);
        let has_rule = left.clone().any(|word| word.is_any(RULES));
        let mut left = left.filter(|word| has_content(word) && !drawn.contains(&word.stem));
        let had_effect = phrase.clone().any(|at| used.contains(&at));
        match (left.next(), left.next()) {
            _ if unplaced.iter().any(|it| phrase.contains(&it.span.start)) => true,
            // One plain word beside what was used only qualifies it: "hot" in "a cache for hot links".
            (Some(word), None) if had_effect => has_rule || word.is_number() || is_name(word),
            (None, _) => has_rule && !had_effect,
            _ => true,
        }
    };
    let mut found: Vec<Range<usize>> = Vec::new();
    for phrase in phrases(&words, reading.head_span.end).into_iter().filter(is_unused) {
        match found.last_mut() {
            Some(last) if last.end == phrase.start && words[phrase.start].gap == Gap::Space => {
                last.end = phrase.end;
            }
            _ => found.push(phrase),
        }
    }
    let quote = |Range { start, end }| {
        let has_joint =
            words.get(start).is_some_and(|it: &Word<'_>| it.is_any(&["with", "and", "that"]));
        stretch(text, &words[start + usize::from(has_joint)..end])
    };
    found.into_iter().map(quote).collect()
}

/// Whether a quote from an earlier request is no better served by the design as it is now.
pub(super) fn is_still_unused(quote: &str, sketch: &Sketch) -> bool {
    let drawn: HashSet<_> = labels(sketch).flat_map(|text| stems(text)).collect();
    let is_open = |word: &Word<'_>| has_content(word) && !drawn.contains(&word.stem);
    words(quote).iter().any(|word| word.is_any(RULES) || is_open(word))
}

fn labels(sketch: &Sketch) -> impl Iterator<Item = &String> {
    let parts = sketch.ids().map(|id| &sketch.nodes[id].component);
    parts.flat_map(|it| [&it.name, &it.technology, &it.group])
}

fn has_content(word: &Word<'_>) -> bool {
    let all = &*VOCABULARY;
    let empty = [&all.grammar, &all.wishes, &all.products, &all.approvals, &all.courtesies];
    !word.is_in_any(&empty)
        && !word.is_any(&[
            "use",
            "using",
            "add",
            "include",
            "help",
            "decide",
            "document",
            "currently",
        ])
}

fn is_name(word: &Word<'_>) -> bool {
    word.gap != Gap::Sentence && word.is_capitalised()
}
