//! What drawing a plan would do, in words that can be compared between two previews.

use std::{collections::HashMap, iter};

use charrette_proto::{
    canvas::v1::Room,
    design::v1::{DecisionStatus, Edit, Plan, edit::Action, end::Target},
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
    pub fn of(preview: &Preview, room: &Room, edits: &[Edit]) -> Self {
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
        let (survivors, mut combined) = (survivors(edits, preview), Vec::new());
        for edge in room.edges.iter().filter(|it| preview.removed_edge_ids.contains(&it.id)) {
            match heir(edge, &survivors, preview, room) {
                Some(heir) => combined.push(format!("Combines {} with {}", link(edge), link(heir))),
                None => removals.push(link(edge)),
            }
        }
        let flows = room.flows.iter().filter(|it| preview.removed_flow_ids.contains(&it.id));
        removals.extend(flows.map(|flow| format!("the flow “{}”", flow.title)));
        let sections =
            room.sections.iter().filter(|it| preview.removed_section_ids.contains(&it.id));
        removals.extend(sections.map(|section| format!("the section “{}”", section.title)));

        Self {
            plan_id: preview.plan_id.clone(),
            room_version: preview.room_version,
            effects,
            removals: removals
                .into_iter()
                .map(|what| format!("Removes {what}"))
                .chain(combined)
                .collect(),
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

/// The node that each merged node goes into.
fn survivors<'a>(edits: &'a [Edit], preview: &'a Preview) -> HashMap<&'a str, &'a str> {
    let merge = |edit: &'a Edit| {
        let Some(Action::Merge(merge)) = &edit.action else { return None };
        let end = merge.survivor.as_ref()?;
        let survivor = match end.target.as_ref()? {
            Target::NodeId(id) => id,
            Target::ComponentId(_) => &preview.nodes.iter().find(|it| it.label == end.name)?.id,
        };
        Some((edit.target.as_ref()?.id.as_str(), survivor.as_str()))
    };
    edits.iter().filter_map(merge).collect()
}

/// The link that a merge combines a removed one with.
fn heir<'a>(
    removed: &Edge,
    survivors: &HashMap<&str, &str>,
    preview: &'a Preview,
    room: &'a Room,
) -> Option<&'a Edge> {
    let [source, target] = [&removed.source, &removed.target].map(|id| {
        let chain = iter::successors(Some(id.as_str()), |id| survivors.get(*id).copied());
        chain.take(survivors.len() + 1).last().unwrap_or(id)
    });
    let mut remaining = preview.updated_edges.iter().chain(&room.edges);
    remaining.find(|it| {
        (it.source.as_str(), it.target.as_str()) == (source, target)
            && (it.delivery, it.arrow) == (removed.delivery, removed.arrow)
            && !preview.removed_edge_ids.contains(&it.id)
    })
}

fn unplaced(node: &Node) -> Node {
    Node { x: None, y: None, width: None, height: None, ..node.clone() }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_link_that_a_merge_combines_with_another_is_not_called_removed() {
        let node = |id| json!({"id": id, "label": id});
        let edge = |id, source, target| json!({"id": id, "source": source, "target": target});
        let room = json!({
            "nodes": [node("A"), node("B"), node("C")],
            "edges": [edge("ab", "A", "B"), edge("ac", "A", "C"), edge("bc", "B", "C")],
        });
        let preview = json!({"removedNodeIds": ["B"], "removedEdgeIds": ["ab", "bc"]});
        let merge = json!({"target": node("B"), "merge": {"survivor": {"nodeId": "C"}}});

        let edits = [from_value(merge).unwrap()];
        let outcome =
            Outcome::of(&from_value(preview).unwrap(), &from_value(room).unwrap(), &edits);

        assert_eq!(
            outcome.removals,
            ["Removes B", "Removes the link B → C", "Combines the link A → B with the link A → C"]
        );
    }
}
