//! Merging nodes without losing their links.

use std::collections::{HashMap, HashSet};

use charrette_proto::diagram::v1::Edge;

use super::editor::{Editor, touches};
use super::geometry;
use crate::{Error, limits, names};

impl Editor {
    /// Removes the nodes `ids` and hands their links to `survivor`.
    ///
    /// Links among the merged nodes go. A link that would repeat another folds into it.
    pub fn merge_nodes(&mut self, ids: &[String], survivor: &str) -> Result<(), Error> {
        self.node(survivor)?;
        let mut merged = HashSet::new();
        for id in ids.iter().filter(|id| *id != survivor) {
            self.node(id)?;
            merged.insert(id);
        }
        if merged.is_empty() {
            return Err(Error::Invalid("a merge needs a node other than the survivor".into()));
        }
        for id in &merged {
            self.nodes.remove(id);
        }

        let handed_over = self
            .edges
            .extract(|edge| merged.contains(&edge.source) || merged.contains(&edge.target));
        let survivors_own = self.edges.iter().filter(|edge| touches(edge, survivor));
        let mut links: HashMap<_, _> =
            survivors_own.map(|edge| (link(edge), edge.id.clone())).collect();
        for mut edge in handed_over {
            let was_loop = edge.source == edge.target;
            for end in [&mut edge.source, &mut edge.target] {
                if merged.contains(&*end) {
                    survivor.clone_into(end);
                }
            }
            if edge.source == edge.target && !was_loop {
                continue;
            }
            let twin = links.get(&link(&edge)).and_then(|id| self.edges.get_mut(id));
            if !twin.is_some_and(|twin| absorb_label(twin, &edge.label)) {
                geometry::clear_route_and_sides(&mut edge);
                links.insert(link(&edge), edge.id.clone());
                self.edges.put(edge);
            }
        }
        Ok(())
    }
}

/// What two edges must share to be the same link.
fn link(edge: &Edge) -> (String, String, i32, i32) {
    (edge.source.clone(), edge.target.clone(), edge.delivery, edge.arrow)
}

/// Makes `edge` say `label` too. False if there is no room for it.
fn absorb_label(edge: &mut Edge, label: &str) -> bool {
    const SEPARATOR: &str = " / ";
    let key = names::key(label);
    if key.is_empty() || edge.label.split(SEPARATOR).any(|part| names::key(part) == key) {
        return true;
    }
    let joined = match edge.label.as_str() {
        "" => label.to_owned(),
        own => [own, label].join(SEPARATOR),
    };
    let fits = joined.chars().count() <= limits::MAX_LABEL_CHARS;
    if fits {
        (edge.label, edge.label_box) = (joined, None);
    }
    fits
}
