//! Gathers what a designer is told from a request and the room.

use std::sync::Arc;

use charrette_designer::{
    Context, Input,
    limits::{chars, shown},
    text::clip,
};
use charrette_diagram::change::{NoLayout, apply_plan};
use charrette_proto::{
    agent::v1::{Conversation, Utterance},
    canvas::v1::Room,
};
use itertools::Itertools;

use super::Turn;
use crate::{
    room::{Focus, RoomView},
    rules::decide::may_ask,
};

impl Turn<'_> {
    pub(super) fn focus(&self) -> Focus<'_> {
        let now = match &self.input {
            Input::Message(text) => vec![text.as_str()],
            Input::Answers(answers) => answers.iter().map(|a| a.answer.as_str()).collect(),
            Input::Skip => Vec::new(),
        };
        let from_user = self.conversation.recent.iter().filter(|said| said.from_user);
        Focus {
            now,
            earlier: from_user.map(|said| said.text.as_str()).collect(),
            undrawn_plan: self.conversation.undrawn_plan.as_ref(),
        }
    }

    pub(super) fn context(&self, room: &RoomView<'_>) -> Context {
        let conversation = &self.conversation;
        Context {
            session_id: self.ids.session.clone(),
            input: self.input.clone(),
            brief: conversation.brief.clone().unwrap_or_default().into(),
            undrawn_plan: conversation.undrawn_plan.as_ref().map(|plan| room.recall(plan)),
            open_questions: conversation.open_questions.iter().cloned().map(Into::into).collect(),
            asked_questions: conversation.asked_questions.clone(),
            may_ask: may_ask(conversation),
            recent: recent(conversation),
            allow_edits: conversation.allow_edits,
            max_connections: self.config.max_connections(),
            caps: self.config.caps(),
            room: room.summary(),
            design: Arc::new(self.design(room.graph.room())),
        }
    }

    /// The room with the undrawn plan in it, if that can still be drawn.
    fn design(&self, room: &Room) -> Room {
        let plan = self.conversation.undrawn_plan.as_ref();
        let drawn = plan.and_then(|plan| apply_plan(room, plan, None, &NoLayout).ok());
        drawn.map_or_else(|| room.clone(), |(outcome, _)| outcome.room)
    }

    /// What the user has asked for, in their own words and as the brief has kept it.
    pub(super) fn request(&self) -> String {
        let Focus { now, earlier, .. } = self.focus();
        let kept = self
            .conversation
            .brief
            .iter()
            .flat_map(|it| it.constraints.iter().chain(&it.core_features));
        now.into_iter().chain(earlier).chain(kept.map(String::as_str)).join("\n")
    }
}

/// Long messages are cut, since the brief has their substance. The user's latest stays whole: its
/// turn may have failed before the brief was written.
fn recent(conversation: &Conversation) -> Vec<Utterance> {
    let recent = &conversation.recent[conversation.recent.len().saturating_sub(shown::MESSAGES)..];
    let latest = recent.iter().rposition(|said| said.from_user);
    let shorten = |(index, said): (usize, &Utterance)| {
        let max = if Some(index) == latest { usize::MAX } else { chars::MESSAGE };
        Utterance { from_user: said.from_user, text: clip(&said.text, max) }
    };
    recent.iter().enumerate().map(shorten).collect()
}
