//! Carries stored turns to their end, apart from the requests that started them.

mod held;
mod leases;
mod retry;
mod run;

use std::{collections::HashSet, sync::Arc};

use charrette_proto::{
    session::v1::{Message, Turn},
    storage::v1::ConversationState,
    stored_format,
    time::{now_millis, timestamp},
};
use charrette_runtime::{AgentClient, Shutdown, id, input::RequestKey, status};
use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use self::{held::HeldLeases, run::Run};
use crate::{
    Settings,
    error::{Error, Result},
    events::Events,
    metrics,
    rooms::Rooms,
    rules::{
        Refusal,
        reply::{self, Failure},
    },
    store::{
        Fence, Inserted, Lease, NewTurn, SessionRecord, Store, StoreError, TurnRecord, TurnState,
    },
};

#[derive(Debug)]
pub struct Runner {
    settings: Settings,
    store: Store,
    events: Events,
    rooms: Rooms,
    agent: AgentClient,
    shutdown: Shutdown,
    held: HeldLeases,
    /// With `resume_only_opened`, the only sessions whose turns this replica takes over.
    opened_sessions: Option<Mutex<HashSet<String>>>,
    tasks: TaskTracker,
    /// A round of takeovers, which may hold a claim that is not yet among the `tasks`.
    takeovers: TaskTracker,
}

impl Runner {
    pub fn new(
        settings: &Settings,
        store: &Store,
        events: &Events,
        rooms: &Rooms,
        agent: AgentClient,
        shutdown: &Shutdown,
    ) -> Arc<Self> {
        metrics::register();
        Arc::new(Self {
            settings: settings.clone(),
            store: store.clone(),
            events: events.clone(),
            rooms: rooms.clone(),
            agent,
            shutdown: shutdown.clone(),
            held: HeldLeases::default(),
            opened_sessions: settings.resume_only_opened.then(Mutex::default),
            tasks: TaskTracker::new(),
            takeovers: TaskTracker::new(),
        })
    }

    /// Notes that a caller of this replica uses the session.
    pub fn note_opened(&self, session_id: &str) {
        if let Some(opened) = &self.opened_sessions {
            opened.lock().insert(session_id.into());
        }
    }

    /// Stores `turn` and starts it here.
    pub async fn start(
        self: &Arc<Self>,
        session: SessionRecord,
        turn: TurnRecord,
        key: Option<RequestKey>,
        max_turns_of_user: Option<u32>,
    ) -> Result<()> {
        if self.tasks.len() >= self.settings.max_turns as usize {
            return Err(Error::TooManyTurnsForReplica);
        }
        let runner = self.clone();
        let store_and_run = async move {
            let lease = Lease::new(runner.settings.lease);
            let timeout = runner.settings.turn_timeout;
            let new = NewTurn {
                turn: &turn,
                user: &session.user,
                key: key.as_ref(),
                lease: &lease,
                timeout,
                max_turns_of_user,
            };
            match runner.store.insert_turn(new).await? {
                Inserted::Yes => {}
                Inserted::Conflict => return Err(Refusal::TurnRunning.into()),
                Inserted::UserAtLimit => return Err(Error::TooManyTurnsForUser),
                Inserted::SessionGone => return Err(Error::SessionNotFound),
            }
            runner.events.session_changed(&session.id);
            let deadline = Instant::now() + timeout;
            Run { runner, session, turn, lease, deadline, resumes: 0 }.spawn();
            Ok(())
        };
        // A task of its own: if the caller disconnects, a turn that was stored must still start.
        self.tasks.spawn(store_and_run.in_current_span()).await.map_err(status::internal)?
    }

    /// Fails a running turn, whichever replica runs it.
    pub async fn cancel(&self, session: &SessionRecord, mut turn: TurnRecord) -> Result<Turn> {
        if turn.state == TurnState::Running {
            if turn.format > stored_format::LATEST {
                return Err(Error::NewerFormat);
            }
            turn.progress.proposal = None;
            let reply = reply::failure(Failure::Cancelled);
            if let Some(turn) = self.settle(session, &turn, Fence::NotDrawing, reply, None).await? {
                return Ok(turn);
            }
            turn = self.store.turn(&session.id, &turn.id).await?.ok_or(Error::TurnNotFound)?;
        }
        Err(if turn.state == TurnState::Drawing { Error::TurnDrawing } else { Error::TurnSettled })
    }

    /// Whether the turn runs on this replica, where the notice of its end cannot be lost.
    pub fn is_running(&self, turn_id: &str) -> bool {
        self.held.includes(turn_id)
    }

    /// Waits until every run has settled or been handed over.
    pub async fn drain(&self) {
        for tracker in [&self.takeovers, &self.tasks] {
            tracker.close();
            tracker.wait().await;
        }
    }

    /// Writes the end of a turn and announces it. `None` if another writer came first.
    async fn settle(
        &self,
        session: &SessionRecord,
        turn: &TurnRecord,
        fence: Fence<'_>,
        reply: Message,
        conversation: Option<&ConversationState>,
    ) -> std::result::Result<Option<Turn>, StoreError> {
        let now = now_millis();
        let reply = Message {
            id: id::new(),
            turn_id: turn.id.clone(),
            cursor: turn.input.cursor + 1,
            created_at: Some(timestamp(now)),
            ..reply
        };
        if !self.store.settle(turn, fence, &reply, conversation, now).await? {
            return Ok(None);
        }
        let settled = Turn::from(TurnRecord { reply: Some(reply), ..turn.clone() });
        self.events.turn_settled(&settled);
        metrics::record_settled(session, &settled);
        Ok(Some(settled))
    }
}
