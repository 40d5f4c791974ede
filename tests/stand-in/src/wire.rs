//! Each provider's successful bodies and stream frames.

use serde_json::{Value, json};

use crate::{Call, Fault, Finish, Provider};

/// The whole body of an answer that is not streamed.
pub(crate) fn body(call: &Call, thoughts: &str, text: &str, finish: Finish) -> Value {
    let reason = finish_reason(call.provider, finish);
    match call.provider {
        Provider::Gemini => {
            let parts = [
                (!thoughts.is_empty()).then(|| json!({"text": thoughts, "thought": true})),
                (!text.is_empty()).then(|| json!({"text": text, "thoughtSignature": "c2ln"})),
            ];
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            let mut candidate = json!({"index": 0, "finishReason": reason});
            if !parts.is_empty() {
                candidate["content"] = json!({"role": "model", "parts": parts});
            }
            json!({
                "candidates": [candidate], "modelVersion": call.model, "responseId": "r1",
                "usageMetadata": {"promptTokenCount": 90, "cachedContentTokenCount": 30,
                    "candidatesTokenCount": 10, "thoughtsTokenCount": 40, "totalTokenCount": 140},
            })
        }
        Provider::Anthropic => {
            let thinking = json!({"type": "thinking", "thinking": thoughts, "signature": "c2ln"});
            let mut content = vec![thinking];
            content.extend((!text.is_empty()).then(|| json!({"type": "text", "text": text})));
            anthropic_message(call, content.into(), reason.into(), 50)
        }
        _ => {
            let mut message = json!({"role": "assistant", "content": text, "refusal": null});
            if !thoughts.is_empty() {
                message[thoughts_field(call.provider)] = thoughts.into();
            }
            json!({
                "id": "c1", "object": "chat.completion", "created": 1, "model": call.model,
                "choices": [{"index": 0, "message": message, "finish_reason": reason}],
                "usage": compatible_usage(),
            })
        }
    }
}

/// The frames that come before the answer's text.
pub(crate) fn opening(call: &Call, thoughts: &str) -> String {
    match call.provider {
        Provider::Gemini if thoughts.is_empty() => String::new(),
        Provider::Gemini => gemini_part(json!({"text": thoughts, "thought": true})),
        Provider::Anthropic => [
            json!({"type": "message_start",
                "message": anthropic_message(call, json!([]), Value::Null, 1)}),
            json!({"type": "content_block_start", "index": 0,
                "content_block": {"type": "thinking", "thinking": ""}}),
            json!({"type": "content_block_delta", "index": 0,
                "delta": {"type": "thinking_delta", "thinking": thoughts}}),
            json!({"type": "content_block_stop", "index": 0}),
            json!({"type": "content_block_start", "index": 1,
                "content_block": {"type": "text", "text": ""}}),
        ]
        .map(event)
        .concat(),
        provider => {
            let mut frames = match provider {
                Provider::Azure => data(json!({"choices": [], "prompt_filter_results": []})),
                Provider::OpenRouter | Provider::DeepSeek => keep_alive(provider),
                _ => String::new(),
            };
            let mut delta = json!({"role": "assistant", "content": null});
            if !thoughts.is_empty() {
                delta[thoughts_field(provider)] = thoughts.into();
            }
            frames.push_str(&chunk(call, delta, None));
            frames
        }
    }
}

/// A frame with a piece of the answer.
pub(crate) fn piece(call: &Call, text: &str) -> String {
    match call.provider {
        Provider::Gemini => gemini_part(json!({"text": text})),
        Provider::Anthropic => event(json!({"type": "content_block_delta", "index": 1,
            "delta": {"type": "text_delta", "text": text}})),
        _ => chunk(call, json!({"content": text}), None),
    }
}

