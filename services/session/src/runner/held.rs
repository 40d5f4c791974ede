//! The leases that this replica holds, and the runs that depend on them.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::report;
use crate::store::Lease;

/// The latest lease on each turn that runs here, by the turn's id.
#[derive(Debug, Default)]
pub struct Held(Mutex<HashMap<String, Entry>>);

#[derive(Clone, Debug)]
struct Entry {
    token: String,
    lost: CancellationToken,
}

impl Held {
    /// Has `lease` renewed for as long as the result lives, even if its run ends in a panic.
    pub fn hold(&self, turn_id: &str, lease: &Lease) -> Holding<'_> {
        let entry = Entry { token: lease.token.clone(), lost: CancellationToken::new() };
        // A turn can come back by way of another replica before its old run has noticed.
        if let Some(superseded) = self.0.lock().insert(turn_id.into(), entry.clone()) {
            superseded.lost.cancel();
        }
        report::RUNNING.inc();
        Holding { held: self, turn_id: turn_id.into(), entry }
    }

    pub fn includes(&self, turn_id: &str) -> bool {
        self.0.lock().contains_key(turn_id)
    }

    pub fn tokens(&self) -> Vec<String> {
        self.0.lock().values().map(|entry| entry.token.clone()).collect()
    }

    /// Stops the runs that hold these tokens.
    pub fn lose(&self, tokens: &HashSet<String>) {
        for entry in self.0.lock().values().filter(|entry| tokens.contains(&entry.token)) {
            entry.lost.cancel();
        }
    }
}

#[derive(Debug)]
pub struct Holding<'a> {
    held: &'a Held,
    turn_id: String,
    entry: Entry,
}

impl Holding<'_> {
    /// Resolves once the lease is known to be gone.
    pub async fn lost(&self) {
        self.entry.lost.cancelled().await;
    }
}

impl Drop for Holding<'_> {
    fn drop(&mut self) {
        let mut held = self.held.0.lock();
        if held.get(&self.turn_id).is_some_and(|latest| latest.token == self.entry.token) {
            held.remove(&self.turn_id);
        }
        report::RUNNING.dec();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_turn_that_comes_back_stops_its_old_run_and_keeps_its_new_lease() {
        let (held, [old, new]) = (Held::default(), [Duration::ZERO; 2].map(Lease::new));
        let (first, second) = (held.hold("turn", &old), held.hold("turn", &new));
        assert!(first.lost().now_or_never().is_some());

        drop(first);
        held.lose(&[old.token].into());
        assert!(second.lost().now_or_never().is_none());
        assert_eq!(held.tokens(), [new.token]);

        drop(second);
        assert!(!held.includes("turn"));
    }
}
