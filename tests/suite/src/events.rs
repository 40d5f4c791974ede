//! A server-sent event stream.

use std::fmt;

use eventsource_stream::Eventsource;
use futures::{StreamExt, stream::BoxStream};
use reqwest::RequestBuilder;
use serde_json::Value;

use crate::patiently;

/// One event.
#[derive(Clone, Debug)]
pub struct Event {
    /// Such as `change` or `stage`.
    pub name: String,
    /// The last id that the stream has given.
    pub id: String,
    /// Its JSON.
    pub data: Value,
}

/// An open stream.
pub struct Events(BoxStream<'static, Event>);

impl Events {
    /// Sends `request`, which must be accepted.
    pub async fn open(request: RequestBuilder) -> Self {
        Self::try_open(request).await.expect("the stream opens")
    }

    /// The same, for a gateway that may be down.
    pub async fn try_open(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = patiently("a stream to open", request.send()).await?.error_for_status()?;
        let until_broken = response.bytes_stream().eventsource().scan((), |(), event| {
            std::future::ready(event.ok().map(|event| Event {
                data: serde_json::from_str(&event.data).unwrap_or_default(),
                name: event.event,
                id: event.id,
            }))
        });
        Ok(Self(until_broken.boxed()))
    }

    /// The next event, or `None` once the stream has ended.
    pub async fn next(&mut self) -> Option<Event> {
        patiently("an event", self.0.next()).await
    }

    /// The next event with this name, passing over others.
    pub async fn next_named(&mut self, name: &str) -> Event {
        loop {
            match self.next().await {
                Some(event) if event.name == name => return event,
                Some(_) => {}
                None => panic!("the stream ended before a `{name}` event"),
            }
        }
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Events").finish_non_exhaustive()
    }
}
