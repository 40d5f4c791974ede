//! One step: attempts along a chain of models, until one answers or the policy gives up.

use std::{sync::Arc, time::Duration};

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
    style::{Feature, RequestStyle},
};

/// Runs a step on `chain`. Deltas and failed attempts go to `events`, and why each failed to
/// `failures`.
pub(crate) async fn run(
    registry: &Registry,
    chain: &[Arc<Model>],
    prompt: Prompt,
    deadline: Instant,
    events: &Events,
    failures: &mut Vec<Failure>,
) -> Result<Completion, Failure> {
    let providers = chain.iter().map(|model| model.provider.name.as_str()).collect();
    let policy = Policy::new(registry.limits, providers);
    let mut step = Step { registry, policy, prompt, deadline, events, failures };
    let mut reported: Option<Failure> = None;

    while let Some(model) = chain.get(step.policy.position()) {
        let (failure, next) = match step.ask_with_retries(model).await {
            Ok(completion) => return Ok(completion),
            Err(ending) => ending,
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

struct Step<'a> {
    registry: &'a Registry,
    policy: Policy<'a>,
    prompt: Prompt,
    deadline: Instant,
    events: &'a Events,
    failures: &'a mut Vec<Failure>,
}

impl Step<'_> {
    /// Fails with the model's last failure, and whether to fall back or give up.
    async fn ask_with_retries(&mut self, model: &Model) -> Result<Completion, (Failure, Next)> {
        let mut style = model.style(&self.prompt.step);
        loop {
            let (mut failure, text) = match self.ask(model, &style).await {
                Ok(completion) => {
                    model.record_success(&self.prompt.step, style);
                    return Ok(completion);
                }
                Err(failed) => failed,
            };
            if failure.cause == Cause::DailyQuota {
                model.skip_for(self.registry.limits.rest.max(failure.delay.unwrap_or_default()));
            }
            prepare_retry(&mut self.prompt, &mut style, &mut failure, &text);
            let next = self.policy.after(&failure, self.time_left(), fastrand::f64());
            report_failure(model, &self.prompt.step, &failure, next);
            self.failures.push(failure.clone());
            match next {
                Next::Retry(wait) if wait.is_zero() => {}
                Next::Retry(wait) => {
                    sleep(wait).instrument(spans::backoff(model, &failure, wait)).await;
                }
                Next::FallBack | Next::GiveUp => return Err((failure, next)),
            }
        }
    }

    /// Waits for a slot and makes one attempt. A failure comes with whatever the model wrote.
    async fn ask(
        &self,
        model: &Model,
        style: &RequestStyle,
    ) -> Result<Completion, (Failure, String)> {
        let slot = attempt::queue(&model.provider, self.attempt_deadline()).await;
        let slot = slot.map_err(|failure| (failure, String::new()))?;
        let deadline = self.attempt_deadline();
        let AttemptResult { report, text, json } =
            attempt::run(self.registry, model, style, &self.prompt, deadline, self.events).await;
        drop(slot);
        match json {
            Ok(json) => Ok(Completion { json, attempt: Some(report) }),
            Err(failure) => {
                self.events.send(Event::FailedAttempt(report)).await.ok();
                Err((failure, text))
            }
        }
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    fn attempt_deadline(&self) -> Instant {
        Instant::now() + self.policy.share(self.time_left())
    }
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
            match plainer {
                Some(plainer) => *style = Arc::new(plainer),
                // No limit was sent, so it is the prompt that does not fit.
                None if feature == Feature::LimitSize => failure.cause = Cause::ContextTooLong,
                None => {}
            }
        }
        _ => {}
    }
}
