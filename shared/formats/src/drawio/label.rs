//! A cell's text: its placeholders filled in, and its HTML as plain lines.

use std::mem;

use charrette_diagram::limits;
use regex::Captures;

use super::emphasis::{Emphasis, MAX_LINES};
use crate::{html, source::pattern};

const MAX_PLACEHOLDERS: usize = 16;
/// Elements inside more than so many others do not change the emphasis.
const MAX_OPEN_ELEMENTS: usize = 32;

/// Replaces each `%name%` that `property` knows.
pub fn fill<'a>(label: &str, property: impl Fn(&str) -> Option<&'a str>) -> String {
    // Values are cut short, or repeating one long property could make a huge label.
    let value = |found: &Captures| match property(&found[1]) {
        Some(value) => value.chars().take(limits::MAX_LABEL_CHARS).collect(),
        None => found[0].to_owned(),
    };
    pattern!(r#"%([^%{} "'=;<>]+)%"#).replacen(label, MAX_PLACEHOLDERS, value).into_owned()
}

/// The lines that a browser would show, without the empty ones.
pub fn from_html(html: &str) -> String {
    with_emphasis(html, Emphasis::default()).0
}

/// Like [`from_html`], with the emphasis of the first lines. `base` is that outside any element.
pub fn with_emphasis(html: &str, base: Emphasis) -> (String, Vec<Emphasis>) {
    let unseen = pattern!(r"(?is)<!--.*?(?:-->|$)|<(?:style|script)\b.*?(?:</(?:style|script)>|$)");
    let tags = pattern!(r#"</?([A-Za-z][A-Za-z0-9:-]*)(?:[ \t\n](?:"[^"<]*"|[^<>])*)?/?>"#);
    let breaks = pattern!("^(?:br|div|p|hr|li|[uod]l|d[td]|t[rdh]|h[1-6]|pre|blockquote|center)$");
    let html = unseen.replace_all(html, "");
    let (mut lines, mut read) = (Lines::default(), 0);
    let mut open: Vec<(String, Emphasis)> = Vec::new();
    let innermost = |open: &[(String, Emphasis)]| open.last().map_or(base, |it| it.1);
    for found in tags.captures_iter(&html) {
        let (tag, name) = (found.get_match(), found[1].to_ascii_lowercase());
        let is_break = breaks.is_match(&name);
        // A type, as in `Cache<Book>`.
        if !is_break && pattern!("^[A-Z]+[a-z]").is_match(&found[1]) {
            continue;
        }
        lines.write(&html[read..tag.start()], innermost(&open));
        read = tag.end();
        if is_break {
            lines.end_line();
        }
        if tag.as_str().starts_with("</") {
            open.truncate(open.iter().rposition(|it| it.0 == name).unwrap_or(open.len()));
        } else if !matches!(&*name, "br" | "hr" | "img") && open.len() < MAX_OPEN_ELEMENTS {
            let emphasis = innermost(&open).inside(&name, tag.as_str());
            open.push((name, emphasis));
        }
    }
    lines.write(&html[read..], innermost(&open));
    lines.end_line();
    (lines.text, lines.emphasis)
}

#[derive(Default)]
struct Lines {
    text: String,
    emphasis: Vec<Emphasis>,
    line: String,
    /// `None` while the line is blank.
    line_emphasis: Option<Emphasis>,
}

impl Lines {
    fn write(&mut self, html: &str, emphasis: Emphasis) {
        let text = html_escape::decode_html_entities(html).replace(['\u{200b}', '\0'], "");
        for (index, part) in text.split('\n').enumerate() {
            if index > 0 {
                self.end_line();
            }
            self.line.push_str(part);
            if !part.trim().is_empty() {
                self.line_emphasis =
                    Some(self.line_emphasis.unwrap_or(emphasis).shared_with(emphasis));
            }
        }
    }

    fn end_line(&mut self) {
        append(&mut self.text, "\n", &html::collapse(&mem::take(&mut self.line)));
        self.emphasis.extend(self.line_emphasis.take());
        self.emphasis.truncate(MAX_LINES);
    }
}

/// Adds to a text, unless no room would hold it already.
pub fn append(text: &mut String, separator: &str, more: &str) {
    if !more.is_empty() && text.len() <= limits::MAX_PROSE_CHARS * char::MAX.len_utf8() {
        text.extend([if text.is_empty() { "" } else { separator }, more]);
    }
}

/// At most `max_chars` of the text, ending in an ellipsis after a whole word if it had more.
pub fn shorten(text: &str, max_chars: usize) -> String {
    if text.chars().nth(max_chars).is_none() {
        return text.to_owned();
    }
    let kept: String = text.chars().take(max_chars - 1).collect();
    let words = kept.rsplit_once(' ').filter(|(words, _)| 2 * words.len() > kept.len());
    format!("{}…", words.map_or(kept.as_str(), |(words, _)| words))
}
