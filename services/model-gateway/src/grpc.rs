//! The gRPC edge: requests are checked here, and failures become a status.

use std::{sync::Arc, time::Duration};

use charrette_proto::{
    ErrorCode, Reason,
    model::v1::{
        GenerateRequest, GenerateResponse, ListModelsRequest, ListModelsResponse, Speaker,
        generate_response::Event, model_gateway_service_server::ModelGatewayService,
    },
    time,
};
use charrette_runtime::{ResponseStream, Shutdown, status};
use futures::{StreamExt, stream};
use tokio::{sync::mpsc, time::Instant};
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::task::AbortOnDropHandle;
use tonic::{Code, Request, Response, Status};
use tracing::Instrument;

use crate::{
    failure::Failure,
    generate,
    prompt::{self, Prompt},
    registry::Registry,
    schema::SchemaCache,
};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);
const EVENTS_BUFFERED: usize = 16;

#[derive(Debug)]
pub(crate) struct ModelGateway {
    registry: Arc<Registry>,
    schemas: SchemaCache,
    shutdown: Shutdown,
}

impl ModelGateway {
    pub fn new(registry: Registry, shutdown: Shutdown) -> Self {
        Self { registry: Arc::new(registry), schemas: SchemaCache::new(), shutdown }
    }
}

#[tonic::async_trait]
impl ModelGatewayService for ModelGateway {
    type GenerateStream = ResponseStream<GenerateResponse>;

    async fn generate(
        &self,
        request: Request<GenerateRequest>,
    ) -> tonic::Result<Response<Self::GenerateStream>> {
        let request = request.into_inner();
        let deadline = Instant::now() + request.timeout.map_or(DEFAULT_TIMEOUT, time::from_proto);
        let prompt = prompt(request, &self.schemas, &self.registry)?;
        let (events, progress) = mpsc::channel(EVENTS_BUFFERED);
        let (registry, shutdown) = (Arc::clone(&self.registry), self.shutdown.clone());
        let work = async move {
            let chain = registry.chain(&prompt.step);
            let failures = &mut Vec::new();
            let step = generate::run(&registry, &chain, prompt, deadline, &events, failures);
            let result = shutdown.out_of_time().run_until_cancelled(step).await;
            result.ok_or_else(status::draining)?.map_err(to_status)
        };
        // In a task of its own, the deadline holds even if the caller stops reading. A caller who
        // leaves drops the handle, which aborts the provider request.
        let task = AbortOnDropHandle::new(tokio::spawn(work.in_current_span()));
        let last =
            stream::once(async { task.await.map_err(status::internal)?.map(Event::Completion) });
        let events = ReceiverStream::new(progress).map(Ok).chain(last);
        let responses =
            events.map(|event| event.map(|event| GenerateResponse { event: Some(event) }));
        Ok(Response::new(responses.boxed()))
    }

    async fn list_models(
        &self,
        _: Request<ListModelsRequest>,
    ) -> tonic::Result<Response<ListModelsResponse>> {
        let models = self.registry.default_chain.iter().map(|model| model.name.clone()).collect();
        Ok(Response::new(ListModelsResponse { models }))
    }
}

/// The prompt that a request asks for, once it is checked.
pub(crate) fn prompt(
    request: GenerateRequest,
    schemas: &SchemaCache,
    registry: &Registry,
) -> tonic::Result<Prompt> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    if !(1..=64).contains(&request.step.len()) || !request.step.bytes().all(is_plain) {
        let message = "`step` must be 1 to 64 letters, digits, `_` or `-`";
        return Err(status::invalid_field(Reason::InvalidStep, "step", message));
    }
    let thinking = request.thinking();
    let messages = prompt::alternating(request.messages);
    if messages.iter().any(|message| message.speaker() == Speaker::Unspecified)
        || messages.last().is_none_or(|last| last.speaker() != Speaker::User)
    {
        let message = "every message needs a speaker, and the last must be text from the user";
        return Err(status::invalid_field(Reason::InvalidMessages, "messages", message));
    }
    let schema = schemas.get(request.schema_json, request.accept_schema_json).map_err(|error| {
        status::invalid_field(Reason::InvalidSchema, error.field, error.to_string())
    })?;
    Ok(Prompt {
        step: request.step,
        system: request.system,
        messages,
        schema,
        thinking,
        answer_tokens: match request.max_output_tokens {
            0 => registry.limits.answer_tokens,
            tokens => tokens,
        },
        stream: request.stream,
        conversation_id: request.conversation_id,
    })
}

/// Never `UNAVAILABLE`, which invites proxies and clients to repeat a call that must not be.
fn to_status(failure: Failure) -> Status {
    let (code, reason) = match failure.cause.code() {
        ErrorCode::UsageLimit => (Code::ResourceExhausted, Reason::UsageLimit),
        ErrorCode::Timeout => (Code::DeadlineExceeded, Reason::Timeout),
        ErrorCode::ModelSetup => (Code::FailedPrecondition, Reason::ModelSetup),
        ErrorCode::Busy => (Code::Aborted, Reason::Busy),
        _ => (Code::Aborted, Reason::Generic),
    };
    match failure.delay {
        Some(wait) => status::with_retry_delay(code, reason, failure.friendly_text(), wait),
        None => status::new(code, reason, failure.friendly_text()),
    }
}
