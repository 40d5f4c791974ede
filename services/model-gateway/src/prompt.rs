//! What a step asks of a model, and how that changes for a retry.

use std::{borrow::Cow, sync::Arc};

use charrette_proto::model::v1::{ChatMessage, Speaker, Thinking};

use crate::{
    schema::Schema,
    style::{Allowance, RequestStyle},
};

const SCHEMA_HEADING: &str =
    "Reply with one JSON object and nothing else. It must fit this JSON Schema:";
/// How much of a rejected answer is shown back to the model. Small contexts must still fit.
const QUOTED_BYTES: usize = 4000;

#[derive(Debug)]
pub(crate) struct Prompt {
    pub step: String,
    pub system: String,
    pub messages: Vec<ChatMessage>,
    pub schema: Arc<Schema>,
    pub thinking: Thinking,
    pub answer_tokens: u32,
    pub stream: bool,
    pub conversation_id: String,
}

impl Prompt {
    /// The instructions for a model with this style. They are the same from call to call, and
    /// come first, so that providers can cache them.
    pub fn instructions(&self, style: &RequestStyle) -> Cow<'_, str> {
        if style.needs_schema_in_prompt() {
            let gap = if self.system.is_empty() { "" } else { "\n\n" };
            [&self.system, gap, SCHEMA_HEADING, "\n", self.schema.json.get()].concat().into()
        } else {
            self.system.as_str().into()
        }
    }

    pub fn allowance<'a>(&self, style: &'a RequestStyle) -> Allowance<'a> {
        style.allowance(self.thinking, self.answer_tokens)
    }

    /// Asks for less thinking and more output tokens. False if that changes nothing for this model.
    pub fn raise_output_limit(&mut self, style: &RequestStyle) -> bool {
        let before = self.allowance(style);
        self.thinking = Thinking::Low;
        self.answer_tokens = before.max_tokens.saturating_mul(2);
        self.allowance(style) != before
    }

    /// Adds a rejected answer and what was wrong with it. They go last, to keep the cached prefix.
    pub fn correct(&mut self, answer: &str, problem: &str) {
        let answer = match answer.trim() {
            "" => "(no answer)".to_owned(),
            answer if answer.len() <= QUOTED_BYTES => answer.to_owned(),
            answer => format!("{}…", &answer[..answer.floor_char_boundary(QUOTED_BYTES)]),
        };
        let feedback = format!(
            "That reply could not be used: {problem}. Answer the previous message again, \
             with one complete JSON object that fits the schema and nothing else."
        );
        self.messages.extend([
            ChatMessage { speaker: Speaker::Assistant.into(), text: answer },
            ChatMessage { speaker: Speaker::User.into(), text: feedback },
        ]);
    }
}

/// Drops empty messages, which Anthropic refuses, and joins neighbours from one speaker, which
/// the chat templates of many local models refuse.
pub(crate) fn alternating(mut messages: Vec<ChatMessage>) -> Vec<ChatMessage> {
    messages.retain(|message| !message.text.trim().is_empty());
    messages.dedup_by(|later, earlier| {
        let same = later.speaker == earlier.speaker;
        if same {
            earlier.text.extend(["\n\n", &later.text]);
        }
        same
    });
    messages
}
