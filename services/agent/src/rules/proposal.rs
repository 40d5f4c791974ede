//! Reads a caller's own plan into the draft that a designer could have written.

use charrette_designer::{draft, limits::proposal as limits};
use charrette_diagram::quote;
use charrette_proto::{
    agent::v1::Conversation,
    canvas::v1::Room,
    design::v1::{
        Brief, Proposal, ProposedComponent, ProposedConnection, ProposedDecision, ProposedEdit,
        ProposedFlow, ProposedGroup, ProposedSection, ProposedStep,
    },
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::check::{Lengths, kind_named};

/// A proposal within these is never trimmed, and one over them is refused.
pub const LENGTHS: Lengths = Lengths {
    components: limits::COMPONENTS,
    connections: limits::CONNECTIONS,
    flows: limits::PARTS,
    steps: limits::STEPS,
    decisions: limits::PARTS,
    sections: limits::PARTS,
    assumptions: limits::PARTS,
};

/// Why a proposal is refused.
#[derive(Debug, thiserror::Error)]
#[error("proposal.{list} has {count} entries: the limit is {limit}")]
pub struct TooLarge {
    list: &'static str,
    count: usize,
    limit: usize,
}

impl TooLarge {
    /// The field of the request that is at fault.
    pub fn field(&self) -> String {
        format!("proposal.{}", self.list)
    }
}

pub fn check_size(proposal: &Proposal) -> Result<(), TooLarge> {
    let steps = || proposal.flows.iter().map(|flow| flow.steps.len());
    let sizes = [
        ("components", proposal.components.len(), LENGTHS.components),
        ("connections", proposal.connections.len(), LENGTHS.connections),
        ("flows", proposal.flows.len(), LENGTHS.flows),
        ("flows.steps", steps().max().unwrap_or(0), LENGTHS.steps),
        ("flows.steps", steps().sum(), limits::ALL_STEPS),
        ("decisions", proposal.decisions.len(), LENGTHS.decisions),
        ("sections", proposal.sections.len(), LENGTHS.sections),
        ("assumptions", proposal.assumptions.len(), LENGTHS.assumptions),
    ];
    match sizes.into_iter().find(|(_, count, limit)| count > limit) {
        Some((list, count, limit)) => Err(TooLarge { list, count, limit }),
        None => Ok(()),
    }
}

/// Every text of a proposal. They are the caller's own words, so "EX-4300" in them is no ref.
pub fn words(proposal: &Proposal) -> Vec<String> {
    fn texts(value: Value) -> Vec<String> {
        match value {
            Value::String(text) => vec![text],
            Value::Array(items) => items.into_iter().flat_map(texts).collect(),
            Value::Object(fields) => fields.into_iter().flat_map(|(_, it)| texts(it)).collect(),
            Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
        }
    }
    texts(serde_json::to_value(proposal).unwrap_or_default())
}

/// A proposal states no requirements, so the conversation's hold, or else the room's latest.
pub fn brief(conversation: &Conversation, room: &Room) -> Option<Brief> {
    let recorded = room.records.iter().rev().filter_map(|record| record.brief.as_ref());
    conversation.brief.iter().chain(recorded).find(|brief| **brief != Brief::default()).cloned()
}

/// The draft, and a warning for each word in it that means nothing.
pub fn read(proposal: Proposal) -> (draft::Plan, Vec<String>) {
    let Proposal {
        title,
        summary,
        components,
        connections,
        groups,
        edits,
        flows,
        decisions,
        sections,
        assumptions,
    } = proposal;
    let mut warnings = Vec::new();
    let group = |ProposedGroup { name, parent }| draft::Group { name, parent };
    let section = |ProposedSection { title, text }| draft::Section { title, text };
    let graph = draft::Graph {
        components: components.into_iter().map(|it| component(it, &mut warnings)).collect(),
        connections: connections.into_iter().map(|it| connection(it, &mut warnings)).collect(),
        groups: groups.into_iter().map(group).collect(),
        edits: edits.into_iter().filter_map(|it| edit(it, &mut warnings)).collect(),
    };
    let document = draft::Document {
        flows: flows.into_iter().map(flow).collect(),
        decisions: decisions.into_iter().map(decision).collect(),
        sections: sections.into_iter().map(section).collect(),
    };
    (draft::Plan { title, summary, graph, document, assumptions }, warnings)
}

/// The variant that is written as `word`, in any case.
fn variant<T: DeserializeOwned>(word: &str) -> Option<T> {
    serde_json::from_value(word.trim().to_lowercase().into()).ok()
}

fn component(proposed: ProposedComponent, warnings: &mut Vec<String>) -> draft::Component {
    let ProposedComponent {
        id,
        name,
        mut kind,
        technology,
        responsibility,
        group,
        replicas,
        role: word,
        kicker,
    } = proposed;
    let mut ignore = |field: &str, word: &str| {
        let (name, word) = (quote(&name), quote(word));
        warnings.push(format!("{name} has the unknown {field} {word}, which was ignored."));
    };
    if !kind.trim().is_empty() && kind_named(&kind).is_none() {
        ignore("kind", &std::mem::take(&mut kind));
    }
    let role = variant(&word);
    if !word.trim().is_empty() && role.is_none() {
        ignore("role", &word);
    }
    let replicas = replicas.unwrap_or(0);
    draft::Component { id, name, kind, technology, responsibility, group, replicas, role, kicker }
}

fn connection(proposed: ProposedConnection, warnings: &mut Vec<String>) -> draft::Connection {
    let ProposedConnection { from, to, label, delivery: word } = proposed;
    let delivery = variant(&word);
    if !word.trim().is_empty() && delivery.is_none() {
        let [from, to, word] = [&from, &to, &word].map(|text| quote(text));
        warnings.push(format!(
            "The connection from {from} to {to} has the unknown delivery {word}, so it is sync."
        ));
    }
    draft::Connection { from, to, label, delivery: delivery.unwrap_or_default() }
}

fn edit(proposed: ProposedEdit, warnings: &mut Vec<String>) -> Option<draft::Edit> {
    let ProposedEdit { action: word, target, value } = proposed;
    let action = variant(&word);
    if action.is_none() {
        let (target, word) = (quote(&target), quote(&word));
        warnings.push(format!("The edit to {target} was left out: {word} is not an action."));
    }
    Some(draft::Edit { action: action?, target, value })
}

fn flow(ProposedFlow { title, per_second, steps }: ProposedFlow) -> draft::Flow {
    let step = |ProposedStep { from, to, text, reply, times, bytes }| {
        let (times, bytes) = (times.unwrap_or(0.), bytes.unwrap_or(0.));
        draft::Step { from, to, text, times, bytes, reply }
    };
    let steps = steps.into_iter().map(step).collect();
    draft::Flow { title, per_second: per_second.unwrap_or(0.), steps }
}

fn decision(proposed: ProposedDecision) -> draft::Decision {
    let ProposedDecision { title, choice, rationale, alternatives, nodes, supersedes } = proposed;
    draft::Decision { title, choice, rationale, alternatives, nodes, supersedes }
}
