//! Where a conversation stands.

use charrette_proto::{session::v1::Phase, storage::v1::ConversationState};

pub fn phase(conversation: &ConversationState) -> Phase {
    if !conversation.open_questions.is_empty() {
        Phase::Clarifying
    } else if conversation.undrawn_plan.is_some() {
        Phase::Planned
    } else if conversation.has_drawn {
        Phase::Complete
    } else {
        Phase::Clarifying
    }
}
