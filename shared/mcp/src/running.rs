//! The calls in progress over HTTP, for callers that cancel with a request of its own.
//!
//! Revision 2025-11-25 cancels so, and rmcp drops such a request when it keeps no sessions.

use std::sync::Arc;

use parking_lot::Mutex;
use rmcp::model::RequestId;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;

/// A longer body is no cancellation, and is not parsed twice.
const MAX_CANCELLATION_BYTES: usize = 4096;

/// Those of one replica. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct RunningCalls(Arc<Mutex<Vec<Arc<Entry>>>>);

#[derive(Debug)]
struct Entry {
    caller: String,
    id: RequestId,
    cancelled: CancellationToken,
}

/// One caller's view of them.
#[derive(Clone, Debug)]
pub struct Caller {
    calls: RunningCalls,
    name: String,
}

/// Lists a call until it is dropped.
pub struct Listing(RunningCalls, Arc<Entry>);

impl RunningCalls {
    /// `name` tells this caller from others, and so must include the user.
    pub fn caller(&self, name: String) -> Caller {
        Caller { calls: self.clone(), name }
    }
}

impl Caller {
    pub(crate) fn list(&self, id: RequestId, cancelled: CancellationToken) -> Listing {
        let entry = Arc::new(Entry { caller: self.name.clone(), id, cancelled });
        self.calls.0.lock().push(entry.clone());
        Listing(self.calls.clone(), entry)
    }

    /// Cancels the call that `body` names, if it is a cancellation.
    pub(crate) fn heed(&self, body: &[u8]) {
        let Some(id) = cancelled_id(body) else { return };
        let calls = self.calls.0.lock();
        let mut named = calls.iter().filter(|call| call.caller == self.name && call.id == id);
        // Two clients of one user may use the same id, and then neither can be told to stop.
        if let (Some(call), None) = (named.next(), named.next()) {
            call.cancelled.cancel();
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.0.0.lock().retain(|entry| !Arc::ptr_eq(entry, &self.1));
    }
}

fn cancelled_id(body: &[u8]) -> Option<RequestId> {
    if body.len() > MAX_CANCELLATION_BYTES {
        return None;
    }
    let message: serde_json::Value = serde_json::from_slice(body).ok()?;
    let id = RequestId::deserialize(&message["params"]["requestId"]).ok();
    id.filter(|_| message["method"] == "notifications/cancelled")
}

#[cfg(test)]
mod tests {
    use super::*;

    const CANCEL: &[u8] = br#"{"method": "notifications/cancelled", "params": {"requestId": 1}}"#;

    #[test]
    fn a_cancellation_stops_only_the_one_call_of_its_sender_that_it_names() {
        let calls = RunningCalls::default();
        let [ada, bo] = ["ada", "bo"].map(|name| calls.caller(name.into()));
        let token = CancellationToken::new();
        let _listed = ada.list(RequestId::Number(1), token.clone());
        let namesake = ada.list(RequestId::Number(1), CancellationToken::new());

        ada.heed(CANCEL);
        drop(namesake);
        bo.heed(CANCEL);
        assert!(!token.is_cancelled());
        ada.heed(CANCEL);
        assert!(token.is_cancelled());
    }
}
