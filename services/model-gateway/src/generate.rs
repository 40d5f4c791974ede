//! One step: attempts along a chain of models, until one answers or the policy gives up.

use std::sync::Arc;

use charrette_proto::{
    ErrorCode,
    model::v1::{Completion, generate_response::Event},
};
use tokio::time::{Instant, sleep};
use tracing::Instrument;

use crate::{
    attempt::{self, Events, Outcome},
    failure::{Cause, Failure},
    habits::Habits,
    observe,
    policy::{Next, Policy},
    prompt::Prompt,
    roster::{Model, Roster},
};

/// Runs a step on `chain`. Deltas and failed attempts go to `events`.
pub(crate) async fn run(
    roster: &Roster,
    chain: &[Arc<Model>],
    mut prompt: Prompt,
    deadline: Instant,
    events: &Events,
) -> Result<Completion, Failure> {
    let left = || deadline.saturating_duration_since(Instant::now());
    let providers = chain.iter().map(|model| model.provider.name.as_str()).collect();
    let mut policy = Policy::new(roster.limits, providers);
    let mut earlier: Option<Failure> = None;

    while let Some(model) = chain.get(policy.position()) {
        let mut habits = model.habits();
        let (failure, next) = loop {
            let share = || Instant::now() + policy.share(left());
            let (mut failure, text) = match attempt::queue(&model.provider, share()).await {
                Err(failure) => (failure, String::new()),
                Ok(slot) => {
                    let Outcome { report, text, json } =
                        attempt::run(roster, model, &habits, &prompt, share(), events).await;
                    drop(slot);
                    match json {
                        Ok(json) => {
                            model.answered(habits);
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
                model.rest(roster.limits.rest.max(failure.delay.unwrap_or_default()));
            }
            amend(&mut prompt, &mut habits, &mut failure, &text);
            let next = policy.after(&failure, left(), fastrand::f64());
            observe::failed(model, &prompt.step, &failure, next);
            match next {
                Next::Retry(wait) if wait.is_zero() => {}
                Next::Retry(wait) => {
                    sleep(wait).instrument(observe::backoff(model, &failure, wait)).await;
                }
                Next::FallBack | Next::GiveUp => break (failure, next),
            }
        };
        // A misnamed fallback must not hide why the model before it failed.
        if earlier.is_none() || failure.cause.code() != ErrorCode::ModelSetup {
            earlier = Some(failure);
        }
        if next == Next::GiveUp {
            break;
        }
    }
    Err(earlier.unwrap_or_else(|| Cause::UnknownModel.because("no model is configured")))
}

/// Changes the request so that a retry could go better, or marks the failure as past retrying.
fn amend(prompt: &mut Prompt, habits: &mut Arc<Habits>, failure: &mut Failure, answer: &str) {
    match failure.cause {
        Cause::Mismatch => prompt.correct(answer, &failure.detail),
        Cause::Truncated => failure.may_retry = prompt.make_room(habits),
        Cause::Unsupported(feature) => {
            let plainer = habits.avoiding(feature);
            failure.may_retry = plainer.is_some();
            if let Some(plainer) = plainer {
                *habits = Arc::new(plainer);
            }
        }
        _ => {}
    }
}
