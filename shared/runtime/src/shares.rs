//! Each user's share of what a server has few of, so that nobody can take it all.

use std::{collections::HashMap, sync::Arc};

use charrette_auth::User;
use charrette_proto::Reason;
use parking_lot::Mutex;
use tokio::sync::{Mutex as Queue, OwnedMutexGuard, OwnedSemaphorePermit, Semaphore};
use tonic::Code;

use crate::status;

/// A body or message over this size is an upload, and is read only while it has a slot.
pub const UPLOAD_BYTES: usize = 2 << 20;
/// Each holds a request slot and a buffer while it waits.
const QUEUED_UPLOADS_PER_USER: usize = 64;

/// Counts each user's open streams.
#[derive(Debug)]
pub struct StreamShares {
    holders: Holders,
    each: usize,
}

impl StreamShares {
    /// Lets each user keep `each` streams open.
    pub fn new(each: usize) -> Self {
        Self { holders: Holders::default(), each }
    }

    /// Counts a stream until the result is dropped.
    pub fn take(&self, user: &User) -> tonic::Result<Share> {
        self.holders.take(user, self.each).ok_or_else(|| {
            let message = format!(
                "you are at the limit of {} open streams (--max-streams-per-user); close one first",
                self.each
            );
            status::new(Code::ResourceExhausted, Reason::TooManyStreams, message)
        })
    }
}

/// The uploads that a server holds in memory. Each user's take one slot, in turn.
#[derive(Debug)]
pub struct UploadSlots {
    holders: Holders,
    slots: Arc<Semaphore>,
}

/// Leave to read one upload, until it is dropped.
#[derive(Debug)]
pub struct UploadSlot {
    _slot: Option<OwnedSemaphorePermit>,
    _turn: Option<(OwnedMutexGuard<()>, Share)>,
}

impl UploadSlots {
    /// Slots for `at_once` uploads.
    pub fn new(at_once: usize) -> Self {
        Self { holders: Holders::default(), slots: Arc::new(Semaphore::new(at_once)) }
    }

    /// Waits for the user's earlier uploads, then for a slot. With no user, only for a slot.
    pub async fn take(&self, user: Option<&User>) -> tonic::Result<UploadSlot> {
        let mut turn = None;
        if let Some(user) = user {
            let share = self.holders.take(user, QUEUED_UPLOADS_PER_USER).ok_or_else(|| {
                let message = format!(
                    "you are at the limit of {QUEUED_UPLOADS_PER_USER} large uploads in progress; \
                     try again when one has ended"
                );
                status::new(Code::ResourceExhausted, Reason::TooManyUploads, message)
            })?;
            turn = Some((share.queue.clone().lock_owned().await, share));
        }
        Ok(UploadSlot { _slot: self.slots.clone().acquire_owned().await.ok(), _turn: turn })
    }
}

/// The users who hold something, and nobody else.
#[derive(Clone, Debug, Default)]
struct Holders(Arc<Mutex<HashMap<User, Holder>>>);

#[derive(Debug, Default)]
struct Holder {
    count: usize,
    queue: Arc<Queue<()>>,
}

/// One thing that is counted against a user.
#[derive(Debug)]
pub struct Share {
    holders: Holders,
    user: User,
    queue: Arc<Queue<()>>,
}

impl Holders {
    fn take(&self, user: &User, most: usize) -> Option<Share> {
        let mut holders = self.0.lock();
        let holder = holders.entry(user.clone()).or_default();
        (holder.count < most).then(|| {
            holder.count += 1;
            Share { holders: self.clone(), user: user.clone(), queue: holder.queue.clone() }
        })
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut holders = self.holders.0.lock();
        match holders.get_mut(&self.user) {
            Some(holder) if holder.count > 1 => holder.count -= 1,
            _ => drop(holders.remove(&self.user)),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_users_uploads_take_one_slot_in_turn_and_leave_nothing_behind() {
        let uploads = UploadSlots::new(2);
        let [ana, ben, cy] = ["ana", "ben", "cy"].map(|id| User::new(id).unwrap());
        let at_once = |user| uploads.take(user).now_or_never();
        let first = at_once(Some(&ana)).unwrap().unwrap();
        let mut queued: Vec<_> =
            (1..QUEUED_UPLOADS_PER_USER).map(|_| Box::pin(uploads.take(Some(&ana)))).collect();
        assert!(queued.iter_mut().all(|upload| upload.now_or_never().is_none()));

        let refused = at_once(Some(&ana)).unwrap().unwrap_err();
        assert_eq!(status::known_reason(&refused), Some(Reason::TooManyUploads));
        let bens = at_once(Some(&ben)).unwrap().unwrap();
        assert!(at_once(Some(&cy)).is_none() && at_once(None).is_none());

        drop(first);
        assert!(queued[0].as_mut().now_or_never().unwrap().is_ok());
        drop((queued, bens));
        assert!(uploads.holders.0.lock().is_empty());
    }
}
