//! The designer that needs no key and no network.
//!
//! A message is split into instructions (`instruction`) and description (`reading`), in which the
//! `lexicon` finds the concepts of the `library`. `compose` applies both to a `sketch` of the
//! room and the undrawn plan, and `conversation` decides what to say.

mod advice;
mod archetype;
mod compose;
mod conversation;
mod domain;
mod head;
mod ids;
mod instruction;
mod lexicon;
mod library;
mod message;
mod questions;
mod reading;
mod replies;
mod rows;
mod scale;
mod sketch;
mod stated;
#[cfg(test)]
mod tests;
mod typing;
mod words;

use std::{sync::LazyLock, thread};

use async_trait::async_trait;
use charrette_designer::{Call, Context, DesignError, Designer, draft};
use charrette_proto::Reason;
use tokio::sync::Semaphore;

/// One for each core, so that many long requests do not start a thread each.
static THREADS: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(thread::available_parallelism().map_or(1, usize::from)));

/// Composes plans from a library of patterns. It is not a language model.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltIn;

#[async_trait]
impl Designer for BuiltIn {
    async fn analyze(
        &self,
        context: &Context,
        _: &mut Call<'_>,
    ) -> Result<draft::Analysis, DesignError> {
        off_thread(context, conversation::analyze).await
    }

    async fn plan(&self, context: &Context, _: &mut Call<'_>) -> Result<draft::Plan, DesignError> {
        off_thread(context, conversation::plan).await
    }

    /// Changes nothing. A problem, such as a component over the connection limit, stays with its
    /// warning: no component is invented to be rid of it.
    async fn repair(
        &self,
        _: &Context,
        _: &draft::Plan,
        _: &[String],
        _: &mut Call<'_>,
    ) -> Result<draft::Repair, DesignError> {
        Ok(draft::Repair::default())
    }
}

/// Runs a step on the blocking pool, so that a long request does not hold up other calls.
async fn off_thread<T: Send + 'static>(
    context: &Context,
    step: fn(&Context) -> T,
) -> Result<T, DesignError> {
    let (permit, context) = (THREADS.acquire().await, context.clone());
    let result = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        step(&context)
    })
    .await;
    result.map_err(|cause| DesignError::Unavailable {
        service: "built-in designer",
        reason: Reason::Interrupted,
        cause: cause.to_string(),
    })
}
