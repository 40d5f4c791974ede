//! The flows, decisions and sections of a plan or a room.

use std::collections::HashMap;

use charrette_diagram::document::{is_accepted, same_title};
use charrette_formats::quantity;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{DecisionRecord, Plan},
};
use console::{Term, style};
use itertools::Itertools;

use super::{graph::name, markdown};
use crate::{
    chat::labels::Labels,
    terminal::{
        lines::{columns, hanging, marked, remark},
        one_line,
    },
};

struct Step<'a> {
    from: &'a str,
    to: &'a str,
    text: &'a str,
    reply: bool,
    times: Option<f64>,
    bytes: Option<f64>,
}

pub fn planned_flows(plan: &Plan) -> Vec<String> {
    if plan.planned_flows.is_empty() {
        // A plan of version 0.1.0 has only sentences.
        return plan.flows.iter().zip(1..).map(|(flow, n)| marked(format!("{n}."), flow)).collect();
    }
    let flows = plan.planned_flows.iter().map(|planned| {
        let steps = planned.steps.iter().map(|it| {
            let (from, to) = (name(&it.from), name(&it.to));
            Step { from, to, text: &it.text, reply: it.reply, times: it.times, bytes: it.bytes }
        });
        let replaces = planned.replaces.as_ref().map(|old| replacing(&old.plan_id).to_owned());
        flow(
            &planned.title,
            planned.per_second.map(quantity::rate).into_iter().chain(replaces),
            steps,
        )
    });
    flows.collect()
}

pub fn flows(room: &Room) -> Vec<String> {
    let labels = Labels::of(room);
    let edges: HashMap<_, _> = room.edges.iter().map(|edge| (&edge.id, edge)).collect();
    let flows = room.flows.iter().map(|stored| {
        let steps = stored.steps.iter().filter_map(|it| {
            let edge = edges.get(&it.edge)?;
            let (source, target) = (labels.get(&edge.source), labels.get(&edge.target));
            let (from, to) = if it.reply { (target, source) } else { (source, target) };
            Some(Step {
                from,
                to,
                text: &it.text,
                reply: it.reply,
                times: it.times,
                bytes: it.bytes,
            })
        });
        flow(&stored.title, stored.per_second.map(quantity::rate), steps)
    });
    flows.collect()
}

/// Each with the decisions of the room that it would supersede.
pub fn planned_decisions(plan: &Plan, room: &Room) -> Vec<String> {
    let decisions = plan.decisions.iter().map(|new| {
        let old = room.decisions.iter().filter(|old| {
            is_accepted(old) && (old.id == new.supersedes || same_title(&old.title, &new.title))
        });
        let lists = [
            ("Instead of", new.alternatives.join("; ")),
            ("About", new.nodes.iter().map(|end| &end.name).join(", ")),
            ("Supersedes", old.map(headline).join("; ")),
        ];
        decision(&format!("{}: {}", new.title, new.choice), &new.rationale, lists)
    });
    decisions.collect()
}

pub fn accepted_decisions(room: &Room) -> Vec<String> {
    let labels = Labels::of(room);
    let decisions = room.decisions.iter().filter(|it| is_accepted(it)).map(|it| {
        let lists = [
            ("Instead of", it.alternatives.join("; ")),
            ("About", it.nodes.iter().map(|id| labels.get(id)).join(", ")),
        ];
        decision(&headline(it), &it.rationale, lists)
    });
    decisions.collect()
}

pub fn superseded_decisions(room: &Room) -> Vec<String> {
    let decisions = room.decisions.iter().filter(|it| !is_accepted(it)).map(|old| {
        let new = room.decisions.iter().find(|new| new.id == old.superseded_by);
        decision(&headline(old), "", [("Superseded by", new.map(headline).unwrap_or_default())])
    });
    decisions.collect()
}

pub fn planned_sections(plan: &Plan) -> impl Iterator<Item = String> {
    plan.sections.iter().map(|planned| {
        let replaces = planned.replaces.as_ref().map(|old| replacing(&old.plan_id).to_owned());
        section(&planned.title, replaces, &planned.text)
    })
}

pub fn sections(room: &Room) -> impl Iterator<Item = String> {
    room.sections.iter().map(|stored| section(&stored.title, None, &stored.text))
}

fn section(title: &str, note: Option<String>, text: &str) -> String {
    let text = markdown::render(text, "  ", columns(&Term::stdout()));
    format!(
        "\n{}\n{text}",
        hanging("", &format!("{}{}", style(one_line(title)).bold(), aside(note)))
    )
}

fn flow<'a>(
    title: &str,
    notes: impl IntoIterator<Item = String>,
    steps: impl Iterator<Item = Step<'a>>,
) -> String {
    let heading = hanging("  ", &format!("{}{}", style(one_line(title)).cyan(), aside(notes)));
    let steps = steps.zip(1..).map(|(step, number)| {
        let notes = [
            step.reply.then(|| "reply".to_owned()),
            step.times.map(|times| format!("×{}", quantity::number(times))),
            step.bytes.map(|bytes| format!("stores {}", quantity::bytes(bytes))),
        ];
        let ends = format!("{} → {}", step.from, step.to);
        let text = one_line(&[&ends, step.text].iter().filter(|it| !it.is_empty()).join(": "));
        hanging(&format!("  {number:>3}. "), &(text + &aside(notes.into_iter().flatten())))
    });
    std::iter::once(heading).chain(steps).join("\n")
}

fn decision<const N: usize>(headline: &str, rationale: &str, lists: [(&str, String); N]) -> String {
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
    let remarks = lists.map(|(label, items)| remark(&format!("{label}: {items}")));
    let rationale = (!rationale.is_empty()).then(|| remark(rationale));
    std::iter::once(marked("-", headline)).chain(rationale).chain(remarks).join("\n")
}

/// Quiet notes in brackets after a text, or nothing if there are none.
fn aside(notes: impl IntoIterator<Item = String>) -> String {
    match notes.into_iter().join(", ") {
        notes if notes.is_empty() => notes,
        notes => format!(" {}", style(format!("({notes})")).dim()),
    }
}

fn replacing(written_by_plan: &str) -> &'static str {
    if written_by_plan.is_empty() {
        "replaces what a person wrote"
    } else {
        "replaces the present one"
    }
}

fn headline(decision: &DecisionRecord) -> String {
    format!("{}: {}", decision.title, decision.choice)
}
