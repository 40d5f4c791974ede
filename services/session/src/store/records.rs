//! Sessions and turns as they are stored, and as callers see them.

use charrette_auth::User;
use charrette_proto::{
    session::v1::{Message, MessageKind, Session, Turn, TurnStatus},
    storage::v1::{ConversationState, Progress},
    time::timestamp,
};
use sqlx::{Row, any::AnyRow};

use super::{Result, StoreError};
use crate::rules;

/// The columns that [`TurnRecord::read`] needs, from `session_turns t`.
macro_rules! turn_columns {
    () => {
        "t.id AS turn_id, t.session_id, t.number, t.state, t.input, t.progress, t.reply, \
         t.traceparent, t.format AS turn_format"
    };
}
pub(super) use turn_columns;

#[derive(Clone, Debug)]
pub struct SessionRecord {
    pub id: String,
    pub room_id: String,
    pub user: User,
    pub title: String,
    pub allow_edits: bool,
    pub conversation: ConversationState,
    /// The stored format of `conversation`.
    pub format: i64,
    pub created_at: i64,
    pub updated_at: i64,
    /// Read together with `conversation`, so the two agree.
    pub latest_turn: Option<TurnRecord>,
}

#[derive(Clone, Debug)]
pub struct TurnRecord {
    pub id: String,
    pub session_id: String,
    /// Its place in the session, from 1.
    pub number: i64,
    pub state: TurnState,
    pub input: Message,
    pub progress: Progress,
    pub reply: Option<Message>,
    pub traceparent: String,
    /// The stored format that a replica must know to run it.
    pub format: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnState {
    Running,
    /// The write to the room may have happened, so the turn can no longer be cancelled.
    Drawing,
    Settled,
}

impl SessionRecord {
    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        let has_turn = row.try_get::<Option<String>, _>("turn_id")?.is_some();
        Ok(Self {
            id: row.try_get("id")?,
            room_id: row.try_get("room_id")?,
            user: User::new(row.try_get("user_id")?).map_err(corrupt)?,
            title: row.try_get("title")?,
            allow_edits: row.try_get::<i64, _>("allow_edits")? != 0,
            conversation: decode(row.try_get("conversation")?)?,
            format: row.try_get("format")?,
            created_at: row.try_get("created_at")?,
            updated_at: row.try_get("updated_at")?,
            latest_turn: has_turn.then(|| TurnRecord::read(row)).transpose()?,
        })
    }

    pub fn active_turn(&self) -> Option<&TurnRecord> {
        self.latest_turn.as_ref().filter(|turn| turn.state != TurnState::Settled)
    }

    pub fn turn_count(&self) -> i64 {
        self.latest_turn.as_ref().map_or(0, |turn| turn.number)
    }

    /// The cursor of the latest message.
    pub fn cursor(&self) -> i64 {
        self.latest_turn
            .as_ref()
            .map_or(0, |turn| turn.reply.as_ref().unwrap_or(&turn.input).cursor)
    }

    /// A first turn gives a title while it runs, and stores it when it settles.
    pub fn shown_title(&self) -> String {
        match &self.latest_turn {
            Some(turn) if self.title.is_empty() => turn.default_title(),
            _ => self.title.clone(),
        }
    }

    pub fn into_proto(self, messages: Vec<Message>) -> Session {
        let title = self.shown_title();
        Session {
            phase: rules::phase(&self.conversation).into(),
            active_turn: self.active_turn().cloned().map(Turn::from),
            cursor: self.cursor(),
            id: self.id,
            title,
            room_id: self.room_id,
            allow_edits: self.allow_edits,
            brief: Some(self.conversation.brief.unwrap_or_default()),
            clarify_rounds: self.conversation.clarify_rounds,
            open_questions: self.conversation.open_questions,
            undrawn_plan: self.conversation.undrawn_plan,
            created_at: Some(timestamp(self.created_at)),
            updated_at: Some(timestamp(self.updated_at)),
            messages,
        }
    }
}

impl TurnRecord {
    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            id: row.try_get("turn_id")?,
            session_id: row.try_get("session_id")?,
            number: row.try_get("number")?,
            state: TurnState::parse(row.try_get("state")?)?,
            input: decode(row.try_get("input")?)?,
            progress: decode(row.try_get("progress")?)?,
            reply: row.try_get::<Option<&[u8]>, _>("reply")?.map(decode).transpose()?,
            traceparent: row.try_get("traceparent")?,
            format: row.try_get("turn_format")?,
        })
    }

    pub fn into_messages(self) -> impl DoubleEndedIterator<Item = Message> {
        [self.input].into_iter().chain(self.reply)
    }

    /// The title for a session that has none. Only the first turn gives one.
    pub(super) fn default_title(&self) -> String {
        if self.number == 1 {
            charrette_diagram::titles::for_session(&self.input.text)
        } else {
            String::new()
        }
    }

    /// A `traceparent` is `version-traceid-spanid-flags`.
    pub fn trace_id(&self) -> &str {
        self.traceparent.split('-').nth(1).unwrap_or_default()
    }
}

impl From<TurnRecord> for Turn {
    fn from(turn: TurnRecord) -> Self {
        let status = match turn.reply.as_ref().map(Message::kind) {
            None => TurnStatus::Running,
            Some(MessageKind::Error) => TurnStatus::Failed,
            Some(_) => TurnStatus::Complete,
        };
        Self {
            status: status.into(),
            trace_id: turn.trace_id().into(),
            created_at: turn.input.created_at,
            settled_at: turn.reply.as_ref().and_then(|reply| reply.created_at),
            id: turn.id,
            session_id: turn.session_id,
            steps: turn.progress.steps,
            input: Some(turn.input),
            reply: turn.reply,
        }
    }
}

impl TurnState {
    pub(super) const fn as_str(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Drawing => "drawing",
            Self::Settled => "settled",
        }
    }

    fn parse(text: &str) -> Result<Self> {
        let known = [Self::Running, Self::Drawing, Self::Settled];
        let state = known.into_iter().find(|state| state.as_str() == text);
        state.ok_or_else(|| corrupt(format_args!("unknown turn state {text:?}")))
    }
}

fn decode<M: prost::Message + Default>(bytes: &[u8]) -> Result<M> {
    M::decode(bytes).map_err(corrupt)
}

fn corrupt(cause: impl std::fmt::Display) -> StoreError {
    StoreError::Corrupt(cause.to_string())
}

#[cfg(test)]
mod tests {
    use charrette_proto::storage::v1::Checkpoint;

    use super::*;

    #[test]
    fn every_stored_field_keeps_its_released_tag() {
        let conversation = ConversationState {
            brief: Some(Default::default()),
            open_questions: vec![Default::default()],
            asked_questions: vec!["q".into()],
            clarify_rounds: 2,
            skipped: true,
            undrawn_plan: Some(Default::default()),
            has_drawn: false,
        };
        let stored = b"\x0a\x00\x12\x00\x1a\x01q\x20\x02\x28\x01\x32\x00";
        assert_eq!(decode::<ConversationState>(stored).unwrap(), conversation);
        assert!(decode::<ConversationState>(b"\x38\x01").unwrap().has_drawn);

        let progress = Progress {
            steps: vec![Default::default()],
            checkpoint: Some(Checkpoint { brief: Some(Default::default()), reply: "r".into() }),
            expected_version: Some(3),
            ..Progress::default()
        };
        let stored = b"\x0a\x00\x12\x05\x0a\x00\x12\x01r\x18\x03";
        assert_eq!(decode::<Progress>(stored).unwrap(), progress);
    }
}
