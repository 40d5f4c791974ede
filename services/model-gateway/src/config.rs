//! The gateway's flags, and the environment that holds keys and base URLs.

use std::{collections::HashMap, env, fmt, io, num::NonZeroU16, path::PathBuf};

/// Which models to use.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Models")]
#[group(id = "model-gateway")]
pub struct Config {
    /// A model to use; repeat it for a fallback chain [default: from the first provider key found]
    #[arg(long = "model", env = "CHARRETTE_MODEL", value_name = "PROVIDER:MODEL")]
    #[arg(value_delimiter = ',')]
    pub models: Vec<String>,

    /// A TOML file that overrides providers, model rules, per-step chains and limits
    #[arg(long, env = "CHARRETTE_MODEL_CONFIG", value_name = "FILE")]
    pub model_config: Option<PathBuf>,

    /// The most calls in flight to each provider; more wait [default: 1024, or 16 for Ollama and llama.cpp]
    #[arg(long, env = "CHARRETTE_PROVIDER_MAX_IN_FLIGHT", value_name = "N")]
    pub provider_max_in_flight: Option<NonZeroU16>,

    /// Where keys and base URLs are read from.
    #[arg(skip)]
    pub environment: Environment,
}

impl Config {
    /// Whether the operator has asked for prompts and replies in spans.
    pub(crate) fn records_content(&self) -> bool {
        let setting = self.environment.get("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT");
        let setting = setting.unwrap_or_default().to_lowercase();
        matches!(setting.as_str(), "true" | "span_only" | "span_and_event")
    }
}

/// Environment variables: the process's by default, or collected from pairs for a test.
#[derive(Clone, Default)]
pub struct Environment(Option<HashMap<String, String>>);

impl Environment {
    /// No variables at all, so no key is found.
    pub fn empty() -> Self {
        Self(Some(HashMap::new()))
    }

    /// A variable's trimmed value. An empty one counts as unset.
    pub(crate) fn get(&self, name: &str) -> Option<String> {
        let value = match &self.0 {
            Some(variables) => variables.get(name).cloned(),
            None => env::var(name).ok(),
        };
        Some(value?.trim().to_owned()).filter(|value| !value.is_empty())
    }
}

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Environment {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self(Some(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect()))
    }
}

/// Leaves out the values, which hold keys.
impl fmt::Debug for Environment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Environment").finish_non_exhaustive()
    }
}

/// Why the gateway cannot start. No message holds a key or a URL.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ConfigError {
    #[error("cannot read the model config {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("the model config is not valid: {0}")]
    Invalid(String),
    #[error("`{name}` is not a provider; write PROVIDER:MODEL with one of {known}")]
    UnknownProvider { name: String, known: String },
    #[error("{0} has no default model; name one, as in --model {0}:MODEL")]
    NoModel(String),
    #[error("{provider} has no key; set {variables}")]
    NoKey { provider: String, variables: String },
    #[error("{0} has characters that cannot be in a key; copy the key again")]
    MalformedKey(String),
    #[error("set {0} to an http:// or https:// URL")]
    BaseUrl(String),
    #[error("steps have their own models but there is no default chain; add --model")]
    OnlySteps,
    #[error("cannot set up HTTPS; check that CA certificates are installed ({0})")]
    Client(reqwest::Error),
    #[error("cannot start the thread that reads streams: {0}")]
    Thread(io::Error),
}
