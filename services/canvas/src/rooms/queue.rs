//! One writer per room at a time, so that a replica does not race itself.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

type Lock = Arc<tokio::sync::Mutex<()>>;

/// A first-come, first-served queue for each room that is being written.
#[derive(Default)]
pub struct Queues {
    /// Each room's lock, and how many writes hold it or wait for it.
    locks: Mutex<HashMap<String, (Lock, usize)>>,
}

impl Queues {
    /// Runs `work` once the room's earlier work is done.
    pub async fn in_turn<T>(&self, room_id: &str, work: impl Future<Output = T>) -> T {
        let place = self.join(room_id);
        let _turn = place.lock.lock().await;
        work.await
    }

    fn join<'a>(&'a self, room_id: &'a str) -> Place<'a> {
        let mut locks = self.locks.lock();
        let (lock, length) = locks.entry(room_id.to_owned()).or_default();
        *length += 1;
        Place { queues: self, room_id, lock: lock.clone() }
    }
}

/// A write's place in a queue. Dropping the last one, done or cancelled, removes the queue.
struct Place<'a> {
    queues: &'a Queues,
    room_id: &'a str,
    lock: Lock,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut locks = self.queues.locks.lock();
        match locks.get_mut(self.room_id) {
            Some((_, length)) if *length > 1 => *length -= 1,
            _ => drop(locks.remove(self.room_id)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::{pending, ready};

    use futures::FutureExt;

    use super::Queues;

    #[test]
    fn a_busy_room_holds_up_only_itself_and_leaves_nothing_behind() {
        let queues = Queues::default();
        let mut stuck = Box::pin(queues.in_turn("a", pending::<()>()));
        assert!(stuck.as_mut().now_or_never().is_none());

        assert_eq!(queues.in_turn("a", ready(1)).now_or_never(), None);
        assert_eq!(queues.in_turn("b", ready(2)).now_or_never(), Some(2));
        drop(stuck);
        assert_eq!(queues.in_turn("a", ready(3)).now_or_never(), Some(3));
        assert!(queues.locks.lock().is_empty());
    }
}
