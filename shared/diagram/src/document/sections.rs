//! The sections that are made from a plan's summary, assumptions and sentences.

use std::collections::HashSet;

use super::title::title_key;
use crate::limits::MAX_SECTION_CHARS;

/// The title of the section that the first plan's summary becomes.
pub const OVERVIEW: &str = "Overview";
/// The title of the section that lists the plans' assumptions.
pub const ASSUMPTIONS: &str = "Assumptions";
/// The title of the section that lists the flows which a plan gave only as sentences.
pub const FLOWS: &str = "Flows";

/// Adds to Markdown, as a list, the items that are not yet lines of it. Returns how many of them
/// were left out because a section cannot be longer.
pub(crate) fn append_items(text: &mut String, items: &[String]) -> usize {
    let mut known: HashSet<_> = text.lines().map(item_key).collect();
    let (mut length, mut left_out) = (text.chars().count(), 0);
    for item in items.iter().filter(|item| !item.trim().is_empty()) {
        if !known.insert(item_key(item)) {
            continue;
        }
        let gap = match text.trim_end().lines().next_back() {
            None => "",
            Some(last) if last.starts_with("- ") => "\n",
            Some(_) => "\n\n",
        };
        let line = format!("{gap}- {}", one_line(item));
        if length + line.chars().count() > MAX_SECTION_CHARS {
            left_out += 1;
            continue;
        }
        length += line.chars().count();
        text.truncate(text.trim_end().len());
        text.push_str(&line);
    }
    left_out
}

fn item_key(line: &str) -> String {
    title_key(one_line(line).trim_start_matches(['-', '*', ' ']).trim_end_matches('.'))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
