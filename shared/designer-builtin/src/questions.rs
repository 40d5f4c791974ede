//! What to ask about a vague request, and what the answers mean.

use charrette_designer::{Context, draft, limits, text::clip};
use charrette_proto::design::v1::Answer;
use itertools::Itertools;

use super::{
    ids::{CLIENTS, EXTRAS, PRODUCT, SCALE},
    lexicon::{Concept, mentions},
    library::{LIBRARY, Pattern, Question},
    reading::Reading,
    sketch::Sketch,
    words::{listed, words},
};

/// Opens the question of which archetype is meant.
const WHICH: &str = "Which of my designs is nearest to";
const NONE: &str = "None of these";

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
            return reading.scale().is_some();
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

/// Asks which of the nearest archetypes is meant, if any is near.
pub(super) fn which(reading: &Reading, request: &str) -> Option<draft::Question> {
    let titles = reading.nearest.iter().take(limits::OPTIONS - 1).map(|it| it.title.clone());
    let name =
        reading.domain.subject.as_deref().filter(|it| it.contains(' ')).unwrap_or(request.trim());
    (reading.archetype.is_none() && !reading.nearest.is_empty()).then(|| draft::Question {
        id: "nearest".into(),
        question: format!("{WHICH} “{}”?", clip(name, 60)),
        why: "I cannot tell from the words alone. With none of these, I build plainly on your own nouns.".into(),
        options: titles.chain([NONE.to_owned()]).collect(),
    })
}

/// The archetype that an answer to [`which`] picks.
pub(super) fn picked(answer: &Answer) -> Option<&'static Pattern> {
    let titled = LIBRARY.archetypes.iter().find(|it| it.title.eq_ignore_ascii_case(&answer.answer));
    titled.filter(|_| answer.question.starts_with(WHICH))
}

/// The option that a text picks: by its start, such as "yes", or by its number.
fn option<'a>(question: &'a draft::Question, text: &str) -> Option<&'a String> {
    const PLACES: [[&str; 2]; 4] = [["1", "first"], ["2", "second"], ["3", "third"], ["4", "last"]];
    let mut given = words(text);
    given.retain(|word| !word.is_article() && !word.is_any(&["one", "please"]));
    let starts = |label: &&String| {
        let label =
            words(label).into_iter().filter(|word| !word.is_article() && word.lower != "one");
        !given.is_empty()
            && label.take(given.len()).map(|it| it.stem).eq(given.iter().map(|it| it.stem.clone()))
    };
    let place = PLACES.iter().position(|it| matches!(&given[..], [word] if word.is_any(it)));
    let by_place = place.and_then(|place| question.options.get(place).or(question.options.last()));
    by_place.or(question.options.iter().find(starts)).or_else(|| {
        // Of the archetypes that are offered, one may be agreed to, or named in other words.
        let named =
            mentions(&given).into_iter().filter(|it| !it.negated && it.span.len() == given.len());
        let mut titles = named.filter_map(|it| match it.concept {
            Concept::Archetype(it) => question.options.iter().find(|label| **label == it.title),
            _ => None,
        });
        match (&question.options[..], &given[..]) {
            ([only, none], [word]) if none == NONE && word.is_any(&["yes", "yep", "yeah"]) => {
                Some(only)
            }
            _ => titles.next(),
        }
    })
}

/// An answer with the option that it picks written out. Typed text is given to the question that
/// it fits, or else the first.
pub(super) fn resolved(open: &[draft::Question], asked: Option<&str>, text: &str) -> Answer {
    let open = open.iter().filter(|it| asked.is_none_or(|asked| asked == it.question));
    let picks =
        open.clone().find_map(|question| Some((question, option(question, text)?.as_str())));
    let (question, answer) = picks.map_or_else(
        || (asked.or(open.map(|it| it.question.as_str()).next()).unwrap_or_default(), text),
        |(question, label)| (&question.question, label),
    );
    Answer { question: question.to_owned(), answer: answer.to_owned(), ..Answer::default() }
}

/// An answer in words that the library knows.
pub(super) fn meaning(answer: &Answer) -> String {
    let (question, text) = (answered_by(answer), &answer.answer);
    let options = question.iter().flat_map(|it| &it.options);
    if let Some((_, meaning)) = options.into_iter().find(|(label, _)| label == text) {
        return meaning.clone();
    }
    let counted = format!("{} users", text.trim_end_matches(['.', '?', '!']));
    let is_bare_figure =
        Reading::of(text).scale().is_none() && Reading::of(&counted).scale().is_some();
    match question {
        _ if picked(answer).is_some() || text == NONE => String::new(),
        _ if is_bare_figure => counted,
        Some(question) if question.id == PRODUCT => format!("build {text}"),
        _ => format!("with {text}"),
    }
}
