//! Refs: the short names (`ex-1`) by which a designer points at what is on the canvas.
//!
//! They hold for one turn and mean nothing to people, so every text that a designer writes passes
//! through here on its way to the user.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
};

use itertools::Itertools;

use crate::text::{clip, mentions};

const BRACKETS: [(char, char); 7] =
    [('(', ')'), ('（', '）'), ('[', ']'), ('【', '】'), ('{', '}'), ('<', '>'), ('`', '`')];
const HYPHENS: [char; 5] = ['-', '_', '\u{2010}', '\u{2011}', '\u{2013}'];

/// This turn's refs.
#[derive(Debug, Default)]
pub struct Refs<'a> {
    /// By number: the component's index and name.
    assigned: BTreeMap<u64, (usize, &'a str)>,
    /// The numbers in people's text that only look like refs, as in the switch "EX-4300".
    literal: HashSet<u64>,
}

impl<'a> Refs<'a> {
    /// Numbers the `listed` components, avoiding whatever looks like a ref in the room's `labels`.
    pub fn new(
        listed: impl Iterator<Item = (usize, &'a str)>,
        labels: impl Iterator<Item = &'a str>,
        user_words: &[&str],
    ) -> Self {
        let mut literal: HashSet<u64> = labels.flat_map(find).map(|(_, n)| n).collect();
        let assigned: BTreeMap<_, _> = (1..).filter(|n| !literal.contains(n)).zip(listed).collect();
        let typed = user_words.iter().flat_map(|words| find(words)).map(|(_, n)| n);
        literal.extend(typed.filter(|n| !assigned.contains_key(n)));
        Self { assigned, literal }
    }

    /// Each listed component's index and ref, in the order of listing.
    pub fn listed(&self) -> impl Iterator<Item = (usize, String)> {
        self.assigned.iter().map(|(number, (index, _))| (*index, format!("ex-{number}")))
    }

    /// The component whose ref is the only one in `text`, as in "ex-3" or "[ex-3] User DB".
    pub fn resolve(&self, text: &str) -> Option<usize> {
        let (_, number) = self.find(text).exactly_one().ok()?;
        self.assigned.get(&number).map(|(index, _)| *index)
    }

    /// Whether `text` holds a ref, known or not.
    pub fn occur_in(&self, text: &str) -> bool {
        self.find(text).next().is_some()
    }

    /// `text` fit to show on one line: no refs, no control characters, at most `max` characters.
    pub fn line(&self, text: &str, max: usize) -> String {
        clip(&self.scrub(text).split_whitespace().join(" "), max)
    }

    /// Like [`Self::line`], but keeps line breaks.
    pub fn prose(&self, text: &str, max: usize) -> String {
        clip(self.scrub(text).trim(), max)
    }

    /// The first `count` distinct items that say anything, each as a [`Self::line`].
    pub fn lines(&self, items: &[String], count: usize, max: usize) -> Vec<String> {
        let lines = items.iter().map(|item| self.line(item, max));
        lines.filter(|line| !line.is_empty()).unique().take(count).collect()
    }

    fn find<'t>(&'t self, text: &'t str) -> impl Iterator<Item = (Range<usize>, u64)> + 't {
        find(text).filter(|(_, number)| !self.literal.contains(number))
    }

    fn scrub(&self, text: &str) -> String {
        let mut text: String =
            text.chars().filter(|c| !c.is_control() || matches!(c, '\n' | '\t')).collect();
        if self.occur_in(&text) {
            text = self.replace(&text);
        }
        // Dropping a ref can join its surroundings into a new one, as in "ex-(ex-99)1". Such text
        // has no meaning to keep, so the new ref's hyphen is replaced with a space.
        let hyphens: HashSet<usize> = self.find(&text).map(|(at, _)| at.start + 2).collect();
        if hyphens.is_empty() {
            return text;
        }
        text.char_indices().map(|(at, c)| if hyphens.contains(&at) { ' ' } else { c }).collect()
    }

    /// Turns each ref into its component's name, or drops it if that would say nothing new.
    fn replace(&self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        let mut done = 0;
        for (at, number) in self.find(text) {
            if at.start < done {
                continue;
            }
            let (mut before, mut after) = (&text[done..at.start], &text[at.end..]);
            let mut aside = None;
            while let Some(&(open, close)) = BRACKETS
                .iter()
                .find(|(open, close)| before.ends_with(*open) && after.starts_with(*close))
            {
                before = &before[..before.len() - open.len_utf8()];
                after = &after[close.len_utf8()..];
                aside = matches!(open, '(' | '（').then_some((open, close));
            }
            out.push_str(before);
            match self.assigned.get(&number) {
                Some((_, name)) if !just_named(&out, name) => {
                    let repeated = after_name(after, name);
                    let aside = aside.filter(|_| repeated.is_none());
                    out.extend(aside.map(|(open, _)| open));
                    out.push_str(name);
                    out.extend(aside.map(|(_, close)| close));
                    after = repeated.unwrap_or(after);
                }
                _ if after.starts_with(char::is_alphanumeric) => {}
                _ => out.truncate(out.trim_end_matches(' ').len()),
            }
            done = text.len() - after.len();
        }
        out + &text[done..]
    }
}

/// The place and number of everything that looks like a ref, but not "index-1".
fn find(text: &str) -> impl Iterator<Item = (Range<usize>, u64)> + '_ {
    text.match_indices(HYPHENS).filter_map(|(at, hyphen)| {
        let start = at.checked_sub(2)?;
        let is_prefix = text.get(start..at)?.eq_ignore_ascii_case("ex")
            && !text[..start].ends_with(|c: char| c.is_ascii_alphanumeric());
        let rest = &text[at + hyphen.len()..];
        let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
        let end = at + hyphen.len() + digits.len();
        (is_prefix && !digits.is_empty()).then(|| (start..end, digits.parse().unwrap_or(u64::MAX)))
    })
}

