//! Rooms, plans and reviews in few words, for a model to read.

pub mod data;
pub mod design;
pub mod hand_edits;
mod names;
pub mod outcome;
pub mod plan;
pub mod review;
pub mod threads;

use itertools::Itertools;

/// On one line, and cut with an ellipsis if it has over `max` characters.
pub fn shorten(text: &str, max: usize) -> String {
    let line = text.split_whitespace().join(" ");
    match line.char_indices().nth(max) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}

/// `head`, then those of `facts` that are not empty in brackets, then `text` after a colon.
fn entry(head: &str, facts: &[&str], text: &str) -> String {
    let facts = facts.iter().filter(|fact| !fact.is_empty()).join(", ");
    let mut line = head.to_owned();
    if !facts.is_empty() {
        line.push_str(&format!(" ({facts})"));
    }
    if !text.is_empty() {
        line.push_str(&format!(": {text}"));
    }
    line
}
