//! The spec's decisions.

use charrette_diagram::{document::is_accepted, quote};
use charrette_proto::{canvas::v1::Room, design::v1::DecisionRecord};

use crate::{
    markdown::{bullets, escape, heading, join, labelled, paragraphs},
    names::{Labels, or},
};

pub fn accepted(room: &Room, labels: &Labels) -> String {
    let accepted = room.decisions.iter().filter(|decision| is_accepted(decision));
    join(
        accepted.map(|it| {
            describe(it, "Choice", labelled("Concerns", escape(&labels.list(&it.nodes))))
        }),
    )
}

pub fn superseded(room: &Room) -> String {
    join(room.decisions.iter().filter(|decision| !is_accepted(decision)).map(|decision| {
        let successor =
            room.decisions.iter().find(|it| !it.id.is_empty() && it.id == decision.superseded_by);
        let successor = successor.map(|it| match it.choice.trim() {
            "" => escape(&it.title),
            choice => escape(&format!("{}, with the choice {}", it.title, quote(choice))),
        });
        describe(
            decision,
            "Earlier choice",
            labelled("Superseded by", successor.unwrap_or_default()),
        )
    }))
}

fn describe(decision: &DecisionRecord, choice: &str, last_line: String) -> String {
    join([
        heading(3, or(&decision.title, "Decision")),
        labelled(choice, paragraphs(&decision.choice)),
        labelled("Rationale", paragraphs(&decision.rationale)),
        labelled("Alternatives", bullets(&decision.alternatives)),
        last_line,
    ])
}
