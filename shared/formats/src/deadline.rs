//! The time that one import may take.

use std::time::{Duration, Instant};

use crate::ImportError;

/// Checked by readers whose work can grow faster than their input, since a small file can be slow.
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
        if left.is_zero() { Err(self.exceeded()) } else { Ok(left) }
    }

    pub fn exceeded(self) -> ImportError {
        let seconds = self.allowed.as_secs();
        ImportError::new(format!("the file takes over the limit of {seconds} seconds to read"))
    }
}
