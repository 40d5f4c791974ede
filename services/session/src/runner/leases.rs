//! Renews this replica's leases, and takes over turns whose replica has gone.

use std::{sync::Arc, time::Duration};

use charrette_telemetry::propagation;
use tokio::time::{Instant, sleep};

use super::{Runner, report, run::Run};
use crate::store::{Claim, Lease, StoreError};

/// How soon a handed-over turn is noticed.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
const TAKEOVERS_PER_ROUND: usize = 200;

impl Runner {
    /// Runs for ever.
    pub async fn keep_leases(self: &Arc<Self>) {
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
                if let Err(error) = self.take_over_abandoned().await {
                    tracing::warn!(%error, "cannot look for abandoned turns");
                }
                sleep(renew_every.min(LONGEST_PAUSE)).await;
            }
        };
        tokio::join!(renewing, taking_over);
    }

    async fn renew(&self) -> Result<(), StoreError> {
        let mut tokens = self.held.tokens();
        let renewed = self.store.renew(&tokens, self.settings.lease).await?;
        tokens.retain(|token| !renewed.contains(token));
        self.held.lose(&tokens.into_iter().collect());
        Ok(())
    }

    async fn take_over_abandoned(self: &Arc<Self>) -> Result<(), StoreError> {
        let room = (self.settings.max_turns as usize).saturating_sub(self.tasks.len());
        let mut abandoned =
            self.store.abandoned_turns(room.min(TAKEOVERS_PER_ROUND) as i64).await?;
        if let Some(opened) = &self.opened {
            abandoned.retain(|(session_id, _)| opened.lock().contains(session_id));
        }
        if !abandoned.is_empty() {
            // After a pause or a database outage the lapsed leases may be our own. Once renewed,
            // they cannot be claimed.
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
        report::Resume::Takeover.counter().inc();
        Run { runner: self.clone(), session, turn, lease, deadline, resumes }.spawn();
        Ok(())
    }
}
