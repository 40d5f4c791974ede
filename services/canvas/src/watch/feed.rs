//! Follows one room's log for all of its watchers on this replica.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use charrette_auth::User;
use charrette_proto::canvas::v1::{Change, MemberRole};
use futures::FutureExt;
use prost::Message;
use tokio::sync::watch;
use tokio::time::Instant;

use super::Feeds;
use crate::error::{Error, Result};
use crate::store::{Head, Membership};

const TAIL_CHANGES: usize = 64;
const TAIL_BYTES: usize = 256 << 10;
/// A room that has not changed for this long is quiet.
const QUIET_AFTER: Duration = Duration::from_secs(60);

/// The end of a room's log, and who may see it.
pub struct Tail {
    pub version: i64,
    pub comment_revision: i64,
    pub title: String,
    /// Read no earlier than the rest, so a removed member sees nothing made after the removal.
    members: HashMap<String, MemberRole>,
    /// The changes up to `version`, with their sizes. The latest is kept however large it is.
    recent: VecDeque<(Arc<Change>, usize)>,
    changed_at: Option<Instant>,
}

impl Tail {
    pub fn new(head: &Head, member: &User) -> Self {
        Self {
            version: head.info.version,
            comment_revision: head.comment_revision,
            title: head.info.title.clone(),
            members: [(member.to_string(), head.info.role())].into(),
            recent: VecDeque::new(),
            changed_at: None,
        }
    }

    pub fn role(&self, user: &User) -> Option<MemberRole> {
        self.members.get(user.as_str()).copied()
    }

    pub fn change(&self, version: i64) -> Option<Arc<Change>> {
        let age = usize::try_from(self.version - version).ok()?;
        self.recent.iter().rev().nth(age).map(|(change, _)| change.clone())
    }

    fn push(&mut self, change: Change) {
        self.version = change.version;
        self.changed_at = Some(Instant::now());
        let size = change.encoded_len();
        self.recent.push_back((Arc::new(change), size));
        let mut bytes: usize = self.recent.iter().map(|(_, size)| size).sum();
        while self.recent.len() > TAIL_CHANGES || (bytes > TAIL_BYTES && self.recent.len() > 1) {
            bytes -= self.recent.pop_front().map_or(0, |(_, size)| size);
        }
    }
}

impl Feeds {
    /// Keeps `tail` up to date for as long as anyone watches it.
    pub(super) async fn follow(self, room_id: String, tail: watch::Sender<Tail>) {
        // Subscribing before the first read leaves no gap for a change to fall into.
        let mut hints = self.notices.subscribe(&room_id);
        while !self.retire(&room_id, &tail) {
            // Boxed, so that a feed that is waiting does not keep the memory of its queries.
            match Box::pin(self.refresh(&room_id, &tail)).await {
                Ok(()) | Err(Error::RoomNotFound) => {}
                Err(cause) => tracing::warn!(%cause, room_id, "cannot follow a room's log"),
            }
            let in_use = tail.borrow().changed_at.is_some_and(|at| at.elapsed() < QUIET_AFTER);
            tokio::select! {
                _ = hints.next() => while hints.next().now_or_never().is_some() {},
                () = self.polls.next_poll(Instant::now(), in_use) => {}
                () = tail.closed() => {}
            }
        }
    }

    async fn refresh(&self, room_id: &str, tail: &watch::Sender<Tail>) -> Result<()> {
        let Membership { version, comment_revision, title, members } =
            self.store.membership(room_id).await?;
        tail.send_if_modified(|tail| {
            let changed = tail.members != members;
            tail.members = members;
            changed
        });
        loop {
            let next = tail.borrow().version + 1;
            if next > version {
                break;
            }
            let changes = self.store.oldest_changes(room_id, next..=version).await?;
            tail.send_modify(|tail| changes.into_iter().for_each(|change| tail.push(change)));
        }
        // Last, so that these follow the change that gave the title, or added what a comment is on.
        tail.send_if_modified(|tail| {
            let changed = tail.title != title || tail.comment_revision != comment_revision;
            (tail.title, tail.comment_revision) = (title, comment_revision);
            changed
        });
        Ok(())
    }
}
