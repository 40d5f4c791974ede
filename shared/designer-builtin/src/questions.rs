//! What to ask about a vague request, and what the answers mean.

use charrette_designer::{Context, draft, limits};
use charrette_proto::design::v1::Answer;
use itertools::Itertools;

use super::{
    ids::{CLIENTS, EXTRAS, PRODUCT, SCALE},
    lexicon::Concept,
    library::{LIBRARY, Question},
    reading::Reading,
    sketch::Sketch,
    words::{listed, words},
};

fn question(id: &str) -> Option<&'static Question> {
    LIBRARY.questions.iter().find(|question| question.id == id)
}

/// Whether the open question is what kind of product to design.
pub(super) fn asks_for_product(context: &Context) -> bool {
    let is_open =
        |it: &Question| context.open_questions.iter().any(|open| open.question == it.question);
    question(PRODUCT).is_some_and(is_open)
}

/// The questions that suit the product and that the request leaves open.
pub(super) fn open(reading: &Reading) -> Vec<&'static Question> {
    let ids: Vec<&str> = match reading.archetype {
        Some(archetype) => archetype.ask.iter().map(String::as_str).collect(),
        None if reading.domain.subject.is_none() && reading.details() == 0 => vec![PRODUCT],
        None => vec![SCALE, EXTRAS, CLIENTS],
    };
    let is_settled = |question: &Question| {
        if question.id == SCALE {
            return reading.scale.is_some();
        }
        let mut meanings = question.options.iter().map(|(_, meaning)| Reading::of(meaning));
        meanings.any(|meaning| {
            let mut concepts = meaning.wanted.iter().chain(&meaning.unwanted);
            concepts.any(|it| reading.wanted.contains(it) || reading.unwanted.contains(it))
        })
    };
    let questions = ids.into_iter().filter_map(question);
    questions.filter(|question| !is_settled(question)).take(limits::QUESTIONS).collect()
}

/// What a design takes for granted, because questions about it went unanswered.
pub(super) fn assumptions(reading: &Reading, answers: &[Answer], sketch: &Sketch) -> Vec<String> {
    let mut unanswered = open(reading);
    unanswered
        .retain(|it| it.id != SCALE && answers.iter().all(|answer| answer.question != it.question));
    let covered = reading.archetype.map_or(&[][..], |archetype| &archetype.covers);
    let options = unanswered.iter().flat_map(|question| &question.options);
    let absent =
        options.flat_map(|(_, meaning)| Reading::of(meaning).wanted).filter_map(|concept| {
            let Concept::Capability(it) = concept else { return None };
            (!covered.contains(&it.id) && sketch.providing(it).is_empty())
                .then(|| it.title.to_lowercase())
        });
    let absent = Some(listed(absent.unique())).filter(|names| !names.is_empty());
    // Worded to stay true in the document once one of them is added.
    let absent = absent
        .map(|names| format!("Features such as {names} are left out until they are asked for"));
    absent.into_iter().chain(unanswered.iter().filter_map(|it| it.assumption.clone())).collect()
}

pub(super) fn asked(question: &Question) -> draft::Question {
    draft::Question {
        id: question.id.clone(),
        question: question.question.clone(),
        why: question.why.clone(),
        options: question.options.iter().map(|(label, _)| label.clone()).collect(),
    }
}

/// The agent rewrites questions' ids to be unique in the session, so this matches by text.
fn answered_by(answer: &Answer) -> Option<&'static Question> {
    LIBRARY.questions.iter().find(|question| question.question == answer.question)
}

/// An answer in words that the library knows. The start of an option, such as "yes", picks it.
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
