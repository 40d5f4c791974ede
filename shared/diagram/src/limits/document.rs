//! The limits on a room's records, flows, decisions and sections.

use std::collections::HashSet;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::end::Target;
use charrette_proto::design::v1::{
    Brief, Decision, DecisionRecord, DecisionStatus, DesignRecord, Flow, FlowStep, Section,
};
use charrette_proto::time::Timestamp;

use super::values::{
    MAX_ID_CHARS, MAX_LABEL_CHARS, MAX_PROSE_CHARS, check_enum, check_id, check_number, check_text,
};
use crate::{Error, quote};

/// The most flows in a room.
pub const MAX_FLOWS: usize = 500;
/// The most steps in a flow.
pub const MAX_STEPS: usize = 500;
/// The most characters in the text of a step.
pub const MAX_STEP_CHARS: usize = 2_000;
/// The most decisions in a room, superseded ones included.
pub const MAX_DECISIONS: usize = 5_000;
/// The most nodes that a decision is about, and the most alternatives that it has.
pub const MAX_DECISION_ITEMS: usize = 2_000;
/// The most sections in a room.
pub const MAX_SECTIONS: usize = 500;
/// The most characters in the text of a section.
pub const MAX_SECTION_CHARS: usize = 64_000;
/// The greatest rate of a flow, and the greatest `times` or `bytes` of a step.
pub const MAX_QUANTITY: f64 = 1e15;

/// The limits on an entry of a list that is not drawn.
pub(crate) trait CheckEntry {
    fn check(&self) -> Result<(), Error>;
}

/// Checks that every id in the document names something.
pub(super) fn check_references(room: &Room) -> Result<(), Error> {
    let check = |kind: &str, ids: &HashSet<&String>, id: &String| {
        if ids.contains(id) { Ok(()) } else { Err(Error::unknown(kind, id)) }
    };
    let edges = room.edges.iter().map(|edge| &edge.id).collect();
    for flow in &room.flows {
        let checked = flow.steps.iter().try_for_each(|step| check("edge", &edges, &step.edge));
        checked.map_err(|error| error.at(&format!("the flow {}", quote(&flow.title))))?;
    }
    let nodes = room.nodes.iter().map(|node| &node.id).collect();
    let mut others: HashSet<_> = room.decisions.iter().map(|decision| &decision.id).collect();
    for DecisionRecord { id, title, superseded_by, nodes: about, .. } in &room.decisions {
        others.remove(id);
        let mut successor = [superseded_by].into_iter().filter(|id| !id.is_empty());
        (about.iter().try_for_each(|id| check("node", &nodes, id)))
            .and_then(|()| successor.try_for_each(|id| check("other decision", &others, id)))
            .map_err(|error| error.at(&format!("the decision {}", quote(title))))?;
        others.insert(id);
    }
    Ok(())
}

// The patterns in the checks below have no `..`, so that a new field cannot go unchecked.

impl CheckEntry for Flow {
    fn check(&self) -> Result<(), Error> {
        let Self { id: _, title, per_second, steps, plan_id } = self;
        check_title(title)?;
        check_text("the plan's id", plan_id, MAX_ID_CHARS)?;
        check_quantity("the rate per second", *per_second)?;
        check_length("steps", steps.len(), MAX_STEPS)?;
        steps.iter().zip(1..).try_for_each(|(step, number)| {
            check_step(step).map_err(|error| error.at(&format!("step {number}")))
        })
    }
}

fn check_step(step: &FlowStep) -> Result<(), Error> {
    let FlowStep { edge: _, reply: _, text, times, bytes } = step;
    check_text("the text", text, MAX_STEP_CHARS)?;
    check_quantity("times", *times)?;
    check_quantity("bytes", *bytes)
}

impl CheckEntry for DecisionRecord {
    fn check(&self) -> Result<(), Error> {
        let Self {
            id: _,
            title,
            choice,
            rationale,
            alternatives,
            status,
            superseded_by,
            decided_at,
            nodes,
            accepts,
        } = self;
        check_title(title)?;
        check_text("the rule's id", accepts, MAX_ID_CHARS)?;
        check_text("the choice", choice, MAX_PROSE_CHARS)?;
        check_text("the rationale", rationale, MAX_PROSE_CHARS)?;
        check_length("alternatives", alternatives.len(), MAX_DECISION_ITEMS)?;
        alternatives.iter().try_for_each(|it| check_text("an alternative", it, MAX_PROSE_CHARS))?;
        check_length("nodes", nodes.len(), MAX_DECISION_ITEMS)?;
        check_enum::<DecisionStatus>("status", *status)?;
        if self.status() == DecisionStatus::Accepted && !superseded_by.is_empty() {
            return Err(Error::Invalid("it is accepted, and yet superseded by another".into()));
        }
        decided_at.map_or(Ok(()), check_time)
    }
}

impl CheckEntry for Section {
    fn check(&self) -> Result<(), Error> {
        let Self { id: _, title, text, plan_id } = self;
        check_title(title)?;
        check_text("the plan's id", plan_id, MAX_ID_CHARS)?;
        check_text("the text", text, MAX_SECTION_CHARS)
    }
}

impl CheckEntry for DesignRecord {
    fn check(&self) -> Result<(), Error> {
        let Self { plan_id, brief, summary, flows, decisions, assumptions } = self;
        check_id("the plan's id", plan_id)?;
        (brief.iter().flat_map(brief_texts))
            .chain(decisions.iter().flat_map(decision_texts))
            .chain([summary])
            .chain(flows)
            .chain(assumptions)
            .try_for_each(|text| check_text("a text of the plan or brief", text, MAX_PROSE_CHARS))
    }
}

fn brief_texts(brief: &Brief) -> impl Iterator<Item = &String> {
    let Brief {
        goal,
        scale,
        core_features,
        non_functional,
        constraints,
        assumptions,
        open_questions,
    } = brief;
    let lists = [core_features, non_functional, constraints, assumptions, open_questions];
    [goal, scale].into_iter().chain(lists.into_iter().flatten())
}

fn decision_texts(decision: &Decision) -> impl Iterator<Item = &String> {
    let Decision { title, choice, rationale, alternatives, nodes, supersedes } = decision;
    let ends = nodes.iter().flat_map(|end| {
        let id = end.target.iter().map(|(Target::NodeId(id) | Target::ComponentId(id))| id);
        id.chain([&end.name])
    });
    [title, choice, rationale, supersedes].into_iter().chain(alternatives).chain(ends)
}

pub(super) fn check_title(title: &str) -> Result<(), Error> {
    if title.trim().is_empty() {
        return Err(Error::Invalid("the title is empty".into()));
    }
    check_text("the title", title, MAX_LABEL_CHARS)
}

fn check_quantity(name: &str, value: Option<f64>) -> Result<(), Error> {
    value.map_or(Ok(()), |value| check_number(name, value, 0.0, MAX_QUANTITY))
}

pub(super) fn check_length(things: &str, length: usize, max: usize) -> Result<(), Error> {
    if length > max {
        return Err(Error::Invalid(format!("it has {length} {things}, over the limit of {max}")));
    }
    Ok(())
}

/// A time outside these years has no JSON form.
fn check_time(Timestamp { seconds, nanos }: Timestamp) -> Result<(), Error> {
    if (-62_135_596_800..=253_402_300_799).contains(&seconds) && (0..1_000_000_000).contains(&nanos)
    {
        return Ok(());
    }
    Err(Error::Invalid("the time must be in the years 1 to 9999".into()))
}
