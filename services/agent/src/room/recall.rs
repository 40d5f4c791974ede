//! A stored plan, turned back into the draft that a designer could have written in this turn.

use std::collections::HashMap;

use charrette_catalogue as catalogue;
use charrette_proto::design::v1::{
    Component, Decision, Edit, End, Plan, PlannedFlow, PlannedGroup, PlannedSection, PlannedStep,
    edit::{Action, drop::Part, r#move::Destination},
    end::Target,
};

use super::RoomView;
use crate::designer::draft;

impl RoomView<'_> {
    /// `plan` with this turn's refs in place of node ids. A node without a ref goes by its name.
    pub fn recall(&self, plan: &Plan) -> draft::Plan {
        let names = Names { view: self, refs: self.refs.listed().collect() };
        let connections = plan.connections.iter().map(|connection| draft::Connection {
            from: names.end(connection.from.as_ref()),
            to: names.end(connection.to.as_ref()),
            label: connection.label.clone(),
            delivery: connection.delivery().into(),
        });
        let group = |PlannedGroup { name, parent }| draft::Group { name, parent };
        let graph = draft::Graph {
            components: plan.components.iter().map(component).collect(),
            connections: connections.collect(),
            groups: plan.groups.iter().cloned().map(group).collect(),
            edits: plan.edits.iter().filter_map(|edit| names.edit(edit)).collect(),
        };

        // The planned flows' own sentences come first. The rest were written as sentences.
        let sentences = plan.flows.iter().skip(plan.planned_flows.len()).cloned();
        let sentences = sentences.map(|title| draft::Flow { title, ..Default::default() });
        let section = |PlannedSection { title, text, replaces: _ }| draft::Section { title, text };
        let document = draft::Document {
            flows: plan
                .planned_flows
                .iter()
                .map(|flow| names.flow(flow))
                .chain(sentences)
                .collect(),
            decisions: plan.decisions.iter().map(|decision| names.decision(decision)).collect(),
            sections: plan.sections.iter().cloned().map(section).collect(),
        };
        let (title, summary) = (plan.title.clone(), plan.summary.clone());
        draft::Plan { title, summary, graph, document, assumptions: plan.assumptions.clone() }
    }
}

/// A role or kicker is given only if the kind and technology do not give it, so that a revision
/// of either is not held to the old one.
fn component(component: &Component) -> draft::Component {
    let (kind, role) = (catalogue::kind_of(component.kind()), component.role());
    let Component { id, name, kicker, technology, responsibility, group, replicas, .. } =
        component.clone();
    let default_kicker = match kind {
        Some(kind) if technology.is_empty() => &kind.kicker,
        _ => &technology,
    };
    draft::Component {
        id,
        name,
        kind: kind.map(|kind| kind.id.clone()).unwrap_or_default(),
        role: kind.is_none_or(|kind| kind.role != role).then(|| role.into()),
        kicker: if kicker == *default_kicker { String::new() } else { kicker },
        technology,
        responsibility,
        group,
        replicas: replicas.unwrap_or(0),
    }
}

struct Names<'a> {
    view: &'a RoomView<'a>,
    refs: HashMap<usize, String>,
}

impl Names<'_> {
    fn node(&self, id: &str, name_in_plan: &str) -> String {
        let Some(index) = self.view.graph.index_of(id) else { return name_in_plan.to_owned() };
        self.refs.get(&index).unwrap_or(&self.view.component(index).label).clone()
    }

    fn end(&self, end: Option<&End>) -> String {
        match end {
            Some(End { target: Some(Target::ComponentId(id)), .. }) => id.clone(),
            Some(End { target: Some(Target::NodeId(id)), name }) => self.node(id, name),
            Some(End { target: None, .. }) | None => String::new(),
        }
    }

    fn flow(&self, flow: &PlannedFlow) -> draft::Flow {
        let step = |step: &PlannedStep| draft::Step {
            from: self.end(step.from.as_ref()),
            to: self.end(step.to.as_ref()),
            text: step.text.clone(),
            times: step.times.unwrap_or(0.),
            bytes: step.bytes.unwrap_or(0.),
            reply: step.reply,
        };
        draft::Flow {
            title: flow.title.clone(),
            per_second: flow.per_second.unwrap_or(0.),
            steps: flow.steps.iter().map(step).collect(),
        }
    }

    fn decision(&self, decision: &Decision) -> draft::Decision {
        let Decision { title, choice, rationale, alternatives, nodes, supersedes } =
            decision.clone();
        let nodes = nodes.iter().map(|end| self.end(Some(end))).collect();
        let old = self.view.graph.room().decisions.iter().find(|old| old.id == supersedes);
        let supersedes = old.map(|old| old.title.clone()).unwrap_or_default();
        draft::Decision { title, choice, rationale, alternatives, nodes, supersedes }
    }

    fn edit(&self, edit: &Edit) -> Option<draft::Edit> {
        let node = edit.target.as_ref().map(|node| self.node(&node.id, &node.label));
        let mut target = node.unwrap_or_default();
        let (action, value) = match edit.action.as_ref()? {
            Action::Remove(_) => (draft::Action::Remove, String::new()),
            Action::Rename(rename) => (draft::Action::Rename, rename.name.clone()),
            Action::Merge(merge) => (draft::Action::Merge, self.end(merge.survivor.as_ref())),
            Action::Restyle(restyle) => {
                (draft::Action::Restyle, draft::Role::from(restyle.role()).word().to_owned())
            }
            Action::Move(to) => match to.destination.as_ref()? {
                Destination::Group(name) => (draft::Action::Move, name.clone()),
                Destination::Beside(end) => (draft::Action::Move, self.end(Some(end))),
            },
            Action::Disconnect(cut) => (draft::Action::Disconnect, self.end(cut.other.as_ref())),
            Action::Tidy(_) => (draft::Action::Tidy, String::new()),
            Action::Kind(set) => (draft::Action::Kind, catalogue::kind_of(set.kind())?.id.clone()),
            Action::Technology(set) => (draft::Action::Technology, set.technology.clone()),
            Action::Describe(set) => (draft::Action::Describe, set.responsibility.clone()),
            Action::Replicas(set) => {
                (draft::Action::Replicas, set.replicas.unwrap_or(0).to_string())
            }
            Action::Relabel(relabel) => {
                target = format!("{target} -> {}", self.end(relabel.to.as_ref()));
                (draft::Action::Relabel, relabel.label.clone())
            }
            Action::Drop(drop) => {
                let (title, part) = match drop.part.as_ref()? {
                    Part::Flow(flow) => (&flow.title, "flow"),
                    Part::Section(section) => (&section.title, "section"),
                };
                target.clone_from(title);
                (draft::Action::Drop, part.to_owned())
            }
        };
        Some(draft::Edit { action, target, value })
    }
}
