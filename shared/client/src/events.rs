//! The event streams of sessions and rooms.

use std::future::ready;

pub use charrette_proto::{
    canvas::v1::watch_room_response::Event as RoomEvent,
    session::v1::watch_session_response::Event as SessionEvent,
};
use eventsource_stream::Eventsource;
use futures::{StreamExt, TryStreamExt, stream::BoxStream};

use crate::{
    client::{Client, Request, decode},
    error::{Error, Result},
};

/// Events until the server ends the stream, which is not reopened. Unknown kinds are skipped.
pub type Events<E> = BoxStream<'static, Result<E>>;

impl Client {
    /// Returns once the stream is live, so that it misses nothing that happens afterwards.
    pub async fn session_events(&self, session_id: &str) -> Result<Events<SessionEvent>> {
        open(self.get(&["sessions", session_id, "events"]), |name, data| match name {
            "message" => Some(decode(data).map(SessionEvent::Message)),
            "stage" => Some(decode(data).map(SessionEvent::Stage)),
            "partial" => Some(decode(data).map(SessionEvent::Partial)),
            "session" => Some(decode(data).map(Box::new).map(SessionEvent::Session)),
            _ => None,
        })
        .await
    }

    /// Returns once the stream is live, so that it misses nothing that happens afterwards.
    pub async fn room_events(&self, room_id: &str) -> Result<Events<RoomEvent>> {
        open(self.get(&["rooms", room_id, "events"]), |name, data| match name {
            "change" => Some(decode(data).map(RoomEvent::Change)),
            "presence" => Some(decode(data).map(RoomEvent::Presence)),
            "room" => Some(decode(data).map(RoomEvent::Room)),
            "comment" => Some(decode(data).map(RoomEvent::Comment)),
            _ => None,
        })
        .await
    }
}

async fn open<E: Send + 'static>(
    request: Request,
    read: fn(name: &str, data: &str) -> Option<Result<E>>,
) -> Result<Events<E>> {
    let response = request.send().await?;
    let status = response.status();
    let events = response.bytes_stream().eventsource().map_err(Error::incomplete);
    let events = events.try_filter_map(move |event| {
        ready(match event.event.as_str() {
            "error" => Err(Error::from_body(status, &event.data)),
            name => read(name, &event.data).transpose(),
        })
    });
    Ok(events.boxed())
}
