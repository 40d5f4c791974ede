//! Shares a turn's time out among its steps.

use std::time::Duration;

use tokio::time::Instant;

const LONGEST_GRACE: Duration = Duration::from_millis(500);

/// When a turn must be over.
///
/// The model gateway times out first, the agent one grace period later, and the session one after
/// that. So the service nearest the cause reports it, and a plan whose repair timed out can still
/// be delivered.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    /// When the agent gives up.
    pub at: Instant,
    pub grace: Duration,
}

impl Deadline {
    pub fn after(time_left: Duration) -> Self {
        let grace = LONGEST_GRACE.min(time_left / 10);
        Self { at: Instant::now() + time_left - grace, grace }
    }

    /// The time for a step that starts now and may take up to `limit`, if any is left.
    pub fn allow(&self, limit: Duration) -> Option<Duration> {
        let left = self.at.saturating_duration_since(Instant::now()).saturating_sub(self.grace);
        (!left.is_zero()).then(|| left.min(limit))
    }
}
