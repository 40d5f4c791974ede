//! Where a text may spell the name of a resource in place of referring to it.

use charrette_catalogue::terraform::words;

use super::placeholder::is_placeholder;

/// How a name appears in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// In a URL, or before a port.
    Host,
    /// As the whole text, or a part of an ARN, URL or path.
    Name,
}

/// The parts of a text that may be the name of a resource.
pub fn names_in(text: &str) -> Vec<(&str, Spelling)> {
    let is_name_part = |c: char| c.is_alphanumeric() || "-_.".contains(c) || is_placeholder(c);
    let is_path =
        text.starts_with("arn:") || text.contains('/') && !text.contains(char::is_whitespace);
    let mut names = vec![(text, Spelling::Name)];
    let mut start = 0;
    for piece in text.split_inclusive(|c| !is_name_part(c)) {
        let word = piece.trim_end_matches(|c| !is_name_part(c));
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        start += piece.len();
        let has_port =
            after.strip_prefix(':').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        let is_internal = words().domains.iter().any(|domain| word.ends_with(domain));
        if is_internal || before.ends_with("://") || before.ends_with('@') || has_port {
            names.push((word, Spelling::Host));
            let (label, domain) = word.split_once('.').unwrap_or_default();
            if is_internal || domain.ends_with(is_placeholder) {
                names.push((label, Spelling::Host));
            }
        } else if is_path && word.len() < text.len() && is_last_name(after)
            || text.starts_with("serviceAccount:") && after.starts_with('@')
        {
            names.push((word, Spelling::Name));
        }
    }
    names
}

/// Whether only a wildcard, an index or a verb follows a part of a path.
fn is_last_name(after: &str) -> bool {
    ["", "*", "/*", ":*", "/index/*", "/stream/*", ":run", "/invocations"].contains(&after)
}
