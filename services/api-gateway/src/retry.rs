//! How long to keep trying a service whose replica has died or is restarting.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use charrette_proto::Reason;
use charrette_runtime::status;
use tonic::Status;

/// Jitter lengthens each pause by up to its own length, so that the callers of a dead replica do
/// not all reach the next one together. The total counts only the pauses, since a call between
/// them may take as long as a turn does.
pub const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(15))
    .with_max_delay(Duration::from_millis(750))
    .with_jitter()
    .without_max_times()
    .with_total_delay(Some(Duration::from_secs(30)));

/// Repeats `call` while it fails for a transient reason, until the backoff runs out.
///
/// A first attempt that was shed is not repeated: it has started nothing, and a retry would add
/// to the load.
pub async fn while_transient<T, F>(call: impl FnMut() -> F) -> tonic::Result<T>
where
    F: Future<Output = tonic::Result<T>>,
{
    let mut attempts = 0;
    let should_retry = move |failure: &Status| {
        attempts += 1;
        status::is_transient(failure) && (attempts > 1 || !was_shed(failure))
    };
    call.retry(BACKOFF).when(should_retry).await
}

fn was_shed(failure: &Status) -> bool {
    status::known_reason(failure) == Some(Reason::Overloaded)
}

#[cfg(test)]
mod tests {
    use std::future::ready;

    use backon::BackoffBuilder;

    use super::*;

    async fn succeeds_after<const N: usize>(failures: [Status; N]) -> bool {
        let mut failures = failures.into_iter();
        while_transient(|| ready(failures.next().map_or(Ok(()), Err))).await.is_ok()
    }

    #[tokio::test]
    async fn a_restart_is_waited_out_but_a_refusal_is_not() {
        assert!(succeeds_after([status::draining(), status::draining()]).await);
        assert!(!succeeds_after([Status::not_found("no such room")]).await);
    }

    #[tokio::test]
    async fn a_shed_call_is_repeated_only_if_an_earlier_attempt_may_have_started_work() {
        assert!(!succeeds_after([status::overloaded()]).await);
        assert!(succeeds_after([status::draining(), status::overloaded()]).await);
    }

    #[test]
    fn a_long_outage_is_given_up_on_after_half_a_minute() {
        let paused: Duration = BACKOFF.with_jitter_seed(1).build().take(1000).sum();
        assert!((28..=30).contains(&paused.as_secs()), "{paused:?}");
    }
}
