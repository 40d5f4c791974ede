//! The passages of `instructions.toml`, which a model is told.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::Context;

#[expect(clippy::expect_used, reason = "the file is compiled in, and the tests read it")]
static INSTRUCTIONS: LazyLock<Instructions> = LazyLock::new(|| {
    toml::from_str(include_str!("../instructions.toml")).expect("valid instructions")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Instructions {
    passage: Vec<Passage>,
}

/// One part of the instructions, and the calls that get it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passage {
    pub steps: Vec<Step>,
    pub when: Option<When>,
    /// It is also part of the design guidance that coding agents get over MCP.
    #[serde(default)]
    pub guidance: bool,
    pub text: String,
}

/// The steps of a turn that call a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Analyze,
    Plan,
    Repair,
}

/// What must be true of a turn for a passage to be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    /// The room has no components and no document.
    Empty,
    /// The room has components or a document.
    Canvas,
    /// The room is not empty, and may not be edited.
    AddOnly,
    /// The room is not empty, and may be edited.
    Edits,
    ConnectionLimit,
    UndrawnPlan,
    /// The room or the undrawn plan has components to review.
    Review,
}

impl When {
    pub fn holds(self, context: &Context) -> bool {
        let has_canvas = !context.room.is_empty();
        match self {
            Self::Empty => !has_canvas,
            Self::Canvas => has_canvas,
            Self::AddOnly => has_canvas && !context.allow_edits,
            Self::Edits => has_canvas && context.allow_edits,
            Self::ConnectionLimit => context.max_connections.is_some(),
            Self::UndrawnPlan => context.undrawn_plan.is_some(),
            Self::Review => !context.design.nodes.is_empty(),
        }
    }
}

/// In the order in which they are sent.
pub fn passages() -> &'static [Passage] {
    &INSTRUCTIONS.passage
}
