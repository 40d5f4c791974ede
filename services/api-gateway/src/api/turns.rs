//! Starting and reading a turn. With `wait`, the call is repeated if its replica goes away.

use axum::{Json, response::IntoResponse};
use charrette_proto::session::v1::{GetTurnRequest, StartTurnRequest};
use charrette_runtime::{call::as_user, id};
use http::StatusCode;

use super::call::Call;
use crate::{error::ApiResult, retry};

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
    let response = if wait { retry::while_transient(attempt).await } else { attempt().await };
    let turn = response?.into_inner().turn;
    Ok((if wait { StatusCode::OK } else { StatusCode::ACCEPTED }, Json(turn)).into_response())
}

pub async fn get(mut call: Call) -> ApiResult {
    let request: GetTurnRequest = call.message()?;
    let attempt = || {
        let (mut client, request) = (call.gateway.session.clone(), request.clone());
        let request = as_user(&call.user, request);
        async move { client.get_turn(request).await }
    };
    let response =
        if request.wait { retry::while_transient(attempt).await } else { attempt().await };
    Ok(Json(response?.into_inner().turn).into_response())
}
