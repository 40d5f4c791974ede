//! One step: attempts along a chain of models, until one answers or the policy gives up.

use std::sync::Arc;

use charrette_proto::{
    ErrorCode,
    model::v1::{Completion, generate_response::Event},
};
use tokio::time::{Instant, sleep};
use tracing::Instrument;

use crate::{
    attempt::{self, AttemptResult, Events},
    failure::{Cause, Failure},
    metrics,
    policy::{Next, Policy},
    prompt::Prompt,
    registry::{Model, Registry},
    spans,
    style::RequestStyle,
};

/// Runs a step on `chain`. Deltas and failed attempts go to `events`.
pub(crate) async fn run(
    registry: &Registry,
    chain: &[Arc<Model>],
    mut prompt: Prompt,
    deadline: Instant,
    events: &Events,
) -> Result<Completion, Failure> {
    let time_left = || deadline.saturating_duration_since(Instant::now());
    let providers = chain.iter().map(|model| model.provider.name.as_str()).collect();
    let mut policy = Policy::new(registry.limits, providers);
    let mut reported: Option<Failure> = None;

    while let Some(model) = chain.get(policy.position()) {
        let mut style = model.style();
        let (failure, next) = loop {
            let attempt_deadline = || Instant::now() + policy.share(time_left());
            let (mut failure, text) = match attempt::queue(&model.provider, attempt_deadline())
                .await
            {
                Err(failure) => (failure, String::new()),
                Ok(slot) => {
                    let AttemptResult { report, text, json } =
                        attempt::run(registry, model, &style, &prompt, attempt_deadline(), events)
                            .await;
                    drop(slot);
                    match json {
                        Ok(json) => {
                            model.record_success(style);
                            return Ok(Completion { json, attempt: Some(report) });
                        }
                        Err(failure) => {
                            events.send(Event::FailedAttempt(report)).await.ok();
                            (failure, text)
                        }
                    }
                }
            };
            if failure.cause == Cause::DailyQuota {
                model.skip_for(registry.limits.rest.max(failure.delay.unwrap_or_default()));
            }
            prepare_retry(&mut prompt, &mut style, &mut failure, &text);
            let next = policy.after(&failure, time_left(), fastrand::f64());
            report_failure(model, &prompt.step, &failure, next);
            match next {
                Next::Retry(wait) if wait.is_zero() => {}
                Next::Retry(wait) => {
                    sleep(wait).instrument(spans::backoff(model, &failure, wait)).await;
                }
                Next::FallBack | Next::GiveUp => break (failure, next),
            }
        };
        // A misnamed fallback must not hide why the model before it failed.
        if reported.is_none() || failure.cause.code() != ErrorCode::ModelSetup {
            reported = Some(failure);
        }
        if next == Next::GiveUp {
            break;
        }
    }
    Err(reported.unwrap_or_else(|| Cause::UnknownModel.because("no model is configured")))
}

/// Logs a failed attempt, with the provider's own words, and counts a fallback.
fn report_failure(model: &Model, step: &str, failure: &Failure, next: Next) {
    let (cause, detail) = (failure.cause.label(), &failure.detail);
    tracing::warn!(model = model.name, step, cause, detail, ?next, "a model attempt failed");
    if next == Next::FallBack {
        metrics::count_fallback(&model.name, failure.cause);
    }
}

/// Changes the request so that a retry could go better, or notes that a retry cannot help.
fn prepare_retry(
    prompt: &mut Prompt,
    style: &mut Arc<RequestStyle>,
    failure: &mut Failure,
    answer: &str,
) {
    match failure.cause {
        Cause::Mismatch => prompt.correct(answer, &failure.detail),
        Cause::Truncated => failure.may_retry = prompt.raise_output_limit(style),
        Cause::Unsupported(feature) => {
            let plainer = style.without(feature);
            failure.may_retry = plainer.is_some();
            if let Some(plainer) = plainer {
                *style = Arc::new(plainer);
            }
        }
        _ => {}
    }
}
