//! The room as one turn sees it.

mod focus;
mod recall;
mod refs;
mod summary;

use std::sync::OnceLock;

use charrette_diagram::graph::Graph;
use charrette_proto::{canvas::v1::Room, design::v1::Finding, diagram::v1::Node};
pub use focus::Focus;
pub use refs::Refs;

use crate::limits::shown;

/// A room's graph, with this turn's refs and its order of listing.
#[derive(Debug)]
pub struct RoomView<'a> {
    pub graph: Graph<'a>,
    pub refs: Refs<'a>,
    /// For each component, how soon it is listed when not everything can be. Lower is sooner.
    ranks: Vec<u8>,
    findings: OnceLock<Vec<Finding>>,
}

impl<'a> RoomView<'a> {
    pub fn new(room: &'a Room, focus: &Focus<'_>) -> Self {
        let graph = Graph::new(room);
        let components = graph.components();
        let all_fit =
            components.len() <= shown::COMPONENTS && graph.links().len() <= shown::CONNECTIONS;
        let ranks = if all_fit { vec![0; components.len()] } else { focus.rank(&graph) };
        let mut listed: Vec<_> = (0..components.len()).collect();
        listed.sort_by_key(|&index| ranks[index]);
        listed.truncate(shown::COMPONENTS);

        let labels = components.iter().map(|node| node.label.as_str());
        let refs = Refs::new(
            listed.into_iter().map(|index| (index, components[index].label.as_str())),
            labels.chain(room.groups.iter().map(|group| group.label.as_str())),
            &[focus.now.as_slice(), focus.earlier.as_slice()].concat(),
        );
        Self { graph, refs, ranks, findings: OnceLock::new() }
    }

    /// What a review finds in the room as it is.
    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| charrette_review::findings(self.graph.room()))
    }

    /// The component at an index of the graph.
    pub fn component(&self, index: usize) -> &'a Node {
        self.graph.components()[index]
    }

    /// The component that `text` names, by ref, by name or by its node's id.
    pub fn find(&self, text: &str) -> Option<usize> {
        let by_id = || self.graph.index_of(text.trim());
        self.refs.resolve(text).or_else(|| self.graph.named(text)).or_else(by_id)
    }

    /// The name of the group that a node is in, or empty.
    pub fn group_of(&self, node: &Node) -> &'a str {
        self.graph.group(&node.group).map_or("", |group| &group.label)
    }
}
