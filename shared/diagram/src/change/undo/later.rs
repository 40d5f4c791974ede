//! What has happened in a room since the change that is being undone.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::Change;
use charrette_proto::diagram::v1::{Box as Frame, Edge, Node};

use crate::change::geometry::node_frame;
use crate::fields::Content;
use crate::lists::{Delta, Item};

/// A digest of the later changes, so that they need not all be held at once.
#[derive(Clone, Debug, Default)]
pub(super) struct LaterChanges {
    /// The nodes, groups, flows, decisions and sections that other people have added or edited.
    edited: HashSet<String>,
    /// For each edge, the ends that other people have attached it to.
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
        if !by_another {
            return;
        }
        self.edited.extend(written(&change.nodes));
        self.edited.extend(written(&change.flows));
        self.edited.extend(written(&change.decisions));
        self.edited.extend(written(&change.sections));
        for delta in &change.groups {
            let Some(group) = &delta.after else { continue };
            // A frame that followed its members is not an edit.
            if !delta.before.as_ref().is_some_and(|before| before.same_content(group)) {
                self.edited.insert(group.id.clone());
            }
        }
        for delta in &change.edges {
            let Some(edge) = &delta.after else { continue };
            for end in ends(edge) {
                if !delta.before.as_ref().is_some_and(|before| ends(before).contains(&end)) {
                    self.attached.entry(edge.id.clone()).or_default().insert(end.to_owned());
                }
            }
        }
    }

    pub fn edited_by_others(&self, id: &str) -> bool {
        self.edited.contains(id)
    }

    /// The nodes and groups to which other people have attached one of these edges.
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

/// The ids of what was added or updated.
fn written<D: Delta>(deltas: &[D]) -> impl Iterator<Item = String> {
    deltas.iter().filter_map(|delta| Some(delta.step().to?.id().to_owned()))
}

fn ends(edge: &Edge) -> [&str; 2] {
    [&edge.source, &edge.target]
}
