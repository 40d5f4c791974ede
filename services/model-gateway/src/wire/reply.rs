//! A reply, in the one form that every API's frames are read into.

use serde_json::Value;

use crate::failure::Cause;

/// What a provider has sent so far. A whole body is read as a stream of one frame.
#[derive(Debug, Default)]
pub(crate) struct Reply {
    pub text: String,
    pub thoughts: String,
    pub finish_reason: Option<String>,
    /// The provider declined in some way other than a finish reason.
    pub refused: bool,
    /// What came that is no answer: the words of a refusal, or a body in some other format.
    pub instead: String,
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

impl Reply {
    /// What the finish reason rules out, if anything. The providers' lists keep growing, so an
    /// unknown reason is judged by the schema alone.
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

    pub(super) fn identify(&mut self, id: Option<String>, model: Option<String>) {
        keep_latest(&mut self.id, id);
        keep_latest(&mut self.model, model);
    }
}

/// Servers send null or an empty string for "not yet".
pub(super) fn keep_latest(field: &mut Option<String>, value: Option<String>) {
    if value.as_ref().is_some_and(|value| !value.is_empty()) {
        *field = value;
    }
}

/// A token count. Every one is optional, and a malformed one must not fail the attempt.
pub(super) fn token_count(value: &Value) -> u32 {
    value.as_u64().and_then(|count| u32::try_from(count).ok()).unwrap_or(0)
}
