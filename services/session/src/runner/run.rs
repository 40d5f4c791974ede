//! One replica's work on one turn.

mod consult;
mod conversation;
mod discard;
mod draw;

use std::sync::Arc;

use charrette_proto::session::v1::InputKind;
use charrette_telemetry::propagation;
use tokio::time::Instant;
use tracing::{Instrument, field::Empty};

use super::{Runner, retry};
use crate::{
    metrics,
    rules::Settlement,
    store::{Fence, Lease, SessionRecord, StoreError, TurnRecord, TurnState},
};

#[derive(Debug)]
pub struct Run {
    pub runner: Arc<Runner>,
    /// The session as it was before the turn.
    pub session: SessionRecord,
    pub turn: TurnRecord,
    pub lease: Lease,
    pub deadline: Instant,
    pub resumes: i64,
}

/// The turn was cancelled, deleted or taken over, so this run must write nothing more.
#[derive(Debug)]
struct LeaseLost;

/// A run that cannot use the database stops renewing its lease, and the turn is taken over.
impl From<StoreError> for LeaseLost {
    fn from(_: StoreError) -> Self {
        Self
    }
}

/// What follows the agent's part of a turn.
#[derive(Debug)]
enum NextStep {
    Settle(Box<Settlement>),
    Draw,
}

impl NextStep {
    fn settle(settlement: impl Into<Settlement>) -> Self {
        Self::Settle(Box::new(settlement.into()))
    }
}

impl Run {
    pub fn spawn(self) {
        // A root in `tracing`, so that the request's span can close while the turn runs on.
        let span = tracing::info_span!(
            parent: None,
            "turn",
            charrette.room.id = self.session.room_id,
            charrette.session.id = self.session.id,
            charrette.turn.id = self.turn.id,
            charrette.turn.input = self.turn.input.input().as_str_name(),
            charrette.turn.outcome = Empty,
            otel.status_code = Empty,
        );
        propagation::resume(&span, &self.turn.traceparent);
        self.runner.tasks.clone().spawn(self.run().instrument(span));
    }

    async fn run(mut self) {
        let runner = self.runner.clone();
        let guard = runner.held.hold(&self.turn.id, &self.lease);
        let mut ended_elsewhere = runner.events.of_turn(&self.turn.id);
        // Dropping the work closes the agent's stream, which aborts the provider request.
        tokio::select! {
            biased;
            _ = self.work() => {}
            _ = ended_elsewhere.ended() => {}
            () = guard.lost() => {}
            () = runner.shutdown.out_of_time().cancelled() => self.hand_over().await,
        }
    }

    async fn work(&mut self) -> Result<(), LeaseLost> {
        let next = match self.turn.state {
            TurnState::Running if self.turn.input.input() == InputKind::Discard => {
                NextStep::settle(self.discard(String::new()).await)
            }
            TurnState::Running => self.consult_agent().await?,
            TurnState::Drawing => NextStep::Draw,
            TurnState::Settled => return Err(LeaseLost),
        };
        let Settlement { reply, conversation } = match next {
            NextStep::Settle(settlement) => *settlement,
            NextStep::Draw => self.draw().await?,
        };

        self.turn.progress.checkpoint = None;
        self.turn.progress.proposal = None;
        let Self { runner, session, turn, lease, .. } = &*self;
        let fence = Fence::Holds(lease);
        let settle = || runner.settle(session, turn, fence, reply.clone(), conversation.as_ref());
        let settled = retry::storage(settle).await?.ok_or(LeaseLost)?;
        metrics::record_on_span(&tracing::Span::current(), &settled);
        Ok(())
    }

    /// Stores the turn's state, steps and checkpoint.
    async fn save(&self) -> Result<(), LeaseLost> {
        let save = || self.runner.store.save(&self.turn, self.resumes, &self.lease);
        let held = retry::storage(save).await?;
        held.then_some(()).ok_or(LeaseLost)
    }

    async fn hand_over(&self) {
        match self.runner.store.hand_over(&self.turn.id, &self.lease).await {
            Ok(()) => tracing::info!(turn_id = self.turn.id, "handed a turn over"),
            Err(error) => tracing::warn!(%error, "cannot hand a turn over; its lease will run out"),
        }
    }
}
