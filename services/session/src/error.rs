//! Why a call fails, and the one place where that becomes a status.

use std::time::Duration;

use charrette_runtime::status::{self, error, invalid};
use tonic::{Code, Status};

use crate::{rules::Refusal, store::StoreError};

const RETRY_AFTER: Duration = Duration::from_secs(5);

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// It does not exist, is someone else's, or its room is out of the caller's reach.
    SessionNotFound,
    TurnNotFound,
    NotEditor,
    TooManyTurnsForUser,
    TooManyTurnsForReplica,
    TurnDrawing,
    TurnSettled,
    Refused(Refusal),
    Store(StoreError),
    /// Already a status: a shared input check, or another service's answer.
    Status(Status),
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<StoreError> for Error {
    fn from(cause: StoreError) -> Self {
        Self::Store(cause)
    }
}

impl From<Status> for Error {
    fn from(status: Status) -> Self {
        Self::Status(status)
    }
}

impl From<Error> for Status {
    fn from(failure: Error) -> Self {
        match failure {
            Error::SessionNotFound => {
                error(Code::NotFound, "SESSION_NOT_FOUND", "session not found")
            }
            Error::TurnNotFound => error(Code::NotFound, "TURN_NOT_FOUND", "turn not found"),
            Error::NotEditor => {
                error(Code::PermissionDenied, "FORBIDDEN", "this needs editor rights in the room")
            }
            Error::TooManyTurnsForUser => {
                let message = "you have too many turns running; wait for one to finish";
                status::retry_later(Code::ResourceExhausted, "TOO_MANY_TURNS", message, RETRY_AFTER)
            }
            Error::TooManyTurnsForReplica => status::overloaded(),
            Error::TurnDrawing => {
                conflict("TURN_DRAWING", "the plan is being drawn; undo the change instead")
            }
            Error::TurnSettled => conflict("TURN_SETTLED", "the turn has already settled"),
            Error::Refused(refusal) => refused(&refusal),
            Error::Store(StoreError::Database(cause)) => status::storage(cause),
            Error::Store(corrupt) => status::internal(corrupt),
            Error::Status(status) => status,
        }
    }
}

fn refused(refusal: &Refusal) -> Status {
    let message = refusal.to_string();
    match refusal {
        Refusal::NoInput => invalid("NO_INPUT", "input", message),
        Refusal::EmptyMessage => invalid("EMPTY_MESSAGE", "message.text", message),
        Refusal::NoAnswers => invalid("NO_ANSWERS", "answers.answers", message),
        Refusal::UnknownQuestion(_) => invalid("UNKNOWN_QUESTION", "answers.answers", message),
        Refusal::RepeatedAnswer(_) => invalid("REPEATED_ANSWER", "answers.answers", message),
        Refusal::TurnRunning => conflict("TURN_RUNNING", message),
        Refusal::NoOpenQuestions => conflict("NO_OPEN_QUESTIONS", message),
        Refusal::NoMessage => conflict("NO_MESSAGE", message),
        Refusal::NoPlan => conflict("NO_PLAN", message),
        Refusal::EditsNotAllowed => conflict("EDITS_NOT_ALLOWED", message),
        Refusal::StalePlan => error(Code::Aborted, "STALE_PLAN", message),
        Refusal::StaleVersion { .. } => error(Code::Aborted, "STALE_VERSION", message),
    }
}

fn conflict(reason: &str, message: impl Into<String>) -> Status {
    error(Code::FailedPrecondition, reason, message)
}
