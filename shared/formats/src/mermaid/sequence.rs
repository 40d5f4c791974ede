//! From a flow to a sequence diagram.

use std::collections::HashMap;

use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Flow, FlowStep},
    diagram::v1::{Delivery, Edge},
};
use indexmap::IndexSet;

use super::{front_matter, ids::ids};
use crate::{
    html::collapse,
    names::{Labels, or},
    quantity,
};

/// A diagram that stands alone, with the flow's title and rate above it.
pub fn write(room: &Room, flow: &Flow) -> String {
    let rate = flow.per_second.map(|rate| format!(", {}", quantity::rate(rate)));
    let title = collapse(&flow.title) + &rate.unwrap_or_default();
    front_matter::write(&title) + &Sequences::of(room).diagram(flow)
}

/// What the diagrams of one room's flows share.
pub struct Sequences<'a> {
    edges: HashMap<&'a str, &'a Edge>,
    ids: HashMap<&'a str, String>,
    labels: Labels<'a>,
}

impl<'a> Sequences<'a> {
    pub fn of(room: &'a Room) -> Self {
        let edges = room.edges.iter().map(|edge| (edge.id.as_str(), edge)).collect();
        Self { edges, ids: ids(room), labels: Labels::of(room) }
    }

    /// Participants stand in the order in which the flow reaches them.
    pub fn diagram(&self, flow: &Flow) -> String {
        let (mut participants, mut messages) = (IndexSet::new(), String::new());
        for step in &flow.steps {
            let Some(edge) = self.edges.get(step.edge.as_str()) else { continue };
            let mut ends = [edge.source.as_str(), edge.target.as_str()];
            if step.reply {
                ends.reverse();
            }
            let [Some(from), Some(to)] = ends.map(|end| self.ids.get(end)) else { continue };
            participants.extend(ends);
            let (arrow, text) = (arrow(step, edge), escape(&message(step, edge)));
            messages += &format!("  {from}{arrow}{to}: {text}\n");
        }
        let participants = participants.into_iter().map(|end| {
            format!("  participant {} as {}\n", self.ids[end], escape(self.labels.get(end)))
        });
        format!("sequenceDiagram\n  autonumber\n{}{messages}", participants.collect::<String>())
    }
}

/// A reply is dotted, and an async message has an open head.
fn arrow(step: &FlowStep, edge: &Edge) -> &'static str {
    match (step.reply, edge.delivery() == Delivery::Async) {
        (false, false) => "->>",
        (true, false) => "-->>",
        (false, true) => "-)",
        (true, true) => "--)",
    }
}

/// As in "Saves the line (×3, stores 200 B)".
fn message(step: &FlowStep, edge: &Edge) -> String {
    let text = or(&step.text, if step.reply { "reply" } else { &edge.label }).trim();
    let times = step.times.filter(|&times| times != 1.0);
    let times = times.map(|times| format!("×{}", quantity::number(times)));
    let bytes = step.bytes.filter(|&bytes| bytes > 0.0);
    let bytes = bytes.map(|bytes| format!("stores {}", quantity::bytes(bytes)));
    let notes: Vec<_> = times.into_iter().chain(bytes).collect();
    if notes.is_empty() { text.to_owned() } else { format!("{text} ({})", notes.join(", ")) }
}

/// Text that Mermaid shows as typed. Unlike a flowchart's label, it has no quotes and no Markdown.
fn escape(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(collapse).filter(|line| !line.is_empty()).collect();
    let text = lines.join("\n");
    // It is built from the end, since a colon's meaning depends on the rest of its word.
    let (mut pieces, mut code_follows, mut after) = (Vec::new(), false, None);
    for (at, character) in text.char_indices().rev() {
        let is_markup = match character {
            '#' | ';' | '<' | '`' | 'ﬂ' | '¶' | '\u{feff}' => true,
            '&' => after.is_some_and(|after| after != ' '),
            // Comments and directives, and mathematics.
            '%' | '$' => after == Some(character),
            // What Mermaid takes for a colour on a line with the word "style", and its `wrap:`.
            ':' => code_follows || matches!(&text[..at], "wrap" | "nowrap" | ":wrap" | ":nowrap"),
            _ => false,
        };
        code_follows = character != ' ' && (code_follows || is_markup);
        after = Some(character);
        pieces.push(match character {
            '\n' => "<br/>".to_owned(),
            _ if character.is_control() => char::REPLACEMENT_CHARACTER.to_string(),
            _ if is_markup => format!("#{};", u32::from(character)),
            _ => character.to_string(),
        });
    }
    pieces.into_iter().rev().collect()
}
