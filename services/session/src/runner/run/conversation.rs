//! Gathers what the agent is told about the session.

use charrette_proto::{agent::v1::Conversation, session::v1::Message};

use super::{LeaseLost, Run};
use crate::{
    rules::transcript::{self, drawn_plan_id},
    runner::retry,
    store::TurnRecord,
};

/// How many turns are read at once.
const PAGE: i64 = transcript::RECENT as i64;

impl Run {
    pub(super) async fn conversation(&self) -> Result<Conversation, LeaseLost> {
        let messages = self.messages_before(self.turn.number).await?;
        let last_drawn_plan_id = self.last_drawn_plan_id(&messages).await?.unwrap_or_default();
        let recent = transcript::recent(messages.into_iter());
        let recent_drawings = (0..)
            .zip(&recent)
            .filter_map(|(index, message)| Some((index, drawn_plan_id(message)?)))
            .collect();
        let stored = self.session.conversation.clone();
        Ok(Conversation {
            brief: Some(stored.brief.unwrap_or_default()),
            undrawn_plan: stored.undrawn_plan,
            open_questions: stored.open_questions,
            asked_questions: stored.asked_questions,
            clarify_rounds: stored.clarify_rounds,
            skipped: stored.skipped,
            allow_edits: self.session.allow_edits,
            recent: recent.into_iter().map(transcript::utterance).collect(),
            recent_drawings,
            last_drawn_plan_id,
        })
    }

    /// Reads further back than `latest` only if the session has not drawn for that long.
    async fn last_drawn_plan_id(&self, latest: &[Message]) -> Result<Option<String>, LeaseLost> {
        let last_in = |messages: &[Message]| messages.iter().rev().find_map(drawn_plan_id);
        let (mut found, mut oldest_read) = (last_in(latest), self.turn.number - PAGE);
        while found.is_none() && self.session.conversation.has_drawn && oldest_read > 1 {
            found = last_in(&self.messages_before(oldest_read).await?);
            oldest_read -= PAGE;
        }
        Ok(found)
    }

    /// The messages of the page of turns before turn `number`, oldest first.
    async fn messages_before(&self, number: i64) -> Result<Vec<Message>, LeaseLost> {
        let read = || self.runner.store.turns(&self.session.id, (number - PAGE)..=(number - 1));
        Ok(retry::storage(read).await?.into_iter().flat_map(TurnRecord::into_messages).collect())
    }
}
