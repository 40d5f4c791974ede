//! Starts a gateway and a stand-in provider on loopback.

use std::{
    cell::RefCell,
    io::{self, Write},
    sync::Once,
    time::Duration,
};

use charrette_proto::{
    ErrorCode,
    model::v1::{generate_response::Event, *},
    time,
};
use charrette_runtime::{Context, ModelClient, PeerArgs, RuntimeArgs, Service, status};
use charrette_stand_in::{Call, Fault, Reply, StandIn};
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use tokio::net::TcpListener;
use tonic::{Status, Streaming};
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    fmt::format::FmtSpan,
    prelude::*,
};

use crate::Config;

pub const GEMINI: &str = "gemini:gemini-3.8-flash";
pub const GEMINI_LITE: &str = "gemini:gemini-3.5-flash-lite";
pub const OPENAI: &str = "openai:gpt-6-luna";
pub const ANTHROPIC: &str = "anthropic:claude-sonnet-5-5";
pub const BEDROCK: &str = "bedrock:anthropic.claude-sonnet-5-5";
pub const AZURE: &str = "azure:my-deployment";
pub const OPENROUTER: &str = "openrouter:google/gemini-3.8-flash";
pub const DEEPSEEK: &str = "deepseek:deepseek-flash";
pub const OLLAMA: &str = "ollama:llama3.2:3b";
pub const LLAMACPP: &str = "llamacpp:smollm2";
pub const VLLM: &str = "vllm:Qwen/Qwen3-8B";
pub const NATIVE: [&str; 3] = [GEMINI, OPENAI, ANTHROPIC];
pub const ALL: [&str; 10] =
    [GEMINI, OPENAI, ANTHROPIC, BEDROCK, AZURE, OPENROUTER, DEEPSEEK, OLLAMA, LLAMACPP, VLLM];

/// The schema of the files in `replies/`.
pub fn schema() -> Value {
    let object = |properties: Value| {
        let required: Vec<_> = properties.as_object().unwrap().keys().collect();
        json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
    };
    let text = json!({"type": "string"});
    let role = json!({"type": "string", "enum": ["entry", "compute", "data"]});
    let node =
        object(json!({"id": text, "label": text, "shape": text, "role": role, "kicker": text}));
    object(json!({"nodes": {"type": "array", "items": node}, "edges": {"type": "array"}}))
}

pub fn answer() -> Value {
    let node = json!({"id": "db", "label": "Café {DB}", "shape": "cylinder", "role": "data", "kicker": ""});
    json!({"nodes": [node], "edges": []})
}

pub fn good() -> Reply {
    Reply::json(answer())
}

pub fn said(speaker: Speaker, text: &str) -> ChatMessage {
    ChatMessage { speaker: speaker.into(), text: text.to_owned() }
}

pub fn request() -> GenerateRequest {
    GenerateRequest {
        step: "plan".into(),
        system: "You draw diagrams.".into(),
        messages: vec![said(Speaker::User, "a gym")],
        schema_json: schema().to_string(),
        thinking: Thinking::Medium.into(),
        ..within(Duration::from_secs(60))
    }
}

pub fn streamed(stream: bool) -> GenerateRequest {
    GenerateRequest { stream, ..request() }
}

pub fn hurried(seconds: u64) -> GenerateRequest {
    GenerateRequest { timeout: within(Duration::from_secs(seconds)).timeout, ..request() }
}

fn within(timeout: Duration) -> GenerateRequest {
    GenerateRequest { timeout: Some(time::to_proto(timeout)), ..Default::default() }
}

/// A gateway's settings. Its back-off is short, and every provider is the stand-in.
#[derive(Default)]
pub struct Setup<'a> {
    pub models: &'a [&'a str],
    pub variables: &'a [(&'a str, &'a str)],
    /// Lines for the `[limits]` table, which may go on to other tables.
    pub settings: &'a str,
}

impl Setup<'_> {
    /// The file must outlive the config's use.
    pub fn config(&self, provider: &StandIn) -> (Config, NamedTempFile) {
        let mut file = NamedTempFile::new().unwrap();
        write!(file, "[limits]\nbackoff = '2ms'\n{}", self.settings).unwrap();
        let variables = self
            .variables
            .iter()
            .map(|&(name, value)| (name, value.replace("$URL", &provider.url())));
        let config = Config {
            models: self.models.iter().map(|&model| model.to_owned()).collect(),
            model_config: Some(file.path().to_owned()),
            provider_max_in_flight: None,
            environment: provider.env().into_iter().chain(variables).collect(),
        };
        (config, file)
    }

    pub async fn start(self) -> Gateway {
        capture_telemetry();
        let provider = StandIn::start().await.unwrap();
        let (config, file) = self.config(&provider);
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let model_gateway_url = vec![format!("http://{}", listener.local_addr().unwrap())];
        let peers = PeerArgs { model_gateway_url, ..Default::default() };
        let context =
            Context::new(Service::ModelGateway, listener, &RuntimeArgs::default(), &peers).unwrap();
        let client = context.peers.model_gateway().unwrap();
        tokio::spawn(async move {
            let _keep = file;
            crate::serve(config, context).await.unwrap();
        });
        Gateway { provider, client }
    }
}

