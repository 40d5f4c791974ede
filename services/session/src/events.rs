//! Notices about sessions and turns, for watchers and runners on any replica.

use charrette_proto::{
    design::v1::{Plan, Stage},
    session::v1::{
        PartialEvent, StageEvent, Turn, WatchSessionResponse, watch_session_response::Event,
    },
};
use charrette_store::{Notice, Notices, Subscription};
use prost::Message;

use crate::store::TurnRecord;

/// Publishes on two kinds of topic: a session's id for its watchers, and a turn's id for those
/// who run or await it. An empty payload means "read the database".
#[derive(Clone, Debug)]
pub struct Events {
    notices: Notices,
}

impl Events {
    pub fn new(notices: Notices) -> Self {
        Self { notices }
    }

    pub fn session_changed(&self, session_id: &str) {
        self.notices.publish(session_id, Vec::new());
    }

    pub fn stage(&self, turn: &TurnRecord, stage: Stage) {
        let stage = StageEvent { turn_id: turn.id.clone(), stage: stage.into() };
        self.progress(turn, Event::Stage(stage));
    }

    pub fn partial(&self, turn: &TurnRecord, plan: Plan) {
        let partial = PartialEvent { turn_id: turn.id.clone(), plan: Some(plan) };
        self.progress(turn, Event::Partial(partial));
    }

    fn progress(&self, turn: &TurnRecord, event: Event) {
        let payload = WatchSessionResponse { event: Some(event) }.encode_to_vec();
        self.notices.publish(&turn.session_id, payload);
    }

    /// The notice holds the turn, which saves a waiting call a query.
    pub fn turn_settled(&self, turn: &Turn) {
        let payload = turn.encode_to_vec();
        let too_large_to_relay = payload.len() > Notices::MAX_RELAYED_BYTES;
        self.notices.publish(&turn.id, payload);
        if too_large_to_relay {
            self.turn_ended(&turn.id);
        }
        self.session_changed(&turn.session_id);
    }

    /// The turn has settled or was deleted.
    pub fn turn_ended(&self, turn_id: &str) {
        self.notices.publish(turn_id, Vec::new());
    }

    pub fn of_session(&self, session_id: &str) -> SessionEvents {
        SessionEvents(self.notices.subscribe(session_id))
    }

    pub fn of_turn(&self, turn_id: &str) -> TurnEvents {
        TurnEvents(self.notices.subscribe(turn_id))
    }
}

#[derive(Debug)]
pub struct SessionEvents(Subscription);

impl SessionEvents {
    /// A stage or a partial plan, or `None` when the database may have something new.
    pub async fn next(&mut self) -> Option<Event> {
        match self.0.next().await {
            Notice::Payload(payload) => WatchSessionResponse::decode(payload).ok()?.event,
            Notice::Gap => None,
        }
    }
}

#[derive(Debug)]
pub struct TurnEvents(Subscription);

impl TurnEvents {
    /// Resolves when the turn is known to have ended, with the turn if the notice held it.
    pub async fn ended(&mut self) -> Option<Turn> {
        loop {
            if let Notice::Payload(payload) = self.0.next().await {
                return Turn::decode(payload).ok().filter(|turn| turn.reply.is_some());
            }
        }
    }
}
