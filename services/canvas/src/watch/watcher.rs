//! One caller's place in a room's log.

use std::sync::Arc;
use std::time::Duration;
use std::vec;

use charrette_proto::canvas::v1::watch_room_response::Event;
use charrette_proto::canvas::v1::{Change, MemberRole, Presence, RoomInfo};
use charrette_store::{Notice, Subscription};
use prost::Message;
use tokio::sync::watch;
use tokio::time::sleep;

use super::comments::CommentCursor;
use super::feed::Tail;
use crate::error::{Error, Result};
use crate::request::Caller;
use crate::store::Store;

/// A watcher that lets this many changes go by is dropped.
const MAX_LAG: i64 = 256;
/// How often a watcher who knows of a title or a role that the feed does not reads them again.
const RECHECK: Duration = Duration::from_millis(250);

pub struct Watcher {
    store: Store,
    caller: Caller,
    tail: watch::Receiver<Tail>,
    presence: Subscription,
    comments: CommentCursor,
    /// The room's title and the caller's role, as the caller knows them.
    title: String,
    role: MemberRole,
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
        comments: CommentCursor,
        delivered: i64,
        room: &RoomInfo,
    ) -> Self {
        Self {
            store,
            caller,
            tail,
            presence,
            comments,
            title: room.title.clone(),
            role: room.role(),
            delivered,
            joined_at: room.version,
            backlog: Default::default(),
        }
    }

    pub async fn next(&mut self) -> Result<Event> {
        loop {
            // Boxed, so that a watcher that is waiting does not keep the memory of its queries.
            if let Some(event) = Box::pin(self.next_stored()).await? {
                return Ok(event);
            }
            // The feed does not signal the end of a state that it has not read yet, so poll.
            let must_poll = !self.agrees_with_feed();
            tokio::select! {
                biased;
                // The feed outlives its watchers, so this cannot fail.
                _ = self.tail.changed() => {}
                () = sleep(RECHECK), if must_poll => {}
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

    async fn next_stored(&mut self) -> Result<Option<Event>> {
        // Read before the check of access, which then covers these comments too.
        let comment_revision = self.tail.borrow_and_update().comment_revision;
        if let Some(change) = self.next_change().await? {
            self.delivered = change.version;
            return Ok(Some(Event::Change(change)));
        }
        let comment = self.comments.next(&self.store, &self.caller.room_id, comment_revision);
        if let Some(comment) = comment.await? {
            return Ok(Some(Event::Comment(comment)));
        }
        Ok(self.changed_room().await?.map(Event::Room))
    }

    /// The room, if its title or the caller's role is not what the caller knows.
    async fn changed_room(&mut self) -> Result<Option<RoomInfo>> {
        if self.agrees_with_feed() {
            return Ok(None);
        }
        // Either may be the one that is out of date, so ask the database.
        let head = self.store.head(&self.caller.room_id, &self.caller.user).await?;
        let room = head.ok_or(Error::RoomNotFound)?.info;
        let is_known = room.title == self.title && room.role() == self.role;
        (self.title, self.role) = (room.title.clone(), room.role());
        Ok((!is_known).then_some(room))
    }

    fn agrees_with_feed(&self) -> bool {
        let tail = self.tail.borrow();
        tail.title == self.title && tail.role(&self.caller.user) == Some(self.role)
    }

    async fn next_change(&mut self) -> Result<Option<Change>> {
        let Caller { user, room_id, .. } = &self.caller;
        let next = self.delivered + 1;
        let (admitted, latest, in_tail) = {
            let tail = self.tail.borrow();
            (tail.role(user).is_some(), tail.version.max(self.joined_at), tail.change(next))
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
