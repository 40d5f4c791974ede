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
    design::v1::{Designer, DesignerKind},
    time,
};
use charrette_runtime::{CanvasClient, ResponseStream, call, status};
use futures::{StreamExt, future::join, stream};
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
    turn::{Deadline, Ids, Turn, out_of_time},
};

/// For a caller that does not say how much time the turn has.
const DEFAULT_TIME: Duration = Duration::from_secs(300);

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
        let input = input(request.input.take())?;
        if request.room_id.is_empty() {
            return Err(status::invalid_field(
                Reason::NoRoom,
                "roomId",
                "name the room that the turn is in",
            ));
        }

        let (agent, (sender, receiver)) = (self.clone(), mpsc::unbounded_channel());
        let work = async move {
            // The receiver is dropped together with this future, so sending cannot fail.
            let send = |event: tonic::Result<Event>| {
                sender.send(event.map(|event| RunTurnResponse { event: Some(event) })).ok();
            };
            let RunTurnRequest { room_id: room, session_id: session, turn_id: turn, .. } = request;
            let turn = Turn {
                config: &agent.config,
                ids: Ids { room, session, turn },
                input,
                conversation: request.conversation.unwrap_or_default(),
                checkpoint: request.checkpoint,
                deadline: Deadline::after(request.time_left.map_or(DEFAULT_TIME, time::from_proto)),
                emit: &|event| send(Ok(event)),
            };
            send(agent.run(&turn, &user).await.or_else(outcome_or_status).map(Event::Outcome));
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
    async fn run(&self, turn: &Turn<'_>, user: &User) -> Result<Outcome, DesignError> {
        let read = async {
            let (span, started) = (turn.ids.span("read-room"), Instant::now());
            let room = read_room(&self.canvas, user, &turn.ids.room).instrument(span.clone()).await;
            metrics::step_ended("read-room", &span, started.elapsed(), room.as_ref().err());
            room
        };
        let both = timeout_at(turn.deadline.at, join(read, self.models.recent()));
        let (room, models) = both.await.map_err(|_| out_of_time())?;
        let room = room?;
        match models?.first() {
            Some(model) => {
                let (gateway, config) = (&self.models.gateway, &self.config);
                turn.run(&room, &ModelDesigner { gateway, config, user }, model).await
            }
            None => turn.run(&room, &BuiltIn, "built-in").await,
        }
    }
}

fn input(input: Option<run_turn_request::Input>) -> tonic::Result<Input> {
    match input {
        Some(run_turn_request::Input::Message(text)) => Ok(Input::Message(text)),
        Some(run_turn_request::Input::Answers(given)) => Ok(Input::Answers(given.answers)),
        Some(run_turn_request::Input::Skip(_)) => Ok(Input::Skip),
        None => Err(status::invalid_field(
            Reason::NoInput,
            "input",
            "give a message, answers or a skip",
        )),
    }
}

/// A final failure is an outcome. A status tells the session to run the turn again.
fn outcome_or_status(error: DesignError) -> tonic::Result<Outcome> {
    match error {
        DesignError::Failed { code, text } => {
            let action = Some(Action::ErrorCode(code.as_str().to_owned()));
            Ok(Outcome { text, brief: None, action })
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
