//! Answers questions on failure, load and weak points from the review of the design.

use charrette_proto::canvas::v1::Room;
use charrette_review::{
    review, review_without,
    wording::{self, Names},
};
use itertools::Itertools;

use super::{
    lexicon::mentions,
    library::{VOCABULARY, WordSet},
    words::{Word, stems},
};

/// The most findings, loads or components that one answer lists.
const SHOWN: usize = 5;

/// `None` if the question is on none of these topics. `parts` are the components that it names.
pub(super) fn answer(words: &[Word<'_>], parts: &[&str], design: &Room) -> Option<String> {
    // "The load balancer" and "the review service" are no topics.
    let mut named: Vec<_> = parts.iter().flat_map(|name| stems(name)).collect();
    let types = mentions(words).into_iter().filter(|it| it.concept.part_type().is_some());
    named.extend(types.flat_map(|it| &words[it.span]).map(|word| word.stem.clone()));
    let is_about = |topic: &WordSet| {
        let mut words = words.iter().enumerate();
        words.any(|(at, word)| word.is_in(topic) && (at == 0 || !named.contains(&word.stem)))
    };
    let says = |any: &[&str]| words.iter().any(|word| word.is_any(any));
    if design.nodes.is_empty() {
        None
    } else if is_about(&VOCABULARY.failure) {
        let said: Vec<_> = words.iter().map(|word| word.stem.clone()).collect();
        let groups = design.groups.iter().map(|group| group.label.as_str());
        let is_said =
            |label: &&str| !label.is_empty() && stems(label).iter().all(|it| said.contains(it));
        let groups: Vec<_> = groups.filter(is_said).collect();
        let is_exact = parts.iter().any(is_said);
        let parts = if groups.is_empty() || is_exact { parts } else { &groups };
        let caveat = match parts.len() {
            0 if says(&["if", "when", "without"]) => "The design has no component of that name. ",
            0 | 1 => "",
            _ => "I can only take each failure by itself.\n\n",
        };
        Some(format!("{caveat}{}", failure(parts, design)))
    } else if says(&["much"]) && says(&["storage", "disk", "space"]) {
        Some(growth(design))
    } else if is_about(&VOCABULARY.load) {
        let supposes = says(&["if"]) || words.iter().any(Word::is_number);
        let caveat =
            if supposes { "I can only give the load at the rates on record. " } else { "" };
        Some(format!("{caveat}{}", load(parts, design)))
    } else {
        is_about(&VOCABULARY.weakness).then(|| weak_points(design))
    }
}

fn failure(parts: &[&str], design: &Room) -> String {
    let effects = |name: &&str| match review_without(design, name) {
        Ok(review) => format!("If {name} fails:\n{}", bullets(wording::failure(design, &review))),
        Err(error) => format!("I cannot tell what happens without {name}: {error}."),
    };
    match parts {
        [] => format!(
            "{}\n\nFor the flows that one would stop, ask what happens if it fails.",
            critical(design)
        ),
        _ => format!("{}{}", parts.iter().take(SHOWN).map(effects).join("\n\n"), more(parts.len())),
    }
}

fn critical(design: &Room) -> String {
    let (ranking, names) = (review(design).ranking, Names::of(design));
    let lines = ranking
        .iter()
        .take(SHOWN)
        .map(|it| format!("{} {}.", names.get(&it.id), wording::impact(it)));
    match ranking[..] {
        [] => "No component depends on another.".to_owned(),
        _ => format!("The failures that would cost most:\n{}", bullets(lines)),
    }
}

fn load(parts: &[&str], design: &Room) -> String {
    let (review, names) = (review(design), Names::of(design));
    if review.loads.is_empty() {
        return "No flow has a rate, so I have no load to add up. Give a flow its rate in the document, \
            or revise a waiting plan with a figure such as “500 requests a second”."
            .to_owned();
    }
    let is_asked = |id: &str| parts.is_empty() || parts.contains(&names.get(id).as_str());
    let loads = review.loads.iter().filter(|it| is_asked(&it.id)).collect_vec();
    let lines = loads.iter().take(SHOWN).map(|it| {
        let growth = wording::growth(it).map(|growth| format!(", storing {growth}"));
        format!(
            "{}: {}{} ({}).",
            names.get(&it.id),
            wording::rate(it),
            growth.unwrap_or_default(),
            it.arithmetic
        )
    });
    let loads = match loads.len() {
        0 => format!("No flow with a rate reaches {}.", parts.join(" or ")),
        count => format!("The load, from the flows' rates:\n{}{}", bullets(lines), more(count)),
    };
    [loads].into_iter().chain(wording::unrated(&review, &names)).join("\n\n")
}

fn growth(design: &Room) -> String {
    let (loads, names) = (review(design).loads, Names::of(design));
    let lines = loads
        .iter()
        .filter_map(|it| Some(format!("{}: {}.", names.get(&it.id), wording::growth(it)?)));
    match &lines.collect_vec()[..] {
        [] => "I have no growth to add up. In the document, give a flow its rate and a step the bytes that it stores.".to_owned(),
        lines => format!("The stores grow by:\n{}{}", bullets(lines.iter().take(SHOWN).cloned()), more(lines.len())),
    }
}

fn weak_points(design: &Room) -> String {
    let review = review(design);
    let lines = review.findings.iter().take(SHOWN).map(|it| format!("{} {}", it.message, it.fix));
    let findings = match review.findings.len() {
        0 => "The review finds no flaw in what is drawn. It checks the structure, not whether the design suits your needs.".to_owned(),
        count => format!("The review has {}:\n{}{}", wording::tally(&review), bullets(lines), more(count)),
    };
    format!("{findings}\n\n{}", critical(design))
}

fn bullets(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("- {line}")).join("\n")
}

fn more(count: usize) -> String {
    if count > SHOWN { format!("\n\nThere are {} more.", count - SHOWN) } else { String::new() }
}
