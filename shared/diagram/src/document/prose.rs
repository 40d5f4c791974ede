//! Finding and replacing whole names in prose.
//!
//! A name is whole when it is no part of a longer word, name or address. A name of one word must
//! match in case too, so that a component called "Cache" is not every "cache".

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

/// Whether `text` has the whole `name`, and not only as part of one of the `others`.
pub fn mentions<'a>(text: &str, name: &str, others: impl IntoIterator<Item = &'a str>) -> bool {
    let mut names = Names::default();
    names.insert(name, true);
    others.into_iter().for_each(|other| names.insert(other, false));
    names.find(text).iter().any(|(_, is_wanted)| **is_wanted)
}

/// `text` with `new` for each whole `old` that is not part of `new` or of one of the `others`.
pub fn rewrite<'a>(
    text: &str,
    old: &str,
    new: &str,
    others: impl IntoIterator<Item = &'a str>,
) -> String {
    let mut names = Names::default();
    names.insert(old, Some(new.to_owned()));
    names.insert(new, None);
    others.into_iter().for_each(|other| names.insert(other, None));
    names.rewrite(text).into_owned()
}

/// Names to look for, each with a value. It is a trie, so a search is as quick for many as for one.
#[derive(Debug)]
pub(crate) struct Names<T> {
    /// From a state and a character in lower case to the next state. The start is state 0.
    next: HashMap<(usize, char), usize>,
    ends: HashMap<usize, Vec<Name<T>>>,
}

#[derive(Debug)]
struct Name<T> {
    spelling: String,
    any_case: bool,
    value: T,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { next: HashMap::new(), ends: HashMap::new() }
    }
}

impl<T> Names<T> {
    /// Adds a name. Of two that are spelt the same, the first counts.
    pub fn insert(&mut self, name: &str, value: T) {
        self.insert_with_case(name, name.trim().contains(char::is_whitespace), value);
    }

    pub fn insert_with_case(&mut self, name: &str, any_case: bool, value: T) {
        let spelling = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !spelling.contains(char::is_alphanumeric) {
            return;
        }
        let state = spelling.chars().fold(0, |state, c| {
            let unused = self.next.len() + 1;
            *self.next.entry((state, fold(c))).or_insert(unused)
        });
        self.ends.entry(state).or_default().push(Name { spelling, any_case, value });
    }

    /// The names in `text`, from left to right. Of two that start together, the longer counts.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, &T)> {
        let mut found = Vec::new();
        let mut resume = 0;
        for (start, first) in text.char_indices() {
            let may_start = start >= resume && self.next.contains_key(&(0, fold(first)));
            if may_start
                && starts_word(&text[..start], first)
                && let Some((length, value)) = self.longest_prefix(&text[start..])
            {
                resume = start + length;
                found.push((start..resume, value));
            }
        }
        found
    }

    fn longest_prefix(&self, text: &str) -> Option<(usize, &T)> {
        let (mut state, mut longest, mut after_space) = (0, None, false);
        for (at, c) in text.char_indices() {
            if std::mem::replace(&mut after_space, c.is_whitespace()) && c.is_whitespace() {
                continue;
            }
            let Some(&next) = self.next.get(&(state, fold(c))) else { break };
            state = next;
            let (spelt, rest) = text.split_at(at + c.len_utf8());
            let Some(names) = self.ends.get(&state).filter(|_| ends_word(c, rest)) else {
                continue;
            };
            let exact = names.iter().find(|name| name.spelling == spelt);
            if let Some(name) = exact.or_else(|| names.iter().find(|name| name.any_case)) {
                longest = Some((spelt.len(), &name.value));
            }
        }
        longest
    }
}

impl Names<Option<String>> {
    /// `text` with each name replaced by its value. A name with none only shields what is in it.
    pub fn rewrite<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let (mut rewritten, mut copied) = (String::new(), 0);
        for (place, new) in self.find(text) {
            let Some(new) = new else { continue };
            rewritten.extend([&text[copied..place.start], new]);
            copied = place.end;
        }
        if copied == 0 { text.into() } else { (rewritten + &text[copied..]).into() }
    }
}

fn fold(c: char) -> char {
    if c.is_whitespace() { ' ' } else { c.to_lowercase().next().unwrap_or(c) }
}

/// Scripts with wide characters put no space between words, so any place in them is a boundary.
fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() && c.width() != Some(2)
}

/// Whether the characters next to a name, nearest first, carry its word on.
fn continues(mut neighbours: impl Iterator<Item = char>) -> bool {
    match neighbours.next() {
        Some('-' | '_' | '.' | '@') => neighbours.next().is_some_and(is_word_char),
        nearest => nearest.is_some_and(is_word_char),
    }
}

fn starts_word(before: &str, first: char) -> bool {
    const LONGEST_ADDRESS: usize = 2_000;
    // "Web/API" is two names, but "/v1/orders" and "https://example.com/orders" are addresses.
    let in_address = || {
        let is_address_char = |c: &char| c.is_ascii_graphic() && !"`([\"'|*".contains(*c);
        let word = before.chars().rev().take_while(is_address_char).take(LONGEST_ADDRESS);
        let reversed: String = word.collect();
        reversed.ends_with('/') || reversed.contains("//:")
    };
    let is_inside = is_word_char(first) && continues(before.chars().rev());
    !(is_inside || before.ends_with('/') && in_address())
}

fn ends_word(last: char, rest: &str) -> bool {
    !is_word_char(last) || !(continues(rest.chars()) || rest.starts_with(['+', '#']))
}
