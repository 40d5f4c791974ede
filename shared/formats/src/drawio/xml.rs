//! Parsing XML within limits.

use roxmltree::{Document, Node, ParsingOptions};

use crate::{
    ImportError,
    source::{line_at, pattern},
};

const MAX_XML_NODES: u32 = 500_000;
const MAX_XML_DEPTH: usize = 64;

pub fn parse(text: &str) -> Result<Document<'_>, ImportError> {
    if let Some(at) = text.find("<!ENTITY") {
        return Err(ImportError::at(line_at(text, at), "XML entity definitions are not allowed"));
    }
    check_depth(text)?;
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

/// Refuses deep nesting before a parser recurses into it.
fn check_depth(text: &str) -> Result<(), ImportError> {
    let markup = pattern!(
        r#"(?s)<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<\?.*?(?:\?>|$)|<(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>"#
    );
    let mut depth = 0_usize;
    for tag in markup.find_iter(text) {
        match tag.as_str().as_bytes() {
            [_, b'!' | b'?', ..] | [.., b'/', _] => {}
            [_, b'/', ..] => depth = depth.saturating_sub(1),
            _ => depth += 1,
        }
        if depth > MAX_XML_DEPTH {
            let cause = format!("the XML nests over the limit of {MAX_XML_DEPTH} levels");
            return Err(ImportError::at(line_at(text, tag.start()), cause));
        }
    }
    Ok(())
}

pub fn line_of(element: Node) -> usize {
    line_at(element.document().input_text(), element.range().start)
}
