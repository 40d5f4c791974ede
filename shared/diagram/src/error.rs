//! Why a room or a change to it is refused.

use crate::quote;

/// A refusal. Its text names the cause and is fit to show to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A value is malformed, whatever the room holds.
    #[error("{0}")]
    Invalid(String),
    /// An id names nothing in the room.
    #[error("{0}")]
    UnknownId(String),
    /// The room would be over one of its limits.
    #[error("{0}")]
    Full(String),
}

impl Error {
    pub(crate) fn unknown(kind: &str, id: &str) -> Self {
        Self::UnknownId(format!("the room has no {kind} with the id {}", quote(id)))
    }

    /// Says where the cause was found, as in `ops[2]: ...`.
    pub(crate) fn at(self, place: &str) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            Self::UnknownId(cause) => Self::UnknownId(format!("{place}: {cause}")),
            full @ Self::Full(_) => full,
        }
    }
}
