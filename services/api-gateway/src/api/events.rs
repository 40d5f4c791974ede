//! Server-sent events: a room's, a session's, or both on one stream.

mod feed;
mod position;

use std::{
    convert::Infallible,
    future::pending,
    time::{Duration, SystemTime},
};

use axum::response::{
    IntoResponse, Sse,
    sse::{Event, KeepAlive},
};
use charrette_auth::{AuthError, User};
use charrette_proto::{Reason, session::v1::GetSessionRequest};
use charrette_runtime::{call::as_user, shares::Share, status};
use futures::{StreamExt, future::try_join_all, stream::select_all};
use tokio::{sync::OwnedSemaphorePermit, time::sleep};
use tonic::{Code, Status};

use self::{
    feed::{Feed, Topic},
    position::Position,
};
use super::call::Call;
use crate::{
    error::{ApiError, ApiResult},
    gateway::Gateway,
    metrics::OPEN_STREAMS,
};

/// Well inside the 60 idle seconds after which proxies hang up.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

pub async fn of_room(call: Call) -> ApiResult {
    let mut topics = vec![Topic::Room(call.id().into())];
    if let Some(session_id) = parameter(&call, "session") {
        check_in_room(&call, &session_id).await?;
        topics.push(Topic::Session(session_id));
    }
    serve(&call, topics, &["after", "session"]).await
}

pub async fn of_session(call: Call) -> ApiResult {
    serve(&call, vec![Topic::Session(call.id().into())], &["after"]).await
}

async fn check_in_room(call: &Call, session_id: &str) -> ApiResult<()> {
    let request = as_user(&call.user, GetSessionRequest { session_id: session_id.into() });
    let session = call.gateway.session.clone().get_session(request).await?.into_inner().session;
    if session.is_none_or(|session| session.room_id != call.id()) {
        return Err(ApiError::invalid(
            Reason::WrongRoom,
            "`session` names a session of another room",
        ));
    }
    Ok(())
}

/// Answers only once every feed is live, so that a refusal is an HTTP status and nothing that
/// happens after the response has started is missed.
async fn serve(call: &Call, topics: Vec<Topic>, parameters: &[&str]) -> ApiResult {
    if let Some((unknown, _)) = call.query().find(|(name, _)| !parameters.contains(&name.as_ref()))
    {
        return Err(ApiError::unknown_parameter(&unknown));
    }
    let after = resume_after(call, topics.len())?;
    let slot = StreamSlot::take(&call.gateway, &call.user)?;

    let feeds = topics.into_iter().enumerate().map(|(index, topic)| {
        Feed::new(call.gateway.clone(), call.user.clone(), topic).follow(after.part(index))
    });
    let (starts, feeds): (Vec<_>, Vec<_>) = try_join_all(feeds).await?.into_iter().unzip();
    let mut position = Position::new(starts);
    let tagged = feeds.into_iter().enumerate();
    let mut updates = select_all(tagged.map(|(index, feed)| feed.map(move |item| (index, item))));

    let mut expired = Box::pin(sleep_until(call.expires_at));
    let events = async_stream::stream! {
        let _slot = slot;
        // With an id from the start, a client that drops before any event still resumes from here.
        yield Event::default().id(position.to_string()).retry(RECONNECT_AFTER);
        let failure = loop {
            let next = tokio::select! {
                biased;
                () = &mut expired => break status::unauthenticated(&AuthError::Expired),
                next = updates.next() => next,
            };
            match next {
                Some((index, Ok(update))) => match update.sequence {
                    Some(sequence) => {
                        position.advance(index, sequence);
                        yield update.event.id(position.to_string());
                    }
                    None => yield update.event,
                },
                // Feeds after the first are sessions added to a room's stream. If one is deleted,
                // the room's events go on.
                Some((1.., Err(gone))) if gone.code() == Code::NotFound => {
                    yield error_event("detached", gone);
                }
                Some((_, Err(failure))) => break failure,
                None => return,
            }
        };
        yield error_event("error", failure);
    };
    // A stream that simply ends is reconnected by its client, and so finds another replica.
    let events = events.take_until(call.gateway.shutdown.stopping().clone().cancelled_owned());
    let events = Sse::new(events.map(Ok::<_, Infallible>));
    let events = events.keep_alive(KeepAlive::new().interval(KEEP_ALIVE));
    Ok(([("x-accel-buffering", "no")], events).into_response())
}

fn error_event(name: &str, failure: Status) -> Event {
    Event::default().event(name).data(ApiError::from(failure).body().to_string())
}

/// `Last-Event-ID` wins: a browser that reconnects sends it along with the first, stale URL.
fn resume_after(call: &Call, feeds: usize) -> ApiResult<Position> {
    let header = call.headers.get("last-event-id").filter(|id| !id.is_empty());
    let header = header.map(|id| String::from_utf8_lossy(id.as_bytes()).into_owned());
    let Some(id) = header.or_else(|| parameter(call, "after")) else {
        return Ok(Position::default());
    };
    Position::parse(&id, feeds).ok_or_else(|| {
        let form = if feeds == 1 { "a whole number" } else { "VERSION:CURSOR" };
        let message = format!("Last-Event-ID and `after` take an id from this stream: {form}");
        ApiError::invalid(Reason::BadEventId, message)
    })
}

fn parameter(call: &Call, name: &str) -> Option<String> {
    let (_, value) = call.query().find(|(key, value)| key == name && !value.is_empty())?;
    Some(value.into_owned())
}

async fn sleep_until(moment: Option<SystemTime>) {
    match moment {
        Some(moment) => sleep(moment.duration_since(SystemTime::now()).unwrap_or_default()).await,
        None => pending().await,
    }
}

/// Counts a stream against the limits and in the gauge for as long as it lives.
#[derive(Debug)]
pub struct StreamSlot {
    _share: Share,
    _permit: OwnedSemaphorePermit,
}

impl StreamSlot {
    pub fn take(gateway: &Gateway, user: &User) -> tonic::Result<Self> {
        let _share = gateway.stream_shares.take(user)?;
        let permit = gateway.stream_slots.clone().try_acquire_owned();
        let slot = Self { _share, _permit: permit.map_err(|_| status::overloaded())? };
        OPEN_STREAMS.inc();
        Ok(slot)
    }
}

impl Drop for StreamSlot {
    fn drop(&mut self) {
        OPEN_STREAMS.dec();
    }
}
