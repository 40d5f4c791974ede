//! Text as words and stems.

use std::ops::Range;

use itertools::Itertools;

use super::library::{VOCABULARY, WordSet};

/// What separates a word from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Clause,
    Sentence,
}

#[derive(Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub lower: String,
    pub stem: String,
    pub gap: Gap,
    /// The offset of its first byte in the text.
    pub start: usize,
    /// A hyphen joins it to the word before.
    pub is_hyphenated: bool,
    /// The last character before it, other than white space.
    pub mark: char,
}

impl Word<'_> {
    pub fn is_any(&self, words: &[&str]) -> bool {
        words.contains(&self.lower.as_str())
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(char::is_numeric)
    }

    pub fn is_article(&self) -> bool {
        self.is_any(&["a", "an", "the"])
    }

    /// Whether it could be said of any product, and so is none of the user's own nouns.
    pub fn is_ordinary(&self) -> bool {
        let all = &*VOCABULARY;
        self.is_number()
            || self.is_in_any(&[&all.grammar, &all.verbs, &all.qualities, &all.products])
    }

    pub fn is_plural(&self) -> bool {
        singular(&self.lower) != self.lower
    }

    /// Whether it is in the set, as written or in the singular.
    pub fn is_in(&self, set: &WordSet) -> bool {
        set.has(&self.lower) || set.has(&singular(&self.lower))
    }

    pub fn is_in_any(&self, sets: &[&WordSet]) -> bool {
        sets.iter().any(|set| self.is_in(set))
    }
}

/// Splits text into words. "Node.js", ".NET", "C#", "10:00" and "don't" are one word each.
pub(super) fn words(text: &str) -> Vec<Word<'_>> {
    let mut found = Vec::new();
    let (mut rest, mut gap) = (text, Gap::Sentence);
    while let Some(next) = rest.chars().next() {
        let length = word_length(rest);
        if length == 0 {
            gap = gap.max(match next {
                '.' | '!' | '?' | '\n' => Gap::Sentence,
                ',' | ';' | ':' | '(' | ')' | '—' | '–' => Gap::Clause,
                ' ' if rest.starts_with(" - ") => Gap::Clause,
                _ => Gap::Space,
            });
            rest = &rest[next.len_utf8()..];
            continue;
        }
        let start = text.len() - rest.len();
        let is_hyphenated =
            text[..start].strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphanumeric));
        let mark = text[..start].trim_end().chars().next_back().unwrap_or(' ');
        let (text, after) = rest.split_at(length);
        let lower = text.to_lowercase().replace('’', "'");
        let lower = lower.strip_suffix("'s").map_or_else(|| lower.clone(), str::to_owned);
        found.push(Word { text, stem: stem(&lower), lower, gap, start, is_hyphenated, mark });
        (rest, gap) = (after, Gap::Space);
    }
    found
}

fn word_length(text: &str) -> usize {
    let symbolic = ["c++", "c#", "f#", ".net"].into_iter().find(|name| {
        text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
            && !text[name.len()..].starts_with(char::is_alphabetic)
    });
    if let Some(name) = symbolic {
        return name.len();
    }
    let ends_word = |&(at, c): &(usize, char)| {
        let after = &text[at + c.len_utf8()..];
        let joins = match c {
            '.' | '\'' | '’' => after.starts_with(char::is_alphanumeric),
            ',' | ':' => text.starts_with(char::is_numeric) && after.starts_with(char::is_numeric),
            _ => false,
        };
        !(c.is_alphanumeric() || (at > 0 && joins))
    };
    text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)
}

/// Splits words at punctuation, where a further requirement opens, and at `cut`.
pub(super) fn phrases(words: &[Word<'_>], cut: usize) -> Vec<Range<usize>> {
    const JOINTS: &[&str] =
        &["with", "and", "but", "that", "which", "where", "while", "using", "over", "plus", "so"];
    let opens =
        |at: &usize| *at == cut || words[*at].gap != Gap::Space || words[*at].is_any(JOINTS);
    let starts = (0..words.len()).filter(opens).chain([words.len()]);
    starts.tuple_windows().map(|(start, end)| start..end).collect()
}

/// A lower-case word without its plural ending.
pub(super) fn singular(word: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if word.len() < 4 || ends(&["ss", "us", "sis"]) || VOCABULARY.unstemmed.has(word) {
        word.to_owned()
    } else if ends(&["ies"]) && !ends(&["movies", "cookies"]) {
        format!("{}y", &word[..word.len() - 3])
    } else if ends(&["sses", "xes", "ches", "shes"]) && !ends(&["caches"]) {
        word[..word.len() - 2].to_owned()
    } else {
        word.strip_suffix('s').unwrap_or(word).to_owned()
    }
}

/// What "cache", "caches", "cached" and "caching" have in common.
///
/// Only inflections are removed. A general stemmer would also join words that name different
/// things here, such as "index" and "indexer", or "classifieds" and "classifier".
fn stem(word: &str) -> String {
    let mut stem = singular(word);
    if VOCABULARY.unstemmed.has(&stem) {
        return stem;
    }
    let root = ["ing", "ed"].iter().find_map(|ending| stem.strip_suffix(ending));
    if let Some(root) = root.filter(|root| root.len() >= 3) {
        let doubled = ["gg", "pp", "tt", "nn", "mm", "dd"].iter().any(|end| root.ends_with(end));
        stem.truncate(root.len() - usize::from(doubled && root.len() > 3));
    } else if stem.len() > 3 && stem.ends_with('e') {
        stem.pop();
    }
    stem
}

pub(super) fn stems(text: &str) -> Vec<String> {
    words(text).into_iter().map(|word| word.stem).collect()
}

/// The words as they were written, with single spaces.
pub(super) fn phrase(words: &[Word<'_>]) -> String {
    words.iter().map(|word| word.text).join(" ")
}

/// The stretch of the text that holds these words.
pub(super) fn stretch<'a>(text: &'a str, words: &[Word<'_>]) -> &'a str {
    let ends = words.first().zip(words.last());
    ends.map_or("", |(first, last)| &text[first.start..last.start + last.text.len()])
}

pub(super) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// A phrase as a component's name. Words that have capitals of their own keep them.
pub(super) fn title_case(text: &str) -> String {
    let cased = |word: &str| match word {
        _ if word.contains(char::is_uppercase) => word.to_owned(),
        _ if VOCABULARY.abbreviations.has(word) => word.to_uppercase(),
        "and" | "of" | "for" => word.to_owned(),
        _ => capitalised(word),
    };
    text.split_whitespace().map(cased).join(" ")
}

/// "A", "A and B", "A, B and C".
pub(super) fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}