/// Whether `text` ends with `name`, as it does before the ref in "**User DB** (ex-3)".
fn just_named(text: &str, name: &str) -> bool {
    let text = text.trim_end_matches([' ', '*', '"', '”', '\'', '`']);
    let tail = text.len().checked_sub(name.len()).and_then(|start| text.get(start..));
    tail.is_some_and(|tail| tail.eq_ignore_ascii_case(name))
}

/// What is left of `text` if it begins with `name`, as it does after the ref in "ex-3 (User DB)".
fn after_name<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let text = text.trim_start_matches([' ', ':']);
    match text.strip_prefix('(') {
        Some(aside) => aside.strip_prefix(name)?.strip_prefix(')'),
        None => text.strip_prefix(name).filter(|rest| {
            let next = rest.chars().next().map_or(0, char::len_utf8);
            mentions(&text[..name.len() + next], name)
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::Refs;

    fn refs(names: &[&'static str], user_words: &str) -> Refs<'static> {
        Refs::new(names.iter().copied().enumerate(), names.iter().copied(), &[user_words])
    }

    #[test]
    fn a_ref_becomes_its_name_or_is_dropped() {
        let refs = refs(&["API", "User DB"], "");
        for (written, shown) in [
            ("Caches ex-2.", "Caches User DB."),
            ("Caches [ex-2] for `EX-1`", "Caches User DB for API"),
            ("Caches **User DB** (ex-2) reads", "Caches **User DB** reads"),
            ("Caches user db [ex-2].", "Caches user db."),
            ("ex-2 (User DB) is slow", "User DB is slow"),
            ("[ex-2] User DB is slow", "User DB is slow"),
            ("the database (ex-2) is slow", "the database (User DB) is slow"),
            ("both (ex-1, ex-2)", "both (API, User DB)"),
            ("the queue (ex-9) fills", "the queue fills"),
            ("在ex-2前面加缓存", "在User DB前面加缓存"),
            ("ex\u{2011}1 and e\0x-2", "API and User DB"),
            ("ex-(ex-9)1", "ex 1"),
            ("index-1 of an ex-customer", "index-1 of an ex-customer"),
        ] {
            assert_eq!(refs.line(written, 100), shown, "{written}");
        }
    }

    #[test]
    fn what_people_wrote_is_not_a_ref() {
        let refs = refs(&["Router EX-1", "API"], "add a Juniper EX-4300");
        assert_eq!(refs.listed().map(|(_, r)| r).collect::<Vec<_>>(), ["ex-2", "ex-3"]);
        assert_eq!(refs.line("ex-2 feeds the EX-4300", 100), "Router EX-1 feeds the EX-4300");
    }

    #[test]
    fn a_ref_resolves_inside_other_text() {
        let refs = refs(&["API", "User DB"], "");
        assert_eq!(refs.resolve("[EX-2] User DB"), Some(1));
        assert_eq!(refs.resolve("ex-1 and ex-2"), None);
        assert_eq!(refs.resolve("ex-3"), None);
    }
}
