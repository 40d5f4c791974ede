//! Why a call fails, and the one place where that becomes a status.

use charrette_diagram::{Error as RuleError, quote};
use charrette_formats::{ExportError, ImportError};
use charrette_proto::{Reason, canvas::v1::MemberRole};
use charrette_review::Error as ReviewError;
use charrette_runtime::status;
use tonic::{Code, Status};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Also what a stranger gets, who must not learn that the room exists.
    #[error("the room was not found")]
    RoomNotFound,
    #[error("only the room's {} may do this", holders(*.0))]
    Forbidden(MemberRole),
    #[error("the room is at version {current}, not {expected}")]
    StaleVersion { expected: i64, current: i64 },
    #[error("the room has no version {asked}: it is at version {current}")]
    UnknownVersion { asked: i64, current: i64 },
    #[error("the room has no change with the id {}", quote(.0))]
    ChangeNotFound(String),
    #[error("the comment was not found; it may have been deleted")]
    CommentNotFound,
    /// Says who may do this to someone else's comment.
    #[error("{0}")]
    NotAuthor(&'static str),
    #[error("the room would be over the limit of {0} comments; delete some first")]
    TooManyComments(i64),
    #[error("there is no template with the id {}", quote(.0))]
    TemplateNotFound(String),
    #[error("you already have a room with the external id {}", quote(.0))]
    ExternalIdTaken(String),
    #[error("the owner's access cannot be changed")]
    OwnerIsFixed,
    #[error("the room would be over the limit of {0} members")]
    TooManyMembers(i64),
    #[error("nobody who has signed in is called {}; give their email address", quote(.0))]
    PersonNotFound(String),
    #[error("several people are called {}; give {choices}", quote(.name))]
    AmbiguousPerson { name: String, choices: String },
    #[error("the room is changing too fast for this to be applied; try again")]
    Contended,
    #[error("a later release stored this room, and only an upgraded replica can change it")]
    NewerFormat,
    #[error("this stream fell too far behind; reconnect from the last version it delivered")]
    SlowWatcher,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Review(#[from] ReviewError),
    /// One of the runtime's checks on input failed.
    #[error(transparent)]
    Input(#[from] Status),
    #[error(transparent)]
    Storage(#[from] sqlx::Error),
    #[error("a stored value cannot be read: {0}")]
    Corrupt(#[from] prost::DecodeError),
    #[error("a computation failed: {0}")]
    Worker(#[from] tokio::task::JoinError),
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let (code, reason) = match error {
            Error::RoomNotFound => (Code::NotFound, Reason::RoomNotFound),
            Error::Forbidden(_) | Error::NotAuthor(_) => {
                (Code::PermissionDenied, Reason::Forbidden)
            }
            Error::StaleVersion { .. } => (Code::Aborted, Reason::StaleVersion),
            Error::UnknownVersion { .. } => (Code::OutOfRange, Reason::UnknownVersion),
            Error::ChangeNotFound(_) => (Code::NotFound, Reason::ChangeNotFound),
            Error::CommentNotFound => (Code::NotFound, Reason::CommentNotFound),
            Error::TooManyComments(_) => (Code::FailedPrecondition, Reason::TooManyComments),
            Error::TemplateNotFound(_) => (Code::NotFound, Reason::TemplateNotFound),
            Error::ExternalIdTaken(_) => (Code::AlreadyExists, Reason::ExternalIdTaken),
            Error::OwnerIsFixed => (Code::FailedPrecondition, Reason::OwnerIsFixed),
            Error::TooManyMembers(_) => (Code::FailedPrecondition, Reason::TooManyMembers),
            Error::PersonNotFound(_) => (Code::NotFound, Reason::PersonNotFound),
            Error::AmbiguousPerson { .. } => (Code::InvalidArgument, Reason::AmbiguousPerson),
            Error::Contended => (Code::Unavailable, Reason::Contended),
            Error::NewerFormat => (Code::Unavailable, Reason::NewerFormat),
            Error::SlowWatcher => (Code::Unavailable, Reason::SlowWatcher),
            Error::Rule(RuleError::Invalid(_)) => (Code::InvalidArgument, Reason::InvalidValue),
            Error::Rule(RuleError::UnknownId(_)) => (Code::InvalidArgument, Reason::UnknownId),
            Error::Rule(RuleError::Full(_)) => (Code::FailedPrecondition, Reason::RoomFull),
            Error::Import(ImportError::Room(broken)) => return Error::Rule(broken).into(),
            Error::Import(ImportError::Unreadable { .. }) => {
                (Code::InvalidArgument, Reason::ImportFailed)
            }
            Error::Export(ExportError::View(_)) => (Code::InvalidArgument, Reason::InvalidValue),
            Error::Export(_) => (Code::FailedPrecondition, Reason::ExportFailed),
            Error::Review(ReviewError::NoFinding(_)) => (Code::NotFound, Reason::FindingNotFound),
            Error::Review(ReviewError::UnknownPart { .. }) => {
                (Code::InvalidArgument, Reason::UnknownId)
            }
            Error::Review(_) => (Code::InvalidArgument, Reason::InvalidValue),
            Error::Input(status) => return status,
            Error::Storage(cause) => return status::storage(cause),
            Error::Corrupt(_) | Error::Worker(_) => return status::internal(error),
        };
        status::new(code, reason, error.to_string())
    }
}

fn holders(role: MemberRole) -> &'static str {
    match role {
        MemberRole::Owner => "owner",
        MemberRole::Editor => "editors",
        MemberRole::Viewer | MemberRole::Unspecified => "members",
    }
}
