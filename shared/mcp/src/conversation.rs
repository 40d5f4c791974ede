//! The session that the tools use in a room. It is found by its title, so no replica remembers it.

use charrette_proto::{
    canvas::v1::UpdatePresenceRequest,
    session::v1::{CreateSessionRequest, InputKind, Session, message::Detail},
};

use crate::{call::Call, failure::Result, request_id};

/// The web app knows both, in `conversation/state/CodingAgentModel.ts`.
const TITLE: &str = "Coding agent";
const PRESENCE_ID: &str = "coding-agent";

/// The user's sessions in a room, newest first, without their messages.
pub struct Sessions {
    room_id: String,
    all: Vec<Session>,
}

impl Sessions {
    pub async fn of(call: &Call, room_id: &str) -> Result<Self> {
        Ok(Self { room_id: room_id.into(), all: call.client.sessions(room_id).await? })
    }

    /// Those that the tools made.
    pub fn ours(&self) -> impl Iterator<Item = &Session> {
        self.all.iter().filter(|session| session.title == TITLE)
    }

    pub fn awaiting(&self, plan_id: &str) -> Option<&Session> {
        self.all.iter().find(|it| it.undrawn_plan.as_ref().is_some_and(|plan| plan.id == plan_id))
    }

    /// It allows edits, since no plan is drawn unapproved, unless the user has turned them off.
    pub async fn start(&self, call: &Call) -> Result<Session> {
        let allow_edits = self.ours().next().is_none_or(|session| session.allow_edits);
        let newest = self.all.first().map_or("", |session| &session.id);
        let request = CreateSessionRequest {
            room_id: self.room_id.clone(),
            allow_edits,
            title: TITLE.into(),
            // Calls that arrive together start one session between them.
            request_id: request_id::of(&[&self.room_id, newest]),
        };
        Ok(call.client.create_session(&request).await?)
    }
}

/// Whether a proposal would displace something that no proposal made: questions, a designer's plan
/// or a turn. The user can talk in this session too, so those may be their work.
pub fn is_in_use(session: &Session) -> bool {
    let running = session.active_turn.as_ref().and_then(|turn| turn.input.as_ref());
    let was_proposed = |plan_id: &str| {
        session.messages.windows(2).any(|turn| {
            turn[0].input() == InputKind::Proposal
                && matches!(&turn[1].detail, Some(Detail::Plan(plan)) if plan.id == plan_id)
        })
    };
    !session.open_questions.is_empty()
        || running.is_some_and(|message| message.input() != InputKind::Proposal)
        || session.undrawn_plan.as_ref().is_some_and(|plan| !was_proposed(&plan.id))
}

/// Makes the room's open tabs look for our session. They also poll, so a failure only delays them.
pub async fn notify_tabs(call: &Call, room_id: &str) {
    let presence = UpdatePresenceRequest {
        room_id: room_id.into(),
        client_id: PRESENCE_ID.into(),
        // So that no tab shows it as a visitor.
        left: true,
        ..Default::default()
    };
    call.client.update_presence(&presence).await.ok();
}
