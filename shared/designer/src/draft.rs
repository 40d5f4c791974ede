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
    /// For reply, the full answer, in Markdown. For ask and plan, one sentence that shows what you understood,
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
    Discard,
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
    /// What it must do, and not how its parts are linked. At most 12.
    pub core_features: Vec<String>,
    /// Latency, availability, consistency, security. At most 8.
    pub non_functional: Vec<String>,
    /// Every technology named or ruled out; cloud, budget, team, regulation. At most 24.
    pub constraints: Vec<String>,
    /// Only what the user was unsure of, or said to assume. At most 8.
    pub assumptions: Vec<String>,
    /// Put to the user, and still unanswered. At most 6.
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

/// A proposed change to the room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Plan {
    /// The system's name.
    pub title: String,
    /// The answer first: the design or change and its key idea, in 2 to 4 sentences.
    pub summary: String,
    #[serde(flatten)]
    pub graph: Graph,
    #[serde(flatten)]
    pub document: Document,
    /// Guesses that would change the design if wrong, and that the brief and sections do not state.
    pub assumptions: Vec<String>,
}

/// A plan's graph again, with those parts of its document that change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Repair {
    /// Takes the place of the plan's graph, unless it is empty.
    #[serde(flatten)]
    pub graph: Graph,
    /// Each part takes the place of the plan's part with its title, or is added.
    #[serde(flatten)]
    pub document: Document,
}

/// What a plan draws.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Graph {
    pub components: Vec<Component>,
    pub connections: Vec<Connection>,
    /// Only those inside another group.
    pub groups: Vec<Group>,
    /// Empty unless edits are allowed.
    pub edits: Vec<Edit>,
}

impl Graph {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.components.is_empty() && self.connections.is_empty() && self.edits.is_empty()
    }
}

/// What a plan writes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Document {
    pub flows: Vec<Flow>,
    pub decisions: Vec<Decision>,
    pub sections: Vec<Section>,
}

impl Document {
    /// Whether there is nothing to write.
    pub fn is_empty(&self) -> bool {
        self.flows.is_empty() && self.decisions.is_empty() && self.sections.is_empty()
    }
}

/// A component to add.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Component {
    /// A short slug.
    pub id: String,
    /// In 1 to 4 words, unique.
    pub name: String,
    // An id of the catalogue's kinds, or whatever else a designer wrote.
    pub kind: String,
    /// One product or language, or empty.
    pub technology: String,
    /// One short sentence.
    pub responsibility: String,
    /// A boundary (network, region, team) or a path that the reader should see, or empty.
    pub group: String,
    /// 0 unless the count matters.
    pub replicas: u32,
    // The kind gives these two, so models are not asked for them.
    #[schemars(with = "Role", extend("x-asked" = false))]
    pub role: Option<Role>,
    #[schemars(extend("x-asked" = false))]
    pub kicker: String,
}

/// A boundary inside another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Group {
    pub name: String,
    pub parent: String,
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
    /// An id or ref.
    pub from: String,
    pub to: String,
    /// What passes, in a few words, with its figure if that is the point.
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

/// A change to something that is in the room. `instructions.toml` says what each value means.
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
    Kind,
    Technology,
    Describe,
    Replicas,
    Relabel,
    Drop,
}

/// A path through the system.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Flow {
    // A model that writes a flow as one sentence gives a title and no steps.
    pub title: String,
    /// Mean starts a second, or 0 where load is unknown or trivial.
    pub per_second: f64,
    pub steps: Vec<Step>,
}

/// One message of a flow.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Step {
    pub from: String,
    pub to: String,
    pub text: String,
    /// Per start of the flow: 1 unless it changes the load.
    // 0 means once too.
    pub times: f64,
    /// Stored each time, or 0 unless it drives capacity.
    pub bytes: f64,
    // A step against a sync link is a reply without saying so, so models are not asked.
    #[schemars(extend("x-asked" = false))]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reply: bool,
}

/// A choice that shapes the design.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Decision {
    /// What had to be decided.
    pub title: String,
    pub choice: String,
    /// Why it fits, and what it costs.
    pub rationale: String,
    /// Each option that lost, and why.
    pub alternatives: Vec<String>,
    /// Ids or refs.
    pub nodes: Vec<String>,
    /// The title of a recorded decision that it replaces, or empty.
    pub supersedes: String,
}

/// Prose for the room's document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Section {
    pub title: String,
    /// Markdown, without HTML.
    pub text: String,
}
