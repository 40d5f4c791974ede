//! Numbering the steps of a flow on its links.

use std::collections::HashMap;

use charrette_diagram::limits::MAX_LABEL_CHARS;
use charrette_proto::canvas::v1::Room;

use crate::title::{cut, shorten};

/// How much of a step's text its link shows.
const MAX_TEXT_CHARS: usize = 60;

/// A step of the flow that a view shows. The first is number 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The id of the edge that it runs over.
    pub edge: String,
    /// The label of its sender.
    pub from: String,
    /// The label of its receiver.
    pub to: String,
    /// Its own text, or else the label of its link.
    pub text: String,
}

/// The steps of the room's only flow.
pub fn of(room: &Room) -> Vec<Step> {
    let nodes = room.nodes.iter().map(|node| (&node.id, &node.label));
    let labels: HashMap<_, _> =
        nodes.chain(room.groups.iter().map(|it| (&it.id, &it.label))).collect();
    let edges: HashMap<_, _> = room.edges.iter().map(|edge| (&edge.id, edge)).collect();
    let steps = room.flows.iter().flat_map(|flow| &flow.steps).filter_map(|step| {
        let edge = edges.get(&step.edge)?;
        let (source, target) = (*labels.get(&edge.source)?, *labels.get(&edge.target)?);
        let (from, to) = if step.reply { (target, source) } else { (source, target) };
        let text = match step.text.trim() {
            "" if step.reply => "Reply",
            "" => edge.label.trim(),
            own => own,
        };
        Some(Step { edge: edge.id.clone(), from: from.clone(), to: to.clone(), text: text.into() })
    });
    steps.collect()
}

/// Labels each link with its steps, a line for each, as in "1. Asks for a page".
pub fn label_with_texts(room: &mut Room, steps: &[Step]) {
    label(room, steps, "\n", |number, step| match step.text.as_str() {
        "" => number.to_string(),
        text => format!("{number}. {}", shorten(text, MAX_TEXT_CHARS)),
    });
}

/// Labels each link with the numbers of its steps, as in "1, 4".
pub fn label_with_numbers(room: &mut Room, steps: &[Step]) {
    label(room, steps, ", ", |number, _| number.to_string());
}

fn label(room: &mut Room, steps: &[Step], separator: &str, word: fn(usize, &Step) -> String) {
    let mut words: HashMap<_, Vec<_>> = HashMap::new();
    for (step, number) in steps.iter().zip(1..) {
        words.entry(&step.edge).or_default().push(word(number, step));
    }
    for edge in &mut room.edges {
        if let Some(words) = words.get(&edge.id) {
            edge.label = cut(&words.join(separator), MAX_LABEL_CHARS);
        }
    }
}
