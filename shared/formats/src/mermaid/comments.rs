//! The comments that carry a node's typed parts: `%% charrette n_orders {"kind":"database"}`.

use std::collections::HashMap;

use charrette_proto::diagram::v1::Node;
use serde_json::Value;

use super::caption;
use crate::{ImportError, builder::RoomBuilder, json, loose::Fields, parts, source::pattern};

/// The comment for a node with this id in the flowchart, if it has any typed part.
pub fn write(id: &str, node: &Node) -> Option<String> {
    let parts = Some(parts::write(node)).filter(|parts| !parts.is_empty())?;
    // Mermaid finds directives and HTML tags even inside comments.
    let json = Value::from(parts).to_string().replace('%', "\\u0025").replace('<', "\\u003c");
    // Backticks would need a longer fence in Markdown, which simple readers miss.
    let json = json.replace('`', "\\u0060");
    Some(format!("%% charrette {id} {json}"))
}

/// Gives the room's nodes the parts in these lines, which come with their numbers.
pub fn read(lines: Vec<(&str, usize)>, builder: &mut RoomBuilder) -> Result<(), ImportError> {
    let mut nodes = std::mem::take(&mut builder.room.nodes);
    let mut by_id: HashMap<_, _> = nodes.iter_mut().map(|node| (node.id.clone(), node)).collect();
    for (line, number) in lines {
        let Some(found) = pattern!(r"^\s*%% charrette (\S+) (\{.*)").captures(line) else {
            continue;
        };
        json::check_size(&found[2]).map_err(|refusal| ImportError::at(number, refusal))?;
        match (by_id.get_mut(&found[1]), serde_json::from_str::<Fields>(&found[2])) {
            (Some(node), Ok(fields)) => {
                parts::read(node, |name| fields.get(name).shown(), builder);
                caption::remove(node);
            }
            (None, _) => builder.warn(format!("The comment at line {number} names no node.")),
            (_, Err(_)) => builder.warn(format!("The comment at line {number} is not valid JSON.")),
        }
    }
    builder.room.nodes = nodes;
    Ok(())
}
