//! Checks the keys and models for `charrette doctor`.

mod advice;
mod ollama;

use std::{slice, sync::Arc, time::Duration};

use charrette_proto::model::v1::{ChatMessage, GenerateRequest, Speaker};
use futures::future;
use tokio::{sync::mpsc, time::Instant};

use self::advice::advice;
use crate::{
    Config,
    failure::Failure,
    generate, grpc,
    provider::Provider,
    registry::{Model, Registry},
    schema::SchemaCache,
};

const PROBE_SCHEMA: &str = r#"{"type":"object","properties":{"status":{"type":"string","enum":["ready"]}},"required":["status"],"additionalProperties":false}"#;
const PROBE_TOKENS: u32 = 256;
const LONGEST_PROBE: Duration = Duration::from_secs(3600);

/// Whether to call the models.
#[derive(Clone, Copy, Debug)]
pub enum Probe {
    /// Read the settings only.
    Never,
    /// Ask each model once, and give it this long.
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

/// [`diagnose_with`] a one-line question, which shows only that a model can be reached.
pub async fn diagnose(config: &Config, probe: Probe) -> Vec<Finding> {
    let text = "Report your status as ready, in JSON.".to_owned();
    let request = GenerateRequest {
        step: "doctor".to_owned(),
        messages: vec![ChatMessage { speaker: Speaker::User.into(), text }],
        schema_json: PROBE_SCHEMA.to_owned(),
        max_output_tokens: PROBE_TOKENS,
        ..Default::default()
    };
    diagnose_with(config, probe, &request).await
}

/// Checks the settings, then each provider's key, then how each model answers `request`.
pub async fn diagnose_with(
    config: &Config,
    probe: Probe,
    request: &GenerateRequest,
) -> Vec<Finding> {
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
        let probes = registry.models.iter().map(async |model| {
            let result = ask(&registry, model, request, timeout.min(LONGEST_PROBE)).await;
            // Ollama states a model's context only once a call has loaded it.
            [Some(Finding { subject: model.name.clone(), result }), ollama::context(model).await]
        });
        findings.extend(future::join_all(probes).await.into_iter().flatten().flatten());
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

/// Makes the call as the service would. The provider's words for each failed attempt are shown,
/// also when a later one succeeds.
async fn ask(
    registry: &Registry,
    model: &Arc<Model>,
    request: &GenerateRequest,
    timeout: Duration,
) -> Result<String, String> {
    let prompt = grpc::prompt(request.clone(), &SchemaCache::new(), registry)
        .map_err(|status| status.message().to_owned())?;
    let (unread_events, _) = mpsc::channel(1);
    let (chain, started, mut failures) = (slice::from_ref(model), Instant::now(), Vec::new());
    let result =
        generate::run(registry, chain, prompt, started + timeout, &unread_events, &mut failures)
            .await;

    let mut words: Vec<_> = failures.into_iter().map(own_words).collect();
    words.dedup();
    let (words, seconds) = (words.join("; then "), started.elapsed().as_secs_f64());
    match result {
        Ok(_) if words.is_empty() => Ok(format!("answered in {seconds:.1} s")),
        Ok(_) => Ok(format!("answered in {seconds:.1} s, once asked again ({words})")),
        Err(failure) => Err(format!("{} ({words})", advice(failure.cause, &model.provider))),
    }
}

fn own_words(Failure { detail, said, .. }: Failure) -> String {
    let said = said.trim();
    if said.is_empty() || detail.contains(said) {
        detail
    } else {
        format!("{detail}, and said: {said}")
    }
}
