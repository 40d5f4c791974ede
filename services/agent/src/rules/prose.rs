//! Trims a designer's brief and questions to their limits, and takes the refs out.

use std::collections::HashSet;

use charrette_diagram::names::key;
use charrette_proto::design::v1::{Brief, Question};

use crate::{
    designer::draft,
    limits::{self, chars},
    room::Refs,
};

pub fn brief(brief: &draft::Brief, refs: &Refs<'_>) -> Brief {
    let list = |items, count| refs.lines(items, count, chars::SENTENCE);
    Brief {
        goal: refs.line(&brief.goal, chars::PARAGRAPH),
        scale: refs.line(&brief.scale, chars::SENTENCE),
        core_features: list(&brief.core_features, limits::CORE_FEATURES),
        non_functional: list(&brief.non_functional, limits::BRIEF_ITEMS),
        constraints: list(&brief.constraints, limits::CONSTRAINTS),
        assumptions: list(&brief.assumptions, limits::BRIEF_ITEMS),
        open_questions: list(&brief.open_questions, limits::OPEN_QUESTIONS),
    }
}

/// One round of questions, without those that have been `asked` before.
pub fn questions(
    questions: &[draft::Question],
    asked: &[String],
    refs: &Refs<'_>,
) -> Vec<Question> {
    let wording = |question: &str| key(question.trim_end_matches(['?', '？', '.', ' ']));
    let mut seen: HashSet<_> = asked.iter().map(|question| wording(question)).collect();
    questions
        .iter()
        .map(|question| Question {
            id: refs.line(&question.id, chars::LABEL),
            question: refs.line(&question.question, chars::SENTENCE),
            why: refs.line(&question.why, chars::SENTENCE),
            options: refs.lines(&question.options, limits::OPTIONS, chars::SENTENCE),
        })
        .filter(|new| !new.question.is_empty() && seen.insert(wording(&new.question)))
        .take(limits::QUESTIONS)
        .collect()
}
