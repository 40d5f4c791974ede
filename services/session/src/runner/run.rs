//! One replica's work on one turn.

use std::{sync::Arc, time::Duration};

use charrette_telemetry::propagation;
use tokio::time::{Instant, sleep};
use tracing::{Instrument, field::Empty};

use super::{Runner, consult::Verdict, report};
use crate::{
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
pub struct LeaseLost;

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
        let holding = runner.held.hold(&self.turn.id, &self.lease);
        let mut ended_elsewhere = runner.events.of_turn(&self.turn.id);
        // Dropping the work closes the agent's stream, which aborts the provider request.
        tokio::select! {
            biased;
            _ = self.work() => {}
            _ = ended_elsewhere.ended() => {}
            () = holding.lost() => {}
            () = runner.shutdown.out_of_time().cancelled() => self.hand_over().await,
        }
    }

    async fn work(&mut self) -> Result<(), LeaseLost> {
        let verdict = match self.turn.state {
            TurnState::Running => self.consult_agent().await?,
            TurnState::Drawing => Verdict::Draw,
            TurnState::Settled => return Err(LeaseLost),
        };
        let Settlement { reply, conversation } = match verdict {
            Verdict::Settle(settlement) => *settlement,
            Verdict::Draw => self.draw().await?,
        };

        self.turn.progress.checkpoint = None;
        let Self { runner, session, turn, lease, .. } = &*self;
        let fence = Fence::Holds(lease);
        let settle = || runner.settle(session, turn, fence, reply.clone(), conversation.as_ref());
        let settled = persist(settle).await.ok_or(LeaseLost)?;
        report::on_span(&tracing::Span::current(), &settled);
        Ok(())
    }

    /// Stores the turn's state, steps and checkpoint.
    pub(super) async fn save(&self) -> Result<(), LeaseLost> {
        let held = persist(|| self.runner.store.save(&self.turn, self.resumes, &self.lease)).await;
        held.then_some(()).ok_or(LeaseLost)
    }

    async fn hand_over(&self) {
        match self.runner.store.hand_over(&self.turn.id, &self.lease).await {
            Ok(()) => tracing::info!(turn_id = self.turn.id, "handed a turn over"),
            Err(error) => tracing::warn!(%error, "cannot hand a turn over; its lease will run out"),
        }
    }
}

/// Repeats a query until the database answers. Every write here is fenced, so one that did
/// commit before its reply was lost is not applied twice.
pub async fn persist<T, F>(query: impl Fn() -> F) -> T
where
    F: Future<Output = Result<T, StoreError>>,
{
    let mut backoff = Backoff::default();
    loop {
        match query().await {
            Ok(answer) => return answer,
            Err(error) => tracing::warn!(%error, "storage failed during a turn"),
        }
        backoff.wait("storage").await;
    }
}

/// Waits that double from 50 ms to 2 s.
#[derive(Debug, Default)]
pub struct Backoff {
    last: Duration,
}

impl Backoff {
    pub async fn wait(&mut self, waiting_for: &'static str) {
        self.last = (self.last * 2).clamp(Duration::from_millis(50), Duration::from_secs(2));
        sleep(self.last).instrument(tracing::debug_span!("back-off", waiting_for)).await;
    }
}
