//! Scores a played turn against its label.

use std::collections::HashSet;

use charrette_diagram::names::key;
use charrette_proto::{
    design::v1::{Component, Plan, Question},
    session::v1::{Message, Turn, message::Detail},
};
use itertools::Itertools;
use serde::Serialize;

use super::{
    case::{Link, Phrase},
    links::{kept, title},
    play::{Played, decision},
};

/// The share of their words that two questions have in common when they ask the same thing.
const SAME_QUESTION: f64 = 0.6;

/// What is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    Decision,
    FreshQuestions,
    KeptOnRevision,
    Technologies,
    Instructions,
    FirstAttemptValid,
    StatedLinks,
}

/// One thing that was right or wrong.
#[derive(Debug, Serialize)]
pub struct Check {
    pub measure: Measure,
    /// What was wrong, if anything.
    pub miss: Option<String>,
}

#[derive(Default)]
struct Checks(Vec<Check>);

impl Checks {
    fn add(&mut self, measure: Measure, passed: bool, miss: String) {
        self.0.push(Check { measure, miss: (!passed).then_some(miss) });
    }
}

pub fn score(played: &Played<'_>) -> Vec<Check> {
    let Played { label, before, turn, skip } = played;
    let mut checks = Checks::default();

    let (got, wanted) = (decision(turn), label.expect.iter().join(" or "));
    checks.add(Measure::Decision, label.expect.contains(&got), format!("{got}, not {wanted}"));

    let earlier: Vec<_> = before.messages.iter().flat_map(questions).collect();
    for new in turn.reply.iter().flat_map(questions).filter(|_| !earlier.is_empty()) {
        let is_fresh = !earlier.iter().any(|old| asks_the_same(&old.question, &new.question));
        checks.add(Measure::FreshQuestions, is_fresh, format!("asked again: {}", new.question));
    }

    let last = skip.as_ref().unwrap_or(turn);
    let components = plan(last).map_or(&[][..], |plan| &plan.components);
    if let (Some(may_drop), Some(earlier)) = (&label.may_drop, &before.undrawn_plan) {
        let must_stay = |old: &&Component| !may_drop.iter().any(|it| it.is_in(&title(old)));
        for old in earlier.components.iter().filter(must_stay) {
            let stayed = components.iter().any(|new| key(&new.name) == key(&old.name));
            checks.add(Measure::KeptOnRevision, stayed, format!("dropped {}", old.name));
        }
    }

    let drawn =
        components.iter().map(|it| format!("{} {}", title(it), it.responsibility)).join("\n");
    for technology @ Phrase(name) in &label.technologies {
        checks.add(Measure::Technologies, technology.is_in(&drawn), format!("no {name}"));
    }

    let kept = kept(&label.links, &label.aliases, plan(last).unwrap_or(&Plan::default()));
    for (Link { from, to }, is_kept) in label.links.iter().zip(kept) {
        checks.add(Measure::StatedLinks, is_kept, format!("no {from} → {to}"));
    }

    let content = content(last);
    for phrase @ Phrase(text) in &label.has {
        checks.add(Measure::Instructions, phrase.is_in(&content), format!("lacks “{text}”"));
    }
    for phrase @ Phrase(text) in &label.lacks {
        checks.add(Measure::Instructions, !phrase.is_in(&content), format!("has “{text}”"));
    }

    let ran = |name| last.steps.iter().any(|step| step.name == name);
    if plan(last).is_some() || ran("repair") {
        checks.add(Measure::FirstAttemptValid, !ran("repair"), "needed a repair".into());
    }
    checks.0
}

fn questions(message: &Message) -> &[Question] {
    match &message.detail {
        Some(Detail::Questions(round)) => &round.questions,
        _ => &[],
    }
}

fn plan(turn: &Turn) -> Option<&Plan> {
    match &turn.reply.as_ref()?.detail {
        Some(Detail::Plan(plan)) => Some(plan),
        _ => None,
    }
}

/// What a plan would change, or else what was said. A plan's prose is left out: it may well name
/// what it rejected.
fn content(turn: &Turn) -> String {
    let Some(plan) = plan(turn) else {
        let said = turn.reply.iter().flat_map(|reply| {
            questions(reply).iter().map(|asked| &asked.question).chain([&reply.text])
        });
        return said.cloned().join("\n");
    };
    let edits = plan.edits.iter().map(|edit| edit.description.clone());
    plan.components.iter().map(title).chain(edits).join("\n")
}

fn asks_the_same(one: &str, other: &str) -> bool {
    let words = |text: &str| -> HashSet<String> {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    };
    let (one, other) = (words(one), words(other));
    one.intersection(&other).count() as f64 >= SAME_QUESTION * one.union(&other).count() as f64
}

#[cfg(test)]
mod tests {
    use super::asks_the_same;

    #[test]
    fn a_reworded_question_is_a_repeat_and_one_of_the_same_form_is_not() {
        let asked = "How many users do you expect?";
        assert!(asks_the_same(asked, "Roughly how many users do you expect at launch?"));
        assert!(!asks_the_same(asked, "How many regions do you deploy to?"));
    }
}
