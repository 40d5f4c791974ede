//! OpenAI's Chat Completions, and the servers that imitate it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json, value::RawValue};

use super::{
    reply::{Reply, Usage, keep_latest, token_count},
    request::{Request, role},
};
use crate::style::{Effort, LimitField, Output};

#[derive(Serialize)]
pub(super) struct Body<'a> {
    model: &'a str,
    messages: Vec<Turn<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response_format: Option<Format<'a>>,
    /// The fields whose names differ from server to server.
    #[serde(flatten)]
    options: Map<String, Value>,
}

#[derive(Serialize)]
struct Turn<'a> {
    role: &'static str,
    content: Content<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Plain(&'a str),
    Cached([CachedText<'a>; 1]),
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "text")]
struct CachedText<'a> {
    text: &'a str,
    prompt_cache_breakpoint: Value,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "json_schema", rename_all = "snake_case")]
enum Format<'a> {
    JsonSchema { name: &'a str, strict: bool, schema: &'a RawValue },
    JsonObject,
}

pub(super) fn body(request: Request<'_>) -> Body<'_> {
    let Request { model, instructions: text, prompt, style, .. } = request;
    let content = if style.cache_markers {
        Content::Cached([CachedText { text, prompt_cache_breakpoint: json!({"mode": "explicit"}) }])
    } else {
        Content::Plain(text)
    };
    // Every server takes `system`; some refuse `developer`.
    let system = (!text.is_empty()).then_some(Turn { role: "system", content });
    let turns = prompt.messages.iter().map(|message| Turn {
        role: role(message, "assistant"),
        content: Content::Plain(&message.text),
    });
    Body {
        model,
        messages: system.into_iter().chain(turns).collect(),
        response_format: match style.output {
            Output::JsonSchema => Some(Format::JsonSchema {
                name: &prompt.step,
                strict: true,
                schema: request.schema,
            }),
            Output::JsonObject => Some(Format::JsonObject),
            Output::Text => None,
        },
        options: options(request),
    }
}

fn options(Request { prompt, style, allowance, .. }: Request<'_>) -> Map<String, Value> {
    let mut options = Map::new();
    let mut set = |field: &str, value: Value| match field.split_once('.') {
        Some((outer, inner)) => options.insert(outer.to_owned(), json!({inner: value})),
        None => options.insert(field.to_owned(), value),
    };
    match style.limit_field {
        LimitField::None => None,
        LimitField::MaxTokens => set("max_tokens", allowance.max_tokens.into()),
        LimitField::MaxCompletionTokens => {
            set("max_completion_tokens", allowance.max_tokens.into())
        }
    };
    match allowance.effort {
        Effort::Unset => None,
        Effort::Level(level) => set(&style.thinking_field, level.into()),
        Effort::Budget(tokens) => set(&style.thinking_field, tokens.into()),
    };
    if style.cache_markers {
        set("prompt_cache_key", prompt.step.as_str().into());
        // Otherwise the last message is written to the cache too, at a price, and never read.
        set("prompt_cache_options.mode", "explicit".into());
    }
    if prompt.stream {
        set("stream", true.into());
        set("stream_options.include_usage", true.into());
    }
    options.extend(style.extra_body.clone());
    options
}

#[derive(Deserialize)]
pub(super) struct Frame {
    id: Option<String>,
    model: Option<String>,
    choices: Option<Vec<Choice>>,
    usage: Option<Value>,
    error: Option<Value>,
    /// With `code`, the fields of an error that has no `error` around it, as vLLM's once were.
    message: Option<Value>,
    code: Option<Value>,
}

#[derive(Deserialize)]
struct Choice {
    message: Option<Message>,
    delta: Option<Message>,
    finish_reason: Option<String>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Message {
    /// A string or, from some servers, a list of parts.
    content: Option<Value>,
    reasoning_content: Option<String>,
    reasoning: Option<String>,
    refusal: Option<String>,
}

pub(super) fn read_frame(frame: Frame, reply: &mut Reply) {
    reply.identify(frame.id, frame.model);
    let flat = frame.message.filter(|message| message.is_string() && frame.choices.is_none());
    reply.error =
        frame.error.or(flat.map(|message| json!({"message": message, "code": frame.code})));
    if let Some(choice) = frame.choices.into_iter().flatten().next() {
        keep_latest(&mut reply.finish_reason, choice.finish_reason);
        reply.error = reply.error.take().or(choice.error);
        if let Some(message) = choice.delta.or(choice.message) {
            match &message.content {
                Some(Value::String(text)) => reply.text.push_str(text),
                Some(Value::Array(parts)) => {
                    reply.text.extend(parts.iter().filter_map(|part| part["text"].as_str()));
                }
                _ => {}
            }
            reply.thoughts.extend(message.reasoning_content.or(message.reasoning));
            if let Some(refusal) = message.refusal.filter(|refusal| !refusal.is_empty()) {
                reply.refused = true;
                reply.instead.push_str(&refusal);
            }
        }
    }
    if let Some(usage) = frame.usage {
        let input = &usage["prompt_tokens_details"];
        reply.usage = Usage {
            input: token_count(&usage["prompt_tokens"]),
            output: token_count(&usage["completion_tokens"]),
            thinking: token_count(&usage["completion_tokens_details"]["reasoning_tokens"]),
            cache_read: token_count(&input["cached_tokens"])
                .max(token_count(&usage["prompt_cache_hit_tokens"])),
            cache_write: token_count(&input["cache_write_tokens"]),
        };
    }
}
