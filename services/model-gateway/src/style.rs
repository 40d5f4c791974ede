//! How requests to one model are written: thinking, output format and token limits.

use charrette_proto::model::v1::Thinking;
use serde::Deserialize;
use serde_json::{Map, Value};

/// A level does not cap thinking, so the output limit allows this many times the level's budget.
const BUDGETS_PER_LEVEL: u32 = 2;

/// The result of applying the model config's rules to a model's id.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RequestStyle {
    thinking: ThinkingStyle,
    /// OpenAI-compatible servers only: the field for the level or budget. A dot nests it.
    pub thinking_field: String,
    /// The model's words for low, medium and high.
    levels: [String; 3],
    /// Tokens for low, medium and high.
    budgets: [u32; 3],
    pub output: Output,
    show_schema: bool,
    /// Bounds every list in the schema, for a small model that would repeat itself for ever.
    pub max_items: Option<u32>,
    /// Bounds every string in the schema, likewise.
    pub max_length: Option<u32>,
    /// OpenAI-compatible servers only.
    pub limit_field: LimitField,
    max_output_tokens: u32,
    pub cache_markers: bool,
    /// Added to the top level of every request.
    pub extra_body: Map<String, Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ThinkingStyle {
    None,
    /// Nothing is sent, and the model may think all the same.
    Default,
    Level,
    Budget,
}

/// How the server is told to produce JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Output {
    JsonSchema,
    JsonObject,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LimitField {
    MaxTokens,
    MaxCompletionTokens,
    /// The server stops at a limit of its own.
    None,
}

/// An optional part of a request that a server may refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Thinking,
    LimitField,
    LimitSize,
    OutputFormat,
    CacheMarkers,
    /// The server did not say which: the output format is given up first, then thinking.
    Unnamed,
}

/// Thinking, in the one form that a model takes: never a level and a budget together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort<'a> {
    Unset,
    Level(&'a str),
    Budget(u32),
}

/// What one request lets the model spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Allowance<'a> {
    pub effort: Effort<'a>,
    /// Covers thinking as well as the answer.
    pub max_tokens: u32,
}

impl RequestStyle {
    pub fn allowance(&self, thinking: Thinking, answer_tokens: u32) -> Allowance<'_> {
        let rank = match thinking {
            Thinking::Unspecified | Thinking::Low => 0,
            Thinking::Medium => 1,
            Thinking::High => 2,
        };
        // Under a low cap, half is kept for the answer.
        let budget = self.budgets[rank].min(self.max_output_tokens / 2);
        let (effort, thinking_tokens) = match self.thinking {
            ThinkingStyle::None => (Effort::Unset, 0),
            ThinkingStyle::Default => (Effort::Unset, budget),
            ThinkingStyle::Level => (Effort::Level(&self.levels[rank]), budget * BUDGETS_PER_LEVEL),
            ThinkingStyle::Budget => (Effort::Budget(budget), budget),
        };
        let max_tokens = match self.limit_field {
            LimitField::None => self.max_output_tokens,
            _ => answer_tokens.saturating_add(thinking_tokens).min(self.max_output_tokens),
        };
        Allowance { effort, max_tokens }
    }

    /// Whether the model sees the schema only if the prompt holds it.
    pub fn needs_schema_in_prompt(&self) -> bool {
        self.show_schema || self.output != Output::JsonSchema
    }

    /// This style without a feature that the server refused, or `None` if it does not use it.
    pub fn without(&self, feature: Feature) -> Option<Self> {
        let mut plainer = self.clone();
        match feature {
            Feature::Unnamed => {
                return self.without(Feature::OutputFormat).or(self.without(Feature::Thinking));
            }
            Feature::Thinking if self.thinking == ThinkingStyle::None => {}
            Feature::Thinking => plainer.thinking = ThinkingStyle::Default,
            Feature::CacheMarkers => plainer.cache_markers = false,
            Feature::LimitSize => plainer.limit_field = LimitField::None,
            Feature::LimitField => {
                plainer.limit_field = match self.limit_field {
                    LimitField::MaxTokens => LimitField::MaxCompletionTokens,
                    LimitField::MaxCompletionTokens => LimitField::MaxTokens,
                    LimitField::None => LimitField::None,
                };
            }
            Feature::OutputFormat => {
                plainer.output = match self.output {
                    Output::JsonSchema => Output::JsonObject,
                    Output::JsonObject | Output::Text => Output::Text,
                };
            }
        }
        (plainer != *self).then_some(plainer)
    }
}
