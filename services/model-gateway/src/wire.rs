//! The three provider APIs: how each is asked, and how its replies are read.

mod anthropic;
mod gemini;
mod openai;
mod reader;

use charrette_proto::model::v1::{ChatMessage, Speaker};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use url::Url;

pub(crate) use reader::Reader;

use crate::{
    failure::Cause,
    habits::{Allowance, Habits},
    prompt::Prompt,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Api {
    Gemini,
    OpenAi,
    Anthropic,
}

/// All that goes into one request's body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    pub model: &'a str,
    pub instructions: &'a str,
    pub schema: &'a RawValue,
    pub prompt: &'a Prompt,
    pub habits: &'a Habits,
    pub allowance: Allowance<'a>,
}

/// What a provider has sent so far. A whole body is read as a stream of one frame.
#[derive(Debug, Default)]
pub(crate) struct Reply {
    pub text: String,
    pub thoughts: String,
    pub finish_reason: Option<String>,
    /// The provider declined in some way other than a finish reason.
    pub refused: bool,
    pub error: Option<Value>,
    pub id: Option<String>,
    pub model: Option<String>,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// Includes what was read from and written to the cache.
    pub input: u32,
    /// Includes thinking.
    pub output: u32,
    pub thinking: u32,
    pub cache_read: u32,
    pub cache_write: u32,
}

impl Api {
    pub fn url(self, base: &Url, model: &str, stream: bool) -> Url {
        let mut url = base.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty();
            match self {
                Self::OpenAi => path.extend(["chat", "completions"]),
                Self::Anthropic => path.push("messages"),
                Self::Gemini => {
                    let method = if stream { "streamGenerateContent" } else { "generateContent" };
                    path.push("models").push(&format!("{model}:{method}"))
                }
            };
        }
        if self == Self::Gemini && stream {
            url.query_pairs_mut().append_pair("alt", "sse");
        }
        url
    }

    pub fn body(self, request: Request<'_>) -> serde_json::Result<Vec<u8>> {
        match self {
            Self::Gemini => serde_json::to_vec(&gemini::body(request)),
            Self::OpenAi => serde_json::to_vec(&openai::body(request)),
            Self::Anthropic => serde_json::to_vec(&anthropic::body(request)),
        }
    }

    fn absorb(self, frame: &[u8], reply: &mut Reply) -> serde_json::Result<()> {
        match self {
            Self::Gemini => gemini::absorb(serde_json::from_slice(frame)?, reply),
            Self::OpenAi => openai::absorb(serde_json::from_slice(frame)?, reply),
            Self::Anthropic => anthropic::absorb(serde_json::from_slice(frame)?, reply),
        }
        Ok(())
    }
}

impl Reply {
    /// What the finish reason rules out, if anything. The providers' lists keep growing, so an
    /// unknown reason leaves the verdict to the schema.
    pub fn bad_ending(&self) -> Option<Cause> {
        if self.refused {
            return Some(Cause::Refused);
        }
        match self.finish_reason.as_deref()?.to_ascii_lowercase().as_str() {
            "max_tokens" | "length" | "continuation" | "model_context_window_exceeded" => {
                Some(Cause::Truncated)
            }
            "safety"
            | "recitation"
            | "blocklist"
            | "prohibited_content"
            | "spii"
            | "language"
            | "escalation"
            | "pup_limited_disabled"
            | "content_filter"
            | "refusal" => Some(Cause::Refused),
            "malformed_response"
            | "malformed_function_call"
            | "other"
            | "schema_enforcement_failed" => Some(Cause::Mismatch),
            "error" | "insufficient_system_resource" => Some(Cause::Overloaded),
            _ => None,
        }
    }

    fn identify(&mut self, id: Option<String>, model: Option<String>) {
        keep_latest(&mut self.id, id);
        keep_latest(&mut self.model, model);
    }
}

/// Servers send null or an empty string for "not yet".
fn keep_latest(field: &mut Option<String>, value: Option<String>) {
    if value.as_ref().is_some_and(|value| !value.is_empty()) {
        *field = value;
    }
}

/// The role of a message, given the API's name for the model's side.
fn role(message: &ChatMessage, assistant: &'static str) -> &'static str {
    if message.speaker() == Speaker::Assistant { assistant } else { "user" }
}

/// A token count. Every one is optional, and a malformed one must not cost the answer.
fn count(value: &Value) -> u32 {
    value.as_u64().and_then(|count| u32::try_from(count).ok()).unwrap_or(0)
}
