//! A client of the HTTP API that sees plain JSON, as an outside program would.

use reqwest::{Client, Method, RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};

use crate::{Chat, Events, Process, Setup, eventually, patiently};

/// One caller of one API gateway.
#[derive(Clone, Debug)]
pub struct Api {
    base_url: String,
    client: Client,
    token: Option<String>,
}

/// A whole response.
#[derive(Clone, Debug)]
pub struct Response {
    /// The HTTP status.
    pub status: u16,
    /// The headers.
    pub headers: HeaderMap,
    /// The body as JSON, or null if it is something else.
    pub body: Value,
    /// The body as it came.
    pub bytes: Vec<u8>,
}

impl Api {
    /// A caller without a token.
    pub fn new(base_url: &str) -> Self {
        // It speaks plain HTTP only, so loading the system's certificates would be wasted time.
        let client = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Self { base_url: base_url.into(), client, token: None }
    }

    /// The gateway's origin.
    pub fn base_url(&self) -> &str {
        &self.base_url
    }

    /// A caller who is signed in as `user`.
    pub fn as_user(&self, user: &str) -> Self {
        self.with_token(&Setup::token(user))
    }

    /// A caller who sends this bearer token.
    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self.clone() }
    }

    /// A request to add headers or a raw body to, then pass to [`Response::of`].
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}{path}", self.base_url));
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    /// Sends a GET.
    pub async fn get(&self, path: &str) -> Response {
        Response::of(self.request(Method::GET, path)).await
    }

    /// Sends a POST.
    pub async fn post(&self, path: &str, body: Value) -> Response {
        Response::of(self.request(Method::POST, path).json(&body)).await
    }

    /// Sends a PUT.
    pub async fn put(&self, path: &str, body: Value) -> Response {
        Response::of(self.request(Method::PUT, path).json(&body)).await
    }

    /// Sends a PATCH.
    pub async fn patch(&self, path: &str, body: Value) -> Response {
        Response::of(self.request(Method::PATCH, path).json(&body)).await
    }

    /// Sends a DELETE.
    pub async fn delete(&self, path: &str) -> Response {
        Response::of(self.request(Method::DELETE, path)).await
    }

    /// Opens an event stream. Whatever happens after this returns is on it.
    pub async fn events(&self, path: &str) -> Events {
        Events::open(self.request(Method::GET, path)).await
    }

    /// Creates a room from `body`, such as `{"template": "microservices"}`, and returns its id.
    pub async fn new_room(&self, body: Value) -> String {
        text(&self.post("/v1/rooms", body).await.expect(201)["id"]).into()
    }

    /// Starts a session from `body`, such as `{"allowEdits": true}`.
    pub async fn chat(&self, room_id: &str, body: Value) -> Chat {
        let session = self.post(&format!("/v1/rooms/{room_id}/sessions"), body).await.expect(201);
        Chat { api: self.clone(), room_id: room_id.into(), session_id: text(&session["id"]).into() }
    }

    /// Starts an add-only session in a new, empty room.
    pub async fn chat_in_new_room(&self) -> Chat {
        self.chat(&self.new_room(json!({})).await, json!({})).await
    }

    /// Waits for `/readyz`, and fails at once if `server` exits.
    pub async fn wait_until_ready(&self, server: &mut Process) {
        eventually("the suite to be ready", || {
            server.assert_running();
            let response = self.request(Method::GET, "/readyz").send();
            async { response.await.ok().filter(|response| response.status() == 200) }
        })
        .await;
    }
}

impl Response {
    /// Sends `request` and reads the response.
    pub async fn of(request: RequestBuilder) -> Self {
        patiently("a response", Self::try_of(request)).await.expect("the gateway answers")
    }

    /// The same, for a gateway that may be down.
    pub async fn try_of(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let bytes = response.bytes().await?.to_vec();
        Ok(Self {
            status,
            headers,
            body: serde_json::from_slice(&bytes).unwrap_or_default(),
            bytes,
        })
    }

    /// The JSON body, after checking the status.
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        self.body
    }

    /// The status and the error's reason.
    pub fn refusal(&self) -> (u16, &str) {
        (self.status, self.body["error"]["reason"].as_str().unwrap_or_default())
    }

    /// The body as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

/// A JSON value that must be a string.
#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

/// A JSON value that must be an array.
#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not an array: {value}"))
}
