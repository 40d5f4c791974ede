//! A node's technology as the last line of its label, in brackets: `[PostgreSQL]`.

use charrette_diagram::document::mentions;
use charrette_proto::diagram::v1::Node;

use crate::html;

/// The node's label and caption. A name that already says its technology gets none.
pub fn add(node: &Node) -> String {
    if node.technology.trim().is_empty() || mentions(&node.label, &node.technology, []) {
        return node.label.clone();
    }
    format!("{}\n{}", node.label.trim_end(), caption(node))
}

/// Takes the caption off a label, so that importing a spec gives the names as they were.
pub fn remove(node: &mut Node) {
    let name = node.label.strip_suffix(&caption(node)).map(str::trim_end);
    if let Some(name) = name.filter(|name| !name.is_empty() && !node.technology.is_empty()) {
        node.label = name.to_owned();
    }
}

fn caption(node: &Node) -> String {
    format!("[{}]", html::collapse(&node.technology))
}
