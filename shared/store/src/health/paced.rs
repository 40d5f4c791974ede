//! A check whose cost does not grow with the number of callers.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::watch,
    time::{Instant, timeout_at},
};

use super::Verdict;

const MIN_REST: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Paced {
    state: Arc<watch::Sender<State>>,
    wait: Duration,
    rest_factor: u32,
}

#[derive(Debug)]
struct State {
    verdict: Verdict,
    running_since: Option<Instant>,
    due: Instant,
}

impl Paced {
    /// Callers wait for the first `wait` of a run. After one, it rests for `rest_factor` times as
    /// long as the run took.
    pub fn new(wait: Duration, rest_factor: u32) -> Self {
        let state = State { verdict: Ok(()), running_since: None, due: Instant::now() };
        Self { state: Arc::new(watch::Sender::new(state)), wait, rest_factor }
    }

    /// The latest verdict. `check` runs only if one is due, and outlives a caller who hangs up.
    pub async fn latest(&self, check: impl Future<Output = Verdict> + Send + 'static) -> Verdict {
        let now = Instant::now();
        let starts = self.state.send_if_modified(|state| {
            let is_due = state.running_since.is_none() && state.due <= now;
            if is_due {
                state.running_since = Some(now);
            }
            is_due
        });
        if starts {
            tokio::spawn(run(check, self.state.clone(), self.rest_factor));
        }

        let mut state = self.state.subscribe();
        let running_since = state.borrow().running_since;
        if let Some(started) = running_since {
            let ended = state.wait_for(|state| state.running_since.is_none());
            timeout_at(started + self.wait, ended).await.ok();
        }
        state.borrow().verdict.clone()
    }
}

async fn run(check: impl Future<Output = Verdict>, state: Arc<watch::Sender<State>>, rest: u32) {
    let started = Instant::now();
    let verdict = check.await;
    let due = Instant::now() + MIN_REST.max(started.elapsed() * rest);
    let before = state.send_replace(State { verdict: verdict.clone(), running_since: None, due });
    match (before.verdict, verdict) {
        (Err(fault), Ok(())) => tracing::info!(%fault, "a storage fault has cleared"),
        (before, Err(fault)) if before.as_ref() != Err(&fault) => {
            tracing::error!(%fault, "storage has a fault");
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;

    use super::*;
    use crate::fault::{FaultKind, Place};

    #[tokio::test]
    async fn callers_share_a_run_and_do_not_wait_out_a_long_one() {
        let full = Err(Place::Server("demo").fault(FaultKind::Full, "no space"));
        let (paced, found) = (Paced::new(Duration::from_secs(60), 0), full.clone());
        let both = tokio::join!(paced.latest(async { found }), paced.latest(async { Ok(()) }));
        assert_eq!(both, (full.clone(), full.clone()));
        assert_eq!(paced.latest(async { Ok(()) }).await, full);

        assert_eq!(Paced::new(Duration::ZERO, 0).latest(pending()).await, Ok(()));
    }
}
