//! A stored plan, turned back into the draft that a designer could have written in this turn.

use std::collections::HashMap;

use charrette_proto::design::v1::{
    Component, Edit, End, Plan,
    edit::{Action, r#move::Destination},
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
        draft::Plan {
            summary: plan.summary.clone(),
            graph: draft::Graph {
                components: plan.components.iter().map(component).collect(),
                connections: connections.collect(),
                edits: plan.edits.iter().filter_map(|edit| names.edit(edit)).collect(),
            },
            flows: plan.flows.clone(),
            decisions: plan.decisions.iter().cloned().map(Into::into).collect(),
            assumptions: plan.assumptions.clone(),
        }
    }
}

fn component(component: &Component) -> draft::Component {
    let role = component.role().into();
    let Component { id, name, kicker, responsibility, group, role: _ } = component.clone();
    draft::Component { id, name, role, kicker, responsibility, group }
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

    fn edit(&self, edit: &Edit) -> Option<draft::Edit> {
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
        };
        let target = edit.target.as_ref().map(|node| self.node(&node.id, &node.label));
        Some(draft::Edit { action, target: target.unwrap_or_default(), value })
    }
}
