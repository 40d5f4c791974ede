//! The connection, and how a request is sent and its answer read.

use std::{sync::Arc, time::Duration};

use backon::{ConstantBuilder, Retryable};
use charrette_auth::{Secret, is_loopback};
use charrette_proto::json::{self, Unknown};
use prost::Name;
use reqwest::{Method, RequestBuilder, Response, Url, header::HeaderValue};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    error::{Error, Result},
    transport::Transport,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
const RETRIES: usize = 30;
/// The most that the API puts in a page.
pub(crate) const PAGE_SIZE: &str = "200";

/// Clones share their connections.
#[derive(Clone, Debug)]
pub struct Client {
    http: reqwest::Client,
    server: Url,
    token: Option<Secret>,
    traceparent: Option<HeaderValue>,
    /// Takes the place of the network, if set.
    transport: Option<Arc<dyn Transport>>,
}

impl Client {
    pub fn new(server: Url, token: Option<Secret>) -> Result<Self> {
        let mut http = reqwest::Client::builder().connect_timeout(CONNECT_TIMEOUT);
        if is_loopback(&server) {
            // A proxy from the environment would look for the server on its own machine.
            http = http.no_proxy();
        }
        if server.scheme() == "http" {
            // Loading the system's certificates is slow, and fails where there are none.
            http = http.tls_certs_only([]);
        }
        let http = http.build().map_err(Error::Setup)?;
        Ok(Self { http, server, token, traceparent: None, transport: None })
    }

    /// The same client with another token, whose requests go to `transport` and not to a socket.
    pub fn through(&self, transport: Arc<dyn Transport>, token: Option<Secret>) -> Self {
        Self { transport: Some(transport), token, ..self.clone() }
    }

    /// Continues this W3C trace in every request. Text that no header can hold is ignored.
    pub fn in_trace(self, traceparent: &str) -> Self {
        Self { traceparent: traceparent.parse().ok().or(self.traceparent), ..self }
    }

    pub(crate) fn get(&self, path: &[&str]) -> Request {
        self.request(Method::GET, path)
    }

    pub(crate) fn post(&self, path: &[&str]) -> Request {
        self.request(Method::POST, path)
    }

    /// A request to the route under `/v1` that has these segments.
    pub(crate) fn request(&self, method: Method, path: &[&str]) -> Request {
        let mut url = self.server.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().push("v1").extend(path);
        }
        let mut builder = self.http.request(method, url);
        if let Some(token) = &self.token {
            builder = builder.bearer_auth(token.expose().trim());
        }
        if let Some(traceparent) = &self.traceparent {
            builder = builder.header("traceparent", traceparent);
        }
        Request { builder, retries: 0, transport: self.transport.clone() }
    }
}

pub(crate) struct Request {
    builder: RequestBuilder,
    retries: usize,
    transport: Option<Arc<dyn Transport>>,
}

impl Request {
    pub fn query(self, name: &str, value: &str) -> Self {
        Self { builder: self.builder.query(&[(name, value)]), ..self }
    }

    /// Leaves out an empty value, as a server of an earlier release refuses newer parameters.
    pub fn query_if_set(self, name: &str, value: &str) -> Self {
        if value.is_empty() { self } else { self.query(name, value) }
    }

    /// Sends only the fields that are set, as a server of an earlier release refuses newer ones.
    pub fn body<M: Serialize + Default>(self, message: &M) -> Result<Self> {
        let (mut body, unset) =
            (serde_json::to_value(message)?, serde_json::to_value(M::default())?);
        if let Value::Object(fields) = &mut body {
            fields.retain(|name, value| *value != unset[name]);
        }
        Ok(Self { builder: self.builder.json(&body), ..self })
    }

    pub fn file(self, content: Vec<u8>) -> Self {
        Self { builder: self.builder.body(content), ..self }
    }

    /// Retries during an outage. Only for a request that is safe to repeat.
    pub fn retrying(self) -> Self {
        Self { retries: RETRIES, ..self }
    }

    /// Retries if there is a request id, by which the server knows a repeat.
    pub fn retrying_with(self, request_id: &str) -> Self {
        if request_id.is_empty() { self } else { self.retrying() }
    }

    pub async fn message<M: Name + DeserializeOwned>(self) -> Result<M> {
        decode(&self.send().await?.text().await.map_err(Error::incomplete)?)
    }

    /// The response, if it is a success.
    pub async fn send(self) -> Result<Response> {
        let (http, request) = self.builder.build_split();
        let request = request.map_err(Error::unreachable)?;
        let attempt = || async {
            #[expect(clippy::expect_used, reason = "only a streamed body cannot be cloned")]
            let request = request.try_clone().expect("the body is in memory");
            let response = match &self.transport {
                Some(transport) => transport.send(request).await,
                None => http.execute(request).await,
            };
            let response = response.map_err(Error::unreachable)?;
            if response.status().is_success() {
                Ok(response)
            } else {
                Err(Error::from_response(response).await)
            }
        };
        let pauses = ConstantBuilder::new().with_delay(RETRY_PAUSE).with_max_times(self.retries);
        attempt.retry(pauses).when(Error::is_outage).await
    }
}

pub(crate) fn decode<M: Name + DeserializeOwned>(answer: &str) -> Result<M> {
    Ok(json::read(answer, Unknown::DropFieldsAndValues, |_| {})?)
}
