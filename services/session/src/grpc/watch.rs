//! A session's event stream.

use std::time::Duration;

use async_stream::try_stream;
use charrette_auth::User;
use charrette_proto::{
    Reason,
    design::v1::Stage,
    session::v1::{
        InputKind, StageEvent, WatchSessionRequest, WatchSessionResponse,
        watch_session_response::Event,
    },
};
use charrette_runtime::{PollBudget, ResponseStream, status};
use futures::TryStreamExt;
use tokio::time::Instant;

use super::{Sessions, sessions::messages_after};
use crate::{
    error::{Error, Result},
    store::{TurnRecord, TurnState},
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
    let mut notices = service.events.of_session(&request.session_id);
    let (mut session, _) = service.authorize(&user, &request.session_id).await?;
    let mut cursor = request.after_cursor.unwrap_or(session.cursor());
    if !(0..=session.cursor()).contains(&cursor) {
        let message = format!("the cursor must be between 0 and {}", session.cursor());
        return Err(status::invalid_field(Reason::BadCursor, "afterCursor", message).into());
    }

    let shutdown = service.shutdown.clone();
    let service = service.clone();
    // Messages are read only as fast as the watcher takes them, so a slow one costs no memory.
    // Queries are boxed, so that a stream that is waiting does not keep their memory.
    let events = try_stream! {
        yield Event::StartedAfter(cursor);
        let mut progress = session.active_turn().map(current_stage);
        let mut checked_at = Instant::now();
        loop {
            while cursor < session.cursor() {
                let messages =
                    Box::pin(messages_after(&service, &session.id, cursor, BATCH)).await?;
                cursor = messages.last().ok_or(Error::SessionNotFound)?.cursor;
                for message in messages {
                    yield Event::Message(message);
                }
            }
            if let Some(event) = progress {
                yield event;
            }

            let turn_is_running = session.active_turn().is_some();
            progress = tokio::select! {
                biased;
                () = service.watch_checks.next_poll(checked_at, turn_is_running) => None,
                progress = notices.next() => progress,
            };
            // However long a stream was quiet, nothing is sent on the strength of an old check.
            if checked_at.elapsed() >= CHECK_INTERVAL {
                (session, _) = Box::pin(service.authorize(&user, &session.id)).await?;
                checked_at = Instant::now();
            } else if progress.is_none() {
                let latest = Box::pin(service.store.session(&session.id)).await;
                let latest = latest.map_err(Error::from)?;
                session = latest.ok_or(Error::SessionNotFound)?;
            }
        }
    };
    Ok(shutdown
        .end_when_stopping(events.map_ok(|event| WatchSessionResponse { event: Some(event) })))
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
