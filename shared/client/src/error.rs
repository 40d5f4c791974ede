//! Why a request fails.

use std::iter;

use charrette_proto::{Reason, json};
use reqwest::{Response, StatusCode};
use serde::Deserialize;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(Refusal),
    #[error("the server needs a valid --token")]
    Unauthenticated(#[source] Refusal),
    #[error("cannot reach {server}: {cause}")]
    Unreachable { server: String, cause: String },
    #[error("cannot find the room “{name}”: {problem}")]
    UnknownRoom { name: String, problem: String },
    /// A failure without the API's error body, as a proxy gives.
    #[error("the server answered {0}, and not as Charrette does")]
    Status(StatusCode),
    #[error("the server's answer broke off")]
    Incomplete(#[source] Box<dyn std::error::Error + Send + Sync>),
    #[error("the answer is not one that this release of Charrette understands")]
    Unreadable(#[from] json::Error),
    #[error("the request cannot be written as JSON")]
    Unwritable(#[from] serde_json::Error),
    #[error("cannot set up the HTTP client")]
    Setup(#[source] reqwest::Error),
}

/// The API's reason for refusing a request.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    /// A stable name, such as `ROOM_NOT_FOUND`.
    #[serde(default)]
    pub reason: String,
    pub message: String,
}

impl Error {
    /// The API's own answer, if it gave one.
    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            Self::Refused(refusal) | Self::Unauthenticated(refusal) => Some(refusal),
            _ => None,
        }
    }

    /// Whether the API refused for this reason.
    pub fn is_for(&self, reason: Reason) -> bool {
        self.refusal().is_some_and(|refusal| refusal.reason == reason.as_str_name())
    }

    pub(crate) fn is_outage(&self) -> bool {
        match self {
            Self::Unreachable { .. } => true,
            Self::Status(status) | Self::Refused(Refusal { status, .. }) => {
                matches!(status.as_u16(), 502..=504)
            }
            _ => false,
        }
    }

    pub(crate) fn unreachable(error: reqwest::Error) -> Self {
        let server =
            error.url().map_or("the server".into(), |url| url.origin().ascii_serialization());
        let causes = iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        Self::Unreachable { server, cause }
    }

    pub(crate) fn incomplete(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Incomplete(Box::new(error))
    }

    pub(crate) async fn from_response(response: Response) -> Self {
        let status = response.status();
        Self::from_body(status, &response.text().await.unwrap_or_default())
    }

    pub(crate) fn from_body(status: StatusCode, body: &str) -> Self {
        #[derive(Deserialize)]
        struct Body {
            error: Refusal,
        }

        let Ok(Body { error }) = serde_json::from_str(body) else { return Self::Status(status) };
        let refusal = Refusal { status, ..error };
        match status {
            StatusCode::UNAUTHORIZED => Self::Unauthenticated(refusal),
            _ => Self::Refused(refusal),
        }
    }
}
