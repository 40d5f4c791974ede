//! Telling a file's format from its content.

use serde::{Deserialize, de::IgnoredAny};

use crate::{
    ImportError, ImportFormat, mermaid,
    source::{line_at, pattern},
};

/// The fields that tell the JSON formats apart.
#[derive(Deserialize)]
struct JsonOutline {
    nodes: Option<Vec<NodeOutline>>,
    services: Option<IgnoredAny>,
    viewport: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct NodeOutline {
    position: Option<IgnoredAny>,
    data: Option<IgnoredAny>,
}

pub fn format(text: &str) -> Result<ImportFormat, ImportError> {
    let start = text.trim_start();
    if start.starts_with('{') {
        return json_format(text);
    }
    if start.starts_with('<') && (text.contains("mxfile") || text.contains("<mxGraphModel")) {
        return Ok(ImportFormat::Drawio);
    }
    if mermaid::is_present(text) {
        return Ok(ImportFormat::Mermaid);
    }
    if pattern!(r#"(?m)^ *["']?services["']? *:"#).is_match(text) {
        return Ok(ImportFormat::Compose);
    }
    if start.starts_with("//") || start.starts_with("/*") {
        let line = line_at(text, text.len() - start.len());
        return Err(ImportError::at(line, "the file starts with a comment, and JSON allows none"));
    }
    Err(unrecognised())
}

fn json_format(text: &str) -> Result<ImportFormat, ImportError> {
    let outline: JsonOutline = serde_json::from_str(text).map_err(ImportError::json)?;
    let is_react_flow = |node: &NodeOutline| node.position.is_some() || node.data.is_some();
    match outline.nodes {
        Some(nodes) if outline.viewport.is_some() || nodes.iter().any(is_react_flow) => {
            Ok(ImportFormat::ReactFlow)
        }
        Some(_) => Ok(ImportFormat::Json),
        None if outline.services.is_some() => Ok(ImportFormat::Compose),
        None => Err(unrecognised()),
    }
}

fn unrecognised() -> ImportError {
    ImportError::at(
        1,
        "this is not a Mermaid flowchart (which starts with `flowchart LR`), a Compose file with \
         `services`, a draw.io file, or React Flow or room JSON with `nodes`",
    )
}
