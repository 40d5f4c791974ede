//! The designer that asks a language model, through the model gateway.

mod instructions;
mod partial;
mod prompt;
mod reply;
mod schema;

use std::time::Duration;

use async_trait::async_trait;
use charrette_auth::User;
use charrette_designer::{
    Call, Context, DesignError, Designer, Input, Usage, draft, instructions::Step,
};
use charrette_proto::{
    ErrorCode,
    model::v1::{
        Attempt, ChatMessage, GenerateRequest, GenerateResponse, Speaker, Thinking,
        generate_response::Event,
    },
    time,
};
use charrette_runtime::{ModelClient, call, status};
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep_until};
use tonic::{Status, Streaming};

use self::{instructions::instructions, partial::PartialPlan};
use crate::{config::Config, peers::service_failure, rules::replies};

/// The gateway's own timeout must come first, since it knows why the time ran out.
const TRANSPORT_MARGIN: Duration = Duration::from_secs(5);

/// Asks the configured model chain on one user's behalf.
#[derive(Debug)]
pub struct ModelDesigner<'a> {
    pub gateway: &'a ModelClient,
    pub config: &'a Config,
    pub user: &'a User,
}

#[async_trait]
impl Designer for ModelDesigner<'_> {
    async fn analyze(
        &self,
        context: &Context,
        call: &mut Call<'_>,
    ) -> Result<draft::Analysis, DesignError> {
        self.generate(Step::Analyze, context, prompt::analyze(context), call).await
    }

    async fn plan(
        &self,
        context: &Context,
        call: &mut Call<'_>,
    ) -> Result<draft::Plan, DesignError> {
        self.generate(Step::Plan, context, prompt::plan(context), call).await
    }

    async fn repair(
        &self,
        context: &Context,
        plan: &draft::Plan,
        problems: &[String],
        call: &mut Call<'_>,
    ) -> Result<draft::Repair, DesignError> {
        self.generate(Step::Repair, context, prompt::repair(context, plan, problems), call).await
    }

    fn can_repair_designs(&self) -> bool {
        true
    }
}

impl ModelDesigner<'_> {
    async fn generate<T: DeserializeOwned>(
        &self,
        step: Step,
        context: &Context,
        data: String,
        call: &mut Call<'_>,
    ) -> Result<T, DesignError> {
        let request = GenerateRequest {
            timeout: Some(time::to_proto(call.timeout)),
            ..request(step, self.config, context, data)
        };
        let mut request = call::as_user(self.user, request);
        request.set_timeout(call.timeout + TRANSPORT_MARGIN);
        let events = self.gateway.clone().generate(request).await.map_err(failure)?.into_inner();
        reply::read(&read_events(events, call).await?).map_err(|error| {
            tracing::warn!(%error, "a reply that fits its schema could not be read");
            DesignError::new(ErrorCode::Generic, replies::UNREADABLE)
        })
    }
}

/// What the plan step sends for a very small design, so that a model can be tried with it.
pub fn trial_request(config: &Config) -> GenerateRequest {
    let message =
        "A browser loads a page from one web server. Draw just those two, with no document.";
    let context = Context { input: Input::Message(message.into()), ..Default::default() };
    request(Step::Plan, config, &context, prompt::plan(&context))
}

fn request(step: Step, config: &Config, context: &Context, data: String) -> GenerateRequest {
    let (name, schemas, thinking) = match step {
        Step::Analyze => ("analyze", &schema::ANALYZE, config.analyze_thinking),
        Step::Plan => ("plan", &schema::PLAN, config.plan_thinking),
        Step::Repair => ("repair", &schema::REPAIR, config.repair_thinking),
    };
    GenerateRequest {
        step: name.into(),
        system: instructions(step, context),
        messages: vec![ChatMessage { speaker: Speaker::User.into(), text: data }],
        schema_json: schemas.portable.clone(),
        accept_schema_json: schemas.accept.clone(),
        thinking: Thinking::from(thinking).into(),
        stream: step == Step::Plan,
        conversation_id: context.session_id.clone(),
        ..Default::default()
    }
}

/// Reports usage and partial plans until the completion, and returns its JSON.
async fn read_events(
    mut events: Streaming<GenerateResponse>,
    call: &mut Call<'_>,
) -> Result<String, DesignError> {
    let mut partial = PartialPlan::default();
    loop {
        let due = partial.due();
        let message = tokio::select! {
            message = events.message() => message.map_err(failure)?,
            () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                partial.read(Instant::now()).into_iter().for_each(call.on_partial);
                continue;
            }
        };
        let ended_early = || failure(Status::unavailable("the stream ended without a completion"));
        match message.ok_or_else(ended_early)?.event {
            Some(Event::Delta(text)) => partial.push(&text, Instant::now()),
            Some(Event::FailedAttempt(attempt)) => {
                add_attempt(&mut call.usage, attempt);
                if partial.reset() {
                    (call.on_partial)(draft::Plan::default());
                }
            }
            Some(Event::Completion(completion)) => {
                add_attempt(&mut call.usage, completion.attempt.unwrap_or_default());
                // Hanging up before the trailers would mark a good call as cancelled in the trace.
                events.message().await.ok();
                return Ok(completion.json);
            }
            None => {}
        }
    }
}

fn add_attempt(usage: &mut Usage, attempt: Attempt) {
    usage.model = attempt.model;
    usage.input_tokens = usage.input_tokens.saturating_add(attempt.input_tokens);
    usage.output_tokens = usage.output_tokens.saturating_add(attempt.output_tokens);
    usage.attempts += 1;
}

/// A provider's failure ends the turn. After any other, the turn may be run again.
fn failure(status: Status) -> DesignError {
    match status::reason(&status).as_deref().and_then(ErrorCode::parse) {
        Some(code) => DesignError::new(code, status.message()),
        None => service_failure("model gateway", &status),
    }
}
