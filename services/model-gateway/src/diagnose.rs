//! Checks the keys and models for `charrette doctor`.

use std::{slice, sync::Arc, time::Duration};

use charrette_proto::model::v1::{ChatMessage, Speaker, Thinking};
use futures::future;
use tokio::{sync::mpsc, time::Instant};

use crate::{
    Config,
    failure::{Cause, Failure},
    generate,
    prompt::Prompt,
    provider::Provider,
    registry::{Model, Registry},
    schema::Schema,
};

const PROBE_SCHEMA: &str = r#"{"type":"object","properties":{"status":{"type":"string","enum":["ready"]}},"required":["status"],"additionalProperties":false}"#;
const PROBE_TOKENS: u32 = 256;
const LONGEST_PROBE: Duration = Duration::from_secs(3600);

/// Whether to call the models.
#[derive(Clone, Copy, Debug)]
pub enum Probe {
    /// Read the settings only.
    Never,
    /// Ask each model one small question, and give it this long.
    Within(Duration),
}

/// The result of one check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What was checked.
    pub subject: String,
    /// What was found or, if the check failed, what is wrong and how to fix it.
    pub result: Result<String, String>,
}

/// Checks the settings, then each provider's key, then each model.
pub async fn diagnose(config: &Config, probe: Probe) -> Vec<Finding> {
    let overall = |result| vec![Finding { subject: "models".to_owned(), result }];
    let registry = match Registry::new(config) {
        Ok(registry) => registry,
        Err(error) => return overall(Err(error.to_string())),
    };
    if registry.models.is_empty() {
        return overall(Ok("none, so the built-in designer runs; to use a model, set \
            GEMINI_API_KEY, OPENAI_API_KEY or ANTHROPIC_API_KEY, or pass --model"
            .to_owned()));
    }
    let chain: Vec<_> = registry.default_chain.iter().map(|model| model.name.as_str()).collect();
    let mut findings = overall(Ok(chain.join(", then ")));
    for key in registry.models.iter().map(|model| key_finding(&model.provider)) {
        if !findings.contains(&key) {
            findings.push(key);
        }
    }
    if let Probe::Within(timeout) = probe {
        let probes = registry.models.iter().map(async |model| Finding {
            subject: model.name.clone(),
            result: ask(&registry, model, timeout.min(LONGEST_PROBE)).await,
        });
        findings.extend(future::join_all(probes).await);
    }
    findings
}

fn key_finding(provider: &Provider) -> Finding {
    let origin = provider.base_url.origin().ascii_serialization();
    let found = match &provider.key {
        Some(key) => format!("found in {}, for {origin}", key.variable),
        None => format!("none is sent to {origin}"),
    };
    Finding { subject: format!("{} key", provider.name), result: Ok(found) }
}

async fn ask(registry: &Registry, model: &Arc<Model>, timeout: Duration) -> Result<String, String> {
    let text = "Report your status as ready, in JSON.".to_owned();
    let prompt = Prompt {
        step: "doctor".to_owned(),
        system: String::new(),
        messages: vec![ChatMessage { speaker: Speaker::User.into(), text }],
        schema: Arc::new(Schema::compile(PROBE_SCHEMA, "").map_err(|error| error.to_string())?),
        thinking: Thinking::Low,
        answer_tokens: PROBE_TOKENS,
        stream: false,
        conversation_id: String::new(),
    };
    let (unread_events, _) = mpsc::channel(1);
    let started = Instant::now();
    match generate::run(registry, slice::from_ref(model), prompt, started + timeout, &unread_events)
        .await
    {
        Ok(_) => Ok(format!("answered in {:.1} s", started.elapsed().as_secs_f64())),
        Err(failure) => Err(advice(&failure, &model.provider)),
    }
}

/// What the operator should do. The provider's message is added where the cause is too general.
fn advice(Failure { cause, detail, .. }: &Failure, provider: &Provider) -> String {
    let url = &provider.base_url_source;
    match cause {
        Cause::BadKey => match (&provider.key, provider.key_variables.as_str()) {
            (Some(key), _) => format!("the key was refused; put a valid one in {}", key.variable),
            (None, "") => "the server wants a key; name its variable in `key_variables`".to_owned(),
            (None, variables) => format!("the server wants a key; set {variables}"),
        },
        Cause::Region => {
            "the provider does not serve this region; choose another --model".to_owned()
        }
        Cause::UnknownModel => format!("not found; check the id in --model, and {url}"),
        Cause::Redirected => format!("the server redirects; set {url} to the final address"),
        Cause::Unreachable | Cause::Interrupted => {
            format!("no usable connection; check that the server is running, and {url} ({detail})")
        }
        Cause::OutOfFiles => detail.to_string(),
        Cause::RateLimit => "rate-limited; wait a minute, or raise the account's limit".to_owned(),
        Cause::DailyQuota => "today's quota is used up; wait, or add another --model".to_owned(),
        Cause::Billing => "the account has no credit; check its billing".to_owned(),
        Cause::Overloaded | Cause::QueueFull | Cause::ServerError => {
            format!("the provider is in trouble; try later, or add another --model ({detail})")
        }
        Cause::ProviderTimeout | Cause::Hung => {
            "no answer in time; if the model is still loading, raise --timeout".to_owned()
        }
        Cause::ContextTooLong | Cause::Unsupported(_) | Cause::Rejected => {
            format!("the request was refused; add a rule for it in --model-config ({detail})")
        }
        Cause::Truncated | Cause::Refused | Cause::Mismatch | Cause::TooLarge => {
            format!("it gave no JSON that fits a schema; choose another --model ({detail})")
        }
    }
}
