//! Gemini's `generateContent`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json, value::RawValue};

use super::{
    reply::{Reply, Usage, keep_latest, token_count},
    request::{Request, role},
};
use crate::style::{Effort, Output};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Body<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    system_instruction: Option<Turn<'a>>,
    contents: Vec<Turn<'a>>,
    generation_config: GenerationConfig<'a>,
    #[serde(flatten)]
    extra: &'a Map<String, Value>,
}

#[derive(Serialize)]
struct Turn<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<&'static str>,
    parts: [Text<'a>; 1],
}

#[derive(Serialize)]
struct Text<'a> {
    text: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GenerationConfig<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    response_mime_type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response_json_schema: Option<&'a RawValue>,
    max_output_tokens: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    thinking_config: Option<Value>,
}

pub(super) fn body(request: Request<'_>) -> Body<'_> {
    let Request { instructions, prompt, style, allowance, .. } = request;
    let turn = |role, text| Turn { role, parts: [Text { text }] };
    let contents = prompt.messages.iter();
    Body {
        system_instruction: (!instructions.is_empty()).then(|| turn(None, instructions)),
        contents: contents
            .map(|message| turn(Some(role(message, "model")), &message.text))
            .collect(),
        generation_config: GenerationConfig {
            response_mime_type: (style.output != Output::Text).then_some("application/json"),
            response_json_schema: (style.output == Output::JsonSchema).then_some(request.schema),
            max_output_tokens: allowance.max_tokens,
            thinking_config: match allowance.effort {
                Effort::Unset => None,
                Effort::Level(level) => Some(json!({"thinkingLevel": level})),
                Effort::Budget(tokens) => Some(json!({"thinkingBudget": tokens})),
            },
        },
        extra: &style.extra_body,
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    candidates: Option<Vec<Candidate>>,
    prompt_feedback: Option<Value>,
    usage_metadata: Option<Value>,
    response_id: Option<String>,
    model_version: Option<String>,
    error: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Candidate {
    content: Option<Content>,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Content {
    parts: Option<Vec<Part>>,
}

#[derive(Deserialize)]
struct Part {
    text: Option<String>,
    thought: Option<bool>,
}

pub(super) fn read_frame(frame: Frame, reply: &mut Reply) {
    reply.identify(frame.response_id, frame.model_version);
    reply.error = frame.error;
    reply.refused |=
        frame.prompt_feedback.is_some_and(|feedback| feedback["blockReason"].is_string());
    if let Some(candidate) = frame.candidates.into_iter().flatten().next() {
        keep_latest(&mut reply.finish_reason, candidate.finish_reason);
        for part in candidate.content.and_then(|content| content.parts).into_iter().flatten() {
            let target =
                if part.thought == Some(true) { &mut reply.thoughts } else { &mut reply.text };
            target.extend(part.text);
        }
    }
    if let Some(usage) = frame.usage_metadata {
        let thinking = token_count(&usage["thoughtsTokenCount"]);
        reply.usage = Usage {
            input: token_count(&usage["promptTokenCount"]),
            output: token_count(&usage["candidatesTokenCount"]).saturating_add(thinking),
            thinking,
            cache_read: token_count(&usage["cachedContentTokenCount"]),
            cache_write: 0,
        };
    }
}
