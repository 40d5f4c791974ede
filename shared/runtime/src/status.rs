//! Errors with a stable, machine-readable reason in a `google.rpc.ErrorInfo`.

mod untyped;

use std::{collections::HashMap, fmt::Display, time::Duration};

use charrette_auth::AuthError;
use charrette_proto::Reason;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

pub use self::untyped::*;

/// The `domain` of every `ErrorInfo` that the suite sends.
pub const DOMAIN: &str = "charrette";

/// An error with a `reason` for programs and a `message` for people.
pub fn new(code: Code, reason: Reason, message: impl Into<String>) -> Status {
    Status::with_error_details(code, message, details(reason))
}

/// An `INVALID_ARGUMENT` that also names the field, in a `google.rpc.BadRequest`.
pub fn invalid_field(reason: Reason, field: &str, message: impl Into<String>) -> Status {
    let (message, mut details) = (message.into(), details(reason));
    details.add_bad_request_violation(field, &message);
    Status::with_error_details(Code::InvalidArgument, message, details)
}

/// An error that also says when to try again, in a `google.rpc.RetryInfo`.
pub fn with_retry_delay(
    code: Code,
    reason: Reason,
    message: impl Into<String>,
    delay: Duration,
) -> Status {
    let mut details = details(reason);
    details.set_retry_info(Some(delay));
    Status::with_error_details(code, message, details)
}

/// Logs why storage failed, and tells the caller only that it did.
pub fn storage(cause: impl Display) -> Status {
    tracing::error!(%cause, "storage failed");
    let message = "storage is unavailable; try again";
    new(Code::Unavailable, Reason::StorageUnavailable, message)
}

/// Logs a fault of ours, and tells the caller only that there was one.
pub fn internal(cause: impl Display) -> Status {
    tracing::error!(%cause, "internal error");
    new(Code::Internal, Reason::Internal, "something went wrong on our side")
}

/// The replica is shutting down.
pub fn draining() -> Status {
    new(Code::Unavailable, Reason::Draining, "the server is restarting; try again")
}

/// The replica has too much to do.
pub fn overloaded() -> Status {
    let message = "the server is overloaded; try again shortly";
    with_retry_delay(Code::Unavailable, Reason::Overloaded, message, Duration::from_secs(1))
}

/// The caller was not recognised.
pub fn unauthenticated(cause: &AuthError) -> Status {
    let (code, reason) = match cause {
        AuthError::Missing => (Code::Unauthenticated, Reason::NoToken),
        AuthError::Expired => (Code::Unauthenticated, Reason::TokenExpired),
        AuthError::Invalid(_) | AuthError::User(_) => (Code::Unauthenticated, Reason::TokenInvalid),
        AuthError::KeysUnavailable => (Code::Unavailable, Reason::KeysUnavailable),
    };
    new(code, reason, cause.to_string())
}

/// The reason that one of our services gave, if this release knows it. Match on this one.
pub fn known_reason(status: &Status) -> Option<Reason> {
    Reason::from_str_name(&reason(status)?)
}

/// The reason as it was sent, known or not, for passing on. A broken connection has none.
pub fn reason(status: &Status) -> Option<String> {
    status.get_details_error_info().filter(|info| info.domain == DOMAIN).map(|info| info.reason)
}

/// How long the server asked the caller to wait.
pub fn retry_after(status: &Status) -> Option<Duration> {
    status.get_details_retry_info()?.retry_delay
}

/// Whether a service or its connection failed, so that the same call may succeed later.
pub fn is_transient(status: &Status) -> bool {
    match status.code() {
        Code::Unavailable | Code::DeadlineExceeded => true,
        // tonic reports a connection that breaks in mid-call under any of these.
        Code::Unknown | Code::Internal | Code::Cancelled => reason(status).is_none(),
        _ => false,
    }
}

/// Another service's error, fit to pass to our own caller: a refusal stays as it is, and a
/// broken connection becomes a plain `UNAVAILABLE`.
pub fn relay(status: Status) -> Status {
    if reason(&status).is_some() {
        return Status::with_details(
            status.code(),
            status.message(),
            status.details().to_vec().into(),
        );
    }
    if is_transient(&status) {
        tracing::warn!(cause = %status, "a call to another service broke off");
        return new(Code::Unavailable, Reason::Interrupted, "a service was interrupted; try again");
    }
    Status::new(status.code(), status.message())
}

/// A code's name in the gRPC specification, such as `FAILED_PRECONDITION`.
pub const fn code_name(code: Code) -> &'static str {
    match code {
        Code::Ok => "OK",
        Code::Cancelled => "CANCELLED",
        Code::Unknown => "UNKNOWN",
        Code::InvalidArgument => "INVALID_ARGUMENT",
        Code::DeadlineExceeded => "DEADLINE_EXCEEDED",
        Code::NotFound => "NOT_FOUND",
        Code::AlreadyExists => "ALREADY_EXISTS",
        Code::PermissionDenied => "PERMISSION_DENIED",
        Code::ResourceExhausted => "RESOURCE_EXHAUSTED",
        Code::FailedPrecondition => "FAILED_PRECONDITION",
        Code::Aborted => "ABORTED",
        Code::OutOfRange => "OUT_OF_RANGE",
        Code::Unimplemented => "UNIMPLEMENTED",
        Code::Internal => "INTERNAL",
        Code::Unavailable => "UNAVAILABLE",
        Code::DataLoss => "DATA_LOSS",
        Code::Unauthenticated => "UNAUTHENTICATED",
    }
}

fn details(reason: Reason) -> ErrorDetails {
    ErrorDetails::with_error_info(reason.as_str_name(), DOMAIN, HashMap::new())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(reason: &str, domain: &str) -> Status {
        let details = ErrorDetails::with_error_info(reason, domain, HashMap::new());
        Status::with_error_details(Code::Aborted, "refused", details)
    }

    #[test]
    fn a_reason_is_sent_by_name_and_read_back_typed() {
        let status = new(Code::Aborted, Reason::StaleVersion, "refused");
        assert_eq!(status.details(), sent("STALE_VERSION", "charrette").details());
        assert_eq!(known_reason(&status), Some(Reason::StaleVersion));
        assert_eq!(known_reason(&sent("STALE_VERSION", "example.com")), None);
    }

    #[test]
    fn a_reason_from_a_later_release_is_unknown_but_relayed() {
        let relayed = relay(sent("ROOM_ARCHIVED", DOMAIN));
        assert_eq!(known_reason(&relayed), None);
        assert_eq!(reason(&relayed).as_deref(), Some("ROOM_ARCHIVED"));
    }
}
