//! A received request, in a form that is the same for every provider.

use std::sync::Arc;

use http::{HeaderMap, Uri};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

/// The provider that a request was addressed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    /// Google's Gemini API.
    Gemini,
    /// Anthropic's Messages API, which Bedrock serves too.
    Anthropic,
    /// OpenAI's Chat Completions API, which all the rest imitate.
    OpenAi,
    /// Azure OpenAI.
    Azure,
    /// OpenRouter.
    OpenRouter,
    /// DeepSeek.
    DeepSeek,
    /// Ollama.
    Ollama,
    /// llama.cpp's server.
    LlamaCpp,
    /// vLLM.
    Vllm,
}

/// How hard a request asks the model to think.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thinking {
    /// The request says nothing.
    Unset,
    /// A level or effort, in lower case.
    Level(String),
    /// A number of tokens.
    Budget(i64),
}

impl Thinking {
    /// Shorthand for [`Thinking::Level`].
    pub fn level(level: &str) -> Self {
        Self::Level(level.to_lowercase())
    }
}

/// Who said a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    /// The person, or the program that speaks for them.
    User,
    /// The model.
    Assistant,
}

/// One message of a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// Who said it.
    pub speaker: Speaker,
    /// Its text parts, joined.
    pub text: String,
}

/// One request to a provider.
#[derive(Clone, Debug)]
pub struct Call {
    /// Whose API was called.
    pub provider: Provider,
    /// The schema's name. Where the API has no such field, `analyze`, `plan` and `repair` are
    /// told from the schema's properties, and anything else is empty.
    pub step: String,
    /// The model's id, without the provider.
    pub model: String,
    /// The level or budget that was asked for.
    pub thinking: Thinking,
    /// The instructions.
    pub system: String,
    /// The conversation, oldest first.
    pub messages: Vec<Message>,
    /// Whether a streamed reply was asked for.
    pub stream: bool,
    /// The output limit, thinking included, if it was sent in a field that this provider reads.
    pub max_tokens: Option<u64>,
    /// The path and query.
    pub uri: Uri,
    /// The request's headers.
    pub headers: HeaderMap,
    /// The request's body.
    pub body: Arc<Value>,
    /// Why the stand-in refused the request as the real provider would, if it did.
    pub refusal: Option<String>,
    pub(crate) abort: CancellationToken,
}

impl Call {
    /// The instructions and every message, joined by blank lines.
    pub fn prompt(&self) -> String {
        let messages = self.messages.iter().map(|message| message.text.as_str());
        [self.system.as_str()].into_iter().chain(messages).collect::<Vec<_>>().join("\n\n")
    }

    /// The text of the last message.
    pub fn last_message(&self) -> &str {
        self.messages.last().map_or("", |message| &message.text)
    }

    /// The schema in the provider's structured-output field; null if there is none.
    pub fn schema(&self) -> &Value {
        match self.provider {
            Provider::Gemini => &self.body["generationConfig"]["responseJsonSchema"],
            Provider::Anthropic => &self.body["output_config"]["format"]["schema"],
            _ => &self.body["response_format"]["json_schema"]["schema"],
        }
    }

    /// The key, if it is in the header that this provider reads.
    pub fn key(&self) -> Option<&str> {
        let header = |name| self.headers.get(name)?.to_str().ok();
        let bearer = header("authorization").and_then(|value| value.strip_prefix("Bearer "));
        match self.provider {
            Provider::Gemini => header("x-goog-api-key"),
            Provider::Azure => header("api-key"),
            Provider::Anthropic => bearer.or(header("x-api-key")),
            _ => bearer,
        }
    }

    /// Whether the client has hung up before the reply was complete.
    pub fn was_aborted(&self) -> bool {
        self.abort.is_cancelled()
    }

    /// Waits until the client hangs up before the reply is complete.
    pub async fn aborted(&self) {
        self.abort.cancelled().await;
    }

