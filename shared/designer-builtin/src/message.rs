//! What a typed message does: approves, refuses, asks, or requests a design.

use charrette_designer::Input;
use itertools::Itertools;

use super::{
    head::is_wish,
    instruction::{after_any, has_arrow, opens_with, opens_with_verb, without_preamble},
    library::{VOCABULARY, WordSet},
    words::{Word, words},
};

/// Opens what the web app's "Fix this" sends.
const FIX: &str = "Fix this finding:";
/// Opens what its "Hand to the agent" sends. The comments follow as quoted lines.
const THREAD: &str = "Act on this comment thread";

#[derive(Debug, PartialEq)]
pub(super) enum Message<'a> {
    Approval,
    Refusal,
    /// Puts the decision off: "let me think".
    Deferral,
    Question,
    /// A finding of the review, in its words.
    Fix(&'a str),
    /// A comment thread that holds no instruction.
    Discussion,
    /// The message, less any questions beside its requests.
    Request(String),
}

impl<'a> Message<'a> {
    /// With no design yet, a question about how to build something is a request for it.
    pub fn of(text: &'a str, has_design: bool) -> Self {
        if let Some(finding) = after_any(text.trim_start(), &[FIX]) {
            return Self::Fix(finding);
        }
        if let Some(thread) = after_any(text.trim_start(), &[THREAD]) {
            return Self::of_thread(thread);
        }
        let words = words(text);
        let (questions, others): (Vec<_>, Vec<_>) = sentences(text).partition(|it| is_question(it));
        let has_command = text.split(['.', ',', '!', '?', '\n']).any(is_command);
        if !questions.is_empty() {
            let is_description = words.len() > 25
                || (0..words.len())
                    .any(|at| is_wish(&words, at) && !words[at].is_any(&["need", "want"]))
                || others.iter().any(|it| it.split_whitespace().count() > 3);
            match has_design {
                false if is_description => Self::Request(text.to_owned()),
                true if others.iter().any(|it| is_command(it)) => {
                    Self::Request(others.iter().join(" "))
                }
                _ => Self::Question,
            }
        } else if has_design
            && !has_command
            && (opens_with(without_preamble(text), &VOCABULARY.deferrals)
                || only_acknowledges(&words))
        {
            Self::Deferral
        } else if is_only(&words, &VOCABULARY.approvals)
            || (words.is_empty() && text.contains(['👍', '✅']))
        {
            Self::Approval
        } else if is_only(&words, &VOCABULARY.refusals) || drops_plan(&words) {
            Self::Refusal
        } else {
            Self::Request(text.to_owned())
        }
    }

    /// Only instructions count. A reviewer's "go ahead" approves no plan.
    fn of_thread(thread: &str) -> Self {
        let said = thread.lines().filter_map(|line| line.strip_prefix('>')).flat_map(sentences);
        let orders = said.filter(|it| is_command(it) && !is_question(it)).map(str::trim).join("\n");
        if orders.is_empty() { Self::Discussion } else { Self::Request(orders) }
    }
}

/// The name of the component that a comment thread is on, if the message hands one over.
pub(super) fn thread_subject(input: &Input) -> Option<&str> {
    let Input::Message(text) = input else { return None };
    let about = text.trim_start().lines().next()?.strip_prefix(THREAD)?;
    about.strip_prefix(" about the component “")?.strip_suffix("”.")
}

/// Whether a description also asks a question, or for help.
pub(super) fn asks_for_advice(text: &str) -> bool {
    sentences(text).any(|it| is_question(it.trim_end_matches(['.', '!', ' '])))
}

/// Whether there is a word of this class, and otherwise only courtesies.
fn is_only(words: &[Word<'_>], class: &WordSet) -> bool {
    let mut others = words.iter().filter(|word| !VOCABULARY.courtesies.has(&word.lower)).peekable();
    others.peek().is_some() && others.all(|word| class.has(&word.lower))
}

/// "Ok, thanks" may be about the last answer, and not about the plan.
fn only_acknowledges(words: &[Word<'_>]) -> bool {
    !words.is_empty() && words.iter().all(|word| word.is_in(&VOCABULARY.acknowledgements))
}

/// "Drop the plan", whose verb would otherwise remove a component.
fn drops_plan(words: &[Word<'_>]) -> bool {
    matches!(words, [.., verb, _, plan]
        if words.len() <= 4 && verb.is_any(&["drop", "delete", "remove"]) && plan.lower == "plan")
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split_inclusive(['?', '？', '\n']).flat_map(|it| it.split_inclusive(". "));
    parts.flat_map(|it| it.split_inclusive("! ")).filter(|it| !it.trim().is_empty())
}

fn is_command(sentence: &str) -> bool {
    let sentence = without_preamble(sentence);
    opens_with_verb(sentence)
        || after_any(sentence, &["design", "build", "create", "give each"]).is_some()
        || has_arrow(sentence)
}

fn is_question(sentence: &str) -> bool {
    let sentence = sentence.trim();
    // "Could you add a cache?" is a polite request, but "could we?" asks for an opinion.
    let polite = after_any(sentence, &["can you", "could you", "would you", "will you"]);
    if polite.is_some_and(is_command) {
        return false;
    }
    let opens = |text| opens_with(text, &VOCABULARY.questions);
    sentence.ends_with(['?', '？'])
        || sentence.eq_ignore_ascii_case("help")
        || opens(sentence)
        || opens(without_preamble(sentence))
}
