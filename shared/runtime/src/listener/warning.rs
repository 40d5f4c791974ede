//! A warning that callers can cause at will, and so must not fill the log.

use std::{
    fmt, mem,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

const INTERVAL: Duration = Duration::from_secs(60);

/// Logged at most once a minute, with how many times it has happened since it last was.
pub struct Warning(Mutex<(Option<Instant>, u64)>);

impl Warning {
    pub const fn new() -> Self {
        Self(Mutex::new((None, 0)))
    }

    pub fn log(&self, message: fmt::Arguments<'_>) {
        if let Some(times) = self.count(Instant::now()) {
            tracing::warn!(times, "{message}");
        }
    }

    /// The count to log, if a line is due.
    fn count(&self, now: Instant) -> Option<u64> {
        let (logged_at, times) = &mut *self.0.lock();
        *times += 1;
        logged_at.is_none_or(|at| now >= at + INTERVAL).then(|| {
            *logged_at = Some(now);
            mem::take(times)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_held_back_is_counted_in_the_next_line() {
        let (warning, start) = (Warning::new(), Instant::now());
        let lines = [0, 1, 59, 60, 61].map(|at| warning.count(start + Duration::from_secs(at)));
        assert_eq!(lines, [Some(1), None, None, Some(3), None]);
    }
}
