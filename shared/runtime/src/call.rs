//! Whose behalf a call is made on.

use charrette_auth::{AuthError, Caller, USER_HEADER, User};
use charrette_proto::Reason;
use tonic::{Code, Request};

use crate::status;

/// The user that an incoming request is for.
pub fn user<T>(request: &Request<T>) -> tonic::Result<User> {
    caller(request)?.user.clone().ok_or_else(|| {
        let message = format!("with the service token, name the user in `{USER_HEADER}`");
        status::new(Code::Unauthenticated, Reason::NoUser, message)
    })
}

/// Refuses an incoming request that was not made with the service token.
pub fn require_service<T>(request: &Request<T>) -> tonic::Result<()> {
    if caller(request)?.is_service { Ok(()) } else { Err(services_only()) }
}

/// An outgoing request that is made with `user`'s rights.
pub fn as_user<T>(user: &User, message: T) -> Request<T> {
    let mut request = Request::new(message);
    // Percent-encoding leaves nothing that a header cannot hold.
    if let Ok(value) = user.to_header().parse() {
        request.metadata_mut().insert(USER_HEADER, value);
    }
    request
}

pub(crate) fn services_only() -> tonic::Status {
    status::new(Code::PermissionDenied, Reason::ServicesOnly, "this call needs the service token")
}

fn caller<T>(request: &Request<T>) -> tonic::Result<&Caller> {
    request.extensions().get().ok_or_else(|| status::unauthenticated(&AuthError::Missing))
}
