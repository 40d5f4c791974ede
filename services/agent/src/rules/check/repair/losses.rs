//! Names what a repair dropped where it was asked to mend.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use charrette_diagram::{document::same_title, names::key};
use charrette_proto::design::v1::{Connection, Plan, PlannedFlow, edit::Action};
use itertools::Itertools;

use super::{identities, name_of};
use crate::rules::check::{Checked, Problem, islands::leads_to};

pub fn warnings(first: &Checked, repaired: &Checked) -> Vec<String> {
    let (before, after) = (&first.plan, &repaired.plan);
    let dodged = first.problems.iter().filter(|problem| is_dodged(problem, first, repaired));
    let steps = before.planned_flows.iter().filter_map(|flow| lost_steps(flow, before, after));
    dodged_links(first, after)
        .into_iter()
        .chain(dodged)
        .filter_map(Problem::warning)
        .chain(steps)
        .collect()
}

/// The connections with a bad end that have no mended form. A new connection that shares an end
/// stands for one of them, and for no second.
fn dodged_links<'a>(first: &'a Checked, after: &Plan) -> Vec<&'a Problem> {
    let before = &first.plan;
    let old = before.connections.iter().map(|it| identities((&it.from, &it.to), before, after));
    let old: HashSet<_> = old.collect();
    let is_new = |it: &&Connection| !old.contains(&identities((&it.from, &it.to), after, after));
    let new: Vec<_> = after.connections.iter().filter(is_new).collect();

    let mut pairs = Vec::new();
    let mut dodged = BTreeMap::new();
    for (place, problem) in first.problems.iter().enumerate() {
        if let Problem::UnknownEnd { from, to, .. } | Problem::RemovedEnd { from, to } = problem {
            dodged.insert(place, problem);
            let candidates = new.iter().enumerate();
            pairs.extend(
                candidates.filter_map(|(link, it)| Some((likeness(it, from, to)?, place, link))),
            );
        }
    }
    pairs.sort_by_key(|(likeness, ..)| Reverse(*likeness));
    let mut used = HashSet::new();
    for (_, place, link) in pairs {
        if dodged.contains_key(&place) && used.insert(link) {
            dodged.remove(&place);
        }
    }
    dodged.into_values().collect()
}

/// If a connection has one of these ends, how many words its other end shares with the other.
fn likeness(connection: &Connection, from: &str, to: &str) -> Option<usize> {
    let (written, meant) = match (name_of(&connection.from), name_of(&connection.to)) {
        (source, target) if source == from => (key(to), key(target)),
        (source, target) if target == to => (key(from), key(source)),
        _ => return None,
    };
    Some(written.split(' ').filter(|word| meant.split(' ').contains(word)).count())
}

/// Whether what clean-up left out of the first attempt has no mended form in the repair.
fn is_dodged(problem: &Problem, first: &Checked, repaired: &Checked) -> bool {
    let (before, after) = (&first.plan, &repaired.plan);
    match problem {
        Problem::BadStep { flow, .. } => {
            let count = |plan: &Plan| flow_titled(plan, flow).map_or(0, |flow| flow.steps.len());
            let is_here =
                |it: &&Problem| matches!(it, Problem::BadStep { flow: other, .. } if other == flow);
            count(after) < count(before) + first.problems.iter().filter(is_here).count()
        }
        Problem::BadEdit { action, .. } => {
            let count = |checked: &Checked| {
                checked.draft.graph.edits.iter().filter(|it| it.action == *action).count()
            };
            count(repaired) < count(first) || after.edits.len() <= before.edits.len()
        }
        Problem::BadGroup { name, .. } => after.groups.iter().all(|it| key(&it.name) != key(name)),
        Problem::Nameless => after.components.len() <= before.components.len(),
        Problem::SecondLabel { label, .. } => {
            let relabels = after.edits.iter().filter_map(|edit| match &edit.action {
                Some(Action::Relabel(relabel)) => Some(&relabel.label),
                _ => None,
            });
            let mut labels = after.connections.iter().map(|it| &it.label).chain(relabels);
            !labels.any(|now| key(now).contains(&key(label)))
        }
        // See `dodged_links`.
        Problem::UnknownEnd { .. } | Problem::RemovedEnd { .. } => false,
        // These left nothing out that was not a repeat or a loop, or they are still reported.
        Problem::AlreadyOnCanvas { .. }
        | Problem::DuplicateName { .. }
        | Problem::DuplicateId { .. }
        | Problem::SelfLoop { .. }
        | Problem::RepeatedLink { .. }
        | Problem::TooManyConnections { .. }
        | Problem::Unconnected { .. }
        | Problem::Island { .. }
        | Problem::MissingLink { .. }
        | Problem::StaleProse(_)
        | Problem::ReviewError { .. }
        | Problem::NotDrawable { .. } => false,
    }
}

/// The steps of a flow whose message no longer gets from its sender to its receiver.
fn lost_steps(flow: &PlannedFlow, before: &Plan, after: &Plan) -> Option<String> {
    let steps = flow_titled(after, &flow.title).into_iter().flat_map(|flow| &flow.steps);
    let hops = steps.map(|it| identities((&it.from, &it.to), after, after)).into_group_map();
    let lost = flow.steps.iter().filter(|step| {
        let (from, to) = identities((&step.from, &step.to), before, after);
        !leads_to(&hops, from, to)
    });
    let lost = lost.map(|it| format!("{} to {}", name_of(&it.from), name_of(&it.to))).join(", ");
    (!lost.is_empty())
        .then(|| format!("The repair dropped these steps of the flow “{}”: {lost}.", flow.title))
}

fn flow_titled<'a>(plan: &'a Plan, title: &str) -> Option<&'a PlannedFlow> {
    plan.planned_flows.iter().find(|flow| same_title(&flow.title, title))
}
