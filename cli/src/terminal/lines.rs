//! Text as lines that fit the terminal. `wrap` and `wrap_at` take text that is already safe.

use std::fmt::Display;

use console::{Term, measure_text_width, style};
use itertools::Itertools;

use super::{one_line, say};

const MAX_COLUMNS: usize = 100;

/// Prints a title over some lines, or nothing if there are none.
pub fn section(title: &str, lines: impl IntoIterator<Item = String>) {
    let body = lines.into_iter().join("\n");
    if !body.is_empty() {
        say(&format!("\n{}\n{body}", style(title).bold()));
    }
}

/// An item of a list.
pub fn marked(mark: impl Display, text: &str) -> String {
    hanging(&format!("  {mark} "), &one_line(text))
}

pub fn warning(text: &str) -> String {
    marked(style("!").yellow(), text)
}

/// A quiet line under an item of a list.
pub fn remark(text: &str) -> String {
    style(hanging("    ", &one_line(text))).dim().to_string()
}

/// `text` after `lead`, with later lines lined up under its start.
pub fn hanging(lead: &str, text: &str) -> String {
    wrap(lead, &" ".repeat(measure_text_width(lead)), text)
}

/// `text` after `lead`, with later lines after `indent`.
pub fn wrap(lead: &str, indent: &str, text: &str) -> String {
    wrap_at(columns(&Term::stdout()), lead, indent, text)
}

/// Only a terminal has a width to fit.
pub fn columns(output: &Term) -> usize {
    let size = output.is_term().then(|| output.size());
    size.map_or(usize::MAX, |(_, columns)| usize::from(columns).min(MAX_COLUMNS))
}

pub fn wrap_at(width: usize, lead: &str, indent: &str, text: &str) -> String {
    let (mut wrapped, mut column) = (lead.to_owned(), measure_text_width(lead));
    for (index, word) in text.split(' ').enumerate() {
        let length = measure_text_width(word);
        if index > 0 && length > 0 && column + length >= width {
            wrapped.truncate(wrapped.trim_end_matches(' ').len());
            wrapped.extend(["\n", indent]);
            column = measure_text_width(indent);
        } else if index > 0 {
            wrapped.push(' ');
            column += 1;
        }
        wrapped.push_str(word);
        column += length;
    }
    wrapped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_between_words_by_its_width_on_screen() {
        assert_eq!(wrap_at(12, "- ", "  ", "one two 三三 four"), "- one two\n  三三 four");
        assert_eq!(wrap_at(4, "- ", "  ", "unbreakable"), "- unbreakable");
    }
}
