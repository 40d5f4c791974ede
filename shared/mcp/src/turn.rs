//! Runs a turn once however often it is asked for, with its progress and its cancellation.

use std::{convert::Infallible, time::Duration};

use charrette_client::{Events, Result, SessionEvent, stage_label};
use charrette_diagram::count;
use charrette_proto::{
    design::v1::Stage,
    session::v1::{
        Message, Session, StartTurnRequest, Turn, TurnStatus, start_turn_request::Input,
    },
};
use futures::{StreamExt, stream};
use tokio::time::{Instant, sleep_until};

use crate::{call::Call, request_id};

/// Clients give up on a call that is silent for long, commonly a minute.
const HEARTBEAT: Duration = Duration::from_secs(5);

/// Returns the turn's reply. `key` is equal for two calls if one repeats the other.
pub async fn run(call: &Call, session: &Session, input: Input, key: &str) -> Result<Message> {
    let events = match call.wants_progress() {
        true => call.client.session_events(&session.id).await.ok(),
        false => None,
    };
    let mut turn = start(call, session, input, key).await?;
    if turn.reply.is_none() {
        call.report(stage_label(Stage::Unspecified)).await;
        let settled = call.client.wait_for_turn(&session.id, &turn.id);
        turn = tokio::select! {
            settled = settled => settled?,
            () = call.cancelled.cancelled() => call.client.cancel_turn(&session.id, &turn.id).await?,
            never = report_progress(call, events) => match never {},
        };
    }
    Ok(turn.reply.unwrap_or_default())
}

/// Starts a turn, or finds the one that this call has already started.
async fn start(call: &Call, session: &Session, input: Input, key: &str) -> Result<Turn> {
    let mut request = StartTurnRequest {
        session_id: session.id.clone(),
        input: Some(input),
        request_id: request_id::of(&[key]),
        ..Default::default()
    };
    loop {
        let turn = call.client.start_turn(&request).await?;
        if !is_spent(&turn, session.cursor) {
            return Ok(turn);
        }
        request.request_id = request_id::of(&[key, &turn.id]);
    }
}

/// Whether the same input should run again: its earlier turn failed, or others have followed it.
fn is_spent(turn: &Turn, cursor_before_call: i64) -> bool {
    turn.reply.as_ref().is_some_and(|reply| {
        let has_failed = turn.status() == TurnStatus::Failed;
        reply.cursor < cursor_before_call || (has_failed && reply.cursor == cursor_before_call)
    })
}

/// Reports each stage at once, and between stages the plan's size with each heartbeat.
async fn report_progress(call: &Call, events: Option<Events<SessionEvent>>) -> Infallible {
    let mut events = stream::iter(events).flatten().chain(stream::pending());
    let (mut activity, mut due) =
        (stage_label(Stage::Unspecified).to_owned(), Instant::now() + HEARTBEAT);
    loop {
        tokio::select! {
            biased;
            () = sleep_until(due) => {
                call.report(&activity).await;
                due = Instant::now() + HEARTBEAT;
            }
            Some(event) = events.next() => match event {
                Ok(SessionEvent::Stage(event)) => {
                    (activity, due) = (stage_label(event.stage()).into(), Instant::now());
                }
                Ok(SessionEvent::Partial(event)) => {
                    let size = count(event.plan.unwrap_or_default().components.len(), "component");
                    activity = format!("{}: {size} so far", stage_label(Stage::Planning));
                }
                _ => {}
            },
        }
    }
}
