//! The interface between the agent and a designer: what a designer is told, and what it proposes.
//!
//! A designer is a language model or the built-in one. Neither decides anything: the agent checks
//! and cleans what both return by the same rules.

mod context;
mod convert;
pub mod draft;
mod error;
pub mod instructions;
pub mod limits;
pub mod text;

use std::time::Duration;

use async_trait::async_trait;
pub use context::{Caps, Context, Existing, ExistingLink, Input, LinkEnd, RoomSummary, Written};
pub use error::DesignError;

/// The three steps of a turn.
#[async_trait]
pub trait Designer: Send + Sync {
    /// Updates the brief and proposes what the turn should do.
    async fn analyze(
        &self,
        context: &Context,
        call: &mut Call<'_>,
    ) -> Result<draft::Analysis, DesignError>;

    /// Proposes a change to the room. It replaces the undrawn plan, so a revision repeats what it
    /// keeps. A plan that neither draws nor writes becomes a reply with its summary.
    async fn plan(
        &self,
        context: &Context,
        call: &mut Call<'_>,
    ) -> Result<draft::Plan, DesignError>;

    /// Proposes what to change in a plan so that it no longer has the problems.
    async fn repair(
        &self,
        context: &Context,
        plan: &draft::Plan,
        problems: &[String],
        call: &mut Call<'_>,
    ) -> Result<draft::Repair, DesignError>;

    /// Whether `repair` can mend what a review finds, and not only a malformed plan.
    fn can_repair_designs(&self) -> bool {
        false
    }
}

/// One step in progress: its time limit, and what it has cost so far.
pub struct Call<'a> {
    /// The time for all its attempts.
    pub timeout: Duration,
    /// Filled in as attempts end, so that a failed step is accounted for too.
    pub usage: Usage,
    /// Takes the plan as far as it is written. An empty plan clears what was shown.
    pub on_partial: &'a (dyn Fn(draft::Plan) + Send + Sync),
}

impl std::fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Call").field("usage", &self.usage).finish_non_exhaustive()
    }
}

/// What a step has cost, over all its attempts.
#[derive(Debug, Default)]
pub struct Usage {
    /// The model of the latest attempt.
    pub model: String,
    /// Includes cached tokens.
    pub input_tokens: u32,
    /// Includes thinking.
    pub output_tokens: u32,
    /// Requests sent to providers.
    pub attempts: u32,
}
