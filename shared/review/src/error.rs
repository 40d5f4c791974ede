//! Why a question about a review has no answer.

use charrette_diagram::quote;

/// A request names something that the room does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("no component or group has the id or name {}", quote(.0))]
    UnknownPart(String),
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
