//! One budget for the polls of all quiet streams.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::time::{Instant, sleep_until};

/// Spaces out polls so that their cost does not grow with the number of pollers. Clones share it.
///
/// A few pollers each get a turn every interval. When there are more than one interval has turns
/// for, each waits that many intervals. Nobody waits for anybody else, since a stream whose reader
/// has stopped may never be run again.
#[derive(Clone, Debug)]
pub struct PollBudget {
    interval: Duration,
    polls_per_interval: u32,
    waiting: Arc<AtomicU32>,
}

impl PollBudget {
    /// A budget of about `polls_per_interval` polls in each `interval`.
    pub fn new(interval: Duration, polls_per_interval: u32) -> Self {
        Self { interval, polls_per_interval: polls_per_interval.max(1), waiting: Arc::default() }
    }

    /// Waits for the caller's next poll. One with work `under_way` does not draw on the budget.
    pub async fn next_poll(&self, last_poll: Instant, under_way: bool) {
        if under_way {
            return sleep_until(last_poll + self.interval).await;
        }
        let (wait, _waiting) = self.join();
        sleep_until(last_poll + wait).await;
    }

    fn join(&self) -> (Duration, Waiting<'_>) {
        let ahead = self.waiting.fetch_add(1, Relaxed);
        (self.interval * (1 + ahead / self.polls_per_interval), Waiting(&self.waiting))
    }
}

struct Waiting<'a>(&'a AtomicU32);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_grows_with_the_pollers_and_shrinks_when_they_leave() {
        let budget = PollBudget::new(Duration::from_secs(2), 100);
        let pollers: Vec<_> = (0..10_000).map(|_| budget.join()).collect();
        let waits = [0, 99, 100, 9_999].map(|index| pollers[index].0.as_secs());
        assert_eq!(waits, [2, 2, 4, 200]);

        drop(pollers);
        assert_eq!(budget.join().0.as_secs(), 2);
    }
}
