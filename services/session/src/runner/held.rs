//! The leases that this replica holds, and the runs that depend on them.

use std::collections::{BTreeMap, HashSet};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::{metrics, store::Lease};

/// For each lease held here, the signal that stops its run.
#[derive(Debug, Default)]
pub struct HeldLeases(Mutex<BTreeMap<Key, CancellationToken>>);

/// A turn can return from another replica before its old run here has ended, so its id is not
/// enough.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    turn_id: String,
    token: String,
}

impl HeldLeases {
    /// Has `lease` renewed until the guard is dropped, as it also is when a run panics.
    pub fn hold(&self, turn_id: &str, lease: &Lease) -> LeaseGuard<'_> {
        let key = Key { turn_id: turn_id.into(), token: lease.token.clone() };
        let lost = CancellationToken::new();
        self.0.lock().insert(key.clone(), lost.clone());
        metrics::RUNNING.inc();
        LeaseGuard { held: self, key, lost }
    }

    pub fn includes(&self, turn_id: &str) -> bool {
        let first = Key { turn_id: turn_id.into(), token: String::new() };
        self.0.lock().range(first..).next().is_some_and(|(key, _)| key.turn_id == turn_id)
    }

    pub fn tokens(&self) -> Vec<String> {
        self.0.lock().keys().map(|key| key.token.clone()).collect()
    }

    /// Stops the runs that hold these tokens.
    pub fn mark_lost(&self, tokens: &HashSet<String>) {
        for (key, lost) in self.0.lock().iter() {
            if tokens.contains(&key.token) {
                lost.cancel();
            }
        }
    }
}

#[derive(Debug)]
pub struct LeaseGuard<'a> {
    held: &'a HeldLeases,
    key: Key,
    lost: CancellationToken,
}

impl LeaseGuard<'_> {
    /// Resolves once the lease is known to be gone.
    pub async fn lost(&self) {
        self.lost.cancelled().await;
    }
}

impl Drop for LeaseGuard<'_> {
    fn drop(&mut self) {
        self.held.0.lock().remove(&self.key);
        metrics::RUNNING.dec();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_turn_that_comes_back_keeps_its_new_lease_when_its_old_run_stops() {
        let (held, [old, new]) = (HeldLeases::default(), [Duration::ZERO; 2].map(Lease::new));
        let (first, second) = (held.hold("turn", &old), held.hold("turn", &new));
        assert!(held.tokens().contains(&old.token), "the next renewal must find it lost");

        held.mark_lost(&[old.token].into());
        assert!(first.lost().now_or_never().is_some());
        drop(first);
        assert!(second.lost().now_or_never().is_none());
        assert_eq!(held.tokens(), [new.token]);
        assert!(held.includes("turn"));
        assert!(!held.includes("another"));

        drop(second);
        assert!(!held.includes("turn"));
    }
}
