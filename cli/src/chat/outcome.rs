//! What drawing a plan would do, in words that can be compared between two previews.

use charrette_proto::{
    canvas::v1::Room,
    design::v1::{DecisionStatus, Plan, edit::Action},
    diagram::v1::{Edge, Node},
    session::v1::Preview,
};

use super::labels::Labels;

/// A preview, without its geometry.
#[derive(Debug, Default)]
pub struct Outcome {
    pub plan_id: String,
    pub room_version: i64,
    /// What would be added or changed.
    pub effects: Vec<String>,
    pub removals: Vec<String>,
    pub warnings: Vec<String>,
}

impl Outcome {
    pub fn of(preview: &Preview, room: &Room) -> Self {
        let labels = Labels::of(room).with(&preview.nodes, &preview.groups);
        let link = |edge: &Edge| {
            format!("the link {} → {}", labels.get(&edge.source), labels.get(&edge.target))
        };
        let mut effects = Vec::new();
        effects.extend(preview.nodes.iter().map(|node| format!("Adds {}", node.label)));
        effects.extend(preview.groups.iter().map(|it| format!("Adds the group {}", it.label)));
        effects.extend(preview.edges.iter().map(|edge| format!("Adds {}", link(edge))));
        let changed = preview.updated_nodes.iter().filter(|new| {
            room.nodes.iter().any(|old| old.id == new.id && unplaced(old) != unplaced(new))
        });
        effects.extend(changed.map(|node| format!("Changes {}", labels.get(&node.id))));
        let changed = preview.updated_edges.iter().filter(|new| {
            let meaning = |it: &Edge| (it.source.clone(), it.target.clone(), it.label.clone());
            room.edges.iter().any(|old| old.id == new.id && meaning(old) != meaning(new))
        });
        effects.extend(changed.map(|edge| format!("Changes {}", link(edge))));
        effects.extend(preview.flows.iter().map(|it| format!("Writes the flow “{}”", it.title)));
        effects
            .extend(preview.sections.iter().map(|it| format!("Writes the section “{}”", it.title)));
        effects.extend(preview.decisions.iter().map(|it| {
            let verb =
                if it.status() == DecisionStatus::Superseded { "Supersedes" } else { "Records" };
            format!("{verb} “{}: {}”", it.title, it.choice)
        }));

        let mut removals = Vec::new();
        removals.extend(preview.removed_node_ids.iter().map(|id| labels.get(id).to_owned()));
        let groups = preview.removed_group_ids.iter();
        removals.extend(groups.map(|id| format!("the group {}", labels.get(id))));
        removals.extend(
            room.edges.iter().filter(|it| preview.removed_edge_ids.contains(&it.id)).map(link),
        );
        let flows = room.flows.iter().filter(|it| preview.removed_flow_ids.contains(&it.id));
        removals.extend(flows.map(|flow| format!("the flow “{}”", flow.title)));
        let sections =
            room.sections.iter().filter(|it| preview.removed_section_ids.contains(&it.id));
        removals.extend(sections.map(|section| format!("the section “{}”", section.title)));

        Self {
            plan_id: preview.plan_id.clone(),
            room_version: preview.room_version,
            effects,
            removals: removals.into_iter().map(|what| format!("Removes {what}")).collect(),
            warnings: preview.warnings.clone(),
        }
    }

    /// What this outcome has and the other lacks, apart from warnings.
    pub fn beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a String> {
        let removals = self.removals.iter().filter(|it| !other.removals.contains(it));
        removals.chain(self.effects.iter().filter(|it| !other.effects.contains(it)))
    }
}

/// An edit of an unknown kind, from a later server, counts as a removal.
pub fn removes_something(plan: &Plan) -> bool {
    plan.edits.iter().any(|edit| {
        matches!(
            edit.action,
            None | Some(
                Action::Remove(_) | Action::Merge(_) | Action::Disconnect(_) | Action::Drop(_)
            )
        )
    })
}

fn unplaced(node: &Node) -> Node {
    Node { x: None, y: None, width: None, height: None, ..node.clone() }
}
