//! Starting and reading a turn. With `wait`, either outlasts the replica that first took it.

use axum::{Json, response::IntoResponse};
use charrette_proto::{
    Reason,
    session::v1::{GetTurnRequest, StartTurnRequest},
};
use charrette_runtime::{call::as_user, id, status};
use http::StatusCode;
use tonic::Response;

use super::Call;
use crate::{error::ApiResult, patience::Patience};

pub async fn start(mut call: Call) -> ApiResult {
    let mut request: StartTurnRequest = call.message()?;
    let wait = request.wait;
    if wait && request.request_id.is_empty() {
        // A repeat then finds the turn that was stored, and cannot start a second.
        request.request_id = id::new();
    }
    let attempt = || {
        let (mut client, request) = (call.gateway.session.clone(), request.clone());
        let request = as_user(&call.user, request);
        async move { client.start_turn(request).await }
    };
    let turn = persist(wait, attempt).await?.turn;
    Ok((if wait { StatusCode::OK } else { StatusCode::ACCEPTED }, Json(turn)).into_response())
}

pub async fn get(mut call: Call) -> ApiResult {
    let request: GetTurnRequest = call.message()?;
    let attempt = || {
        let (mut client, request) = (call.gateway.session.clone(), request.clone());
        let request = as_user(&call.user, request);
        async move { client.get_turn(request).await }
    };
    Ok(Json(persist(request.wait, attempt).await?.turn).into_response())
}

/// Makes a call once, or if the user asked to `wait`, until a replica sees it through.
async fn persist<T, F>(wait: bool, attempt: impl Fn() -> F) -> tonic::Result<T>
where
    F: Future<Output = tonic::Result<Response<T>>>,
{
    let mut outcome = attempt().await;
    // A request that was shed has started nothing, and repeating it would add to the load.
    let was_shed = |failure| status::known_reason(failure) == Some(Reason::Overloaded);
    if wait && !outcome.as_ref().is_err_and(was_shed) {
        let mut patience = Patience::default();
        while let Err(failure) = outcome {
            patience.bear(failure).await?;
            outcome = attempt().await;
        }
    }
    outcome.map(Response::into_inner)
}
