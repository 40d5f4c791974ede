//! The spans of a turn's steps.

use tracing::{Span, field::Empty};

/// The ids that every span of a turn carries.
#[derive(Debug, Default)]
pub struct Ids {
    pub room: String,
    pub session: String,
    pub turn: String,
}

impl Ids {
    /// The span of the step with this name.
    pub fn span(&self, step: &'static str) -> Span {
        tracing::debug_span!(
            "step",
            otel.name = step,
            otel.status_code = Empty,
            error.type = Empty,
            charrette.room.id = self.room,
            charrette.session.id = self.session,
            charrette.turn.id = self.turn,
            charrette.problems = Empty,
        )
    }
}
