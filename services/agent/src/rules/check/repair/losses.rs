//! Names what a repair dropped where it was asked to mend.

use charrette_diagram::{document::same_title, names::key};
use charrette_proto::design::v1::{Plan, PlannedFlow};
use itertools::Itertools;

use super::{identities, name_of};
use crate::rules::check::{Checked, Problem, islands::leads_to};

pub fn warnings(first: &Checked, repaired: &Checked) -> Vec<String> {
    let (before, after) = (&first.plan, &repaired.plan);
    let dodged = first.problems.iter().filter(|problem| is_dodged(problem, first, repaired));
    let steps = before.planned_flows.iter().filter_map(|flow| lost_steps(flow, before, after));
    dodged.map(Problem::warning).chain(steps).collect()
}

/// Whether what clean-up left out of the first attempt has no mended form in the repair.
fn is_dodged(problem: &Problem, first: &Checked, repaired: &Checked) -> bool {
    let (before, after) = (&first.plan, &repaired.plan);
    match problem {
        Problem::UnknownEnd { from, to, .. } | Problem::RemovedEnd { from, to } => {
            let old =
                before.connections.iter().map(|it| identities((&it.from, &it.to), before, after));
            let old: Vec<_> = old.collect();
            !after.connections.iter().any(|new| {
                (name_of(&new.from) == from || name_of(&new.to) == to)
                    && !old.contains(&identities((&new.from, &new.to), after, after))
            })
        }
        Problem::BadStep { flow, .. } => {
            let count = |plan: &Plan| flow_titled(plan, flow).map_or(0, |flow| flow.steps.len());
            count(after) <= count(before)
        }
        Problem::BadEdit { action, .. } => {
            let count = |checked: &Checked| {
                checked.draft.graph.edits.iter().filter(|it| it.action == *action).count()
            };
            count(repaired) < count(first) || after.edits.len() <= before.edits.len()
        }
        Problem::BadGroup { name, .. } => after.groups.iter().all(|it| key(&it.name) != key(name)),
        Problem::Nameless => after.components.len() <= before.components.len(),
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
