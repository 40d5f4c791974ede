//! The requests that real providers answer with a 400.
//!
//! These rules are written apart from the gateway's own table of models, so that a mistake in
//! that table fails a test.

use serde_json::{Map, Value};

use crate::{Call, Provider, Speaker, Thinking};

type Verdict = Result<(), String>;

/// Refuses the request, with a formatted reason, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($reason)+));
        }
    };
}

/// Gives the reason that the real provider would refuse the call for.
pub(crate) fn check(call: &Call) -> Verdict {
    require!(!call.model.is_empty(), "model is required");
    require!(!call.messages.is_empty(), "at least one message is required");
    match call.provider {
        Provider::Gemini => gemini(call),
        Provider::Anthropic => anthropic(call),
        Provider::OpenAi | Provider::Azure => openai(call),
        Provider::DeepSeek => deepseek(call),
        Provider::OpenRouter => {
            let reasoning = &call.body["reasoning"];
            let both = has(reasoning, "effort") && has(reasoning, "max_tokens");
            require!(!both, "Only one of reasoning.effort and reasoning.max_tokens may be set");
            level_among(call, "none minimal low medium high xhigh max")
        }
        Provider::Ollama => {
            let thinks = is(call, "qwen3 gpt-oss deepseek-r1");
            let asked = matches!(&call.thinking, Thinking::Level(level) if level != "none");
            require!(thinks || !asked, "\"{}\" does not support thinking", call.model);
            Ok(())
        }
        Provider::LlamaCpp | Provider::Vllm => Ok(()),
    }
}

fn gemini(call: &Call) -> Verdict {
    let config = &call.body["generationConfig"];
    let level = has(&config["thinkingConfig"], "thinkingLevel");
    let budget = has(&config["thinkingConfig"], "thinkingBudget");
    require!(!(level && budget), "You can only set one of thinking budget and thinking level");
    require!(!(level && is(call, "gemini-2")), "Thinking level is not supported for this model");
    require!(!(budget && is(call, "gemini-4")), "Thinking budget is not supported for this model");
    if let Thinking::Budget(tokens) = call.thinking {
        let allowed = match call.model.as_str() {
            "gemini-2.5-pro" => (128..=32_768).contains(&tokens),
            "gemini-2.5-flash-lite" => tokens == 0 || (512..=24_576).contains(&tokens),
            "gemini-3.5-flash-lite" => tokens > 0,
            _ => (0..=24_576).contains(&tokens),
        };
        require!(allowed || tokens == -1, "The thinking budget {tokens} is invalid");
    }
    if is(call, "gemini-4-hydrogen gemini-4-neon") {
        level_among(call, "low medium high xhigh")?;
    } else if is(call, "gemini-4 gemini-3.8 gemini-3.7 gemini-3.1-pro gemini-flash-latest") {
        level_among(call, "low medium high")?;
    } else {
        level_among(call, "minimal low medium high")?;
    }
    let cap = if call.stream { 65_536 } else { 32_768 };
    let fits = !is(call, "gemini-4") || call.max_tokens.unwrap_or(0) <= cap;
    require!(fits, "maxOutputTokens must be at most {cap}");
    require!(!call.stream || call.uri.query() == Some("alt=sse"), "streams need alt=sse");
    require!(roles(call, "contents").all(|role| among(role, "user model")), "Invalid role");
    let both = has(config, "responseSchema") && has(config, "responseJsonSchema");
    require!(!both, "responseSchema and responseJsonSchema exclude each other");

    let nodes = schema_nodes(call.schema());
    let bounded = nodes.iter().filter(|node| node.contains_key("maxItems")).count();
    require!(bounded < 2, "Request contains an invalid argument.");
    without_keywords(&nodes, "allOf const")
}

fn openai(call: &Call) -> Verdict {
    let body = &*call.body;
    if is(call, "gpt-5 gpt-6 o3") {
        require!(
            !has(body, "max_tokens"),
            "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
        );
        let sampling = has(body, "temperature") || has(body, "top_p");
        require!(!sampling || body["reasoning_effort"] == "none", "Unsupported value: sampling");
        require!(!has(body, "stop") && !has(body, "n"), "Unsupported parameter: 'stop' or 'n'");
    }
    if is(call, "gpt-4") {
        require!(!has(body, "reasoning_effort"), "Unsupported parameter: 'reasoning_effort'");
    } else if is(call, "gpt-6.1-sol gpt-6.2 gpt-6-astra") {
        level_among(call, "low medium high xhigh max")?;
    } else if is(call, "gpt-5.4 gpt-5.5") {
        level_among(call, "none low medium high xhigh")?;
    } else {
        level_among(call, "none low medium high xhigh max")?;
    }
    require!(call.stream || !has(body, "stream_options"), "stream_options needs stream");

    let format = &body["response_format"]["json_schema"];
    if format.is_null() {
        return Ok(());
    }
    let name = format["name"].as_str().unwrap_or_default();
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    require!(plain && (1..=64).contains(&name.len()), "Invalid schema name");
    if format["strict"] != true {
        return Ok(());
    }
    require!(call.schema()["type"] == "object", "Invalid schema: the root must be an object");
    let nodes = schema_nodes(call.schema());
    for node in &nodes {
        let required = node.get("required").and_then(Value::as_array);
        for (name, _) in properties(node) {
            let listed = required.is_some_and(|names| names.iter().any(|listed| listed == name));
            require!(listed, "Invalid schema: 'required' must include '{name}'");
        }
    }
    closed_objects(&nodes)?;
    without_keywords(&nodes, "allOf oneOf")
}

