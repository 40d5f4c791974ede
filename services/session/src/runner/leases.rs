//! Renews this replica's leases, and takes over turns whose replica has gone.

use std::{sync::Arc, time::Duration};

use charrette_telemetry::propagation;
use tokio::time::{Instant, sleep};

use super::{Runner, run::Run};
use crate::{
    metrics,
    store::{Claim, Lease, StoreError},
};

/// How soon a handed-over turn is noticed.
const MAX_TAKEOVER_INTERVAL: Duration = Duration::from_secs(1);
const TAKEOVERS_PER_ROUND: usize = 200;

impl Runner {
    /// Runs for ever.
    pub async fn maintain_leases(self: &Arc<Self>) {
        // Two renewals in a row can fail before a lease runs out.
        let renew_every = self.settings.lease / 3;
        let renewing = async {
            loop {
                sleep(renew_every).await;
                if let Err(error) = self.renew().await {
                    tracing::warn!(%error, "cannot renew leases");
                }
            }
        };
        let taking_over = async {
            while !self.shutdown.requested().is_cancelled() {
                if let Err(error) = self.takeovers.track_future(self.take_over_abandoned()).await {
                    tracing::warn!(%error, "cannot look for abandoned turns");
                }
                sleep(renew_every.min(MAX_TAKEOVER_INTERVAL)).await;
            }
        };
        tokio::join!(renewing, taking_over);
    }

    async fn renew(&self) -> Result<(), StoreError> {
        let mut tokens = self.held.tokens();
        let renewed = self.store.renew(&tokens, self.settings.lease).await?;
        tokens.retain(|token| !renewed.contains(token));
        self.held.mark_lost(&tokens.into_iter().collect());
        Ok(())
    }

    async fn take_over_abandoned(self: &Arc<Self>) -> Result<(), StoreError> {
        let free_slots = (self.settings.max_turns as usize).saturating_sub(self.tasks.len());
        let mut abandoned =
            self.store.abandoned_turns(free_slots.min(TAKEOVERS_PER_ROUND) as i64).await?;
        if let Some(opened) = &self.opened_sessions {
            abandoned.retain(|(session_id, _)| opened.lock().contains(session_id));
        }
        if !abandoned.is_empty() {
            // After a pause or a database outage the lapsed leases may be our own. Once renewed,
            // they cannot be claimed. Renewing also stops our runs whose leases were taken, before
            // a claim can start the same turn here again.
            self.renew().await?;
        }
        for (_, turn_id) in abandoned {
            let lease = Lease::new(self.settings.lease);
            if let Some(claim) = self.store.claim(&turn_id, &lease).await? {
                self.resume(&turn_id, lease, claim).await?;
            }
        }
        Ok(())
    }

    async fn resume(
        self: &Arc<Self>,
        turn_id: &str,
        lease: Lease,
        claim: Claim,
    ) -> Result<(), StoreError> {
        let Claim { session_id, resumes, time_left } = claim;
        let deadline = Instant::now() + time_left;
        let Some(session) = self.store.session(&session_id).await? else { return Ok(()) };
        let Some(turn) = session.active_turn().filter(|turn| turn.id == turn_id).cloned() else {
            return Ok(());
        };

        let span = tracing::info_span!(
            "lease-takeover",
            charrette.room.id = session.room_id,
            charrette.session.id = session.id,
            charrette.turn.id = turn.id,
            charrette.turn.resumes = resumes,
        );
        propagation::resume(&span, &turn.traceparent);
        let _entered = span.enter();
        tracing::info!(turn_id, resumes, "took a turn over");
        metrics::Resume::Takeover.counter().inc();
        Run { runner: self.clone(), session, turn, lease, deadline, resumes }.spawn();
        Ok(())
    }
}
