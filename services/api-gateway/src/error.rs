//! The one shape of every error, and the HTTP status of each gRPC code.

use std::time::Duration;

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use charrette_proto::Reason;
use charrette_runtime::status;
use http::{
    HeaderValue, StatusCode,
    header::{RETRY_AFTER, WWW_AUTHENTICATE},
};
use serde_json::{Value, json};
use tonic::{Code, Status};

pub type ApiResult<T = Response> = Result<T, ApiError>;

/// Why a request failed, in words that are safe to show its sender.
#[derive(Debug)]
pub struct ApiError {
    http_status: StatusCode,
    code: Code,
    reason: String,
    message: String,
    retry_after: Option<Duration>,
}

impl ApiError {
    pub fn new(code: Code, reason: Reason, message: impl Into<String>) -> Self {
        let (reason, message) = (reason.as_str_name().to_owned(), message.into());
        Self { http_status: http_status(code), code, reason, message, retry_after: None }
    }

    pub fn invalid(reason: Reason, message: impl Into<String>) -> Self {
        Self::new(Code::InvalidArgument, reason, message)
    }

    pub fn unknown_parameter(name: &str) -> Self {
        Self::invalid(Reason::BadQuery, format!("this route has no query parameter `{name}`"))
    }

    /// For the few causes that HTTP has a better status for than the code's usual one.
    pub fn with_http_status(self, http_status: StatusCode) -> Self {
        Self { http_status, ..self }
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..self }
    }

    pub fn body(&self) -> Value {
        let code = status::code_name(self.code);
        json!({"error": {"code": code, "reason": self.reason, "message": self.message}})
    }
}

impl From<Status> for ApiError {
    fn from(status: Status) -> Self {
        let status = status::relay(status);
        let code = status.code();
        Self {
            http_status: http_status(code),
            code,
            // Kept as text, so that a reason from a later release of a service passes through.
            reason: status::reason(&status).unwrap_or_else(|| status::code_name(code).to_owned()),
            message: status.message().to_owned(),
            retry_after: status::retry_after(&status),
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.http_status, Json(self.body())).into_response();
        let headers = response.headers_mut();
        match self.code {
            Code::ResourceExhausted | Code::Unavailable => {
                let seconds = self.retry_after.unwrap_or_default().as_secs_f64().ceil() as u64;
                headers.insert(RETRY_AFTER, seconds.max(1).into());
            }
            Code::Unauthenticated => {
                headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
            }
            _ => {}
        }
        response
    }
}

fn http_status(code: Code) -> StatusCode {
    match code {
        Code::InvalidArgument | Code::OutOfRange => StatusCode::BAD_REQUEST,
        Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        Code::PermissionDenied => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::AlreadyExists | Code::FailedPrecondition | Code::Aborted => StatusCode::CONFLICT,
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::Unimplemented => StatusCode::NOT_IMPLEMENTED,
        Code::Unavailable | Code::Cancelled => StatusCode::SERVICE_UNAVAILABLE,
        Code::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        Code::Ok | Code::Unknown | Code::Internal | Code::DataLoss => {
            StatusCode::INTERNAL_SERVER_ERROR
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_429_with_its_wait_rounded_up() {
        let wait = Duration::from_millis(2100);
        let status = status::with_retry_delay(
            Code::ResourceExhausted,
            Reason::TooManyTurns,
            "slow down",
            wait,
        );
        let response = ApiError::from(status).into_response();
        assert_eq!(response.status(), 429);
        assert_eq!(response.headers()[RETRY_AFTER], "3");
    }

    #[test]
    fn a_broken_connection_is_503_and_its_details_stay_inside() {
        let error = ApiError::from(Status::unknown("h2 error from 10.1.2.3"));
        assert_eq!(error.http_status, 503);
        assert!(!error.body().to_string().contains("10.1.2.3"));
    }
}
