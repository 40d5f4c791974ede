//! Parsing XML within limits.

use std::collections::HashSet;

use roxmltree::{Document, Node, ParsingOptions};

use crate::{
    ImportError,
    source::{line_at, pattern},
};

const MAX_XML_NODES: u32 = 500_000;
const MAX_XML_DEPTH: usize = 64;
/// The parser compares each attribute of an element with every other.
const MAX_OWN_ATTRIBUTES: usize = 500;
/// The parser copies the prefixes in scope to each element that declares one.
const MAX_PREFIXES: usize = 32;
/// The parser reserves memory for each `<` and `=`, wherever it stands.
const MAX_MARKS: usize = 4_000_000;
/// In a file, which may have several pages.
pub const MAX_ATTRIBUTES: usize = 1_200_000;

pub fn parse(text: &str, max_attributes: usize) -> Result<Document<'_>, ImportError> {
    if let Some(at) = text.find("<!ENTITY") {
        return Err(ImportError::at(line_at(text, at), "XML entity definitions are not allowed"));
    }
    check_cost(text, max_attributes)?;
    // An XML declaration must come first, but files pasted together often start with a blank line.
    let start = text.len() - text.trim_start().len();
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MAX_XML_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(&text[start..], options).map_err(|error| {
        let line = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                text.lines().count()
            }
            _ => line_at(text, start) - 1 + error.pos().row as usize,
        };
        ImportError::at(line, format!("the XML is malformed: {error}"))
    })
}

/// Refuses deep nesting before a parser recurses into it, and attributes before it stores them.
fn check_cost(text: &str, max_attributes: usize) -> Result<(), ImportError> {
    if text.bytes().filter(|byte| matches!(byte, b'<' | b'=')).nth(MAX_MARKS).is_some() {
        let cause = format!("the XML is over the limit of {MAX_MARKS} uses of `<` and `=`");
        return Err(ImportError::new(cause));
    }
    let markup = pattern!(
        r#"(?s)<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<\?.*?(?:\?>|$)|<(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>?"#
    );
    let (mut depth, mut attributes, mut prefixes) = (0_usize, 0, HashSet::new());
    for found in markup.find_iter(text) {
        let tag = found.as_str();
        match tag.as_bytes() {
            [_, b'!' | b'?', ..] => continue,
            [.., b'/', b'>'] => {}
            [_, b'/', ..] => depth = depth.saturating_sub(1),
            [.., b'>'] => depth += 1,
            _ => {}
        }
        let mut own = 0;
        for name in attribute_names(tag).take(MAX_OWN_ATTRIBUTES + 1) {
            own += 1;
            prefixes.extend(name.strip_prefix("xmlns:"));
        }
        attributes += own;
        let counts = [
            (depth, MAX_XML_DEPTH, "levels"),
            (own, MAX_OWN_ATTRIBUTES, "attributes on one element"),
            (attributes, max_attributes, "attributes"),
            (prefixes.len(), MAX_PREFIXES, "namespace prefixes"),
        ];
        if let Some((_, limit, things)) = counts.iter().find(|(count, limit, _)| count > limit) {
            let cause = format!("the XML is over the limit of {limit} {things}");
            return Err(ImportError::at(line_at(text, found.start()), cause));
        }
    }
    Ok(())
}

fn attribute_names(mut tag: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (before, value) = tag.split_once('=')?;
        let mut value = value.trim_start().chars();
        let quote = value.next()?;
        tag = value.as_str().split_once(quote)?.1;
        before.split_ascii_whitespace().next_back()
    })
}

pub fn line_of(element: Node) -> usize {
    line_at(element.document().input_text(), element.range().start)
}
