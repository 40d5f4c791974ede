//! Liveness and readiness.

use std::{sync::Arc, time::Duration};

use axum::{Json, extract::State};
use charrette_auth::User;
use charrette_proto::{Reason, session::v1::CheckReadinessRequest};
use charrette_runtime::{call, status};
use charrette_telemetry::propagation;
use serde_json::{Value, json};
use tonic::Code;
use tracing::Instrument;

use crate::{
    error::{ApiError, ApiResult},
    gateway::Gateway,
};

const READY_TIMEOUT: Duration = Duration::from_secs(3);
/// A parent that is not sampled, so that probes do not fill the trace store.
const UNSAMPLED: &str = "00-00000000000000000000000000000001-0000000000000001-00";

pub async fn live() -> Json<Value> {
    Json(json!({"status": "ok"}))
}

/// Succeeds when a turn could be served. Anyone may ask, so a refusal names no path or host.
pub async fn ready(State(gateway): State<Arc<Gateway>>) -> ApiResult<Json<Value>> {
    if gateway.shutdown.requested().is_cancelled() {
        return Err(status::draining().into());
    }
    let span = tracing::info_span!("readiness");
    propagation::resume(&span, UNSAMPLED);
    let mut request = call::as_user(&User::local(), CheckReadinessRequest {});
    request.set_timeout(READY_TIMEOUT);
    match gateway.session.clone().check_readiness(request).instrument(span).await {
        Ok(_) => Ok(live().await),
        Err(cause) => {
            Err(ApiError::new(Code::Unavailable, Reason::NotReady, status::relay(cause).message()))
        }
    }
}
