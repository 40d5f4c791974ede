//! Each user's share of what a server has few of, so that nobody can take it all.

use std::{collections::HashMap, sync::Arc};

use charrette_auth::User;
use charrette_proto::Reason;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tonic::Code;

use crate::status;

/// A body or message over this size is an upload, and is read only while it has a slot.
pub const UPLOAD_BYTES: usize = 2 << 20;
/// Each holds a request slot and a buffer while it waits.
const QUEUED_UPLOADS_PER_USER: usize = 64;

/// Counts what each user has of one thing, and refuses them more than their share.
#[derive(Debug)]
pub struct Shares {
    holders: Holders,
    each: usize,
    reason: Reason,
    /// Completes "you are at the limit of 5".
    words: &'static str,
}

impl Shares {
    /// Lets each user keep `each` streams open.
    pub fn of_streams(each: usize) -> Self {
        let words = "open streams (--max-streams-per-user); close one first";
        Self { holders: Holders::default(), each, reason: Reason::TooManyStreams, words }
    }

    /// Lets each user have `each` requests in progress.
    pub fn of_requests(each: usize) -> Self {
        let words = "requests in progress (--max-requests-per-user); try again when one has ended";
        Self { holders: Holders::default(), each, reason: Reason::TooManyRequests, words }
    }

    fn of_uploads(each: usize) -> Self {
        let words = "large uploads in progress; try again when one has ended";
        Self { holders: Holders::default(), each, reason: Reason::TooManyUploads, words }
    }

    /// Counts one more until the result is dropped.
    pub fn take(&self, user: &User) -> tonic::Result<Share> {
        let holding = self.holders.join(user, self.each);
        let Ok(permit) = holding.permits.clone().try_acquire_owned() else {
            let message = format!("you are at the limit of {} {}", self.each, self.words);
            return Err(status::new(Code::ResourceExhausted, self.reason, message));
        };
        Ok(Share { _permit: Some(permit), _holding: holding })
    }
}

/// Slots that work waits for. A user's work beyond their share waits behind their own, so that it
/// is not ahead of anyone else's.
#[derive(Debug)]
pub struct Slots {
    holders: Holders,
    each: usize,
    slots: Arc<Semaphore>,
}

/// One of the [`Slots`], until it is dropped.
#[derive(Debug)]
pub struct Slot {
    _slot: Option<OwnedSemaphorePermit>,
    _share: Option<Share>,
}

impl Slots {
    /// `total` slots, of which one user may hold `each`.
    pub fn new(total: usize, each: usize) -> Self {
        let slots = Arc::new(Semaphore::new(total.min(Semaphore::MAX_PERMITS)));
        Self { holders: Holders::default(), each, slots }
    }

    /// Waits for the user's earlier work, then for a slot. With no user, only for a slot.
    pub async fn take(&self, user: Option<&User>) -> Slot {
        let mut share = None;
        if let Some(user) = user {
            let holding = self.holders.join(user, self.each);
            let permit = holding.permits.clone().acquire_owned().await.ok();
            share = Some(Share { _permit: permit, _holding: holding });
        }
        Slot { _slot: self.slots.clone().acquire_owned().await.ok(), _share: share }
    }
}

/// The uploads that a server holds in memory. Each user's take one slot, in turn.
#[derive(Debug)]
pub struct UploadSlots {
    queued: Shares,
    slots: Slots,
}

/// Leave to read one upload, until it is dropped.
#[derive(Debug)]
pub struct UploadSlot {
    _slot: Slot,
    _queued: Option<Share>,
}

impl UploadSlots {
    /// Slots for `at_once` uploads.
    pub fn new(at_once: usize) -> Self {
        Self { queued: Shares::of_uploads(QUEUED_UPLOADS_PER_USER), slots: Slots::new(at_once, 1) }
    }

    /// Waits for a slot, unless the user has too many uploads waiting already.
    pub async fn take(&self, user: Option<&User>) -> tonic::Result<UploadSlot> {
        let queued = user.map(|user| self.queued.take(user)).transpose()?;
        Ok(UploadSlot { _slot: self.slots.take(user).await, _queued: queued })
    }
}

/// One thing that is counted against a user, until it is dropped.
#[derive(Debug)]
pub struct Share {
    _permit: Option<OwnedSemaphorePermit>,
    _holding: Holding,
}

/// The users who hold something or wait for it, and nobody else.
#[derive(Clone, Debug, Default)]
struct Holders(Arc<Mutex<HashMap<User, Holder>>>);

#[derive(Debug)]
struct Holder {
    holdings: usize,
    permits: Arc<Semaphore>,
}

/// Keeps a user among the holders.
#[derive(Debug)]
struct Holding {
    holders: Holders,
    user: User,
    permits: Arc<Semaphore>,
}

impl Holders {
    /// A user who is new gets `permits`.
    fn join(&self, user: &User, permits: usize) -> Holding {
        let mut holders = self.0.lock();
        let holder = holders.entry(user.clone()).or_insert_with(|| Holder {
            holdings: 0,
            permits: Arc::new(Semaphore::new(permits.min(Semaphore::MAX_PERMITS))),
        });
        holder.holdings += 1;
        Holding { holders: self.clone(), user: user.clone(), permits: holder.permits.clone() }
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        let mut holders = self.holders.0.lock();
        match holders.get_mut(&self.user) {
            Some(holder) if holder.holdings > 1 => holder.holdings -= 1,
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
        assert!(uploads.queued.holders.0.lock().is_empty());
        assert!(uploads.slots.holders.0.lock().is_empty());
    }
}
