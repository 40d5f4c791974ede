//! The plain text of the HTML that Mermaid and draw.io allow in labels.

use regex::Captures;

use crate::source::pattern;

const BREAKS: &[&str] = &[
    "br",
    "div",
    "p",
    "hr",
    "li",
    "ul",
    "ol",
    "table",
    "tbody",
    "thead",
    "tr",
    "td",
    "th",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "pre",
    "blockquote",
    "center",
];
const INLINE: &[&str] = &[
    "a", "b", "i", "u", "s", "em", "strong", "span", "font", "small", "big", "sub", "sup", "code",
    "tt", "strike", "mark", "img",
];

/// Drops tags, decodes entities and collapses white space.
///
/// What only looks like a tag, as in `Cache<Book>` or `List<U>`, stays.
pub fn to_text(html: &str) -> String {
    let tags = pattern!(r"</?([A-Za-z][A-Za-z0-9]*)(?:[ \t\n][^<>]*)?/?>");
    let text = tags.replace_all(html, |tag: &Captures| match &tag[1] {
        name if BREAKS.contains(&name) || name.eq_ignore_ascii_case("br") => " ".to_owned(),
        name if INLINE.contains(&name) => String::new(),
        _ => tag[0].to_owned(),
    });
    collapse(&html_escape::decode_html_entities(&text))
}

/// The text on one line, with single spaces between its words.
pub fn collapse(text: &str) -> String {
    let mut line: String = text.split_whitespace().flat_map(|word| [word, " "]).collect();
    line.pop();
    line
}
