//! What a session remembers from turn to turn.

use charrette_proto::{
    design::v1::{Brief, Plan, Question},
    session::v1::Phase,
};

/// A session's state. It is stored as protobuf, so its tags never change.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Conversation {
    #[prost(message, required, tag = "1")]
    pub brief: Brief,
    #[prost(message, repeated, tag = "2")]
    pub open_questions: Vec<Question>,
    /// The text of the latest questions, open ones included.
    #[prost(string, repeated, tag = "3")]
    pub asked_questions: Vec<String>,
    #[prost(uint32, tag = "4")]
    pub clarify_rounds: u32,
    /// The user has skipped questions since a plan was last drawn.
    #[prost(bool, tag = "5")]
    pub skipped: bool,
    #[prost(message, optional, tag = "6")]
    pub undrawn_plan: Option<Plan>,
    #[prost(bool, tag = "7")]
    pub has_drawn: bool,
}

impl Conversation {
    pub fn phase(&self) -> Phase {
        if !self.open_questions.is_empty() {
            Phase::Clarifying
        } else if self.undrawn_plan.is_some() {
            Phase::Planned
        } else if self.has_drawn {
            Phase::Complete
        } else {
            Phase::Clarifying
        }
    }
}
