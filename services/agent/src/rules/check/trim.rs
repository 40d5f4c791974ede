//! Cuts a draft's lists to their limits, and names what that leaves out.

use std::collections::HashSet;

use charrette_diagram::{count, names::key, quote};
use itertools::Itertools;

use super::problem::verb;
use crate::{
    designer::{
        Caps,
        draft::{Action, Component, Document, Edit, Graph, Plan},
    },
    limits::{self, chars},
    room::RoomView,
    text::clip,
};

/// The most commas that a name among a `move`'s targets may hold.
const COMMAS_IN_NAME: usize = 7;

/// How long a plan's lists may be.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    pub components: usize,
    pub connections: usize,
    pub flows: usize,
    pub steps: usize,
    pub decisions: usize,
    pub sections: usize,
    pub assumptions: usize,
}

/// The lengths for a designer's plan.
impl From<Caps> for Lengths {
    fn from(Caps { components, connections }: Caps) -> Self {
        Self {
            components,
            connections,
            flows: limits::FLOWS,
            steps: limits::STEPS,
            decisions: limits::DECISIONS,
            sections: limits::SECTIONS,
            assumptions: limits::ASSUMPTIONS,
        }
    }
}

/// Trims `plan`, and says what was left out. A `move` becomes one edit for each of its targets.
pub fn trim(plan: &mut Plan, most: Lengths, room: &RoomView<'_>) -> Vec<String> {
    let Plan { graph, document, assumptions, .. } = plan;
    split_moves(&mut graph.edits, room);
    let mut trim = Trim { room, components: graph.components.clone(), cuts: Vec::new() };
    trim.components(graph, document, most.components);
    trim.cut(&mut graph.connections, most.connections, "A plan", "connection", |trim, link| {
        trim.link(&link.from, &link.to)
    });
    trim.cut(&mut graph.groups, limits::GROUPS, "A plan", "nested group", |_, it| quote(&it.name));
    trim.cut(&mut graph.edits, limits::EDITS, "A plan", "edit", Trim::edit);
    trim.document(document, most);
    trim.cut(assumptions, most.assumptions, "A plan", "assumption", |_, it| quote(it));
    trim.cuts
}

struct Trim<'a> {
    room: &'a RoomView<'a>,
    /// As they were drafted.
    components: Vec<Component>,
    cuts: Vec<String>,
}

