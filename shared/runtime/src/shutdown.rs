//! Stopping in three steps: stop being ready, stop taking work, hand over what is left.

use std::time::Duration;

use futures::{Stream, StreamExt, stream};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::{ResponseStream, status};

/// Time for the last `DRAINING` responses to reach their callers.
const FLUSH_TIME: Duration = Duration::from_secs(1);

/// One service's signal to stop. Clones share it.
#[derive(Clone, Debug)]
pub struct Shutdown {
    requested: CancellationToken,
    stopping: CancellationToken,
    out_of_time: CancellationToken,
    delay: Duration,
    timeout: Duration,
}

impl Shutdown {
    /// A signal that keeps serving for `delay`, then gives running work `timeout`.
    pub fn new(delay: Duration, timeout: Duration) -> Self {
        let [requested, stopping, out_of_time] = std::array::from_fn(|_| CancellationToken::new());
        Self { requested, stopping, out_of_time, delay, timeout }
    }

    /// Starts the three steps.
    pub fn begin(&self) {
        self.requested.cancel();
        let this = self.clone();
        tokio::spawn(async move {
            sleep(this.delay).await;
            this.stopping.cancel();
            sleep(this.timeout).await;
            this.out_of_time.cancel();
        });
    }

    /// Cancelled first: report not ready, but keep serving.
    pub fn requested(&self) -> &CancellationToken {
        &self.requested
    }

    /// Cancelled second: take no new work, and end streams that would never end.
    pub fn stopping(&self) -> &CancellationToken {
        &self.stopping
    }

    /// Cancelled last: hand over or drop whatever is still running.
    pub fn out_of_time(&self) -> &CancellationToken {
        &self.out_of_time
    }

    /// Resolves shortly after [`Self::out_of_time`], when a server should stop waiting for its
    /// connections to close.
    pub async fn exit_deadline(&self) {
        self.out_of_time.cancelled().await;
        sleep(FLUSH_TIME).await;
    }

    /// Ends a watch stream with `DRAINING` once the service is stopping, so its caller reconnects.
    pub fn end_when_stopping<T: Send + 'static>(
        &self,
        watch: impl Stream<Item = tonic::Result<T>> + Send + 'static,
    ) -> ResponseStream<T> {
        let stopping = self.stopping.clone();
        let draining = stream::once(async move { stopping.is_cancelled() })
            .filter_map(|stopped| async move { stopped.then(|| Err(status::draining())) });
        watch.take_until(self.stopping.clone().cancelled_owned()).chain(draining).boxed()
    }
}
