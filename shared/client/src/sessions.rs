//! Sessions and their turns.

use charrette_proto::session::v1::{
    CreateSessionRequest, GetInfoResponse, ListSessionsResponse, Preview, Session,
    StartTurnRequest, Turn, UpdateSessionRequest,
};
use reqwest::Method;

use crate::{
    client::{Client, PAGE_SIZE},
    error::Result,
};

impl Client {
    /// Who the user is, and who proposes designs.
    pub async fn info(&self) -> Result<GetInfoResponse> {
        self.get(&["info"]).message().await
    }

    /// Retries if the request has a `request_id`.
    pub async fn create_session(&self, request: &CreateSessionRequest) -> Result<Session> {
        let create = self.post(&["rooms", &request.room_id, "sessions"]).body(request)?;
        create.retrying_with(&request.request_id).message().await
    }

    /// Retries.
    pub async fn session(&self, session_id: &str) -> Result<Session> {
        self.get(&["sessions", session_id]).retrying().message().await
    }

    /// The sessions in a room, from every page.
    pub async fn sessions(&self, room_id: &str) -> Result<Vec<Session>> {
        let (mut sessions, mut token) = (Vec::new(), String::new());
        loop {
            let list = self.get(&["rooms", room_id, "sessions"]).query("pageSize", PAGE_SIZE);
            let page: ListSessionsResponse = list.query("pageToken", &token).message().await?;
            sessions.extend(page.sessions);
            token = page.next_page_token;
            if token.is_empty() {
                return Ok(sessions);
            }
        }
    }

    pub async fn update_session(&self, request: &UpdateSessionRequest) -> Result<Session> {
        let update = self.request(Method::PATCH, &["sessions", &request.session_id]);
        update.body(request)?.message().await
    }

    /// What drawing the session's undrawn plan would do. Retries.
    pub async fn preview(&self, session_id: &str) -> Result<Preview> {
        self.get(&["sessions", session_id, "preview"]).retrying().message().await
    }

    /// With `wait`, returns when the turn has ended. Retries if the request has a `request_id`.
    pub async fn start_turn(&self, request: &StartTurnRequest) -> Result<Turn> {
        let start = self.post(&["sessions", &request.session_id, "turns"]).body(request)?;
        start.retrying_with(&request.request_id).message().await
    }

    /// Returns when the turn has ended. Retries.
    pub async fn wait_for_turn(&self, session_id: &str, turn_id: &str) -> Result<Turn> {
        let wait = self.get(&["sessions", session_id, "turns", turn_id]).query("wait", "true");
        wait.retrying().message().await
    }

    /// Refused if the turn is already drawing, or has ended.
    pub async fn cancel_turn(&self, session_id: &str, turn_id: &str) -> Result<Turn> {
        self.post(&["sessions", session_id, "turns", turn_id, "cancel"]).message().await
    }
}
