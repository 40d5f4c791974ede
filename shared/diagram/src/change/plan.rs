//! Resolving a plan against the room as it is now.

mod edits;

use std::collections::{BTreeMap, HashMap, HashSet};

use charrette_proto::canvas::v1::{ChangeKind, Room};
use charrette_proto::design::v1::end::Target;
use charrette_proto::design::v1::{Brief, Component, Connection, DesignRecord, End, Plan};
use charrette_proto::diagram::v1::{Edge, Group, Node, Shape};

use super::editor::{Editor, fill_node_defaults, touches};
use super::{Layout, Outcome, summary};
use crate::{Error, limits, look, names, quote};

/// How much of a plan took effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Components added.
    pub nodes: u32,
    /// Connections added.
    pub edges: u32,
    /// Edits applied.
    pub edits: u32,
}

/// Draws a plan: its edits first, then its additions. What no longer applies becomes a warning.
///
/// New ids are derived from the plan's, so the same plan and room always give the same outcome.
pub fn apply_plan(
    room: &Room,
    plan: &Plan,
    brief: Option<&Brief>,
    layout: &impl Layout,
) -> Result<(Outcome, Tally), Error> {
    let record = DesignRecord {
        plan_id: plan.id.clone(),
        brief: brief.cloned(),
        summary: plan.summary.clone(),
        flows: plan.flows.clone(),
        decisions: plan.decisions.clone(),
        assumptions: plan.assumptions.clone(),
    };
    limits::check_record(&record)?;
    if plan.components.len() + plan.connections.len() + plan.edits.len() > limits::MAX_OPS {
        let cause = format!("the plan is over the limit of {} entries", limits::MAX_OPS);
        return Err(Error::Invalid(cause));
    }

    let mut drawing = Drawing::new(room, &plan.id);
    drawing.draw(plan)?;
    let Drawing { editor, beside, tidy, warnings, tally, .. } = drawing;
    let mut after = editor.finish()?;
    after.records.retain(|earlier| earlier.plan_id != plan.id);
    after.records.push(record);
    if tidy {
        layout.tidy(&mut after);
    } else {
        layout.settle(&mut after, beside);
    }

    let mut outcome = Outcome::new(room, after, ChangeKind::Plan, warnings)?;
    outcome.change.plan_id.clone_from(&plan.id);
    outcome.change.summary = summary::describe(&outcome.change, tidy);
    Ok((outcome, tally))
}

/// A plan on its way into a room.
struct Drawing<'a> {
    before: &'a Room,
    editor: Editor,
    /// The node that stands for each component of the plan.
    components: HashMap<String, String>,
    /// The survivor of each node that this plan has merged away.
    survivors: HashMap<String, String>,
    beside: BTreeMap<String, String>,
    tidy: bool,
    warnings: Vec<String>,
    tally: Tally,
}

impl<'a> Drawing<'a> {
    fn new(before: &'a Room, plan_id: &str) -> Self {
        Self {
            before,
            editor: Editor::new(before.clone(), plan_id),
            components: HashMap::new(),
            survivors: HashMap::new(),
            beside: BTreeMap::new(),
            tidy: false,
            warnings: Vec::new(),
            tally: Tally::default(),
        }
    }

    fn draw(&mut self, plan: &Plan) -> Result<(), Error> {
        let (waiting, ready): (Vec<_>, Vec<_>) =
            plan.edits.iter().partition(|edit| edits::needs_components(edit));
        ready.into_iter().try_for_each(|edit| self.edit(edit))?;
        self.add_components(&plan.components)?;
        waiting.into_iter().try_for_each(|edit| self.edit(edit))?;
        self.add_connections(&plan.connections)?;
        if self.tally.edits > 0 {
            self.remove_emptied_groups()?;
        }
        self.beside.retain(|id, other| {
            self.editor.nodes.contains(id) && self.editor.nodes.contains(other)
        });
        Ok(())
    }

    fn add_components(&mut self, components: &[Component]) -> Result<(), Error> {
        let mut by_name = HashMap::new();
        for node in self.editor.nodes.iter().filter(|node| node.shape() != Shape::Text) {
            by_name.entry(names::key(&node.label)).or_insert_with(|| node.id.clone());
        }
        for component in components {
            let name = names::key(&component.name);
            let node_id = if let Some(id) = by_name.get(&name) {
                self.warnings.push(format!(
                    "{} is already on the canvas, so it was not drawn again.",
                    quote(&component.name)
                ));
                id.clone()
            } else {
                let added = self.add_component(component);
                let place = || format!("component {}", quote(&component.name));
                let id = added.map_err(|error| error.at(&place()))?;
                by_name.insert(name, id.clone());
                id
            };
            self.components.entry(component.id.clone()).or_insert(node_id);
        }
        Ok(())
    }

