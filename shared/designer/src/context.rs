//! Everything that a designer is told about a turn.

use std::sync::Arc;

use charrette_proto::{
    agent::v1::Utterance, canvas::v1::Room, design::v1::Answer, diagram::v1::Arrow,
};

use super::{draft, limits};

/// The turn's input, the conversation so far and the room as it is now.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// For traces.
    pub session_id: String,
    /// What the user just did.
    pub input: Input,
    /// The requirements so far. After analysis, this is the brief that analysis returned.
    pub brief: draft::Brief,
    /// The plan that awaits approval. It names existing components by this turn's refs.
    pub undrawn_plan: Option<draft::Plan>,
    /// The questions that await answers.
    pub open_questions: Vec<draft::Question>,
    /// The text of every question asked so far, open ones included.
    pub asked_questions: Vec<String>,
    /// False once the rounds are used up or the user has skipped: `ask` then becomes `plan`.
    pub may_ask: bool,
    /// The last messages, oldest first, without this turn's input.
    pub recent: Vec<Utterance>,
    /// Whether a plan may change what is already in the room.
    pub allow_edits: bool,
    /// The most connections that a component should end up with, if there is a limit.
    pub max_connections: Option<usize>,
    /// The most that one plan may add. The rest is trimmed.
    pub caps: Caps,
    /// What is on the canvas.
    pub room: RoomSummary,
    /// The whole room as it would be with the undrawn plan in it, to be reviewed. What that plan
    /// adds has no geometry.
    pub design: Arc<Room>,
}

/// The most that one plan may add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    pub components: usize,
    pub connections: usize,
}

impl Default for Caps {
    fn default() -> Self {
        Self { components: limits::COMPONENTS, connections: limits::CONNECTIONS }
    }
}

/// What the user just did.
#[derive(Clone, Debug, Default)]
pub enum Input {
    /// Typed a message.
    Message(String),
    /// Answered open questions. Each answer carries its question.
    Answers(Vec<Answer>),
    /// Asked for a plan without more questions. There is no analysis, so the brief may be empty
    /// and the request found only in the recent messages.
    #[default]
    Skip,
}

/// The room, cut down to what a designer needs.
#[derive(Clone, Debug, Default)]
pub struct RoomSummary {
    /// When there are too many, those that the user named and their neighbours come first.
    pub components: Vec<Existing>,
    /// The links that end on no unlisted component.
    pub connections: Vec<ExistingLink>,
    /// The text notes.
    pub notes: Vec<String>,
    /// The groups that are inside another.
    pub groups: Vec<draft::Group>,
    /// The flows. Their steps name components by this turn's refs.
    pub flows: Vec<Written<draft::Flow>>,
    /// The latest decisions that still hold, oldest first.
    pub decisions: Vec<draft::Decision>,
    /// The document's prose, assumptions included.
    pub sections: Vec<Written<draft::Section>>,
    /// How many components are not listed.
    pub omitted_components: usize,
    /// How many connections are not listed.
    pub omitted_connections: usize,
}

impl RoomSummary {
    /// Whether nothing has been drawn or written yet. Notes do not count.
    pub fn is_empty(&self) -> bool {
        self.components.is_empty() && self.decisions.is_empty() && self.sections.is_empty()
    }
}

/// A flow or section that is in the room.
#[derive(Clone, Debug, Default)]
pub struct Written<T> {
    pub part: T,
    /// Replacing what a person wrote counts as an edit.
    pub by_person: bool,
}

/// A component that is on the canvas.
#[derive(Clone, Debug, Default)]
pub struct Existing {
    /// How a plan names it, such as `ex-1`. It holds for this turn only.
    pub reference: String,
    /// Its label.
    pub name: String,
    /// The id of its kind, or empty if the room does not say.
    pub kind: String,
    pub technology: String,
    pub replicas: Option<u32>,
    /// What it does in the system.
    pub role: draft::Role,
    /// The small label over the name, such as "Cache".
    pub kicker: String,
    /// What it is for.
    pub responsibility: String,
    /// The name of its boundary, or empty.
    pub group: String,
    /// How many connections it has, listed or not.
    pub connection_count: usize,
}

/// A connection that is on the canvas.
#[derive(Clone, Debug)]
pub struct ExistingLink {
    pub from: LinkEnd,
    pub to: LinkEnd,
    pub label: String,
    pub delivery: draft::Delivery,
    pub arrow: Arrow,
}

/// What a connection on the canvas ends on. A plan's connections end only on components.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEnd {
    /// By its ref.
    Component(String),
    /// By its name.
    Group(String),
    /// By the start of its text.
    Note(String),
}
