//! The designer that needs no key and no network.
//!
//! A message is split into instructions (`instruction`) and description (`reading`), in which the
//! `lexicon` finds the concepts of the `library`. `compose` applies both to a `sketch` of the
//! room and the undrawn plan, and `conversation` decides what to say.

mod archetype;
mod compose;
mod conversation;
mod domain;
mod instruction;
mod lexicon;
mod library;
mod questions;
mod reading;
mod replies;
mod rows;
mod sketch;
#[cfg(test)]
mod tests;
mod words;

use async_trait::async_trait;
use charrette_designer::{Call, Context, DesignError, Designer, draft};

/// Composes plans from a library. It is not a language model.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltIn;

#[async_trait]
impl Designer for BuiltIn {
    async fn analyze(
        &self,
        context: &Context,
        _: &mut Call<'_>,
    ) -> Result<draft::Analysis, DesignError> {
        Ok(conversation::analyze(context))
    }

    async fn plan(&self, context: &Context, _: &mut Call<'_>) -> Result<draft::Plan, DesignError> {
        Ok(conversation::plan(context))
    }

    /// Composing keeps to the rules, so a problem is something that the user asked for in so many
    /// words, such as a fifth link. It stays, with its warning.
    async fn repair(
        &self,
        _: &Context,
        graph: &draft::Graph,
        _: &[String],
        _: &mut Call<'_>,
    ) -> Result<draft::Graph, DesignError> {
        Ok(graph.clone())
    }
}
