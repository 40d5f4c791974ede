//! How long to keep trying a service whose replica has died or is restarting.

use std::time::Duration;

use charrette_runtime::status;
use tokio::time::sleep;
use tonic::Status;

const FIRST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// Only the pauses count: the calls between them may rightly take as long as a turn does.
const ALL_PAUSES: Duration = Duration::from_secs(30);

#[derive(Debug, Default)]
pub struct Patience {
    paused: Duration,
}

impl Patience {
    /// Pauses if the call that ended in `failure` should be made again, and else hands it back.
    pub async fn bear(&mut self, failure: Status) -> tonic::Result<()> {
        if !status::is_transient(&failure) || self.paused >= ALL_PAUSES {
            return Err(failure);
        }
        // Jitter keeps the callers of a dead replica from all arriving at the next one together.
        let pause = self.paused.clamp(FIRST_PAUSE, LONGEST_PAUSE).mul_f64(0.5 + fastrand::f64());
        self.paused += pause;
        sleep(pause).await;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_restart_is_waited_out_but_a_refusal_or_a_long_outage_is_not() {
        assert!(Patience::default().bear(status::draining()).await.is_ok());
        assert!(Patience::default().bear(Status::not_found("no such room")).await.is_err());
        assert!(Patience { paused: ALL_PAUSES }.bear(status::draining()).await.is_err());
    }
}
