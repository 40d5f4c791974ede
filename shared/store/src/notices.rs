//! Small messages by topic, for this process and the other replicas.

use std::{collections::HashMap, sync::Arc};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::{broadcast, mpsc};

/// How far a subscriber may fall behind before it gets a [`Notice::Gap`].
const BACKLOG: usize = 32;

/// What a subscriber hears.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// What was published.
    Payload(Bytes),
    /// Some notices may have been lost: read the database again.
    Gap,
}

/// Best-effort publish and subscribe.
///
/// A notice is a hint. It can be lost, and it never reaches another process on SQLite, so
/// subscribe first, then read the database, and poll slowly as well. The default reaches only
/// its own clones.
#[derive(Clone, Debug, Default)]
pub struct Notices {
    topics: Arc<Mutex<HashMap<String, broadcast::Sender<Notice>>>>,
    relay: Option<mpsc::Sender<(String, Bytes)>>,
}

impl Notices {
    /// The largest payload that reaches other replicas. A larger one stays in this process.
    pub const MAX_RELAYED_BYTES: usize = 5_600;

    pub(crate) fn new(relay: Option<mpsc::Sender<(String, Bytes)>>) -> Self {
        Self { topics: Arc::default(), relay }
    }

    /// Tells the subscribers of `topic`, a short id without white space. It never waits.
    pub fn publish(&self, topic: &str, payload: impl Into<Bytes>) {
        let payload = payload.into();
        if let Some(relay) = &self.relay
            && payload.len() <= Self::MAX_RELAYED_BYTES
            && relay.try_send((topic.to_owned(), payload.clone())).is_err()
        {
            tracing::debug!(topic, "a notice was not relayed");
        }
        self.deliver(topic, payload);
    }

    /// Hears what is published on `topic` from now on.
    pub fn subscribe(&self, topic: &str) -> Subscription {
        let mut topics = self.topics.lock();
        let sender = topics.entry(topic.into()).or_insert_with(|| broadcast::Sender::new(BACKLOG));
        Subscription { receiver: sender.subscribe(), topic: topic.into(), notices: self.clone() }
    }

    pub(crate) fn deliver(&self, topic: &str, payload: Bytes) {
        if let Some(sender) = self.topics.lock().get(topic) {
            sender.send(Notice::Payload(payload)).ok();
        }
    }

    pub(crate) fn report_gap(&self) {
        for sender in self.topics.lock().values() {
            sender.send(Notice::Gap).ok();
        }
    }
}

/// One subscriber to one topic.
#[derive(Debug)]
pub struct Subscription {
    receiver: broadcast::Receiver<Notice>,
    topic: String,
    notices: Notices,
}

impl Subscription {
    /// The next notice. It is safe to cancel.
    pub async fn next(&mut self) -> Notice {
        self.receiver.recv().await.unwrap_or(Notice::Gap)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = self.notices.topics.lock();
        // Drop the receiver while the lock is held. Otherwise two subscriptions that are dropped
        // together could each count the other, and the topic would never be removed.
        self.receiver = broadcast::channel(1).1;
        if topics.get(&self.topic).is_some_and(|sender| sender.receiver_count() == 0) {
            topics.remove(&self.topic);
        }
    }
}
