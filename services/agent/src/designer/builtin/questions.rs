//! What to ask about a vague request, and what the answers mean.

use charrette_proto::design::v1::Answer;

use super::{
    catalogue::{CATALOGUE, Question},
    reading::Reading,
    words::words,
};
use crate::{designer::draft, limits};

/// Asked alone, when not even the kind of product is known.
pub(super) const PRODUCT: &str = "product";
const SCALE: &str = "scale";

fn question(id: &str) -> Option<&'static Question> {
    CATALOGUE.questions.iter().find(|question| question.id == id)
}

/// The questions that suit the product and that the request leaves open.
pub(super) fn open(reading: &Reading) -> Vec<&'static Question> {
    let ids: Vec<&str> = match reading.archetype {
        Some(archetype) => archetype.ask.iter().map(String::as_str).collect(),
        None if reading.domain.subject.is_none() && reading.details() == 0 => vec![PRODUCT],
        None => vec![SCALE, "extras", "clients"],
    };
    let is_settled = |question: &Question| {
        let mut meanings = question.options.iter().map(|(_, meaning)| Reading::of(meaning));
        question.id == SCALE && reading.scale.is_some()
            || question.id != SCALE
                && meanings.any(|meaning| {
                    let mut concepts = meaning.wanted.iter().chain(&meaning.unwanted);
                    concepts.any(|it| reading.wanted.contains(it) || reading.unwanted.contains(it))
                })
    };
    let questions = ids.into_iter().filter_map(question);
    questions.filter(|question| !is_settled(question)).take(limits::QUESTIONS).collect()
}

pub(super) fn asked(question: &Question) -> draft::Question {
    draft::Question {
        id: question.id.clone(),
        question: question.question.clone(),
        why: question.why.clone(),
        options: question.options.iter().map(|(label, _)| label.clone()).collect(),
    }
}

/// Code makes ids unique in the session, so a question is known by its text.
pub(super) fn answered_by(answer: &Answer) -> Option<&'static Question> {
    CATALOGUE.questions.iter().find(|question| question.question == answer.question)
}

/// An answer in words that the catalogue knows. The start of an option, such as "yes", picks it.
pub(super) fn meaning(answer: &Answer) -> String {
    let Some(question) = answered_by(answer) else { return answer.answer.clone() };
    let lower = |text| words(text).into_iter().map(|word| word.lower).collect::<Vec<_>>();
    let given = lower(&answer.answer);
    let mut options = question.options.iter();
    match options.find(|(label, _)| !given.is_empty() && lower(label).starts_with(&given)) {
        Some((_, meaning)) => meaning.clone(),
        None if question.id == SCALE && Reading::of(&answer.answer).scale.is_none() => {
            format!("{} users", answer.answer)
        }
        None if question.id == PRODUCT => format!("build {}", answer.answer),
        None => format!("with {}", answer.answer),
    }
}
