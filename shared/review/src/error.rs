//! Why a question about a review has no answer.

use charrette_diagram::{quote, views::Parts};
use charrette_proto::canvas::v1::Room;

/// A request names something that the room does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// `known` says which components there are, the likeliest first.
    #[error("no component or group has the id or name {}; {known}", quote(.name))]
    UnknownPart { name: String, known: String },
    #[error("several components are named {}: give the id of one", quote(.0))]
    AmbiguousName(String),
    #[error("there is no rule {}", quote(.0))]
    UnknownRule(String),
    #[error("the design has no such open finding of the rule {}", quote(.0))]
    NoFinding(String),
    #[error("the rule {} has several findings, about {about}: name the components of one", quote(.rule))]
    AmbiguousFinding { rule: String, about: String },
    #[error("a finding is accepted only with a reason")]
    NoReason,
}

impl Error {
    pub(crate) fn unknown_part(room: &Room, name: &str) -> Self {
        Self::UnknownPart { name: name.to_owned(), known: Parts::of(room).components.list(name) }
    }
}
