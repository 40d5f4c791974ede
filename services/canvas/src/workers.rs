//! Runs CPU-bound work off the async runtime, a bounded amount at a time.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;

use tokio::sync::Semaphore;
use tracing::{Instrument, Span};

use crate::error::Result;
use crate::metrics;

/// A kind of work.
#[derive(Clone, Copy, Debug)]
pub enum Job {
    Edit,
    BulkEdit,
    Plan,
    Undo,
    Template,
    Tidy,
    Import,
    Export,
}

impl Job {
    fn name(self) -> &'static str {
        match self {
            Self::Edit => "edit",
            Self::BulkEdit => "bulk_edit",
            Self::Plan => "plan",
            Self::Undo => "undo",
            Self::Template => "template",
            Self::Tidy => "tidy",
            Self::Import => "import",
            Self::Export => "export",
        }
    }
}

/// Two lanes, so that dragging a node never waits behind other rooms' imports and exports.
#[derive(Debug)]
pub struct Workers {
    quick: Arc<Semaphore>,
    slow: Arc<Semaphore>,
}

impl Workers {
    pub fn new(per_lane: Option<NonZeroUsize>) -> Self {
        // With one, a single slow layout would hold up every other room.
        let cores = || thread::available_parallelism().map_or(2, |cores| cores.get().max(2));
        let permits = per_lane.map_or_else(cores, NonZeroUsize::get).min(Semaphore::MAX_PERMITS);
        Self { quick: Arc::new(Semaphore::new(permits)), slow: Arc::new(Semaphore::new(permits)) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: Job,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let lane = match job {
            Job::Edit | Job::Plan | Job::Undo | Job::Template => &self.quick,
            Job::BulkEdit | Job::Tidy | Job::Import | Job::Export => &self.slow,
        };
        let queued_and_run = async {
            let (permit, span) = (lane.clone().acquire_owned().await, Span::current());
            let task = tokio::task::spawn_blocking(move || {
                // The work goes on if its caller leaves, so the permit has to go with the work.
                let _permit = permit;
                let _timer = metrics::COMPUTE.with_label_values(&[job.name()]).start_timer();
                span.in_scope(work)
            });
            task.await?
        };
        queued_and_run.instrument(tracing::info_span!("compute", job = job.name())).await
    }
}
