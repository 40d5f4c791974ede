//! The designer that needs no key and no network.

use async_trait::async_trait;

use super::{Call, Context, DesignError, Designer, draft};

/// Composes plans from a catalogue. It is not a language model.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltIn;

#[async_trait]
impl Designer for BuiltIn {
    async fn analyze(
        &self,
        context: &Context,
        _: &mut Call<'_>,
    ) -> Result<draft::Analysis, DesignError> {
        let (brief, decision) = (context.brief.clone(), draft::Next::Plan);
        Ok(draft::Analysis { brief, decision, ..Default::default() })
    }

    async fn plan(&self, _: &Context, _: &mut Call<'_>) -> Result<draft::Plan, DesignError> {
        let summary = "I am not a language model, and my catalogue has nothing for that.".into();
        Ok(draft::Plan { summary, ..Default::default() })
    }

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