fn anthropic(call: &Call) -> Verdict {
    let body = &*call.body;
    require!(call.headers.contains_key("anthropic-version"), "anthropic-version is required");
    let max_tokens = call.max_tokens.ok_or("max_tokens: Field required")?;
    for field in ["temperature", "top_p", "top_k"] {
        require!(!has(body, field), "{field}: Extra inputs are not permitted");
    }
    require!(roles(call, "messages").all(|role| among(role, "user assistant")), "Invalid role");
    let filled = call.messages.iter().all(|message| !message.text.trim().is_empty());
    require!(filled, "text content blocks must be non-empty");

    let old = is(call, "claude-haiku-4-5");
    let kinds = match () {
        () if old => "enabled disabled",
        () if call.model.ends_with("-4-6") => "enabled adaptive disabled",
        () if is(call, "claude-sonnet-5-5") => "adaptive between_tools",
        () if is(call, "claude-opus-5-5 claude-fable") => "adaptive",
        () => "adaptive disabled",
    };
    if let Some(kind) = body["thinking"]["type"].as_str() {
        require!(among(kind, kinds), "thinking.type: '{kind}' is not supported for this model");
        let budget = body["thinking"]["budget_tokens"].as_u64();
        require!(budget.is_some() == (kind == "enabled"), "thinking.budget_tokens is misplaced");
        let fits = budget.is_none_or(|budget| (1024..max_tokens).contains(&budget));
        require!(fits, "thinking.budget_tokens must be at least 1024 and below max_tokens");
    }
    level_among(call, if old { "" } else { "low medium high xhigh max" })?;
    let from_user = call.messages.last().is_some_and(|last| last.speaker == Speaker::User);
    require!(old || from_user, "The conversation must end with a user message");
    let forced = body["tool_choice"]["type"].as_str().is_some_and(|kind| among(kind, "tool any"));
    let refuses_force = is(call, "claude-opus-5-5 claude-sonnet-5-5 claude-fable");
    require!(!(forced && refuses_force), "tool_choice cannot be forced for this model");

    let nodes = schema_nodes(call.schema());
    let low_minimum = |node: &&Map<_, _>| node.get("minItems").and_then(Value::as_u64) <= Some(1);
    require!(nodes.iter().all(low_minimum), "Invalid schema: 'minItems' must be 0 or 1");
    closed_objects(&nodes)?;
    without_keywords(&nodes, "maxItems oneOf not minimum maximum minLength maxLength")
}

fn deepseek(call: &Call) -> Verdict {
    require!(roles(call, "messages").all(|role| role != "developer"), "unknown role `developer`");
    let format = &call.body["response_format"]["type"];
    require!(format != "json_schema", "This response_format type is unavailable now");
    let says_json = call.prompt().to_lowercase().contains("json");
    require!(format != "json_object" || says_json, "Prompt must contain the word 'json'");
    level_among(call, "low high max")
}

fn level_among(call: &Call, levels: &str) -> Verdict {
    if let Thinking::Level(level) = &call.thinking {
        require!(among(level, levels), "Thinking effort '{level}' is not supported by this model");
    }
    Ok(())
}

fn closed_objects(nodes: &[&Map<String, Value>]) -> Verdict {
    for node in nodes.iter().filter(|node| node.contains_key("properties")) {
        let closed = node.get("additionalProperties") == Some(&Value::Bool(false));
        require!(closed, "Invalid schema: 'additionalProperties' must be false");
    }
    Ok(())
}

fn without_keywords(nodes: &[&Map<String, Value>], keywords: &str) -> Verdict {
    for keyword in nodes.iter().flat_map(|node| node.keys()) {
        require!(!among(keyword, keywords), "Invalid schema: '{keyword}' is not supported");
    }
    Ok(())
}

/// A schema and every schema inside it.
fn schema_nodes(root: &Value) -> Vec<&Map<String, Value>> {
    let mut nodes = Vec::new();
    let mut pending = vec![root];
    while let Some(schema) = pending.pop() {
        let Some(node) = schema.as_object() else { continue };
        nodes.push(node);
        for (keyword, value) in node {
            match (keyword.as_str(), value) {
                ("properties" | "$defs", Value::Object(named)) => pending.extend(named.values()),
                ("anyOf" | "oneOf" | "allOf", Value::Array(choices)) => pending.extend(choices),
                ("items", items) => pending.push(items),
                _ => {}
            }
        }
    }
    nodes
}

fn properties(node: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    node.get("properties").and_then(Value::as_object).into_iter().flatten()
}

fn roles<'a>(call: &'a Call, list: &str) -> impl Iterator<Item = &'a str> {
    call.body[list].as_array().into_iter().flatten().filter_map(|turn| turn["role"].as_str())
}

fn has(object: &Value, field: &str) -> bool {
    object.get(field).is_some()
}

/// Whether the model's id starts with one of the space-separated prefixes.
fn is(call: &Call, prefixes: &str) -> bool {
    let id = call.model.trim_start_matches("anthropic.");
    prefixes.split(' ').any(|prefix| id.starts_with(prefix))
}

fn among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}