impl Trim<'_> {
    /// Cuts the components, and whatever needs one of those that go.
    fn components(&mut self, graph: &mut Graph, document: &mut Document, cap: usize) {
        let Graph { components, connections, edits, .. } = graph;
        let cut = self.cut(components, cap, "A plan", "component", |_, it| it.name.clone());
        if cut.is_empty() {
            return;
        }
        let (cut, kept, room) = (names(&cut), names(components), self.room);
        let is_cut = |end: &str| {
            let name = key(end);
            cut.contains(&name) && !kept.contains(&name) && room.find(end).is_none()
        };
        let links = connections.extract_if(.., |link| is_cut(&link.from) || is_cut(&link.to));
        self.went_too("connections", links.map(|link| self.link(&link.from, &link.to)).collect());
        let edits = edits.extract_if(.., |edit| {
            matches!(edit.action, Action::Merge | Action::Move) && is_cut(&edit.value)
        });
        self.went_too("edits", edits.map(|edit| self.edit(&edit)).collect());
        document.flows.retain_mut(|flow| {
            let steps = flow.steps.extract_if(.., |step| is_cut(&step.from) || is_cut(&step.to));
            let steps: Vec<_> = steps.map(|step| self.link(&step.from, &step.to)).collect();
            let is_emptied = !steps.is_empty() && flow.steps.is_empty();
            self.went_too(&format!("steps of the flow {}", quote(&flow.title)), steps);
            !is_emptied
        });
    }

    fn document(&mut self, Document { flows, decisions, sections }: &mut Document, most: Lengths) {
        self.cut(flows, most.flows, "A plan", "flow", |_, it| quote(&it.title));
        for flow in flows {
            let holder = format!("The flow {}", quote(&flow.title));
            self.cut(&mut flow.steps, most.steps, &holder, "step", |trim, step| {
                trim.link(&step.from, &step.to)
            });
        }
        self.cut(decisions, most.decisions, "A plan", "decision", |_, it| quote(&it.title));
        for decision in decisions {
            let holder = format!("The decision {}", quote(&decision.title));
            let alternatives = &mut decision.alternatives;
            self.cut(alternatives, limits::ALTERNATIVES, &holder, "alternative", |_, it| quote(it));
        }
        self.cut(sections, most.sections, "A plan", "section", |_, it| quote(&it.title));
    }

    /// Takes out the items past `limit`, and names each.
    fn cut<T>(
        &mut self,
        items: &mut Vec<T>,
        limit: usize,
        holder: &str,
        thing: &str,
        name: impl Fn(&Self, &T) -> String,
    ) -> Vec<T> {
        let cut = items.split_off(limit.min(items.len()));
        if !cut.is_empty() {
            let names = list(cut.iter().map(|item| name(self, item)));
            let most = count(limit, thing);
            self.cuts.push(format!("{holder} holds {most}, so these were left out: {names}."));
        }
        cut
    }

    fn went_too(&mut self, things: &str, names: Vec<String>) {
        if !names.is_empty() {
            let names = list(names.into_iter());
            self.cuts.push(format!("These {things} were left out with their components: {names}."));
        }
    }

    fn name(&self, end: &str) -> String {
        let planned = self.components.iter().find(|component| component.id == end.trim());
        let name = planned.map_or(end, |component| &component.name);
        self.room.refs.line(name, chars::LABEL)
    }

    fn link(&self, from: &str, to: &str) -> String {
        format!("{} to {}", self.name(from), self.name(to))
    }

    fn edit(&self, edit: &Edit) -> String {
        format!("{} {}", verb(edit.action), self.name(&edit.target))
    }
}

/// Names in a row. Only a runaway list is not given whole.
fn list(mut names: impl ExactSizeIterator<Item = String>) -> String {
    const NAMED: usize = 300;
    let named = names.by_ref().take(NAMED).map(|name| clip(&name, chars::SENTENCE)).join(", ");
    match names.len() {
        0 => named,
        more => format!("{named}, and {more} more"),
    }
}

fn names(components: &[Component]) -> HashSet<String> {
    components.iter().flat_map(|component| [key(&component.id), key(&component.name)]).collect()
}

fn split_moves(edits: &mut Vec<Edit>, room: &RoomView<'_>) {
    let renames = edits.iter().filter(|edit| edit.action == Action::Rename);
    let new_names: HashSet<_> = renames.map(|edit| key(&edit.value)).collect();
    let is_name = |text: &str| room.graph.named(text).is_some() || new_names.contains(&key(text));
    for edit in std::mem::take(edits) {
        if edit.action == Action::Move && edit.target.contains(',') {
            let value = clip(&edit.value, chars::PARAGRAPH);
            let moved = |target| Edit { action: Action::Move, target, value: value.clone() };
            edits.extend(targets(&edit.target, is_name).into_iter().map(moved));
        } else {
            edits.push(edit);
        }
    }
}

/// Splits at commas, except those inside a component's name.
fn targets(text: &str, is_name: impl Fn(&str) -> bool) -> Vec<String> {
    let pieces: Vec<_> = text.split(',').collect();
    let (mut targets, mut rest) = (Vec::new(), &pieces[..]);
    while !rest.is_empty() {
        let mut longest_first = (2..=rest.len().min(COMMAS_IN_NAME + 1)).rev();
        let length = longest_first.find(|&n| is_name(&rest[..n].join(","))).unwrap_or(1);
        targets.push(rest[..length].join(",").trim().to_owned());
        rest = &rest[length..];
    }
    targets.retain(|target| !target.is_empty());
    targets
}
