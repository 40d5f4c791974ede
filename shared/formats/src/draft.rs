//! What a reader found, and the steps that make a valid room of it whatever the format.

use std::collections::{HashMap, HashSet};

use charrette_diagram::{limits, quote};
use charrette_proto::canvas::v1::Room;
use indexmap::IndexSet;

use crate::{ImportError, Imported};

const MAX_WARNINGS: usize = 50;

/// A room that still has the file's own ids, which may be missing or name nothing.
#[derive(Default)]
pub struct Draft {
    pub room: Room,
    warnings: IndexSet<String>,
}

impl Draft {
    /// Records what was left out or repaired. A repeated warning is given once.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.insert(warning.into());
    }

    pub fn warn_of_styles(&mut self) {
        self.warn("Colours and styles were left out: a component's role gives its colour.");
    }

    pub fn finish(mut self) -> Result<Imported, ImportError> {
        self.drop_loose_links();
        self.leave_unknown_groups();
        self.assign_ids();
        limits::check_text("the title", &self.room.title, limits::MAX_LABEL_CHARS)?;
        limits::validate(&self.room)?;

        if self.room.nodes.is_empty() && self.room.groups.is_empty() {
            self.warn("The diagram has no components.");
        }
        let mut warnings: Vec<_> = self.warnings.into_iter().collect();
        if warnings.len() > MAX_WARNINGS {
            let more = warnings.split_off(MAX_WARNINGS - 1).len();
            warnings.push(format!("There are {more} more warnings."));
        }
        Ok(Imported { room: self.room, warnings })
    }

    fn drop_loose_links(&mut self) {
        let Room { nodes, groups, edges, .. } = &mut self.room;
        let nodes = nodes.iter().map(|node| (&node.id, &node.label));
        let mut labels: HashMap<_, _> =
            nodes.chain(groups.iter().map(|group| (&group.id, &group.label))).collect();
        labels.remove(&String::new());
        edges.retain(|edge| {
            let ends = [&edge.source, &edge.target];
            let attached = ends.iter().all(|end| labels.contains_key(end));
            if !attached {
                let [from, to] = ends.map(|end| match labels.get(end) {
                    Some(label) => quote(label),
                    None if end.is_empty() => "nothing".to_owned(),
                    None => format!("the missing {}", quote(end)),
                });
                self.warnings.insert(format!("A link from {from} to {to} was left out."));
            }
            attached
        });
    }

    fn leave_unknown_groups(&mut self) {
        let Room { nodes, groups, .. } = &mut self.room;
        let known: HashSet<_> = groups.iter().map(|group| group.id.clone()).collect();
        let nodes = nodes.iter_mut().map(|node| &mut node.group);
        for parent in nodes.chain(groups.iter_mut().map(|group| &mut group.parent)) {
            if !parent.is_empty() && !known.contains(parent) {
                let group = quote(&std::mem::take(parent));
                self.warnings
                    .insert(format!("The group {group} is missing; its members were kept."));
            }
        }
    }

    /// Keeps the file's ids where a room allows them. Other tools number links apart from nodes.
    fn assign_ids(&mut self) {
        let Room { nodes, groups, edges, .. } = &mut self.room;
        let ends = nodes.iter().map(|node| &node.id).chain(groups.iter().map(|group| &group.id));
        let mut claimed: HashSet<_> = ends.cloned().collect();
        let taken: HashSet<_> =
            claimed.iter().chain(edges.iter().map(|edge| &edge.id)).cloned().collect();
        let fresh = |prefix| {
            let ids = (1_usize..).map(move |number| format!("{prefix}{number}"));
            ids.filter(|id| !taken.contains(id))
        };
        let allowed = |id: &str| limits::check_id("an id", id).is_ok();

        let mut renamed = HashMap::new();
        let ends = nodes.iter_mut().map(|node| &mut node.id);
        let ends = ends.chain(groups.iter_mut().map(|group| &mut group.id));
        for (id, new) in ends.filter(|id| !allowed(id)).zip(fresh('n')) {
            renamed.insert(std::mem::replace(id, new.clone()), new);
        }
        let unusable =
            edges.iter_mut().filter(|edge| !allowed(&edge.id) || !claimed.insert(edge.id.clone()));
        unusable.zip(fresh('e')).for_each(|(edge, id)| edge.id = id);

        let references = edges
            .iter_mut()
            .flat_map(|edge| [&mut edge.source, &mut edge.target])
            .chain(nodes.iter_mut().map(|node| &mut node.group))
            .chain(groups.iter_mut().map(|group| &mut group.parent));
        for reference in references.filter(|id| !id.is_empty()) {
            if let Some(new) = renamed.get(reference) {
                reference.clone_from(new);
            }
        }
    }
}

/// A node's label: the given text, or the id when that is blank.
pub fn label_or_id(label: String, id: &str) -> String {
    if label.trim().is_empty() { id.to_owned() } else { label }
}