pub struct Gateway {
    pub provider: StandIn,
    pub client: ModelClient,
}

/// All that one call to `Generate` gave.
#[derive(Debug)]
pub struct Outcome {
    pub progress: Vec<Event>,
    pub result: Result<Completion, Status>,
}

impl Gateway {
    pub async fn start(models: &[&str]) -> Self {
        Setup { models, ..Default::default() }.start().await
    }

    /// A gateway whose provider gives this reply to every call.
    pub async fn always(model: &str, reply: Reply) -> Self {
        let gateway = Self::start(&[model]).await;
        gateway.provider.respond(move |_| reply.clone());
        gateway
    }

    pub async fn open(&self, request: GenerateRequest) -> Streaming<GenerateResponse> {
        self.client.clone().generate(request).await.unwrap().into_inner()
    }

    pub async fn generate(&self, request: GenerateRequest) -> Outcome {
        Outcome::of(self.open(request).await).await
    }

    pub async fn models(&self) -> Vec<String> {
        self.client.clone().list_models(ListModelsRequest {}).await.unwrap().into_inner().models
    }

    /// The calls so far, none of which the real provider would have refused.
    #[track_caller]
    pub fn calls(&self) -> Vec<Call> {
        let calls = self.provider.calls();
        calls.iter().for_each(|call| assert_eq!(call.refusal, None, "{}", call.body));
        calls
    }

    pub fn models_called(&self) -> Vec<String> {
        self.calls().into_iter().map(|call| call.model).collect()
    }
}

impl Outcome {
    pub async fn of(mut stream: Streaming<GenerateResponse>) -> Self {
        let mut progress = Vec::new();
        loop {
            match stream.message().await.map(|message| message.unwrap().event.unwrap()) {
                Ok(Event::Completion(completion)) => {
                    return Self { progress, result: Ok(completion) };
                }
                Ok(event) => progress.push(event),
                Err(status) => return Self { progress, result: Err(status) },
            }
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.result.as_ref().unwrap().json).unwrap()
    }

    /// The failure's code, after checking that its text is friendly. `None` on success.
    #[track_caller]
    pub fn code(&self) -> Option<ErrorCode> {
        let status = self.result.as_ref().err()?;
        let text = status.message();
        assert!(text.contains("Try") || text.contains("Ask"), "no advice in: {text}");
        assert!(!text.contains(Fault::MARKER) && !text.contains(['{', '<']), "raw text in: {text}");
        Some(ErrorCode::parse(&status::reason(status).unwrap()).unwrap())
    }

    pub fn text(&self) -> &str {
        self.result.as_ref().unwrap_err().message()
    }
}

/// Checks how a step ends, streamed and not, when every call gets `reply`.
pub async fn assert_ends(model: &str, reply: Reply, code: ErrorCode, calls: usize) {
    for stream in [false, true] {
        let gateway = Gateway::always(model, reply.clone()).await;
        let outcome = gateway.generate(streamed(stream)).await;
        let ending = (outcome.code(), gateway.calls().len());
        assert_eq!(ending, (Some(code), calls), "{model}, stream {stream}: {reply:?}");
    }
}

/// Checks that `reply` is read as `expected` in one call, streamed and not.
pub async fn assert_reads(model: &str, reply: Reply, expected: &Value) {
    for stream in [false, true] {
        let gateway = Gateway::always(model, reply.clone()).await;
        let outcome = gateway.generate(streamed(stream)).await;
        assert_eq!(outcome.code(), None, "{model}, stream {stream}: {reply:?}");
        assert_eq!((&outcome.json(), gateway.calls().len()), (expected, 1), "{model}: {reply:?}");
    }
}

thread_local! {
    // A test's runtime has one thread, so this holds that test's output alone.
    static TELEMETRY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Every log line and closed span of this test, at every level and with all their fields.
pub fn telemetry() -> String {
    TELEMETRY.with_borrow(|bytes| String::from_utf8_lossy(bytes).into_owned())
}

fn capture_telemetry() {
    struct Capture;
    impl Write for Capture {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            TELEMETRY.with_borrow_mut(|captured| captured.write(bytes))
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        tracing_subscriber::fmt()
            .with_max_level(LevelFilter::TRACE)
            .with_span_events(FmtSpan::CLOSE)
            .with_ansi(false)
            .with_writer(|| Capture)
            .finish()
            .with("trace,h2=off,tower=off".parse::<Targets>().unwrap())
            .init();
    });
}
