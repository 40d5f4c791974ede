//! A waiting plan: what it would do, and what is wrong with it.

use charrette_diagram::count;
use charrette_proto::{
    design::v1::{Component, Connection, Edit, End, Plan, edit::Action},
    diagram::v1::Delivery,
};
use itertools::Itertools;

use super::{data::Data, entry, names, review, shorten};
use crate::reply::Reply;

const SECTION_OPENING_CHARS: usize = 300;

/// Whether the caller knows what is in the plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Author,
    Reader,
}

pub fn describe(reply: &mut Reply, plan: &Plan, problems: &[String], audience: Audience) {
    let size = size(&[
        (plan.components.len(), "component"),
        (plan.connections.len(), "link"),
        (plan.edits.len(), "edit"),
        (plan.planned_flows.len(), "flow"),
        (plan.decisions.len(), "decision"),
        (plan.sections.len(), "section"),
    ]);
    reply.say(&format!("A plan awaits approval, with {size}. Nothing is drawn yet."));

    let (mut data, losses) = (Data::default(), losses(plan));
    let is_destructive = !losses.is_empty();
    // What matters most comes first, in case the block is cut.
    data.list("Destructive changes", losses);
    data.list("Problems", problems.to_vec());
    data.list("New review findings", plan.added_findings.iter().map(review::finding).collect());
    let cleared = plan.cleared_findings.iter().map(review::closed_finding);
    data.list("Findings that it clears", cleared.collect());
    let edits = plan.edits.iter().filter(|edit| !removes(edit));
    data.list("Edits", edits.map(|edit| edit.description.clone()).collect());
    if audience == Audience::Reader {
        contents(&mut data, plan);
    }
    reply.show(&data);

    if is_destructive {
        reply.say("This plan is destructive. Be sure that the user wants those changes.");
    }
    reply.say(match (problems.is_empty() && plan.added_findings.is_empty(), audience) {
        (true, _) => "It has no problems and no new review findings.",
        (false, Audience::Author) => {
            "To mend these, call propose_change with this room and the whole corrected proposal, \
             naming existing components exactly as read_design does. \
             To keep a finding, apply the plan and then call accept_finding."
        }
        (false, Audience::Reader) => "To mend these, ask the designer again.",
    });
    reply.say("The user can approve it at the link, or you can call apply_plan.");
}

/// As in "2 components, 1 link".
pub fn size(counts: &[(usize, &str)]) -> String {
    let present = counts.iter().filter(|(number, _)| *number > 0);
    let size = present.map(|(number, noun)| count(*number, noun)).join(", ");
    if size.is_empty() { "no changes".into() } else { size }
}

fn removes(edit: &Edit) -> bool {
    use Action::{Disconnect, Drop, Merge, Remove};
    matches!(edit.action, Some(Remove(_) | Merge(_) | Disconnect(_) | Drop(_)))
}

/// The removals, and the replacements of what a person wrote.
fn losses(plan: &Plan) -> Vec<String> {
    let flows = plan.planned_flows.iter().flat_map(|flow| &flow.replaces);
    let sections = plan.sections.iter().flat_map(|section| &section.replaces);
    let replaced = flows
        .map(|it| ("flow", &it.title, &it.plan_id))
        .chain(sections.map(|it| ("section", &it.title, &it.plan_id)))
        .filter(|(_, _, plan_id)| plan_id.is_empty())
        .map(|(part, title, _)| format!("Replace the {part} \"{title}\", which a person wrote."));
    let removals = plan.edits.iter().filter(|edit| removes(edit));
    removals.map(|edit| edit.description.clone()).chain(replaced).collect()
}

fn contents(data: &mut Data, plan: &Plan) {
    data.line(&entry("Summary", &[], &plan.summary));
    data.list("Components", plan.components.iter().map(component).collect());
    data.list("Links (-> sync, ~> async)", plan.connections.iter().map(link).collect());
    data.list("Flows", plan.flows.clone());
    let decisions = plan.decisions.iter();
    let decisions =
        decisions.map(|it| format!("{}: {} | why: {}", it.title, it.choice, it.rationale));
    data.list("Decisions", decisions.collect());
    let sections = plan.sections.iter();
    let sections =
        sections.map(|it| entry(&it.title, &[], &shorten(&it.text, SECTION_OPENING_CHARS)));
    data.list("Sections", sections.collect());
    data.list("Assumptions", plan.assumptions.clone());
}

fn component(component: &Component) -> String {
    let Component { name, technology, responsibility, group, replicas, .. } = component;
    let group = if group.is_empty() { String::new() } else { format!("in {group}") };
    let facts = [names::kind(component.kind()), technology, &names::replicas(*replicas), &group];
    entry(name, &facts, responsibility)
}

fn link(link: &Connection) -> String {
    let name = |end: &Option<End>| end.as_ref().map(|end| end.name.clone()).unwrap_or_default();
    let arrow = if link.delivery() == Delivery::Async { "~>" } else { "->" };
    entry(&format!("{} {arrow} {}", name(&link.from), name(&link.to)), &[], &link.label)
}
