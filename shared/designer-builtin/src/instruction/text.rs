//! Searching and cutting text at whole words, whatever their case.

use crate::library::VOCABULARY;

pub(super) fn trimmed(text: &str) -> &str {
    let text = text.trim_matches(|c: char| c.is_whitespace() || ",;:!?\"'`“”‘’*•-".contains(c));
    let text = text.trim_end_matches('.');
    let courtesy = ["please", "thanks", "too", "as well", "instead"].into_iter().find_map(|end| {
        let at = text.len().checked_sub(end.len())?;
        (text.get(at..)?.eq_ignore_ascii_case(end) && text[..at].ends_with(' ')).then_some(at)
    });
    courtesy.map_or(text, |at| text[..at].trim_end_matches([' ', ',', '"', '\'']))
}

/// The rest of the text, if it starts with the phrase.
pub(super) fn starts_with<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(phrase.len())?;
    let is_whole = !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-');
    (start.eq_ignore_ascii_case(phrase) && is_whole).then(|| rest.trim_start())
}

pub(crate) fn after_any<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    phrases.iter().find_map(|phrase| starts_with(text, phrase))
}

pub(crate) fn opens_with(text: &str, phrases: &[String]) -> bool {
    phrases.iter().any(|phrase| starts_with(text, phrase).is_some())
}

pub(crate) fn without_preamble(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || ",!-*•".contains(c));
        let preambles = VOCABULARY.preambles.iter().map(String::as_str);
        match preambles.chain(["no,"]).find_map(|it| starts_with(text, it)) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// An instruction without the reason that is given for it.
pub(super) fn without_reason(text: &str) -> &str {
    let reasons = ["so that", "so it", "so they", "so we", "so i", "in order to", "because"];
    sides(text, &reasons).map_or(text, |(instruction, _)| instruction)
}

pub(crate) fn without_article(text: &str) -> &str {
    let mut text = trimmed(text);
    let articles = ["the", "a", "an", "another", "our", "my", "new", "some", "second"];
    while let Some(rest) = after_any(text, &articles).filter(|rest| !rest.is_empty()) {
        text = trimmed(rest);
    }
    text
}

/// Whether a phrase asks for one more of what there may be already.
pub(crate) fn asks_for_another(text: &str) -> bool {
    after_any(trimmed(text), &["another", "a second", "a new"]).is_some()
}

/// Cuts at the first of the phrases: the text before it, its index, and the text after it.
pub(super) fn split<'a>(text: &'a str, phrases: &[&str]) -> Option<(&'a str, usize, &'a str)> {
    let starts = std::iter::once(0).chain(text.match_indices(' ').map(|(at, _)| at + 1));
    starts.into_iter().find_map(|at| {
        let mut phrases = phrases.iter().enumerate();
        let (index, rest) = phrases.find_map(|(i, it)| Some((i, starts_with(&text[at..], it)?)))?;
        Some((trimmed(&text[..at]), index, trimmed(rest)))
    })
}

/// The two sides of the first of the phrases, if neither is empty.
pub(super) fn sides<'a>(text: &'a str, phrases: &[&str]) -> Option<(&'a str, &'a str)> {
    let (before, _, after) = split(text, phrases)?;
    (!before.is_empty() && !after.is_empty()).then_some((before, after))
}

/// The items of "A, B and C".
pub(super) fn items(text: &str) -> Vec<&str> {
    let parts = text.split(',').flat_map(|part| part.split(" and "));
    parts.map(trimmed).filter(|item| !item.is_empty()).collect()
}

pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', ';']);
    let sentences = lines.flat_map(|line| line.split(". ").flat_map(|part| part.split("! ")));
    sentences.map(str::trim).filter(|sentence| !sentence.is_empty())
}

/// Where clauses may meet: the end of one and the start of the next.
pub(super) fn joints(sentence: &str) -> Vec<(usize, usize)> {
    let joints = [", ", ": ", " - ", " and ", " then ", " but ", " so ", " plus "];
    let places = |joint: &'static str| {
        sentence.match_indices(joint).map(move |(at, _)| (at, at + joint.len()))
    };
    let mut found: Vec<_> = joints.into_iter().flat_map(places).collect();
    found.sort_unstable();
    found
}
