//! Adds a run's scores up, for people and as JSON.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::Context;
use charrette_proto::{
    design::v1::{Designer, Step},
    session::v1::Turn,
};
use itertools::Itertools;
use serde::Serialize;

use super::{
    case::Case,
    play::Played,
    score::{Check, Measure, score},
};
use crate::terminal::one_line;

const MEASURES: [(Measure, &str); 7] = [
    (Measure::Decision, "Right decision"),
    (Measure::FreshQuestions, "Questions not repeated"),
    (Measure::KeptOnRevision, "Components kept on revision"),
    (Measure::Technologies, "Named technologies present"),
    (Measure::StatedLinks, "Stated links kept"),
    (Measure::Instructions, "Instructions followed"),
    (Measure::FirstAttemptValid, "Valid at first attempt"),
];

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    designer: Designer,
    scores: BTreeMap<Measure, Score>,
    cost: Cost,
    conversations: Vec<Conversation>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Score {
    passed: usize,
    checked: usize,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Cost {
    /// Requests to providers, retries included.
    calls: u64,
    input_tokens: u64,
    output_tokens: u64,
    /// The time in the designer's steps.
    duration_ms: u64,
}

#[derive(Debug, Serialize)]
struct Conversation {
    id: String,
    checks: Vec<Check>,
    turns: Vec<Turn>,
}

impl Report {
    pub fn new(designer: &Designer) -> Self {
        Self { designer: designer.clone(), ..Default::default() }
    }

    /// Scores a conversation, and returns its line of the output.
    pub fn add(&mut self, case: &Case, played: &[Played<'_>]) -> String {
        let checks: Vec<_> = played.iter().flat_map(score).collect();
        for check in &checks {
            let score = self.scores.entry(check.measure).or_default();
            score.passed += usize::from(check.miss.is_none());
            score.checked += 1;
        }
        let turns = played.iter().flat_map(|played| [Some(&played.turn), played.skip.as_ref()]);
        let turns: Vec<_> = turns.flatten().cloned().collect();
        turns.iter().flat_map(|turn| &turn.steps).for_each(|step| self.cost.add(step));

        let misses = checks.iter().filter_map(|check| check.miss.as_ref()).join("; ");
        self.conversations.push(Conversation { id: case.id.clone(), checks, turns });
        match misses.as_str() {
            "" => format!("ok    {}", one_line(&case.id)),
            _ => format!("miss  {}", one_line(&format!("{}: {misses}", case.id))),
        }
    }

    pub fn summary(&self) -> String {
        let flawless = |it: &&Conversation| it.checks.iter().all(|check| check.miss.is_none());
        let passed = self.conversations.iter().filter(flawless).count();
        let whole = Score { passed, checked: self.conversations.len() };
        let scores = MEASURES.map(|(measure, name)| {
            (name, self.scores.get(&measure).copied().unwrap_or_default().to_text())
        });
        let Cost { calls, input_tokens, output_tokens, duration_ms } = self.cost;
        let rest = [
            ("Conversations without a miss", whole.to_text()),
            ("Model calls", calls.to_string()),
            ("Tokens", format!("{input_tokens} in, {output_tokens} out")),
            ("Time in the designer", format!("{:.1} s", duration_ms as f64 / 1000.)),
        ];
        scores.into_iter().chain(rest).map(|(name, value)| format!("\n{name:<30}{value}")).join("")
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let json = serde_json::to_string_pretty(self)? + "\n";
        fs::write(path, json).with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Score {
    fn to_text(self) -> String {
        match (100 * self.passed).checked_div(self.checked) {
            Some(percent) => format!("{} of {} ({percent}%)", self.passed, self.checked),
            None => "not tested".into(),
        }
    }
}

impl Cost {
    fn add(&mut self, step: &Step) {
        self.calls += u64::from(step.attempts);
        self.input_tokens += u64::from(step.input_tokens);
        self.output_tokens += u64::from(step.output_tokens);
        self.duration_ms += u64::from(step.duration_ms);
    }
}
