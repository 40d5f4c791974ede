//! The time that reading one file may take.

use std::time::{Duration, Instant};

use crate::ImportError;

/// Limits on size cannot foresee every file that is slow to read, so the readers whose work can
/// grow faster than their input also look at the time.
#[derive(Clone, Copy)]
pub struct Deadline {
    started: Instant,
    allowed: Duration,
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self { started: Instant::now(), allowed }
    }

    /// The time that is left, if there is any.
    pub fn check(self) -> Result<Duration, ImportError> {
        let left = self.allowed.saturating_sub(self.started.elapsed());
        if left.is_zero() { Err(self.passed()) } else { Ok(left) }
    }

    pub fn passed(self) -> ImportError {
        let seconds = self.allowed.as_secs();
        ImportError::new(format!("the file takes over the limit of {seconds} seconds to read"))
    }
}
