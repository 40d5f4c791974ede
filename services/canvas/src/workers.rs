//! Runs CPU-bound work off the async runtime, a bounded amount at a time.

use std::num::NonZeroUsize;
use std::thread;

use charrette_auth::User;
use charrette_proto::canvas::v1::{Op, Room, op};
use charrette_proto::design::v1::{Plan, edit};
use charrette_runtime::shares::Slots;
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
    Compare,
    Review,
    View,
    LargeView,
    /// A change that is computed again, with the layout that it got the first time.
    Recompute,
}

/// More ops than this can take as long to place and route as an import.
const QUICK_OPS: usize = 72;
/// The entries of the agent's largest plan. Another caller may send a far larger one.
const QUICK_PLAN_ENTRIES: usize = 120;

impl Job {
    pub fn of_ops(ops: &[Op]) -> Self {
        if ops.iter().any(|op| matches!(op.op, Some(op::Op::Tidy(_)))) {
            Self::Tidy
        } else if ops.len() > QUICK_OPS {
            Self::BulkEdit
        } else {
            Self::Edit
        }
    }

    pub fn of_plan(Plan { components, connections, edits, .. }: &Plan) -> Self {
        if edits.iter().any(|edit| matches!(edit.action, Some(edit::Action::Tidy(_)))) {
            Self::Tidy
        } else if components.len() + connections.len() + edits.len() > QUICK_PLAN_ENTRIES {
            Self::BulkEdit
        } else {
            Self::Plan
        }
    }

    /// Laying out the smaller room that a view shows.
    pub fn of_view(Room { nodes, edges, .. }: &Room) -> Self {
        if nodes.len() + edges.len() > QUICK_PLAN_ENTRIES { Self::LargeView } else { Self::View }
    }

    pub fn is_slow(self) -> bool {
        match self {
            Self::Edit
            | Self::Plan
            | Self::Undo
            | Self::Template
            | Self::Recompute
            | Self::Review
            | Self::View => false,
            Self::BulkEdit
            | Self::Tidy
            | Self::Import
            | Self::Export
            | Self::Compare
            | Self::LargeView => true,
        }
    }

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
            Self::Compare => "compare",
            Self::Review => "review",
            Self::View => "view",
            Self::LargeView => "large_view",
            Self::Recompute => "recompute",
        }
    }
}

/// Two lanes, so that dragging a node never waits behind other rooms' imports and exports.
#[derive(Debug)]
pub struct Workers {
    quick: Slots,
    slow: Slots,
}

impl Workers {
    /// With sign-in, one user's jobs take at most half of a lane. Without, everyone is one user.
    pub fn new(per_lane: Option<NonZeroUsize>, sign_in: bool) -> Self {
        // With one, a single slow layout would hold up every other room.
        let cores = || thread::available_parallelism().map_or(2, |cores| cores.get().max(2));
        let workers = per_lane.map_or_else(cores, NonZeroUsize::get);
        let each = if sign_in { (workers / 2).max(1) } else { workers };
        Self { quick: Slots::new(workers, each), slow: Slots::new(workers, each) }
    }

    /// Runs `work` within the share of the user whom it is for, if there is one.
    pub async fn run<T: Send + 'static>(
        &self,
        user: Option<&User>,
        job: Job,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let lane = if job.is_slow() { &self.slow } else { &self.quick };
        let queued_and_run = async {
            let (slot, span) = (lane.take(user).await, Span::current());
            let task = tokio::task::spawn_blocking(move || {
                // The work continues if its caller is cancelled, so the work holds the slot.
                let _slot = slot;
                let _timer = metrics::COMPUTE.with_label_values(&[job.name()]).start_timer();
                span.in_scope(work)
            });
            task.await?
        };
        queued_and_run.instrument(tracing::debug_span!("compute", job = job.name())).await
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_huge_plan_waits_for_the_slow_lane_and_an_ordinary_one_does_not() {
        let workers = Workers::new(NonZeroUsize::new(1), false);
        let job = |components| {
            Job::of_plan(&Plan {
                components: vec![Default::default(); components],
                ..Plan::default()
            })
        };
        let _import = workers.slow.take(None).await;
        let mut huge = Box::pin(workers.run(None, job(2_000), || Ok(())));
        assert!(huge.as_mut().now_or_never().is_none());
        workers.run(None, job(24), || Ok(())).await.unwrap();
        assert!(huge.now_or_never().is_none());
    }

    #[tokio::test]
    async fn with_sign_in_a_users_jobs_wait_behind_their_own_and_not_ahead_of_anothers() {
        let [ana, ben] = ["ana", "ben"].map(|id| User::new(id).unwrap());
        let workers = Workers::new(NonZeroUsize::new(2), true);
        let first = workers.slow.take(Some(&ana)).await;
        let mut second = Box::pin(workers.run(Some(&ana), Job::Export, || Ok(())));
        assert!(second.as_mut().now_or_never().is_none());

        workers.run(Some(&ben), Job::Import, || Ok(())).await.unwrap();
        assert!(second.as_mut().now_or_never().is_none());
        drop(first);
        second.await.unwrap();

        let workers = Workers::new(NonZeroUsize::new(2), false);
        let _first = workers.slow.take(Some(&ana)).await;
        assert!(workers.slow.take(Some(&ana)).now_or_never().is_some());
    }
}
