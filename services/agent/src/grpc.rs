//! The agent's gRPC edge.

use std::{future::ready, sync::Arc, time::Duration};

use charrette_auth::User;
use charrette_designer::{DesignError, Input};
use charrette_designer_builtin::BuiltIn;
use charrette_proto::{
    Reason,
    agent::v1::{
        GetDesignerRequest, GetDesignerResponse, Outcome, RunTurnRequest, RunTurnResponse,
        agent_service_server::AgentService, outcome::Action, run_turn_request,
        run_turn_response::Event,
    },
    canvas::v1::Room,
    design::v1::{Designer, DesignerKind, Proposal},
    time,
};
use charrette_runtime::{CanvasClient, ResponseStream, call, offload, status};
use futures::{StreamExt, future::join, stream};
use prost::Message;
use tokio::{
    sync::mpsc,
    time::{Instant, timeout_at},
};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Code, Request, Response, Status};
use tracing::Instrument;

use crate::{
    config::Config,
    designer::model::ModelDesigner,
    metrics,
    peers::{Models, read_room},
    rules::{meanwhile, proposal},
    turn::{Deadline, Ids, Turn, out_of_time, run_proposal},
};

/// For a caller that does not say how much time the turn has.
const DEFAULT_TIME: Duration = Duration::from_secs(300);

/// Far more than a round has questions. A designer reads each of them.
const MAX_ANSWERS: usize = 100;

/// From this many bytes of request and room, the rules can take milliseconds between two waits.
const SLOW_TURN_BYTES: usize = 64 << 10;

/// The service. Each turn takes a clone.
#[derive(Clone, Debug)]
pub struct Agent {
    pub config: Config,
    pub canvas: CanvasClient,
    pub models: Arc<Models>,
}

#[tonic::async_trait]
impl AgentService for Agent {
    type RunTurnStream = ResponseStream<RunTurnResponse>;

    async fn run_turn(
        &self,
        request: Request<RunTurnRequest>,
    ) -> tonic::Result<Response<Self::RunTurnStream>> {
        let user = call::user(&request)?;
        let mut request = request.into_inner();
        let request_bytes = request.encoded_len();
        let input = work(request.input.take())?;
        if request.room_id.is_empty() {
            return Err(status::invalid_field(
                Reason::NoRoom,
                "roomId",
                "name the room that the turn is in",
            ));
        }

        let (agent, (sender, receiver)) = (self.clone(), mpsc::unbounded_channel());
        // A send fails only once the caller has hung up.
        let send = move |event: tonic::Result<Event>| {
            sender.send(event.map(|event| RunTurnResponse { event: Some(event) })).ok();
        };
        let work = async move {
            let events = send.clone();
            let emit = move |event| events(Ok(event));
            let outcome = agent.run(request, request_bytes, input, user, emit).await;
            send(outcome.map(Event::Outcome));
        };
        // The stream itself drives the turn, so hanging up drops it and aborts the provider call.
        let work = stream::once(work.in_current_span()).filter_map(|()| ready(None));
        Ok(Response::new(stream::select(UnboundedReceiverStream::new(receiver), work).boxed()))
    }

    async fn get_designer(
        &self,
        _: Request<GetDesignerRequest>,
    ) -> tonic::Result<Response<GetDesignerResponse>> {
        let models = self.models.current().await.map_err(|error| unavailable(&error))?.to_vec();
        let kind = if models.is_empty() { DesignerKind::BuiltIn } else { DesignerKind::Model };
        let designer = Some(Designer { kind: kind.into(), models });
        Ok(Response::new(GetDesignerResponse { designer }))
    }
}

impl Agent {
    async fn read_room(&self, ids: &Ids, user: &User) -> Result<Room, DesignError> {
        let (span, started) = (ids.span("read-room"), Instant::now());
        let room = read_room(&self.canvas, user, &ids.room).instrument(span.clone()).await;
        metrics::step_ended("read-room", &span, started.elapsed(), room.as_ref().err());
        room
    }

