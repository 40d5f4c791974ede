//! Streams of a room's changes, comments and presence.
//!
//! Each watched room has one [`feed`] per replica, which follows the log and keeps its tail.
//! Watchers pull from that tail at their own pace, so nothing is ever queued for one of them.

mod comments;
mod feed;
mod watcher;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use charrette_proto::canvas::v1::watch_room_response::Event;
use charrette_proto::canvas::v1::{Presence, WatchRoomRequest, WatchRoomResponse};
use charrette_runtime::PollBudget;
use charrette_store::Notices;
use futures::{Stream, StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use prost::Message;
use tokio::sync::watch;

use self::comments::CommentCursor;
use self::feed::Tail;
use self::watcher::Watcher;
use crate::error::{Error, Result};
use crate::metrics;
use crate::request::{Caller, known_version};
use crate::store::{Head, Store};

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

    /// Signals to every replica that the room's log, comments, title or members have changed.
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
        request: WatchRoomRequest,
    ) -> Result<impl Stream<Item = Result<WatchRoomResponse>> + Send + use<>> {
        let head = self.store.head(&caller.room_id, &caller.user).await?;
        let head = head.ok_or(Error::RoomNotFound)?;
        let after = known_version(request.after_version, head.info.version)?;
        let revision = head.comment_revision;
        let after_revision = request.after_comment_revision.map_or(revision, |it| it.min(revision));
        let comments = CommentCursor::new(after_revision, revision);
        let tail = self.subscribe(&caller, &head);
        let presence = self.notices.subscribe(&presence_topic(&caller.room_id));
        let watcher =
            Watcher::new(self.store.clone(), caller, tail, presence, comments, after, &head.info);
        let events = stream::try_unfold(watcher, |mut watcher| async move {
            watcher.next().await.map(|event| Some((event, watcher)))
        });
        let started = WatchRoomResponse {
            event: Some(Event::StartedAfter(after)),
            started_after_comment_revision: after_revision,
        };
        let room = request.send_room.then(|| Ok(Event::Room(head.info)));
        let events = stream::iter(Vec::from_iter(room)).chain(events);
        let respond = |event| WatchRoomResponse { event: Some(event), ..Default::default() };
        Ok(stream::iter([Ok(started)]).chain(events.map_ok(respond)))
    }

    /// Joins the room's feed, starting it at `head` if nobody here is watching yet.
    fn subscribe(&self, caller: &Caller, head: &Head) -> watch::Receiver<Tail> {
        let mut tails = self.tails.lock();
        if let Some(tail) = tails.get(&caller.room_id) {
            return tail.subscribe();
        }
        let (tail, receiver) = watch::channel(Tail::new(head, &caller.user));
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

#[cfg(test)]
impl Feeds {
    /// Gives the room a feed that never reads it again, as if every notice were lost.
    pub async fn stall(&self, caller: &Caller) {
        let head = self.store.head(&caller.room_id, &caller.user).await.unwrap().unwrap();
        let tail = watch::Sender::new(Tail::new(&head, &caller.user));
        self.tails.lock().insert(caller.room_id.clone(), tail);
    }
}

fn presence_topic(room_id: &str) -> String {
    format!("{room_id}/presence")
}
