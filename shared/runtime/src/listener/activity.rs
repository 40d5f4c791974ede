//! Whether a connection is in use, and when one that is not should be closed.

use std::{sync::Arc, time::Duration};

use humantime::format_duration;
use parking_lot::Mutex;
use tokio::{
    sync::Notify,
    time::{Instant, sleep},
};

use super::{Timeouts, warning::Warning};

/// Long enough for a caller who is about to send something to do so.
const MOMENT: Duration = Duration::from_secs(1);

/// Open files are the process's, so a shortage at one listener concerns them all.
static FILES_ARE_SHORT: Notify = Notify::const_new();
static SILENT: Warning = Warning::new();

/// Makes every connection that has been idle for a moment overdue.
pub fn close_idle_connections() {
    FILES_ARE_SHORT.notify_waiters();
}

/// What one connection is doing. Its requests each carry a clone.
#[derive(Clone, Debug)]
pub struct Activity {
    state: Arc<Mutex<State>>,
    timeouts: Timeouts,
}

#[derive(Debug)]
struct State {
    /// Requests whose responses have not ended.
    requests: usize,
    idle_since: Instant,
    was_used: bool,
    is_kept: bool,
}

/// A request in progress.
pub struct Busy(Arc<Mutex<State>>);

impl Activity {
    pub(super) fn new(timeouts: Timeouts) -> Self {
        let idle_since = Instant::now();
        let state = State { requests: 0, idle_since, was_used: false, is_kept: false };
        Self { state: Arc::new(Mutex::new(state)), timeouts }
    }

    /// Keeps the connection however long it is idle.
    pub fn keep(&self) {
        self.state.lock().is_kept = true;
    }

    pub(super) fn begin_request(&self) -> Busy {
        let mut state = self.state.lock();
        state.requests += 1;
        state.was_used = true;
        Busy(self.state.clone())
    }

    /// Resolves when the connection has been idle for too long. Requests do not wake it: it looks
    /// again when its time would be up.
    pub(super) async fn overdue(&self) {
        let Timeouts { read_timeout, idle_timeout } = self.timeouts;
        let mut left = read_timeout.min(idle_timeout);
        while !left.is_zero() {
            let files_are_short = tokio::select! {
                () = sleep(left) => false,
                () = FILES_ARE_SHORT.notified() => true,
            };
            let idle_for = self.idle_for();
            if files_are_short && idle_for >= MOMENT {
                return;
            }
            left =
                if self.was_used() { idle_timeout } else { read_timeout }.saturating_sub(idle_for);
        }
        if !self.was_used() {
            SILENT.log(format_args!(
                "closed a connection that sent no request in {} (--read-timeout)",
                format_duration(read_timeout)
            ));
        }
    }

    /// Resolves when a connection that was asked to close has had time enough.
    pub(super) async fn goodbye_ignored(&self) {
        // The end of the last response may still be on its way to a slow reader.
        let grace = if self.was_used() { self.timeouts.idle_timeout } else { MOMENT };
        loop {
            sleep(grace).await;
            if self.idle_for() >= grace {
                return;
            }
        }
    }

    fn was_used(&self) -> bool {
        self.state.lock().was_used
    }

    fn idle_for(&self) -> Duration {
        let state = self.state.lock();
        let in_use = state.requests > 0 || state.is_kept;
        if in_use { Duration::ZERO } else { state.idle_since.elapsed() }
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.requests -= 1;
        state.idle_since = Instant::now();
    }
}