/// The frames that end a stream properly.
pub(crate) fn closing(call: &Call, finish: Finish) -> String {
    let reason = finish_reason(call.provider, finish);
    match call.provider {
        Provider::Gemini => format!("data: {}\r\n\r\n", body(call, "", "", finish)),
        Provider::Anthropic => [
            json!({"type": "content_block_stop", "index": 1}),
            json!({"type": "message_delta", "delta": {"stop_reason": reason},
                "usage": {"output_tokens": 50, "output_tokens_details": {"thinking_tokens": 40}}}),
            json!({"type": "message_stop"}),
        ]
        .map(event)
        .concat(),
        _ => {
            let mut frames = chunk(call, json!({}), Some(reason));
            if call.body["stream_options"]["include_usage"] == true {
                frames.push_str(&data(json!({"choices": [], "usage": compatible_usage()})));
            }
            frames + "data: [DONE]\n\n"
        }
    }
}

/// An error in the middle of a stream.
pub(crate) fn failure(provider: Provider, fault: &Fault) -> String {
    let (_, mut error) = fault.render(provider);
    match provider {
        // Gemini leaves the event format: this is indented JSON with no prefix.
        Provider::Gemini => format!("{error:#}\n"),
        Provider::Anthropic => event(error),
        Provider::OpenRouter => {
            error["choices"] = json!([{"index": 0, "delta": {}, "finish_reason": "error"}]);
            data(error)
        }
        _ => data(error),
    }
}

/// A frame that says nothing.
pub(crate) fn keep_alive(provider: Provider) -> String {
    match provider {
        Provider::Anthropic => event(json!({"type": "ping"})),
        Provider::OpenRouter => ": OPENROUTER PROCESSING\n\n".to_owned(),
        _ => ": keep-alive\n\n".to_owned(),
    }
}

fn finish_reason(provider: Provider, finish: Finish) -> &'static str {
    let [gemini, anthropic, compatible] = match finish {
        Finish::Complete => ["STOP", "end_turn", "stop"],
        Finish::Truncated => ["MAX_TOKENS", "max_tokens", "length"],
        Finish::Refused => ["SAFETY", "refusal", "content_filter"],
        Finish::Named(reason) => [reason; 3],
    };
    match provider {
        Provider::Gemini => gemini,
        Provider::Anthropic => anthropic,
        _ => compatible,
    }
}

fn thoughts_field(provider: Provider) -> &'static str {
    match provider {
        Provider::Ollama | Provider::Vllm | Provider::OpenRouter => "reasoning",
        _ => "reasoning_content",
    }
}

fn compatible_usage() -> Value {
    json!({
        "prompt_tokens": 90, "completion_tokens": 50, "total_tokens": 140,
        "prompt_tokens_details": {"cached_tokens": 30, "cache_write_tokens": 10},
        "completion_tokens_details": {"reasoning_tokens": 40},
    })
}

fn anthropic_message(call: &Call, content: Value, reason: Value, output_tokens: u32) -> Value {
    json!({
        "id": "msg_1", "type": "message", "role": "assistant", "model": call.model,
        "content": content, "stop_reason": reason, "stop_sequence": null,
        "usage": {"input_tokens": 50, "cache_read_input_tokens": 30,
            "cache_creation_input_tokens": 10, "output_tokens": output_tokens,
            "output_tokens_details": {"thinking_tokens": output_tokens * 4 / 5}},
    })
}

fn gemini_part(part: Value) -> String {
    let frame = json!({"candidates": [{"content": {"role": "model", "parts": [part]}}]});
    format!("data: {frame}\r\n\r\n")
}

fn chunk(call: &Call, delta: Value, reason: Option<&str>) -> String {
    data(json!({
        "id": "c1", "object": "chat.completion.chunk", "model": call.model,
        "choices": [{"index": 0, "delta": delta, "finish_reason": reason}],
    }))
}

fn data(frame: Value) -> String {
    format!("data: {frame}\n\n")
}

fn event(frame: Value) -> String {
    format!("event: {}\ndata: {frame}\n\n", frame["type"].as_str().unwrap_or_default())
}
