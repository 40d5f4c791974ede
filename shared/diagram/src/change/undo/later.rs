//! What has happened in a room since the change that is being undone.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::{Change, Room};
use charrette_proto::diagram::v1::{Box as Frame, Edge, Node};

use super::Mark;
use crate::change::geometry::node_frame;

/// A digest of the later changes, so that they need not all be held at once.
#[derive(Clone, Debug, Default)]
pub(super) struct LaterChanges {
    /// The elements and entries that other people have added or edited.
    edited: HashSet<String>,
    /// For each edge, the ends that it had when other people added or edited it.
    attached: HashMap<String, HashSet<String>>,
    /// The frame of each changed node before its first later change. `None` if that added it.
    first_frames: HashMap<String, Option<Frame>>,
}

impl LaterChanges {
    pub fn observe(&mut self, change: &Change, by_another: bool) {
        for delta in &change.nodes {
            let Some(node) = delta.after.as_ref().or(delta.before.as_ref()) else { continue };
            let frame = || delta.before.as_ref().and_then(node_frame);
            self.first_frames.entry(node.id.clone()).or_insert_with(frame);
        }
        if by_another {
            Mark::all_in(change).for_each(|mark| self.note(mark));
        }
    }

    /// Takes note of someone else's mark.
    pub fn note(&mut self, Mark { element, edge }: Mark) {
        match edge {
            Some(edge) => self.attached.entry(edge).or_default().insert(element),
            None => self.edited.insert(element),
        };
    }

    /// Learns what has moved from the room as the undone change left it.
    pub fn compare(&mut self, then: &Room, now: &Room) {
        let added = now.nodes.iter().map(|node| (node.id.clone(), None));
        let earlier = then.nodes.iter().map(|node| (node.id.clone(), node_frame(node)));
        self.first_frames = added.chain(earlier).collect();
    }

    pub fn edited_by_others(&self, id: &str) -> bool {
        self.edited.contains(id)
    }

    /// Why something that was added must stay, if it must. `differs` compares it with what was
    /// added, and `used` is what other people's flows and views rest on.
    pub fn reason_to_keep(
        &self,
        id: &str,
        differs: bool,
        used: &HashSet<String>,
    ) -> Option<&'static str> {
        if differs && self.edited_by_others(id) {
            Some("someone else has edited it since")
        } else {
            used.contains(id).then_some("someone else's flow or view uses it")
        }
    }

    /// The nodes and groups at which one of these edges, with other people's work in it, ends.
    pub fn linked_by_others<'a>(&self, edges: &'a [Edge]) -> HashSet<&'a str> {
        let theirs = edges.iter().filter_map(|edge| Some((edge, self.attached.get(&edge.id)?)));
        theirs
            .flat_map(|(edge, attached)| {
                ends(edge).into_iter().filter(move |&end| attached.contains(end))
            })
            .collect()
    }

    /// Whether a later change added, moved or resized a node.
    pub fn has_moved(&self, node: &Node) -> bool {
        self.first_frames.get(&node.id).is_some_and(|first| *first != node_frame(node))
    }
}

fn ends(edge: &Edge) -> [&str; 2] {
    [&edge.source, &edge.target]
}
