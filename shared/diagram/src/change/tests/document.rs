//! Flows, decisions and sections through every way in which a room changes.

mod mending;
mod ops;
mod plan;
mod properties;
mod renames;
mod undo;

use super::*;
use crate::document::{is_accepted, titled};

impl History {
    /// The shop, with a flow, a decision and a section that a person wrote.
    fn documented() -> Self {
        let mut history = Self::shop();
        history.edit(
            ANA,
            json!([
                {"setFlow": {"id": "browse", "title": "Browse", "steps": [
                    {"edge": "calls", "text": "Asks API for a page"},
                    {"edge": "reads", "text": "Reads rows"},
                    {"edge": "calls", "reply": true, "text": "The page"},
                ]}},
                {"setDecision": {"id": "store", "title": "Store", "choice": "SQL", "nodes": ["db"]}},
                {"setSection": {"id": "risks", "title": "Risks", "text": "API may be slow."}},
            ]),
        );
        history
    }

    /// Each step of a flow as `Sender>Receiver`.
    fn steps(&self, title: &str) -> Vec<String> {
        let label = |id: &String| &self.room.nodes.iter().find(|it| it.id == *id).unwrap().label;
        let steps = titled(&self.room.flows, title).unwrap().steps.iter().map(|step| {
            let edge = self.room.edges.iter().find(|edge| edge.id == step.edge).unwrap();
            let (source, target) = (label(&edge.source), label(&edge.target));
            if step.reply { format!("{target}>{source}") } else { format!("{source}>{target}") }
        });
        steps.collect()
    }

    fn text(&self, title: &str) -> &str {
        &titled(&self.room.sections, title).unwrap().text
    }

    fn section_titles(&self) -> Vec<&str> {
        self.room.sections.iter().map(|section| section.title.as_str()).collect()
    }

    /// The choice of each decision, followed by `<` and its successor's if it is superseded.
    fn choices(&self) -> Vec<String> {
        let decisions = &self.room.decisions;
        let choices = decisions.iter().map(|decision| {
            let successor = decisions.iter().find(|it| it.id == decision.superseded_by);
            match is_accepted(decision) {
                true => decision.choice.clone(),
                false => format!("{}<{}", decision.choice, successor.map_or("", |it| &it.choice)),
            }
        });
        choices.collect()
    }

    fn decide(&mut self, title: &str, choice: &str) -> Change {
        self.draw(json!({"decisions": [{"title": title, "choice": choice}]})).0
    }
}
