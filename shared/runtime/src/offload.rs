//! Moves work whose size a caller chose off the serving thread, a bounded amount at a time.

use std::{
    panic::resume_unwind,
    pin::Pin,
    sync::{Arc, LazyLock},
    task::{Context, Poll, Wake, Waker},
    thread,
};

use tokio::sync::{Notify, Semaphore};
use tracing::Span;

use crate::status;

/// Less than this is quicker to read or write than to hand to another thread and wait for.
pub const LARGE_BYTES: usize = 32 << 10;

/// One for each core. Work that waits for one holds only its input.
static THREADS: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(thread::available_parallelism().map_or(1, usize::from)));

/// Runs `work` on another thread.
pub async fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> tonic::Result<T> {
    let (permit, span) = (THREADS.acquire().await, Span::current());
    let task = tokio::task::spawn_blocking(move || {
        // The work continues if its caller is cancelled, so the work holds the permit.
        let _permit = permit;
        span.in_scope(work)
    });
    task.await.map_err(|cause| match cause.try_into_panic() {
        Ok(panic) => resume_unwind(panic),
        Err(_) => status::draining(),
    })
}

/// Runs `work` on another thread if it is about many bytes, and otherwise in place.
pub async fn if_large<T: Send + 'static>(
    bytes: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> tonic::Result<T> {
    if bytes < LARGE_BYTES { Ok(work()) } else { run(work).await }
}

/// Runs a future on another thread until it first waits, and then in place.
///
/// For a handler, which starts by decoding and checking its request. It may go on to hold a lock
/// or a transaction, and must not queue for a thread then.
pub async fn start<F>(future: F) -> tonic::Result<F::Output>
where
    F: Future<Output: Send> + Send + 'static,
{
    match poll_once(Box::pin(future), Waker::noop().clone()).await? {
        Step::Done(output) => Ok(output),
        Step::Waiting(future) => Ok(future.await),
    }
}

/// Runs all of a future on other threads. It holds none while it waits.
pub async fn throughout<F>(future: F) -> tonic::Result<F::Output>
where
    F: Future<Output: Send> + Send + 'static,
{
    let (mut future, woken) = (Box::pin(future), Arc::new(Woken::default()));
    loop {
        future = match poll_once(future, woken.clone().into()).await? {
            Step::Done(output) => return Ok(output),
            Step::Waiting(future) => future,
        };
        woken.0.notified().await;
    }
}

enum Step<F: Future> {
    Done(F::Output),
    Waiting(Pin<Box<F>>),
}

async fn poll_once<F>(mut future: Pin<Box<F>>, waker: Waker) -> tonic::Result<Step<F>>
where
    F: Future<Output: Send> + Send + 'static,
{
    run(move || match future.as_mut().poll(&mut Context::from_waker(&waker)) {
        Poll::Ready(output) => Step::Done(output),
        Poll::Pending => Step::Waiting(future),
    })
    .await
}

#[derive(Default)]
struct Woken(Notify);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::atomic::{AtomicUsize, Ordering::SeqCst},
        time::Duration,
    };

    use futures::future::join_all;

    use super::*;

    /// Whether it ran away from this thread, before and after a wait.
    fn away_around_a_wait() -> impl Future<Output = [bool; 2]> {
        let serving = thread::current().id();
        async move {
            let before = thread::current().id() != serving;
            let mut waited = false;
            std::future::poll_fn(|context| {
                context.waker().wake_by_ref();
                if std::mem::replace(&mut waited, true) { Poll::Ready(()) } else { Poll::Pending }
            })
            .await;
            [before, thread::current().id() != serving]
        }
    }

    #[tokio::test]
    async fn a_future_leaves_the_serving_thread_for_its_start_or_for_all_of_it() {
        assert_eq!(start(away_around_a_wait()).await.unwrap(), [true, false]);
        assert_eq!(throughout(away_around_a_wait()).await.unwrap(), [true, true]);
    }

    #[tokio::test]
    async fn no_more_runs_at_once_than_there_are_cores() {
        static RUNNING: AtomicUsize = AtomicUsize::new(0);
        let cores = thread::available_parallelism().unwrap().get();
        let work = || {
            let at_once = RUNNING.fetch_add(1, SeqCst) + 1;
            thread::sleep(Duration::from_millis(5));
            RUNNING.fetch_sub(1, SeqCst);
            at_once
        };
        let counts = join_all((0..4 * cores).map(|_| run(work))).await;
        assert!(counts.into_iter().all(|at_once| at_once.unwrap() <= cores));
    }
}
