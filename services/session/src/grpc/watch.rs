//! A session's event stream.

use std::{time::Duration, vec};

use charrette_auth::User;
use charrette_proto::{
    Reason,
    design::v1::Stage,
    session::v1::{
        InputKind, Message, Session, StageEvent, WatchSessionRequest, WatchSessionResponse,
        watch_session_response::Event,
    },
};
use charrette_runtime::{PollBudget, ResponseStream, status};
use futures::{StreamExt, TryStreamExt, stream};
use tokio::time::Instant;

use super::{Sessions, sessions::messages_after};
use crate::{
    error::{Error, Result},
    events::SessionEvents,
    store::{SessionRecord, TurnRecord, TurnState},
};

/// How often a stream checks access, and looks for messages whose notice was lost.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);
/// How many streams with no turn running check in one interval. With more, each checks less often.
const QUIET_CHECKS: u32 = 100;
const BATCH: i64 = 50;

pub fn checks() -> PollBudget {
    PollBudget::new(CHECK_INTERVAL, QUIET_CHECKS)
}

pub async fn start(
    service: &Sessions,
    user: User,
    request: WatchSessionRequest,
) -> Result<ResponseStream<WatchSessionResponse>> {
    // Subscribe first, so that a message stored just after the read is not missed.
    let notices = service.events.of_session(&request.session_id);
    let (session, _) = service.authorize(&user, &request.session_id).await?;
    let cursor = request.after_cursor.unwrap_or(session.cursor());
    if !(0..=session.cursor()).contains(&cursor) {
        let message = format!("the cursor must be between 0 and {}", session.cursor());
        return Err(status::invalid_field(Reason::BadCursor, "afterCursor", message).into());
    }

    let watcher = Box::new(Watcher {
        service: service.clone(),
        user,
        notices,
        delivered: cursor,
        latest: session.cursor(),
        turn_is_running: session.active_turn().is_some(),
        checked_at: Instant::now(),
        batch: Default::default(),
        progress: session.active_turn().map(current_stage).map(Box::new),
        session_id: session.id.clone(),
        settings: settings(&session),
        changed: request.send_session.then(|| Box::new(session.into_proto(Vec::new()))),
    });
    let events = stream::try_unfold(watcher, |mut watcher| async move {
        watcher.next().await.map(|event| Some((event, watcher)))
    });
    let events = stream::once(async move { Ok(Event::StartedAfter(cursor)) }).chain(events);
    let responses = events.map_ok(|event| WatchSessionResponse { event: Some(event) }).err_into();
    Ok(service.shutdown.end_when_stopping(responses))
}

/// One caller's place in a session. Thousands may be waiting, so it keeps nothing of the
/// conversation, and boxes its queries so that their memory is freed when they end.
struct Watcher {
    service: Sessions,
    user: User,
    session_id: String,
    notices: SessionEvents,
    /// The cursor of the last message that was sent.
    delivered: i64,
    /// The cursor of the last message that is known to be stored.
    latest: i64,
    turn_is_running: bool,
    /// When the user was last seen to have access.
    checked_at: Instant,
    /// Messages are read only as fast as the watcher takes them, so a slow one costs no memory.
    batch: vec::IntoIter<Message>,
    /// A stage or a partial plan, to send once the stored messages have been.
    progress: Option<Box<Event>>,
    /// The title and `allow_edits`, as last read.
    settings: (String, bool),
    /// The session, if its settings have changed and it is yet to be sent.
    changed: Option<Box<Session>>,
}

impl Watcher {
    async fn next(&mut self) -> Result<Event> {
        loop {
            if self.delivered < self.latest || self.batch.len() > 0 {
                return Box::pin(self.next_message()).await.map(Event::Message);
            }
            if let Some(session) = self.changed.take() {
                return Ok(Event::Session(session));
            }
            if let Some(progress) = self.progress.take() {
                return Ok(*progress);
            }
            let checks = &self.service.watch_checks;
            self.progress = tokio::select! {
                biased;
                () = checks.next_poll(self.checked_at, self.turn_is_running) => None,
                progress = self.notices.next() => progress.map(Box::new),
            };
            Box::pin(self.look_again()).await?;
        }
    }

    async fn next_message(&mut self) -> Result<Message> {
        if self.batch.len() == 0 {
            let batch = messages_after(&self.service, &self.session_id, self.delivered, BATCH);
            self.batch = batch.await?.into_iter();
        }
        let message = self.batch.next().ok_or(Error::SessionNotFound)?;
        self.delivered = message.cursor;
        if self.batch.len() == 0 {
            // An iterator that has ended still holds its buffer.
            self.batch = Default::default();
        }
        Ok(message)
    }

    async fn look_again(&mut self) -> Result<()> {
        // However long a stream was quiet, nothing is sent on the strength of an old check.
        if self.checked_at.elapsed() >= CHECK_INTERVAL {
            let (session, _) = self.service.authorize(&self.user, &self.session_id).await?;
            self.checked_at = Instant::now();
            self.note(session);
        } else if self.progress.is_none() {
            let session = self.service.store.session(&self.session_id).await?;
            self.note(session.ok_or(Error::SessionNotFound)?);
        }
        Ok(())
    }

    fn note(&mut self, session: SessionRecord) {
        self.latest = session.cursor();
        self.turn_is_running = session.active_turn().is_some();
        let settings = settings(&session);
        if settings != self.settings {
            self.settings = settings;
            self.changed = Some(Box::new(session.into_proto(Vec::new())));
        }
    }
}

fn settings(session: &SessionRecord) -> (String, bool) {
    (session.shown_title(), session.allow_edits)
}

/// The stage of a running turn, from its stored state, for a watcher who has just connected.
fn current_stage(turn: &TurnRecord) -> Event {
    let stage = if turn.state == TurnState::Drawing {
        Stage::Drawing
    } else if turn.progress.checkpoint.is_some() || turn.input.input() == InputKind::Skip {
        Stage::Planning
    } else {
        Stage::Analyzing
    };
    Event::Stage(StageEvent { turn_id: turn.id.clone(), stage: stage.into() })
}
