//! A loopback server that stands in for every model provider in tests and benchmarks.
//!
//! It speaks the HTTP of Gemini, Anthropic, OpenAI and the compatible servers, streamed or not,
//! and refuses the requests that they are documented to refuse.
//!
//! ```ignore
//! let provider = StandIn::start().await?;
//! // Start the model gateway with `provider.env()` and `--model` set to `MODEL`.
//!
//! provider.push(Reply::fault(Fault::Overloaded)); // Queued replies are used first,
//! provider.respond(|call| match call.step.as_str() { // then the closure.
//!     "analyze" => Reply::json(analysis()),
//!     _ => Reply::json(plan()).token_by_token(Duration::from_millis(5)),
//! });
//!
//! assert_eq!(provider.steps(), ["analyze", "analyze", "plan"]);
//! assert!(provider.calls()[2].prompt().contains("Orders DB"));
//! ```

mod call;
mod fault;
mod refusals;
mod reply;
mod server;
mod wire;

use std::{
    collections::VecDeque,
    fmt, io,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::{net::TcpSocket, sync::watch};
use tokio_util::sync::CancellationToken;

pub use call::{Call, Message, Provider, Speaker, Thinking};
pub use fault::Fault;
pub use reply::{Finish, Gate, Reply};

/// A `--model` for tests that do not care which provider answers.
pub const MODEL: &str = "openai:gpt-6-luna";

/// The variables that hold real providers' keys.
const KEY_VARIABLES: [&str; 12] = [
    "GOOGLE_API_KEY",
    "GEMINI_API_KEY",
    "GOOGLE_GENERATIVE_AI_API_KEY",
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "AWS_BEARER_TOKEN_BEDROCK",
    "AZURE_OPENAI_API_KEY",
    "OPENROUTER_API_KEY",
    "DEEPSEEK_API_KEY",
    "LLAMA_API_KEY",
    "VLLM_API_KEY",
];

/// Each base URL's variable, and the path that tells this server which provider to play.
const BASE_URLS: [(&str, &str); 10] = [
    ("GOOGLE_GEMINI_BASE_URL", ""),
    ("OPENAI_BASE_URL", "/v1"),
    ("ANTHROPIC_BASE_URL", ""),
    ("ANTHROPIC_BEDROCK_MANTLE_BASE_URL", "/anthropic"),
    ("AZURE_OPENAI_ENDPOINT", ""),
    ("OPENROUTER_BASE_URL", "/openrouter/v1"),
    ("DEEPSEEK_BASE_URL", "/deepseek"),
    ("OLLAMA_BASE_URL", "/ollama/v1"),
    ("LLAMACPP_BASE_URL", "/llamacpp/v1"),
    ("VLLM_BASE_URL", "/vllm/v1"),
];

/// A running stand-in. Dropping it stops the server.
pub struct StandIn {
    address: SocketAddr,
    state: Arc<State>,
}

type Responder = Arc<dyn Fn(&Call) -> Reply + Send + Sync>;

#[derive(Default)]
struct Script {
    queue: VecDeque<Reply>,
    responder: Option<Responder>,
    required_key: Option<String>,
    /// The models that Ollama has loaded, with the size of their contexts.
    loaded: Vec<(String, u32)>,
}

#[derive(Default)]
struct Log {
    calls: Vec<Call>,
    count: usize,
    only_count: bool,
}

#[derive(Default)]
struct State {
    script: Mutex<Script>,
    log: watch::Sender<Log>,
    stop: CancellationToken,
}

impl StandIn {
    /// Starts a server on a free loopback port.
    pub async fn start() -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
        // Benchmarks open thousands of connections at once.
        let listener = socket.listen(8192)?;
        let address = listener.local_addr()?;
        let state = Arc::<State>::default();
        tokio::spawn(server::serve(listener, Arc::clone(&state)));
        Ok(Self { address, state })
    }

    /// The server's origin, such as `http://127.0.0.1:4000`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Variables that point every provider at this server and blank every real key.
    pub fn env(&self) -> Vec<(&'static str, String)> {
        let urls = BASE_URLS.map(|(name, path)| (name, format!("{}{path}", self.url())));
        let keys = KEY_VARIABLES.map(|name| (name, String::new()));
        urls.into_iter().chain(keys).collect()
    }

    /// Queues a reply. Each queued reply answers one call, in order.
    pub fn push(&self, reply: Reply) -> &Self {
        self.state.script.lock().queue.push_back(reply);
        self
    }

    /// Answers the calls that find the queue empty. Without this they get a 400.
    pub fn respond(&self, responder: impl Fn(&Call) -> Reply + Send + Sync + 'static) -> &Self {
        self.state.script.lock().responder = Some(Arc::new(responder));
        self
    }

    /// Refuses calls that do not carry this key. By default none is needed.
    pub fn require_key(&self, key: &str) -> &Self {
        self.state.script.lock().required_key = Some(key.to_owned());
        self
    }

    /// Has Ollama say that `model` is loaded, with a context of this many tokens.
    pub fn load_in_ollama(&self, model: &str, context: u32) -> &Self {
        self.state.script.lock().loaded.push((model.to_owned(), context));
        self
    }

    /// Counts calls without keeping them, for benchmarks.
    pub fn stop_recording(&self) -> &Self {
        self.state.log.send_modify(|log| log.only_count = true);
        self
    }

    /// The calls so far, oldest first, refused ones included.
    pub fn calls(&self) -> Vec<Call> {
        self.state.log.borrow().calls.clone()
    }

    /// The step of each call so far.
    pub fn steps(&self) -> Vec<String> {
        self.state.log.borrow().calls.iter().map(|call| call.step.clone()).collect()
    }

    /// How many calls have arrived, recorded or not.
    pub fn call_count(&self) -> usize {
        self.state.log.borrow().count
    }

    /// Waits until at least `count` calls have arrived, and returns those recorded.
    pub async fn wait_for_calls(&self, count: usize) -> Vec<Call> {
        let mut log = self.state.log.subscribe();
        let arrived = log.wait_for(|log| log.count >= count).await;
        arrived.map(|log| log.calls.clone()).unwrap_or_default()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.state.stop.cancel();
    }
}

impl fmt::Debug for StandIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StandIn").field("address", &self.address).finish_non_exhaustive()
    }
}

impl State {
    /// Records the call and picks its reply. A refused call uses up nothing of the script.
    fn answer(&self, call: &mut Call) -> Reply {
        call.refusal = refusals::check(call).err();
        let reply = match &call.refusal {
            Some(reason) => Reply::fault(Fault::BadRequest(reason.clone())),
            None => self.scripted(call),
        };
        self.log.send_modify(|log| {
            log.count += 1;
            if !log.only_count {
                log.calls.push(call.clone());
            }
        });
        reply
    }

    fn scripted(&self, call: &Call) -> Reply {
        let mut script = self.script.lock();
        if script.required_key.as_deref().is_some_and(|key| call.key() != Some(key)) {
            return Reply::fault(Fault::BadKey);
        }
        if let Some(reply) = script.queue.pop_front() {
            return reply;
        }
        let responder = script.responder.clone();
        drop(script);
        match responder {
            Some(responder) => responder(call),
            None => Reply::fault(Fault::BadRequest("the test scripted no reply".to_owned())),
        }
    }
}
