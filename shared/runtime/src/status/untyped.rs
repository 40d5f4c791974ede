//! The released forms that take a reason as text, kept for programs that call them.

use std::{collections::HashMap, time::Duration};

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use super::DOMAIN;

/// The name of `Reason::Unreachable`.
#[deprecated = "use `Reason::Unreachable`"]
pub const UNREACHABLE: &str = "UNREACHABLE";
/// The name of `Reason::Draining`.
#[deprecated = "use `Reason::Draining`"]
pub const DRAINING: &str = "DRAINING";
/// The name of `Reason::Overloaded`.
#[deprecated = "use `Reason::Overloaded`"]
pub const OVERLOADED: &str = "OVERLOADED";
/// The name of `Reason::StorageUnavailable`.
#[deprecated = "use `Reason::StorageUnavailable`"]
pub const STORAGE_UNAVAILABLE: &str = "STORAGE_UNAVAILABLE";

/// An error with any text as its reason.
#[deprecated = "use `status::new`, which takes a `Reason`"]
pub fn error(code: Code, reason: &str, message: impl Into<String>) -> Status {
    Status::with_error_details(code, message, details(reason))
}

/// An `INVALID_ARGUMENT` that names the field, with any text as its reason.
#[deprecated = "use `status::invalid_field`, which takes a `Reason`"]
pub fn invalid(reason: &str, field: &str, message: impl Into<String>) -> Status {
    let (message, mut details) = (message.into(), details(reason));
    details.add_bad_request_violation(field, &message);
    Status::with_error_details(Code::InvalidArgument, message, details)
}

/// An error that says when to try again, with any text as its reason.
#[deprecated = "use `status::with_retry_delay`, which takes a `Reason`"]
pub fn retry_later(code: Code, reason: &str, message: impl Into<String>, wait: Duration) -> Status {
    let mut details = details(reason);
    details.set_retry_info(Some(wait));
    Status::with_error_details(code, message, details)
}

fn details(reason: &str) -> ErrorDetails {
    ErrorDetails::with_error_info(reason, DOMAIN, HashMap::new())
}
