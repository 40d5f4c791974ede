//! A client of the HTTP API.

use std::time::Duration;

use anyhow::{Context, anyhow};
use charrette_auth::{Secret, is_loopback};
use reqwest::{Method, RequestBuilder, Response, StatusCode, Url};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::time::sleep;

use super::decode;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
const RETRIES: u32 = 30;

#[derive(Clone, Debug)]
pub struct Client {
    http: reqwest::Client,
    server: Url,
    token: Option<Secret>,
}

/// A request that is being put together.
#[derive(Debug)]
pub struct Request {
    builder: RequestBuilder,
    retries: u32,
}

/// The API's reason for refusing a request.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    message: String,
}

impl Client {
    pub fn new(server: Url, token: Option<Secret>) -> anyhow::Result<Self> {
        let mut http = reqwest::Client::builder().connect_timeout(CONNECT_TIMEOUT);
        if is_loopback(&server) {
            // A proxy from the environment would look for the server on its own machine.
            http = http.no_proxy();
        }
        if server.scheme() == "http" {
            // Loading the system's certificates is slow, and fails where there are none.
            http = http.tls_certs_only([]);
        }
        Ok(Self { http: http.build()?, server, token })
    }

    pub fn get(&self, path: &[&str]) -> Request {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: &[&str]) -> Request {
        self.request(Method::POST, path)
    }

    /// A request to the route under `/v1` that has these segments.
    pub fn request(&self, method: Method, path: &[&str]) -> Request {
        let mut url = self.server.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().push("v1").extend(path);
        }
        let mut builder = self.http.request(method, url);
        if let Some(token) = &self.token {
            builder = builder.bearer_auth(token.expose().trim());
        }
        Request { builder, retries: 0 }
    }
}

impl Request {
    pub fn query(self, name: &str, value: &str) -> Self {
        Self { builder: self.builder.query(&[(name, value)]), ..self }
    }

    pub fn body(self, body: &impl Serialize) -> Self {
        Self { builder: self.builder.json(body), ..self }
    }

    pub fn file(self, contents: Vec<u8>) -> Self {
        Self { builder: self.builder.body(contents), ..self }
    }

    /// Waits out a server that is restarting. Only for requests that are safe to repeat.
    pub fn patiently(self) -> Self {
        Self { retries: RETRIES, ..self }
    }

    pub async fn json<T: DeserializeOwned>(self) -> anyhow::Result<T> {
        let body = self.send().await?.bytes().await.context("the server's answer broke off")?;
        decode::message(&body)
            .context("the answer is not one that this release of Charrette understands")
    }

    /// The response, if it is a success.
    pub async fn send(self) -> anyhow::Result<Response> {
        for _ in 0..self.retries {
            let Some(attempt) = self.builder.try_clone() else { break };
            match attempt.send().await {
                Ok(response) if !is_outage(response.status()) => return check(response).await,
                Ok(_) | Err(_) => sleep(RETRY_PAUSE).await,
            }
        }
        check(self.builder.send().await.map_err(unreachable)?).await
    }
}

async fn check(response: Response) -> anyhow::Result<Response> {
    #[derive(Deserialize)]
    struct Body {
        error: Refusal,
    }

    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let Ok(Body { error }) = response.json().await else {
        return Err(anyhow!("the server answered {status}, and not as Charrette does"));
    };
    Err(match status {
        StatusCode::UNAUTHORIZED => anyhow!(error).context("the server needs a valid --token"),
        _ => error.into(),
    })
}

fn is_outage(status: StatusCode) -> bool {
    matches!(status.as_u16(), 502..=504)
}

fn unreachable(error: reqwest::Error) -> anyhow::Error {
    let server = error.url().map_or("the server".into(), |url| url.origin().ascii_serialization());
    anyhow!("cannot reach {server}: {}", anyhow!(error).root_cause())
}
