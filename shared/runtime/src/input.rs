//! Checks on callers' input that every service makes the same way.

use charrette_proto::Reason;
use prost::Message;
use sha2::{Digest, Sha256};
use tonic::{Code, Status};

use crate::status;

const MAX_REQUEST_ID_CHARS: usize = 200;

/// Refuses text that is too long, or that holds a NUL, which PostgreSQL cannot store.
pub fn text(field: &str, value: &str, max_chars: usize) -> tonic::Result<()> {
    named_text(field, field, value, max_chars)
}

/// [`text`] for what a person typed. The message calls it `name`, and the details name the field.
pub fn named_text(field: &str, name: &str, value: &str, max_chars: usize) -> tonic::Result<()> {
    if value.contains('\0') {
        return Err(status::invalid_field(
            Reason::NulInText,
            field,
            format!("{name} contains a NUL character"),
        ));
    }
    if value.len() > max_chars && value.chars().count() > max_chars {
        let message = format!("{name} is too long: the limit is {max_chars} characters");
        return Err(status::invalid_field(Reason::TextTooLong, field, message));
    }
    Ok(())
}

/// A caller's `request_id` and what it asked for. Store both in the transaction that has the effect.
#[derive(Clone, Debug)]
pub struct RequestKey {
    /// The caller's id for the request.
    pub id: String,
    /// A hash of the request.
    pub digest: Vec<u8>,
}

impl RequestKey {
    /// The key of `request`, or `None` when `id` is empty.
    pub fn new(id: &str, request: &impl Message) -> tonic::Result<Option<Self>> {
        text("requestId", id, MAX_REQUEST_ID_CHARS)?;
        let key =
            || Self { id: id.into(), digest: Sha256::digest(request.encode_to_vec()).to_vec() };
        Ok((!id.is_empty()).then(key))
    }

    /// Refuses a repeat of the id whose request differs from the one that was `stored`.
    pub fn check_repeat(&self, stored: &[u8]) -> tonic::Result<()> {
        if self.digest == stored { Ok(()) } else { Err(reused()) }
    }
}

fn reused() -> Status {
    let message = "this requestId was already used for a different request";
    status::new(Code::Aborted, Reason::RequestIdReused, message)
}
