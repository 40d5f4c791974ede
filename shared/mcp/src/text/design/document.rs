//! Flows, decisions and sections.

use std::collections::HashMap;

use charrette_diagram::{document::is_accepted, quantity::number};
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{DecisionRecord, Flow, FlowStep, Section},
    diagram::v1::Edge,
};
use itertools::Itertools;

use super::Detail;
use crate::text::{data::Data, entry, names::Names, shorten};

const OPENING_CHARS: usize = 100;

pub fn write(data: &mut Data, room: &Room, names: &Names<'_>, detail: Detail) {
    let edges = room.edges.iter().map(|edge| (edge.id.as_str(), edge)).collect();
    if !room.flows.is_empty() {
        data.line("Flows:");
    }
    room.flows.iter().for_each(|it| flow(data, it, &edges, names, detail));

    let decisions = room.decisions.iter().filter(|it| is_accepted(it) || detail == Detail::Sources);
    for (index, it) in decisions.enumerate() {
        if index == 0 {
            data.line("Decisions:");
        }
        data.line(&decision(it, detail));
    }

    if !room.sections.is_empty() {
        data.line("Sections:");
    }
    room.sections.iter().for_each(|it| section(data, it, detail));
}

/// A flow or section that no plan wrote is a person's, and worth more care.
fn author(plan_id: &str) -> &'static str {
    if plan_id.is_empty() { "by hand" } else { "" }
}

fn flow(
    data: &mut Data,
    flow: &Flow,
    edges: &HashMap<&str, &Edge>,
    names: &Names<'_>,
    detail: Detail,
) {
    let with_ends = |step: &'_ FlowStep| {
        let edge = edges.get(step.edge.as_str())?;
        let (source, target) = (names.get(&edge.source), names.get(&edge.target));
        Some(if step.reply { (target, source) } else { (source, target) })
    };
    let steps = flow.steps.iter().filter_map(|step| Some((step, with_ends(step)?)));
    let rate = flow.per_second.map(|rate| format!("{}/s", number(rate))).unwrap_or_default();
    let (head, facts) = (format!("- {}", flow.title), [&rate, author(&flow.plan_id)]);
    if detail >= Detail::Titles {
        let path = path(steps.filter(|(step, _)| !step.reply).map(|(_, ends)| ends));
        return data.line(&entry(&head, &facts, if detail == Detail::Titles { &path } else { "" }));
    }
    data.line(&entry(&head, &facts, ""));
    for (step, (from, to)) in steps {
        let times = step.times.map(|times| format!("times {times}")).unwrap_or_default();
        let bytes = step.bytes.map(|bytes| format!("bytes {bytes}")).unwrap_or_default();
        let facts = [if step.reply { "reply" } else { "" }, &times, &bytes];
        data.line(&entry(&format!("  {from} -> {to}"), &facts, &step.text));
    }
}

/// As in `Web -> API -> Orders DB; API -> Events`.
fn path<'a>(steps: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut runs: Vec<Vec<&str>> = Vec::new();
    for (from, to) in steps {
        match runs.last_mut().filter(|run| run.last() == Some(&from)) {
            Some(run) => run.push(to),
            None => runs.push(vec![from, to]),
        }
    }
    runs.iter().map(|run| run.join(" -> ")).join("; ")
}

fn decision(decision: &DecisionRecord, detail: Detail) -> String {
    let DecisionRecord { title, choice, rationale, alternatives, accepts, .. } = decision;
    let status = if is_accepted(decision) { "" } else { "superseded" };
    let accepts = if accepts.is_empty() { String::new() } else { format!("accepts {accepts}") };
    let parts = match detail {
        Detail::Sources | Detail::Whole => {
            [("", choice.clone()), ("why: ", rationale.clone()), ("not: ", alternatives.join("; "))]
                .to_vec()
        }
        Detail::Openings => {
            vec![("", shorten(choice, OPENING_CHARS)), ("why: ", shorten(rationale, OPENING_CHARS))]
        }
        _ => vec![("", shorten(choice, OPENING_CHARS))],
    };
    let stated = parts.iter().filter(|(_, text)| !text.is_empty());
    let text = stated.map(|(label, text)| format!("{label}{text}")).join(" | ");
    entry(&format!("- {title}"), &[status, &accepts], &text)
}

fn section(data: &mut Data, section: &Section, detail: Detail) {
    let is_opening = detail == Detail::Openings;
    let opening = if is_opening { shorten(&section.text, OPENING_CHARS) } else { String::new() };
    data.line(&entry(&format!("- {}", section.title), &[author(&section.plan_id)], &opening));
    if detail <= Detail::Whole {
        data.text("  ", &section.text);
    }
}
