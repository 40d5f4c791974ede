//! One writer per room at a time, so that a replica does not race itself.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

type Line = Arc<tokio::sync::Mutex<()>>;

/// A first-come, first-served line for each room that is being written.
#[derive(Default)]
pub struct Queues {
    lines: Mutex<HashMap<String, (Line, usize)>>,
}

impl Queues {
    /// Runs `work` once the room's earlier work is done.
    pub async fn in_turn<T>(&self, room_id: &str, work: impl Future<Output = T>) -> T {
        let place = self.join(room_id);
        let _turn = place.line.lock().await;
        work.await
    }

    fn join<'a>(&'a self, room_id: &'a str) -> Place<'a> {
        let mut lines = self.lines.lock();
        let (line, length) = lines.entry(room_id.to_owned()).or_default();
        *length += 1;
        Place { queues: self, room_id, line: line.clone() }
    }
}

/// The last to leave a line, served or cancelled, removes it.
struct Place<'a> {
    queues: &'a Queues,
    room_id: &'a str,
    line: Line,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut lines = self.queues.lines.lock();
        match lines.get_mut(self.room_id) {
            Some((_, length)) if *length > 1 => *length -= 1,
            _ => drop(lines.remove(self.room_id)),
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
        assert!(queues.lines.lock().is_empty());
    }
}
