//! Ctrl-C: it cancels the turn that is running, or if there is none, ends the chat.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::{signal::ctrl_c, sync::oneshot};
use tokio_util::sync::CancellationToken;

/// The user pressed Ctrl-C to leave.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

#[derive(Clone, Debug, Default)]
pub struct Interrupts {
    turn_canceller: Arc<Mutex<Option<oneshot::Sender<()>>>>,
    quit: CancellationToken,
}

impl Interrupts {
    pub fn listen() -> Self {
        let interrupts = Self::default();
        let Self { turn_canceller, quit } = interrupts.clone();
        tokio::spawn(async move {
            while ctrl_c().await.is_ok() {
                let claim = turn_canceller.lock().take();
                if claim.is_none_or(|claim| claim.send(()).is_err()) {
                    quit.cancel();
                }
            }
        });
        interrupts
    }

    /// Resolves at the next Ctrl-C, which then does not end the chat. Until then, dropping the
    /// receiver makes Ctrl-C end the chat again.
    pub fn claim_next(&self) -> oneshot::Receiver<()> {
        let (claim, pressed) = oneshot::channel();
        *self.turn_canceller.lock() = Some(claim);
        pressed
    }

    pub async fn unless_quit<T>(
        &self,
        work: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<T> {
        self.quit.run_until_cancelled(work).await.unwrap_or_else(|| Err(Interrupted.into()))
    }
}
