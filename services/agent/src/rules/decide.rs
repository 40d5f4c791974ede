//! What a turn does with an analysis: the designer's decision, unless code overrides it.

use charrette_proto::{
    agent::v1::{Analysis, Conversation, Outcome, outcome},
    design::v1::{Decline, Plan, Questions},
};

use super::{
    outcomes::{answer, declined, reply, said_or},
    plan::{needs_edits, removes, replaces_persons_words},
    prose, replies,
};
use crate::{
    designer::{
        Input,
        draft::{self, Next},
    },
    limits::{self, chars},
    room::Refs,
};

/// What follows analysis.
#[derive(Debug)]
pub enum AfterAnalysis {
    /// The turn goes on to plan.
    Plan(Analysis),
    /// The turn is over.
    Done(Box<Outcome>),
}

/// Whether the user may be asked another round of questions.
pub fn may_ask(conversation: &Conversation) -> bool {
    !conversation.skipped && conversation.clarify_rounds < limits::QUESTION_ROUNDS
}

pub fn decide(
    analysis: &draft::Analysis,
    input: &Input,
    conversation: &Conversation,
    refs: &Refs<'_>,
) -> AfterAnalysis {
    let said = refs.prose(&analysis.reply, chars::MESSAGE);
    // A designer that leaves the brief out has not withdrawn the requirements.
    let brief = || match prose::brief(&analysis.brief, refs) {
        brief if brief == Default::default() => conversation.brief.clone(),
        brief => Some(brief),
    };
    let typed = matches!(input, Input::Message(_));
    let outcome = match analysis.decision {
        Next::Plan => return AfterAnalysis::Plan(Analysis { brief: brief(), reply: said }),
        Next::Ask if may_ask(conversation) => {
            let asked = &conversation.asked_questions;
            let questions = prose::questions(&analysis.questions, asked, refs);
            (!questions.is_empty()).then(|| Outcome {
                brief: brief(),
                action: Some(outcome::Action::Ask(Questions { questions })),
                ..answer(said_or(said, replies::QUESTIONS))
            })
        }
        Next::Generate if typed => {
            conversation.undrawn_plan.as_ref().map(|plan| approve(plan, conversation.allow_edits))
        }
        Next::Discard if typed && conversation.undrawn_plan.is_some() => Some(Outcome {
            action: Some(outcome::Action::Discard(outcome::Discard {})),
            ..reply(replies::DISCARDED)
        }),
        Next::Discard if typed => Some(reply(replies::NOTHING_TO_DISCARD)),
        Next::Reply if typed => Some(answer(said_or(said, replies::NO_ANSWER))),
        Next::Unsupported if typed && conversation.allow_edits => {
            Some(declined(Decline::Unsupported))
        }
        Next::Unsupported if typed => Some(declined(Decline::AddOnly)),
        Next::Ask | Next::Generate | Next::Discard | Next::Reply | Next::Unsupported => None,
    };
    match outcome {
        Some(outcome) => AfterAnalysis::Done(Box::new(outcome)),
        // What the designer said was meant for another decision, so it cannot introduce a plan.
        None => AfterAnalysis::Plan(Analysis { brief: brief(), reply: String::new() }),
    }
}

/// The outcome of a typed approval. A model may misread one, so it draws no plan that removes
/// something, or replaces a person's words.
fn approve(plan: &Plan, allow_edits: bool) -> Outcome {
    if !allow_edits && needs_edits(plan) {
        declined(Decline::AddOnly)
    } else if removes(plan) {
        reply(replies::CONFIRM_REMOVAL)
    } else if replaces_persons_words(plan) {
        reply(replies::CONFIRM_REPLACEMENT)
    } else {
        Outcome { action: Some(outcome::Action::Draw(outcome::Draw {})), ..Default::default() }
    }
}

#[cfg(test)]
mod tests;
