//! Mending the mistakes that people and models often make in a flowchart.

use crate::source::pattern;

/// What opens and closes a label, longest first.
const BRACKETS: [(&str, &str); 10] = [
    ("(((", ")))"),
    ("([", "])"),
    ("[(", ")]"),
    ("[[", "]]"),
    ("((", "))"),
    ("{{", "}}"),
    ("[", "]"),
    ("(", ")"),
    ("{", "}"),
    ("|", "|"),
];
/// Longer lines are left as they are: repair takes time quadratic in a line's length.
const MAX_LINE_BYTES: usize = 4_096;

/// The line with labels that need quotes quoted, and without a comment at its end.
pub fn line(line: &str) -> String {
    let keyword = line.split([' ', '\t', ':']).find(|word| !word.is_empty()).unwrap_or_default();
    if line.len() > MAX_LINE_BYTES || ["accTitle", "accDescr"].contains(&keyword) {
        return line.to_owned();
    }
    if ["style", "classDef", "linkStyle", "click"].contains(&keyword) {
        return pattern!(r#"^((?:"[^"]*"|[^"])*?[; \t])%%.*"#).replace(line, "$1").into_owned();
    }
    let bare_title = pattern!(r#"^([ \t]*subgraph[ \t]+)([^\["]*[(){}|@][^\["]*)$"#);
    if let Some(parts) = bare_title.captures(line) {
        return format!("{}{}", &parts[1], quoted(&parts[2]));
    }

    let (mut out, mut rest) = (String::new(), line);
    while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("%%")) {
        let verbatim = match first {
            '"' => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            '@' if rest.starts_with("@{") => rest.find('}').map_or(rest.len(), |end| end + 1),
            // Used only for a bracket that is never closed, which cannot be repaired.
            '(' | '[' | '{' => rest.len(),
            _ => first.len_utf8(),
        };
        let labelled = |find: for<'a> fn(&'a str, &str, &str) -> Option<&'a str>| {
            BRACKETS.iter().find_map(|&(open, close)| Some((open, find(rest, open, close)?, close)))
        };
        let taken = match labelled(label).or_else(|| labelled(unbalanced_label)) {
            Some((open, text, close)) => {
                let text_out = if needs_quotes(text) { quoted(text) } else { text.to_owned() };
                out.extend([open, &text_out, close]);
                open.len() + text.len() + close.len()
            }
            None => {
                out.push_str(&rest[..verbatim]);
                verbatim
            }
        };
        rest = &rest[taken..];
    }
    out
}

/// The label that `text` starts with: up to the first `close` outside quotes and inner brackets.
fn label<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    let inside = text.strip_prefix(open)?;
    let (mut depth, mut in_quotes) = (0_usize, false);
    for (at, character) in inside.char_indices() {
        if depth == 0 && !in_quotes && inside[at..].starts_with(close) {
            return Some(&inside[..at]);
        }
        match character {
            '"' => in_quotes = !in_quotes,
            '(' | '[' | '{' if !in_quotes => depth += 1,
            ')' | ']' | '}' if !in_quotes => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

/// A label with stray brackets in it: up to the first `close` that a link or the end follows.
fn unbalanced_label<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    let inside = text.strip_prefix(open).filter(|_| open != close)?;
    let ends_node = pattern!(r"^(?::::|[ \t]*(?:$|;|%%|<?(?:--|==|-\.)|~~~|& ))");
    let mut closes = inside.match_indices(close).map(|(at, _)| at);
    let label = &inside[..closes.find(|at| ends_node.is_match(&inside[at + close.len()..]))?];
    // With a link in it, the bracket belongs to a later node, and this one was never closed.
    (!pattern!(r"-->|---|==>|\.->").is_match(label)).then_some(label)
}

fn needs_quotes(text: &str) -> bool {
    let is_quoted = pattern!(r#"^[/\\]?"[^"]*"[/\\]?$"#).is_match(text);
    let is_slanted = text.len() > 1 && text.ends_with(['/', '\\']);
    let opens_a_slant = text.starts_with(['/', '\\']) && !is_slanted;
    !is_quoted && (opens_a_slant || text.contains(['(', ')', '[', ']', '{', '}', '"', '|', '@']))
}

fn quoted(text: &str) -> String {
    let text = text.trim();
    let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
    format!("\"{}\"", super::label::shield(&text.replace("\\\"", "\"").replace('"', "#quot;")))
}
