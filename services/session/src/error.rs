//! Why a call fails, and the one place where that becomes a status.

use std::time::Duration;

use charrette_proto::Reason;
use charrette_runtime::status::{self, invalid_field};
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
    /// A later release stored the session or its running turn.
    NewerFormat,
    Refused(Refusal),
    Store(StoreError),
    /// What a check of the databases found, in words that anyone may be shown.
    StorageFault(String),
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
                status::new(Code::NotFound, Reason::SessionNotFound, "session not found")
            }
            Error::TurnNotFound => {
                status::new(Code::NotFound, Reason::TurnNotFound, "turn not found")
            }
            Error::NotEditor => status::new(
                Code::PermissionDenied,
                Reason::Forbidden,
                "this needs editor rights in the room",
            ),
            Error::TooManyTurnsForUser => {
                let message = "you have too many turns running; wait for one to finish";
                status::with_retry_delay(
                    Code::ResourceExhausted,
                    Reason::TooManyTurns,
                    message,
                    RETRY_AFTER,
                )
            }
            Error::TooManyTurnsForReplica => status::overloaded(),
            Error::TurnDrawing => {
                conflict(Reason::TurnDrawing, "the plan is being drawn; undo the change instead")
            }
            Error::TurnSettled => conflict(Reason::TurnSettled, "the turn has already settled"),
            Error::NewerFormat => status::new(
                Code::Unavailable,
                Reason::NewerFormat,
                "a later release stored this session, and only an upgraded replica can change it",
            ),
            Error::Refused(refusal) => refused(&refusal),
            Error::Store(StoreError::Database(cause)) => status::storage(cause),
            Error::Store(corrupt) => status::internal(corrupt),
            Error::StorageFault(fault) => {
                status::new(Code::Unavailable, Reason::StorageUnavailable, fault)
            }
            Error::Status(status) => status,
        }
    }
}

fn refused(refusal: &Refusal) -> Status {
    let message = refusal.to_string();
    match refusal {
        Refusal::NoInput => invalid_field(Reason::NoInput, "input", message),
        Refusal::EmptyMessage => invalid_field(Reason::EmptyMessage, "message.text", message),
        Refusal::NoAnswers => invalid_field(Reason::NoAnswers, "answers.answers", message),
        Refusal::UnknownQuestion(_) => {
            invalid_field(Reason::UnknownQuestion, "answers.answers", message)
        }
        Refusal::RepeatedAnswer(_) => {
            invalid_field(Reason::RepeatedAnswer, "answers.answers", message)
        }
        Refusal::TurnRunning => conflict(Reason::TurnRunning, message),
        Refusal::NoOpenQuestions => conflict(Reason::NoOpenQuestions, message),
        Refusal::NoMessage => conflict(Reason::NoMessage, message),
        Refusal::NoPlan | Refusal::NothingToDiscard => conflict(Reason::NoPlan, message),
        Refusal::EditsNotAllowed => conflict(Reason::EditsNotAllowed, message),
        Refusal::StalePlan => status::new(Code::Aborted, Reason::StalePlan, message),
        Refusal::StaleVersion { .. } => status::new(Code::Aborted, Reason::StaleVersion, message),
    }
}

fn conflict(reason: Reason, message: impl Into<String>) -> Status {
    status::new(Code::FailedPrecondition, reason, message)
}
