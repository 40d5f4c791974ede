//! What the agent reads from the other services.

use std::{sync::Arc, time::Duration};

use charrette_auth::User;
use charrette_designer::DesignError;
use charrette_proto::{
    ErrorCode, Reason,
    canvas::v1::{GetRoomRequest, MemberRole, Room},
    model::v1::ListModelsRequest,
};
use charrette_runtime::{CanvasClient, ModelClient, call, status};
use parking_lot::Mutex;
use tokio::time::Instant;
use tonic::{Code, Request, Status};

use crate::rules::replies;

/// Short enough that a turn can still be resumed when a replica hangs.
const READ_TIMEOUT: Duration = Duration::from_secs(20);
const MODELS_KEPT_FOR: Duration = Duration::from_secs(5);

/// Reads a room with `user`'s rights, which must be an editor's.
pub async fn read_room(canvas: &CanvasClient, user: &User, id: &str) -> Result<Room, DesignError> {
    let gone = || DesignError::new(ErrorCode::RoomGone, replies::ROOM_GONE);
    let forbidden = || DesignError::new(ErrorCode::Forbidden, replies::FORBIDDEN);
    let mut request = call::as_user(user, GetRoomRequest { room_id: id.to_owned(), version: None });
    request.set_timeout(READ_TIMEOUT);
    let response =
        canvas.clone().get_room(request).await.map_err(|status| match status.code() {
            Code::NotFound => gone(),
            Code::PermissionDenied => forbidden(),
            _ => service_failure("canvas", &status),
        })?;
    let room = response.into_inner().room.ok_or_else(gone)?;
    if room.role() == MemberRole::Viewer { Err(forbidden()) } else { Ok(room) }
}

/// The error for a failed call to `service`.
pub fn service_failure(service: &'static str, status: &Status) -> DesignError {
    let reason = status::known_reason(status).filter(|_| status.code() == Code::Unavailable);
    let reason = reason.unwrap_or(Reason::Interrupted);
    DesignError::Unavailable { service, reason, cause: status.to_string() }
}

/// The model gateway, and its chain as last seen.
#[derive(Debug)]
pub struct Models {
    pub gateway: ModelClient,
    seen: Mutex<Option<(Instant, Arc<[String]>)>>,
}

impl Models {
    pub fn new(gateway: ModelClient) -> Self {
        Self { gateway, seen: Mutex::default() }
    }

    /// The configured models, perhaps as of a moment ago.
    pub async fn recent(&self) -> Result<Arc<[String]>, DesignError> {
        let seen = self.seen.lock().clone();
        match seen {
            Some((at, models)) if at.elapsed() < MODELS_KEPT_FOR => Ok(models),
            _ => self.current().await,
        }
    }

    /// The configured models. An unreachable gateway is an error, never an empty list: the
    /// built-in designer must not stand in for a model.
    pub async fn current(&self) -> Result<Arc<[String]>, DesignError> {
        let mut request = Request::new(ListModelsRequest {});
        request.set_timeout(READ_TIMEOUT);
        let response = self.gateway.clone().list_models(request).await;
        let response = response.map_err(|status| service_failure("model gateway", &status))?;
        let models: Arc<[String]> = response.into_inner().models.into();
        *self.seen.lock() = Some((Instant::now(), Arc::clone(&models)));
        Ok(models)
    }
}
