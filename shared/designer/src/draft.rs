//! What designers propose, in loose strings that nothing has checked yet.
//!
//! The schemas that models follow are generated from these types: the comment of a text or a list
//! is its description, and fields are written in the order that they have here. A description is
//! sent with every call, so it repeats neither the field's name nor the agent's
//! `instructions.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The updated brief, and what to do next.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Analysis {
    pub brief: Brief,
    pub decision: Next,
    /// For reply, the full answer. For ask and plan, one sentence that shows what you understood,
    /// without questions or a list of components. Otherwise empty.
    pub reply: String,
    /// Only for ask: those that matter most. At most 3.
    pub questions: Vec<Question>,
}

/// What a turn should do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Next {
    Ask,
    Plan,
    Generate,
    #[default]
    Reply,
    Unsupported,
}

/// The requirements as understood so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Brief {
    /// What is being built and for whom, in one sentence.
    pub goal: String,
    /// Users, traffic and data volume, or empty if unknown.
    pub scale: String,
    /// At most 12.
    pub core_features: Vec<String>,
    /// Latency, availability, consistency, security. At most 8.
    pub non_functional: Vec<String>,
    /// Every technology named or ruled out; cloud, budget, team, regulation. At most 8.
    pub constraints: Vec<String>,
    /// At most 8.
    pub assumptions: Vec<String>,
    /// Still unanswered. At most 6.
    pub open_questions: Vec<String>,
}

/// An unknown that would change the architecture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Question {
    /// A short slug.
    pub id: String,
    /// One question about one thing.
    pub question: String,
    /// What in the design depends on the answer.
    pub why: String,
    /// 2 to 4 short, concrete answers, the likeliest first.
    pub options: Vec<String>,
}

/// A proposed change to the canvas.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Plan {
    /// The design or change and its key idea, in 2 or 3 sentences.
    pub summary: String,
    #[serde(flatten)]
    pub graph: Graph,
    /// The main paths through the system, one sentence each. At most 6.
    pub flows: Vec<String>,
    /// Only real trade-offs. At most 6.
    pub decisions: Vec<Decision>,
    /// At most 8.
    pub assumptions: Vec<String>,
}

/// What a plan draws.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Graph {
    /// At most 24.
    pub components: Vec<Component>,
    /// At most 48.
    pub connections: Vec<Connection>,
    /// Empty unless you are told that edits are allowed. At most 48.
    pub edits: Vec<Edit>,
}

impl Graph {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.components.is_empty() && self.connections.is_empty() && self.edits.is_empty()
    }
}

/// A component to add.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Component {
    /// A short slug, unique in the plan.
    pub id: String,
    /// 1 to 4 words, unique on the canvas.
    pub name: String,
    pub role: Role,
    /// Its kind in 1 or 2 words, such as Cache.
    pub kicker: String,
    /// What it does or owns, in one sentence.
    pub responsibility: String,
    /// A real boundary (network, region, team) around two or more, or empty.
    pub group: String,
}

/// What a component does in the system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Entry,
    #[default]
    Compute,
    Messaging,
    Data,
    Output,
}

/// A link to add.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Connection {
    /// A component's id or ref.
    pub from: String,
    pub to: String,
    /// What passes, in 1 to 3 words.
    pub label: String,
    pub delivery: Delivery,
}

/// Whether the sender waits for an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    #[default]
    Sync,
    Async,
}

/// A change to a component that is on the canvas. `instructions.toml` says what each value means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Edit {
    pub action: Action,
    #[serde(default)]
    pub target: String,
    #[serde(default)]
    pub value: String,
}

/// The kinds of edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Remove,
    Rename,
    Merge,
    Restyle,
    Move,
    Disconnect,
    Tidy,
}

/// A choice that shapes the design.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Decision {
    /// What had to be decided.
    pub title: String,
    pub choice: String,
    /// Why it fits these requirements, and what it costs.
    pub rationale: String,
    /// The options that lost. At most 3.
    pub alternatives: Vec<String>,
}
