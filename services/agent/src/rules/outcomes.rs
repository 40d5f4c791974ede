//! The outcomes that only answer in words.

use charrette_proto::{
    agent::v1::{Outcome, outcome},
    design::v1::Decline,
};

use super::{markdown, replies};

/// The outcome that says `text` and changes nothing.
pub fn reply(text: impl Into<String>) -> Outcome {
    let action = Some(outcome::Action::Reply(outcome::Reply { decline: None }));
    Outcome { text: text.into(), action, ..Default::default() }
}

/// Like [`reply`], for what a designer wrote in Markdown.
pub fn answer(said: String) -> Outcome {
    match markdown::plain(&said) {
        Some(text) => Outcome { markdown: said, ..reply(text) },
        None => reply(said),
    }
}

/// The outcome that turns the request down and changes nothing.
pub fn declined(cause: Decline) -> Outcome {
    let text = match cause {
        Decline::AddOnly => replies::ADD_ONLY,
        Decline::Unsupported | Decline::Unspecified => replies::UNSUPPORTED,
    };
    let action = Some(outcome::Action::Reply(outcome::Reply { decline: Some(cause.into()) }));
    Outcome { text: text.into(), action, ..Default::default() }
}

/// What the designer said, or `fallback` if it said nothing.
pub fn said_or(said: String, fallback: &str) -> String {
    if said.is_empty() { fallback.to_owned() } else { said }
}
