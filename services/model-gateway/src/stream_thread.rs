//! The thread that streamed replies are read on.
//!
//! A model sends a packet for each token, and being woken for one costs many times more than
//! reading it. A runtime is woken by every packet on its sockets, even when no task waits for it.
//! So streams have a runtime of their own, whose thread rests while their frames pile up.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use tokio::runtime::{Builder, Handle};
use tokio_util::{
    sync::{CancellationToken, DropGuard},
    task::AbortOnDropHandle,
};

/// The longest that a frame waits to be read.
const REST: Duration = Duration::from_millis(60);

/// The thread ends when this is dropped.
#[derive(Debug)]
pub(crate) struct StreamThread {
    runtime: Handle,
    pace: Pace,
    _stop: DropGuard,
}

/// Tells the thread whether to rest once it has read all that there is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    mid_reply: Arc<AtomicBool>,
}

impl StreamThread {
    pub fn start() -> io::Result<Self> {
        let (pace, stop) = (Pace::default(), CancellationToken::new());
        let resting = pace.clone();
        let runtime = Builder::new_current_thread()
            .enable_all()
            .on_thread_park(move || resting.rest_if_mid_reply())
            .build()?;
        let (handle, stopped) = (runtime.handle().clone(), stop.clone().cancelled_owned());
        thread::Builder::new()
            .name("model-streams".into())
            .spawn(move || runtime.block_on(stopped))?;
        Ok(Self { runtime: handle, pace, _stop: stop.drop_guard() })
    }

    /// Runs a task on the thread. Only connections that are opened there are read in batches.
    pub fn spawn<F>(&self, task: impl FnOnce(Pace) -> F) -> AbortOnDropHandle<F::Output>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        AbortOnDropHandle::new(self.runtime.spawn(task(self.pace.clone())))
    }
}

impl Pace {
    /// Says whether more is to follow what was just read.
    pub fn expect_more(&self, more: bool) {
        self.mid_reply.store(more, Ordering::Relaxed);
    }

    fn rest_if_mid_reply(&self) {
        if self.mid_reply.swap(false, Ordering::Relaxed) {
            thread::sleep(REST);
        }
    }
}
