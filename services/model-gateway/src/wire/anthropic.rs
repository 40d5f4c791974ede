//! Anthropic's Messages API.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json, value::RawValue};

use super::{
    reply::{Reply, keep_latest, token_count},
    request::{Request, role},
};
use crate::style::{Effort, Output};

#[derive(Serialize)]
pub(super) struct Body<'a> {
    model: &'a str,
    max_tokens: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    system: Option<[Instructions<'a>; 1]>,
    messages: Vec<Turn<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thinking: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_config: Option<OutputConfig<'a>>,
    stream: bool,
    #[serde(flatten)]
    extra: &'a Map<String, Value>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "text")]
struct Instructions<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_control: Option<Value>,
}

#[derive(Serialize)]
struct Turn<'a> {
    role: &'static str,
    content: &'a str,
}

#[derive(Serialize)]
struct OutputConfig<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    effort: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<Format<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "json_schema")]
struct Format<'a> {
    schema: &'a RawValue,
}

pub(super) fn body(request: Request<'_>) -> Body<'_> {
    let Request { model, instructions: text, prompt, style, allowance, .. } = request;
    let (thinking, effort) = match allowance.effort {
        Effort::Unset => (None, None),
        Effort::Level(level) => (Some(json!({"type": "adaptive"})), Some(level)),
        Effort::Budget(tokens) => (Some(json!({"type": "enabled", "budget_tokens": tokens})), None),
    };
    let format = (style.output == Output::JsonSchema).then_some(Format { schema: request.schema });
    let cache_control = style.cache_markers.then(|| json!({"type": "ephemeral"}));
    let turns = prompt.messages.iter();
    Body {
        model,
        max_tokens: allowance.max_tokens,
        system: (!text.is_empty()).then_some([Instructions { text, cache_control }]),
        messages: turns
            .map(|message| Turn { role: role(message, "assistant"), content: &message.text })
            .collect(),
        thinking,
        output_config: (effort.is_some() || format.is_some())
            .then_some(OutputConfig { effort, format }),
        stream: prompt.stream,
        extra: &style.extra_body,
    }
}

/// A message, a content block, a delta or an event. Their fields never clash, and events nest the
/// other three.
#[derive(Deserialize)]
pub(super) struct Frame {
    id: Option<String>,
    model: Option<String>,
    text: Option<String>,
    thinking: Option<String>,
    stop_reason: Option<String>,
    usage: Option<Value>,
    error: Option<Value>,
    content: Option<Vec<Frame>>,
    message: Option<Box<Frame>>,
    content_block: Option<Box<Frame>>,
    delta: Option<Box<Frame>>,
}

pub(super) fn read_frame(frame: Frame, reply: &mut Reply) {
    reply.identify(frame.id, frame.model);
    reply.text.extend(frame.text);
    reply.thoughts.extend(frame.thinking);
    keep_latest(&mut reply.finish_reason, frame.stop_reason);
    reply.error = reply.error.take().or(frame.error);
    if let Some(usage) = frame.usage {
        // Counts are cumulative, and a later event leaves out those that have not changed.
        let total = &mut reply.usage;
        total.cache_read = total.cache_read.max(token_count(&usage["cache_read_input_tokens"]));
        total.cache_write =
            total.cache_write.max(token_count(&usage["cache_creation_input_tokens"]));
        let cached = total.cache_read.saturating_add(total.cache_write);
        total.input = total.input.max(token_count(&usage["input_tokens"]).saturating_add(cached));
        total.output = total.output.max(token_count(&usage["output_tokens"]));
        total.thinking =
            total.thinking.max(token_count(&usage["output_tokens_details"]["thinking_tokens"]));
    }
    let nested = [frame.message, frame.content_block, frame.delta].into_iter().flatten();
    for inner in nested.map(|boxed| *boxed).chain(frame.content.into_iter().flatten()) {
        read_frame(inner, reply);
    }
}
