//! A cell's text: its placeholders filled in, and its HTML as plain lines.

use charrette_diagram::limits;
use regex::Captures;

use crate::{html, source::pattern};

const MAX_PLACEHOLDERS: usize = 16;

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
    let unseen = pattern!(r"(?is)<!--.*?(?:-->|$)|<(?:style|script)\b.*?(?:</(?:style|script)>|$)");
    let tags = pattern!(r#"</?([A-Za-z][A-Za-z0-9:-]*)(?:[ \t\n](?:"[^"<]*"|[^<>])*)?/?>"#);
    let breaks =
        pattern!("(?i)^(?:br|div|p|hr|li|[uod]l|d[td]|t[rdh]|h[1-6]|pre|blockquote|center)$");
    let html = unseen.replace_all(html, "");
    let text = tags.replace_all(&html, |tag: &Captures| match &tag[1] {
        name if breaks.is_match(name) => "\n".to_owned(),
        // A type, as in `Cache<Book>`.
        name if pattern!("^[A-Z]+[a-z]").is_match(name) => tag[0].to_owned(),
        _ => String::new(),
    });
    let text = html_escape::decode_html_entities(&text).replace(['\u{200b}', '\0'], "");
    let mut lines = String::new();
    for line in text.lines().map(html::collapse).filter(|line| !line.is_empty()) {
        append(&mut lines, "\n", &line);
    }
    lines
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
