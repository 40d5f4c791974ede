//! The gRPC edge: who may call, and which handler answers.

mod alternative;
mod input;
mod preview;
mod sessions;
mod turns;
mod watch;

use std::sync::Arc;

use charrette_auth::User;
use charrette_proto::{
    agent::v1::GetDesignerRequest,
    canvas::v1::{GetAccessResponse, MemberRole},
    session::v1::{session_service_server::SessionService, *},
};
use charrette_runtime::{AgentClient, PollBudget, ResponseStream, Shutdown, call, id, status};
use tonic::{Code, Request, Response};

pub use self::watch::checks as watch_checks;
use crate::{
    error::{Error, Result},
    events::Events,
    rooms::Rooms,
    runner::Runner,
    store::{SessionRecord, Store},
};

#[derive(Clone, Debug)]
pub struct Sessions {
    pub store: Store,
    pub events: Events,
    pub rooms: Rooms,
    pub runner: Arc<Runner>,
    pub agent: AgentClient,
    pub shutdown: Shutdown,
    pub watch_checks: PollBudget,
    pub sign_in: bool,
    pub max_turns_per_user: Option<u32>,
}

impl Sessions {
    /// The caller's own session, whether or not they still have access to its room.
    async fn own_session(&self, user: &User, id: &str) -> Result<SessionRecord> {
        if !id::is_well_formed(id) {
            return Err(Error::SessionNotFound);
        }
        let session = self.store.session(id).await?.filter(|session| session.user == *user);
        session.ok_or(Error::SessionNotFound)
    }

    /// The caller's own session, and their access to its room. Every call on a session but its
    /// deletion starts here.
    async fn authorize(&self, user: &User, id: &str) -> Result<(SessionRecord, GetAccessResponse)> {
        let session = self.own_session(user, id).await?;
        self.runner.note_opened(id);
        match self.rooms.access(user, &session.room_id).await {
            Ok(access) => Ok((session, access)),
            Err(status) if status.code() == Code::NotFound => Err(Error::SessionNotFound),
            Err(status) => Err(status.into()),
        }
    }

    async fn info(&self, user: User) -> Result<GetInfoResponse> {
        let mut agent = self.agent.clone();
        let (designer, canvas, storage) = tokio::join!(
            agent.get_designer(GetDesignerRequest {}),
            self.rooms.missing(vec![id::new()]),
            self.store.ping(),
        );
        if canvas.is_err() || storage.is_err() {
            // The check names the file, which the failed query does not.
            self.check_storage().await?;
        }
        canvas?;
        storage?;
        Ok(GetInfoResponse {
            user: user.to_string(),
            designer: designer.map_err(status::relay)?.into_inner().designer,
            sign_in: self.sign_in,
            version: env!("CARGO_PKG_VERSION").into(),
        })
    }

    async fn check_storage(&self) -> Result<()> {
        let (own, canvas) = tokio::join!(self.store.fault(), self.rooms.storage_fault());
        let faults: Vec<_> = own.into_iter().chain(canvas?).collect();
        if faults.is_empty() { Ok(()) } else { Err(Error::StorageFault(faults.join("; "))) }
    }
}

fn require_editor(access: &GetAccessResponse) -> Result<()> {
    let can_edit = matches!(access.role(), MemberRole::Editor | MemberRole::Owner);
    can_edit.then_some(()).ok_or(Error::NotEditor)
}

type RpcResult<T> = tonic::Result<Response<T>>;

/// Runs `handler` for the request's user.
async fn handle<Q, R, F>(request: Request<Q>, handler: impl FnOnce(User, Q) -> F) -> RpcResult<R>
where
    F: Future<Output = Result<R>>,
{
    let user = call::user(&request)?;
    Ok(Response::new(handler(user, request.into_inner()).await?))
}

#[tonic::async_trait]
impl SessionService for Sessions {
    type WatchSessionStream = ResponseStream<WatchSessionResponse>;

    async fn get_info(&self, request: Request<GetInfoRequest>) -> RpcResult<GetInfoResponse> {
        handle(request, |user, _| self.info(user)).await
    }

    async fn check_readiness(
        &self,
        request: Request<CheckReadinessRequest>,
    ) -> RpcResult<CheckReadinessResponse> {
        call::require_service(&request)?;
        self.check_storage().await?;
        self.info(User::local()).await?;
        Ok(Response::new(CheckReadinessResponse {}))
    }

    async fn create_session(
        &self,
        request: Request<CreateSessionRequest>,
    ) -> RpcResult<CreateSessionResponse> {
        handle(request, |user, request| sessions::create(self, user, request)).await
    }

    async fn get_session(
        &self,
        request: Request<GetSessionRequest>,
    ) -> RpcResult<GetSessionResponse> {
        handle(request, |user, request| sessions::get(self, user, request)).await
    }

    async fn list_sessions(
        &self,
        request: Request<ListSessionsRequest>,
    ) -> RpcResult<ListSessionsResponse> {
        handle(request, |user, request| sessions::list(self, user, request)).await
    }

    async fn update_session(
        &self,
        request: Request<UpdateSessionRequest>,
    ) -> RpcResult<UpdateSessionResponse> {
        handle(request, |user, request| sessions::update(self, user, request)).await
    }

    async fn delete_session(
        &self,
        request: Request<DeleteSessionRequest>,
    ) -> RpcResult<DeleteSessionResponse> {
        handle(request, |user, request| sessions::delete(self, user, request)).await
    }

    async fn start_turn(&self, request: Request<StartTurnRequest>) -> RpcResult<StartTurnResponse> {
        handle(request, |user, request| turns::start(self, user, request)).await
    }

    async fn get_turn(&self, request: Request<GetTurnRequest>) -> RpcResult<GetTurnResponse> {
        handle(request, |user, request| turns::get(self, user, request)).await
    }

    async fn list_turns(&self, request: Request<ListTurnsRequest>) -> RpcResult<ListTurnsResponse> {
        handle(request, |user, request| turns::list(self, user, request)).await
    }

    async fn cancel_turn(
        &self,
        request: Request<CancelTurnRequest>,
    ) -> RpcResult<CancelTurnResponse> {
        handle(request, |user, request| turns::cancel(self, user, request)).await
    }

    async fn list_messages(
        &self,
        request: Request<ListMessagesRequest>,
    ) -> RpcResult<ListMessagesResponse> {
        handle(request, |user, request| sessions::messages(self, user, request)).await
    }

    async fn get_preview(
        &self,
        request: Request<GetPreviewRequest>,
    ) -> RpcResult<GetPreviewResponse> {
        handle(request, |user, request| preview::get(self, user, request)).await
    }

    async fn create_alternative(
        &self,
        request: Request<CreateAlternativeRequest>,
    ) -> RpcResult<CreateAlternativeResponse> {
        handle(request, |user, request| alternative::create(self, user, request)).await
    }

    async fn watch_session(
        &self,
        request: Request<WatchSessionRequest>,
    ) -> RpcResult<Self::WatchSessionStream> {
        handle(request, |user, request| watch::start(self, user, request)).await
    }
}