    /// Reads a request. `None` when no provider has its path.
    pub(crate) fn read(uri: Uri, headers: HeaderMap, body: Value) -> Option<Self> {
        let provider = provider_at(uri.path())?;
        let (model, stream) = match provider {
            Provider::Gemini => {
                let (model, method) = uri.path().strip_prefix(GEMINI_MODELS)?.rsplit_once(':')?;
                (model.to_owned(), method == "streamGenerateContent")
            }
            _ => (text_of(&body["model"]), body["stream"] == true),
        };
        let (system, messages) = prompt_of(provider, &body);
        let mut call = Self {
            provider,
            step: String::new(),
            model,
            thinking: thinking_of(&body),
            system,
            messages,
            stream,
            max_tokens: max_tokens_of(provider, &body),
            uri,
            headers,
            body: Arc::new(body),
            refusal: None,
            abort: CancellationToken::new(),
        };
        call.step = call.name_step().to_owned();
        Some(call)
    }

    fn name_step(&self) -> &str {
        if let Some(name) = self.body["response_format"]["json_schema"]["name"].as_str() {
            return name;
        }
        let has = |property: &str| match self.schema() {
            Value::Null => self.system.contains(&format!("\"{property}\":{{")),
            schema => schema["properties"].get(property).is_some(),
        };
        [("decision", "analyze"), ("summary", "plan"), ("components", "repair")]
            .into_iter()
            .find_map(|(property, step)| has(property).then_some(step))
            .unwrap_or_default()
    }
}

const GEMINI_MODELS: &str = "/v1beta/models/";

fn provider_at(path: &str) -> Option<Provider> {
    Some(match path.strip_suffix("/chat/completions") {
        Some("/v1") => Provider::OpenAi,
        Some("/openai/v1") => Provider::Azure,
        Some(base) if base.starts_with("/openai/deployments/") => Provider::Azure,
        Some("/openrouter/v1") => Provider::OpenRouter,
        Some("/deepseek") => Provider::DeepSeek,
        Some("/ollama/v1") => Provider::Ollama,
        Some("/llamacpp/v1") => Provider::LlamaCpp,
        Some("/vllm/v1") => Provider::Vllm,
        None if matches!(path, "/v1/messages" | "/anthropic/v1/messages") => Provider::Anthropic,
        None if path.starts_with(GEMINI_MODELS) => Provider::Gemini,
        _ => return None,
    })
}

/// A string, or the joined `text` of a list of parts.
fn text_of(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}

fn prompt_of(provider: Provider, body: &Value) -> (String, Vec<Message>) {
    let (mut system, turns, content) = match provider {
        Provider::Gemini => (text_of(&body["systemInstruction"]["parts"]), "contents", "parts"),
        _ => (text_of(&body["system"]), "messages", "content"),
    };
    let mut messages = Vec::new();
    for turn in body[turns].as_array().into_iter().flatten() {
        let text = text_of(&turn[content]);
        match turn["role"].as_str() {
            Some("system" | "developer") => system.push_str(&text),
            Some("assistant" | "model") => {
                messages.push(Message { speaker: Speaker::Assistant, text });
            }
            _ => messages.push(Message { speaker: Speaker::User, text }),
        }
    }
    (system, messages)
}

fn thinking_of(body: &Value) -> Thinking {
    let gemini = &body["generationConfig"]["thinkingConfig"];
    [
        &gemini["thinkingLevel"],
        &gemini["thinkingBudget"],
        &body["output_config"]["effort"],
        &body["thinking"]["budget_tokens"],
        &body["reasoning_effort"],
        &body["reasoning"]["effort"],
        &body["reasoning"]["max_tokens"],
        &body["reasoning_budget_tokens"],
        &body["thinking_token_budget"],
    ]
    .into_iter()
    .find_map(|field| field.as_str().map(Thinking::level).or(field.as_i64().map(Thinking::Budget)))
    .unwrap_or(Thinking::Unset)
}

fn max_tokens_of(provider: Provider, body: &Value) -> Option<u64> {
    match provider {
        Provider::Gemini => body["generationConfig"]["maxOutputTokens"].as_u64(),
        Provider::Anthropic | Provider::Ollama | Provider::DeepSeek => body["max_tokens"].as_u64(),
        _ => body["max_completion_tokens"].as_u64().or(body["max_tokens"].as_u64()),
    }
}
