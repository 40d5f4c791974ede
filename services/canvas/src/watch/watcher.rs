//! One caller's place in a room's log.

use std::sync::Arc;
use std::time::Duration;
use std::vec;

use charrette_proto::canvas::v1::watch_room_response::Event;
use charrette_proto::canvas::v1::{Change, MemberRole, Presence};
use charrette_store::{Notice, Subscription};
use prost::Message;
use tokio::sync::watch;
use tokio::time::sleep;

use super::feed::Tail;
use crate::error::{Error, Result};
use crate::request::Caller;
use crate::store::Store;

/// A watcher that lets this many changes go by is dropped.
const MAX_LAG: i64 = 256;
/// How often a member whom the feed has not heard of yet checks their own access.
const NEWCOMER_RECHECK: Duration = Duration::from_millis(250);

pub struct Watcher {
    store: Store,
    caller: Caller,
    tail: watch::Receiver<Tail>,
    presence: Subscription,
    /// The version of the last change that was delivered.
    delivered: i64,
    /// The room's version when the watch began. Catching up to it is not lagging.
    joined_at: i64,
    /// The rest of a batch that was read from the log because the tail did not reach back to it.
    backlog: vec::IntoIter<Change>,
}

impl Watcher {
    pub fn new(
        store: Store,
        caller: Caller,
        tail: watch::Receiver<Tail>,
        presence: Subscription,
        delivered: i64,
        joined_at: i64,
    ) -> Self {
        Self { store, caller, tail, presence, delivered, joined_at, backlog: Default::default() }
    }

    pub async fn next(&mut self) -> Result<Event> {
        loop {
            // Boxed, so that a watcher that is waiting does not keep the memory of its queries.
            if let Some(change) = Box::pin(self.next_change()).await? {
                self.delivered = change.version;
                return Ok(Event::Change(change));
            }
            // The feed does not signal the removal of a member it has not read yet, so poll.
            let newcomer = !self.tail.borrow().admits(&self.caller.user);
            tokio::select! {
                biased;
                // The feed outlives its watchers, so this cannot fail.
                _ = self.tail.changed() => {}
                () = sleep(NEWCOMER_RECHECK), if newcomer => {}
                notice = self.presence.next() => {
                    if let Notice::Payload(payload) = notice
                        && let Ok(presence) = Presence::decode(payload)
                    {
                        return Ok(Event::Presence(presence));
                    }
                }
            }
        }
    }

    async fn next_change(&mut self) -> Result<Option<Change>> {
        let Caller { user, room_id } = &self.caller;
        let next = self.delivered + 1;
        let (admitted, latest, in_tail) = {
            let tail = self.tail.borrow_and_update();
            (tail.admits(user), tail.version.max(self.joined_at), tail.change(next))
        };
        // The feed's list may be older than a new member, so ask the database.
        if !admitted {
            self.store.access(room_id, user, MemberRole::Viewer).await?;
        }
        if latest - self.delivered.max(self.joined_at) > MAX_LAG {
            return Err(Error::SlowWatcher);
        }
        if let Some(change) = self.backlog.next().or_else(|| in_tail.map(Arc::unwrap_or_clone)) {
            return Ok(Some(change));
        }
        self.backlog = if next <= latest {
            self.store.oldest_changes(room_id, next..=latest).await?.into_iter()
        } else {
            Default::default()
        };
        Ok(self.backlog.next())
    }
}