    fn add_component(&mut self, component: &Component) -> Result<String, Error> {
        let mut node = Node {
            label: component.name.clone(),
            kicker: component.kicker.clone(),
            role: component.role,
            responsibility: component.responsibility.clone(),
            group: self.group_named(&component.group)?,
            ..Node::default()
        };
        fill_node_defaults(&mut node);
        if node.kicker.trim().is_empty() {
            node.kicker = look::default_kicker(node.shape()).to_owned();
        }
        self.tally.nodes += 1;
        self.editor.add_node(node)
    }

    fn add_connections(&mut self, connections: &[Connection]) -> Result<(), Error> {
        let mut linked: HashSet<_> =
            self.editor.edges.iter().map(|e| (e.source.clone(), e.target.clone())).collect();
        for connection in connections {
            let (from, to) = (connection.from.as_ref(), connection.to.as_ref());
            let link = || format!("the connection from {} to {}", name_of(from), name_of(to));
            let reason = match self.resolve(from).and_then(|s| Ok((s, self.resolve(to)?))) {
                Err(reason) => reason,
                Ok((source, target)) if source == target => "they are one component".to_owned(),
                Ok(ends) if linked.contains(&ends) => "it is already there".to_owned(),
                Ok((source, target)) => {
                    linked.insert((source.clone(), target.clone()));
                    let (label, delivery) = (connection.label.clone(), connection.delivery);
                    let edge = Edge { source, target, label, delivery, ..Edge::default() };
                    self.editor.add_edge(edge).map_err(|error| error.at(&link()))?;
                    self.tally.edges += 1;
                    continue;
                }
            };
            self.warnings.push(format!("Skipped {}: {reason}.", link()));
        }
        Ok(())
    }

    /// The id of the node that an end now means, or the reason why there is none.
    fn resolve(&self, end: Option<&End>) -> Result<String, String> {
        let mut id = match end.and_then(|end| end.target.as_ref()) {
            Some(Target::NodeId(id)) => Some(id),
            Some(Target::ComponentId(id)) => self.components.get(id),
            None => None,
        }
        .ok_or_else(|| format!("{} is not in the plan", name_of(end)))?;
        while let Some(survivor) = self.survivors.get(id) {
            id = survivor;
        }
        if self.editor.nodes.contains(id) { Ok(id.clone()) } else { Err(gone(&name_of(end))) }
    }

    /// The id of the group with this name, which is added if there is none. Empty for no name.
    fn group_named(&mut self, name: &str) -> Result<String, Error> {
        let key = names::key(name);
        if key.is_empty() {
            return Ok(String::new());
        }
        if let Some(group) = self.editor.groups.iter().find(|g| names::key(&g.label) == key) {
            return Ok(group.id.clone());
        }
        self.editor.add_group(Group { label: name.trim().to_owned(), ..Group::default() })
    }

    /// A boundary whose last member the plan took away would be left as an empty frame.
    fn remove_emptied_groups(&mut self) -> Result<(), Error> {
        let homes = self.before.nodes.iter().map(|node| &node.group);
        let mut candidates: Vec<_> = homes.cloned().collect();
        candidates.sort_unstable();
        candidates.dedup();
        while let Some(id) = candidates.pop() {
            let Some(group) = self.editor.groups.get(&id) else { continue };
            let in_use = self.editor.nodes.iter().any(|node| node.group == id)
                || self.editor.groups.iter().any(|child| child.parent == id)
                || self.editor.edges.iter().any(|edge| touches(edge, &id));
            if !in_use {
                candidates.push(group.parent.clone());
                self.editor.remove_group(&id)?;
            }
        }
        Ok(())
    }
}

fn name_of(end: Option<&End>) -> String {
    quote(end.map_or("", |end| match &end.target {
        Some(Target::NodeId(id) | Target::ComponentId(id)) if end.name.is_empty() => id,
        _ => &end.name,
    }))
}

fn gone(name: &str) -> String {
    format!("{name} is no longer on the canvas")
}
