//! One gRPC watch, kept going across the replicas that serve it.

use std::sync::Arc;

use axum::response::sse::Event;
use backon::{BackoffBuilder, ExponentialBackoff};
use charrette_auth::User;
use charrette_proto::{
    canvas::v1::{WatchRoomRequest, WatchRoomResponse, watch_room_response},
    session::v1::{WatchSessionRequest, WatchSessionResponse, watch_session_response},
};
use charrette_runtime::{ResponseStream, call::as_user, status};
use futures::{StreamExt, TryStreamExt, future::ready};
use serde::Serialize;
use tokio::time::{Duration, Instant, sleep};

use crate::{gateway::Gateway, retry::BACKOFF};

/// A watch that lasted this long was healthy, so the backoff starts again when it ends.
const HEALTHY_AFTER: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub enum Topic {
    Room(String),
    Session(String),
}

#[derive(Debug)]
pub struct Feed {
    gateway: Arc<Gateway>,
    user: User,
    topic: Topic,
}

#[derive(Debug)]
pub struct Update {
    pub event: Event,
    /// The version or cursor of a durable event.
    pub sequence: Option<i64>,
    comment_revision: Option<i64>,
}

/// How far a watch has come.
#[derive(Clone, Copy)]
struct Place {
    sequence: i64,
    comment_revision: i64,
}

enum Start {
    After(Option<i64>),
    /// The client does not learn that a watch broke, so the next must make up for all that it missed.
    Resume(Place),
}

enum Item {
    StartedAfter(Place),
    Update(Update),
}

impl Feed {
    pub fn new(gateway: Arc<Gateway>, user: User, topic: Topic) -> Self {
        Self { gateway, user, topic }
    }

    /// Where the feed starts, and its updates from there on. They end only with an error.
    pub async fn follow(self, after: Option<i64>) -> tonic::Result<(i64, ResponseStream<Update>)> {
        let (start, mut watch) = self.open(Start::After(after)).await?;
        let updates = async_stream::try_stream! {
            let (mut last, mut opened_at) = (start, Instant::now());
            let mut backoff = BACKOFF.build();
            loop {
                match watch.next().await.unwrap_or_else(|| Err(status::draining())) {
                    Ok(Item::Update(update)) => {
                        last.sequence = update.sequence.unwrap_or(last.sequence);
                        last.comment_revision =
                            update.comment_revision.unwrap_or(last.comment_revision);
                        yield update;
                    }
                    Ok(Item::StartedAfter(_)) => {}
                    Err(failure) => {
                        if opened_at.elapsed() >= HEALTHY_AFTER {
                            backoff = BACKOFF.build();
                        }
                        // Boxed, so that an idle feed does not keep the memory of a call.
                        watch = Box::pin(self.reopen(last, failure, &mut backoff)).await?;
                        opened_at = Instant::now();
                    }
                }
            }
        };
        Ok((start.sequence, updates.boxed()))
    }

    /// Opens the watch again after `failure`, pausing before each attempt.
    async fn reopen(
        &self,
        after: Place,
        mut failure: tonic::Status,
        backoff: &mut ExponentialBackoff,
    ) -> tonic::Result<ResponseStream<Item>> {
        loop {
            match backoff.next() {
                Some(pause) if status::is_transient(&failure) => sleep(pause).await,
                _ => return Err(failure),
            }
            match self.open(Start::Resume(after)).await {
                Ok((_, watch)) => return Ok(watch),
                Err(next) => failure = next,
            }
        }
    }

    async fn open(&self, start: Start) -> tonic::Result<(Place, ResponseStream<Item>)> {
        let (after, resumed) = match start {
            Start::After(after) => (after, None),
            Start::Resume(place) => (Some(place.sequence), Some(place)),
        };
        let mut watch = match &self.topic {
            Topic::Room(id) => {
                let request = WatchRoomRequest {
                    room_id: id.clone(),
                    after_version: after,
                    after_comment_revision: resumed.map(|place| place.comment_revision),
                    send_room: resumed.is_some(),
                };
                let mut client = self.gateway.canvas.clone();
                let watch = client.watch_room(as_user(&self.user, request)).await?.into_inner();
                watch.try_filter_map(|response| ready(room_item(response).transpose())).boxed()
            }
            Topic::Session(id) => {
                let request = WatchSessionRequest {
                    session_id: id.clone(),
                    after_cursor: after,
                    send_session: resumed.is_some(),
                };
                let mut client = self.gateway.session.clone();
                let watch = client.watch_session(as_user(&self.user, request)).await?.into_inner();
                watch.try_filter_map(|response| ready(session_item(response).transpose())).boxed()
            }
        };
        match watch.try_next().await? {
            Some(Item::StartedAfter(start)) => Ok((start, watch)),
            Some(Item::Update(_)) => Err(status::internal("a watch did not say where it starts")),
            None => Err(status::draining()),
        }
    }
}

/// `None` for an event that a newer service has added.
fn room_item(response: WatchRoomResponse) -> Option<tonic::Result<Item>> {
    use watch_room_response::Event::*;
    let update = match response.event? {
        StartedAfter(sequence) => {
            let comment_revision = response.started_after_comment_revision;
            return Some(Ok(Item::StartedAfter(Place { sequence, comment_revision })));
        }
        Change(change) => update("change", &change, Some(change.version)),
        Presence(presence) => update("presence", &presence, None),
        Room(room) => update("room", &room, None),
        Comment(comment) => update("comment", &comment, None)
            .map(|update| Update { comment_revision: Some(comment.revision), ..update }),
    };
    Some(update.map(Item::Update))
}

/// `None` for an event that a newer service has added.
fn session_item(response: WatchSessionResponse) -> Option<tonic::Result<Item>> {
    use watch_session_response::Event::*;
    let update = match response.event? {
        StartedAfter(sequence) => {
            return Some(Ok(Item::StartedAfter(Place { sequence, comment_revision: 0 })));
        }
        Message(message) => update("message", &message, Some(message.cursor)),
        Stage(stage) => update("stage", &stage, None),
        Partial(partial) => update("partial", &partial, None),
        Session(session) => update("session", &session, None),
    };
    Some(update.map(Item::Update))
}

fn update(name: &str, data: &impl Serialize, sequence: Option<i64>) -> tonic::Result<Update> {
    let json = serde_json::to_string(data).map_err(status::internal)?;
    Ok(Update { event: Event::default().event(name).data(json), sequence, comment_revision: None })
}
