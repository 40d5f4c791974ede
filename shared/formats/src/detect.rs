//! Telling a file's format from its content.

use crate::{
    error::ImportError,
    json,
    sniff::{Match, is_json},
    source::{line_at, pattern},
    table::ImportFormat,
};

pub fn format(text: &str) -> Result<ImportFormat, ImportError> {
    if is_json(text) {
        json::check_size(text)?;
    }
    let (mut best, mut best_match, mut fault) = (None, Match::No, None);
    for format in ImportFormat::ALL {
        match (format.row().sniff)(text) {
            Ok(Match::Certain) => return Ok(format),
            Ok(found) if found > best_match => (best, best_match) = (Some(format), found),
            Ok(_) => {}
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    best.ok_or_else(|| fault.unwrap_or_else(|| unrecognised(text)))
}

fn unrecognised(text: &str) -> ImportError {
    let start = text.trim_start();
    if start.starts_with("//") || start.starts_with("/*") {
        let line = line_at(text, text.len() - start.len());
        return ImportError::at(line, "the file starts with a comment, and JSON allows none");
    }
    if start.starts_with("---") && pattern!(r"(?m)^ *(?:flowchart|graph) +[A-Z]{2}").is_match(text)
    {
        return ImportError::new("the front matter needs a closing `---` right above the diagram");
    }
    if pattern!(r"(?m)^ +(?:image|build) *:").is_match(text) {
        return ImportError::new("this looks like a Compose file, but it has no `services:` line");
    }
    let known = alternatives(ImportFormat::ALL.map(|format| format.row().looks_like));
    ImportError::at(1, format!("this is not {known}"))
}

impl ImportFormat {
    /// Every format as people know it: "Mermaid, Docker Compose, … or Charrette JSON".
    pub fn titles() -> String {
        alternatives(Self::ALL.map(|format| format.row().title))
    }
}

fn alternatives([others @ .., last]: [&str; ImportFormat::ALL.len()]) -> String {
    format!("{} or {last}", others.join(", "))
}