    /// The room, and the model to ask if the work needs a designer and there is one.
    async fn gather(
        &self,
        work: &Work,
        ids: &Ids,
        user: &User,
    ) -> Result<(Room, Option<String>), DesignError> {
        let read = self.read_room(ids, user);
        if let Work::Check(_) = work {
            return Ok((read.await?, None));
        }
        let (room, models) = join(read, self.models.recent()).await;
        Ok((room?, models?.first().cloned()))
    }

    async fn run(
        self,
        request: RunTurnRequest,
        request_bytes: usize,
        work: Work,
        user: User,
        emit: impl Fn(Event) + Send + Sync + 'static,
    ) -> tonic::Result<Outcome> {
        let RunTurnRequest { room_id: room, session_id: session, turn_id: turn, .. } = request;
        let ids = Ids { room, session, turn };
        let (mut conversation, checkpoint) =
            (request.conversation.unwrap_or_default(), request.checkpoint);
        let deadline = Deadline::after(request.time_left.map_or(DEFAULT_TIME, time::from_proto));
        let gathered = timeout_at(deadline.at, self.gather(&work, &ids, &user)).await;
        let (room, model) = match gathered.unwrap_or_else(|_| Err(out_of_time())) {
            Ok(gathered) => gathered,
            Err(error) => return outcome_or_status(error),
        };
        meanwhile::catch_up(&mut conversation, &room.records);

        // A proposal's entries can be a few bytes each, and its checks compare them in pairs.
        let may_be_slow =
            matches!(work, Work::Check(_)) || request_bytes + room.encoded_len() >= SLOW_TURN_BYTES;
        let decided = async move {
            let (config, gateway, emit) = (&self.config, &self.models.gateway, &emit);
            let input = match work {
                Work::Design(input) => input,
                Work::Check(proposal) => {
                    return Ok(run_proposal(&ids, config, &conversation, &room, *proposal));
                }
            };
            let turn = Turn { config, ids, input, conversation, checkpoint, deadline, emit };
            match model {
                Some(model) => {
                    turn.run(&room, &ModelDesigner { gateway, config, user: &user }, &model).await
                }
                None => turn.run(&room, &BuiltIn, "built-in").await,
            }
        };
        let outcome = if may_be_slow { offload::throughout(decided).await? } else { decided.await };
        outcome.or_else(outcome_or_status)
    }
}

/// What an input asks of the agent.
enum Work {
    Design(Input),
    Check(Box<Proposal>),
}

fn work(input: Option<run_turn_request::Input>) -> tonic::Result<Work> {
    use run_turn_request::Input as Given;
    match input {
        Some(Given::Message(text)) => Ok(Work::Design(Input::Message(text))),
        Some(Given::Answers(given)) if given.answers.len() > MAX_ANSWERS => {
            let message = format!("answers is over the limit of {MAX_ANSWERS} answers");
            Err(status::invalid_field(Reason::InvalidValue, "answers", message))
        }
        Some(Given::Answers(given)) => Ok(Work::Design(Input::Answers(given.answers))),
        Some(Given::Skip(_)) => Ok(Work::Design(Input::Skip)),
        Some(Given::Proposal(given)) => match proposal::check_size(&given) {
            Ok(()) => Ok(Work::Check(given.into())),
            Err(error) => {
                Err(status::invalid_field(Reason::InvalidValue, &error.field(), error.to_string()))
            }
        },
        None => Err(status::invalid_field(
            Reason::NoInput,
            "input",
            "give a message, answers, a skip or a proposal",
        )),
    }
}

/// A final failure is an outcome. A status tells the session to run the turn again.
fn outcome_or_status(error: DesignError) -> tonic::Result<Outcome> {
    match error {
        DesignError::Failed { code, text } => {
            let action = Some(Action::ErrorCode(code.as_str().to_owned()));
            Ok(Outcome { text, action, ..Default::default() })
        }
        DesignError::Unavailable { .. } => Err(unavailable(&error)),
    }
}

fn unavailable(error: &DesignError) -> Status {
    match error {
        DesignError::Unavailable { service, reason, .. } => {
            tracing::warn!(%error, "a service that the agent needs failed");
            status::new(Code::Unavailable, *reason, format!("the {service} is unavailable"))
        }
        DesignError::Failed { .. } => status::internal(error),
    }
}
