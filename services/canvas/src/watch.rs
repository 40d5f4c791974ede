//! Streams of a room's changes and presence.
//!
//! Each watched room has one [`feed`] per replica, which follows the log and keeps its tail.
//! Watchers pull from that tail at their own pace, so nothing is ever queued for one of them.

mod feed;
mod watcher;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use charrette_proto::canvas::v1::watch_room_response::Event;
use charrette_proto::canvas::v1::{MemberRole, Presence};
use charrette_runtime::PollBudget;
use charrette_store::Notices;
use futures::{Stream, StreamExt, stream};
use parking_lot::Mutex;
use prost::Message;
use tokio::sync::watch;

use self::feed::Tail;
use self::watcher::Watcher;
use crate::error::Result;
use crate::metrics;
use crate::request::{Caller, known_version};
use crate::store::Store;

/// How many quiet rooms are polled in one interval. With more, each is polled less often.
const QUIET_POLLS: u32 = 100;

/// The feeds of this replica. Clones share them.
#[derive(Clone)]
pub struct Feeds {
    store: Store,
    notices: Notices,
    polls: PollBudget,
    tails: Arc<Mutex<HashMap<String, watch::Sender<Tail>>>>,
}

impl Feeds {
    pub fn new(store: Store, notices: Notices, poll_interval: Duration) -> Self {
        const SHORTEST_POLL: Duration = Duration::from_millis(10);
        let polls = PollBudget::new(poll_interval.max(SHORTEST_POLL), QUIET_POLLS);
        Self { store, notices, polls, tails: Arc::default() }
    }

    /// Signals to every replica that the room's log or members have changed.
    pub fn announce(&self, room_id: &str) {
        self.notices.publish(room_id, Vec::new());
    }

    /// Tells the room's watchers on every replica. A selection too long to relay is cut short.
    pub fn share(&self, room_id: &str, mut presence: Presence) {
        while presence.encoded_len() > Notices::MAX_RELAYED_BYTES && !presence.selection.is_empty()
        {
            presence.selection.truncate(presence.selection.len() * 3 / 4);
        }
        self.notices.publish(&presence_topic(room_id), presence.encode_to_vec());
    }

    /// The room's events after a version, or from now on. The stream only ever ends in an error.
    pub async fn watch(
        &self,
        caller: Caller,
        after: Option<i64>,
    ) -> Result<impl Stream<Item = Result<Event>> + Send + use<>> {
        let current = self.store.access(&caller.room_id, &caller.user, MemberRole::Viewer).await?;
        let after = known_version(after, current.version)?;
        let tail = self.subscribe(&caller, current.version);
        let presence = self.notices.subscribe(&presence_topic(&caller.room_id));
        let watcher =
            Watcher::new(self.store.clone(), caller, tail, presence, after, current.version);
        let events = stream::try_unfold(watcher, |mut watcher| async move {
            watcher.next().await.map(|event| Some((event, watcher)))
        });
        Ok(stream::iter([Ok(Event::StartedAfter(after))]).chain(events))
    }

    /// Joins the room's feed, starting it at `version` if nobody here is watching yet.
    fn subscribe(&self, caller: &Caller, version: i64) -> watch::Receiver<Tail> {
        let mut tails = self.tails.lock();
        if let Some(tail) = tails.get(&caller.room_id) {
            return tail.subscribe();
        }
        let (tail, receiver) = watch::channel(Tail::new(version, &caller.user));
        tails.insert(caller.room_id.clone(), tail.clone());
        metrics::WATCHED_ROOMS.inc();
        tokio::spawn(self.clone().follow(caller.room_id.clone(), tail));
        receiver
    }

    /// Forgets the room's feed if nobody is watching it, and says whether it did.
    fn retire(&self, room_id: &str, tail: &watch::Sender<Tail>) -> bool {
        // Under the lock, nobody can join between the count and the removal.
        let mut tails = self.tails.lock();
        let unwatched = tail.is_closed();
        if unwatched {
            tails.remove(room_id);
            metrics::WATCHED_ROOMS.dec();
        }
        unwatched
    }
}

fn presence_topic(room_id: &str) -> String {
    format!("{room_id}/presence")
}
