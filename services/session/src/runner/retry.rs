//! How a run waits for the database and the other services to come back.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use charrette_runtime::status;
use tokio::time::sleep;
use tracing::Instrument;

use crate::store::StoreError;

/// The delays double and never run out: a turn that was accepted has to settle.
pub const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(50))
    .with_max_delay(Duration::from_secs(2))
    .without_max_times();

/// Repeats a query until the database answers. Every write of a run is fenced, so one that did
/// commit before its reply was lost is not applied twice.
pub async fn storage<T, F>(query: impl FnMut() -> F) -> Result<T, StoreError>
where
    F: Future<Output = Result<T, StoreError>>,
{
    query
        .retry(BACKOFF)
        .sleep(|delay| wait(delay, "storage"))
        .when(|error| matches!(error, StoreError::Database(_)))
        .notify(|error, _| tracing::warn!(%error, "storage failed during a turn"))
        .await
}

/// Repeats an idempotent call until the canvas accepts or refuses it.
pub async fn canvas<T, F>(call: impl FnMut() -> F) -> tonic::Result<T>
where
    F: Future<Output = tonic::Result<T>>,
{
    call.retry(BACKOFF).sleep(|delay| wait(delay, "canvas")).when(status::is_transient).await
}

/// Sleeps in a span, so that the turn's trace shows what it waited for.
pub async fn wait(delay: Duration, waiting_for: &'static str) {
    sleep(delay).instrument(tracing::debug_span!("back-off", waiting_for)).await;
}
