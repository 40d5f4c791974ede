//! A caller of `/mcp` that sees plain JSON-RPC. `tests/mcp` drives the official client.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::{Api, Response, items, text};

const REVISION: &str = "2026-07-28";

/// One caller of one gateway's `/mcp`.
#[derive(Clone, Debug)]
pub struct Mcp {
    api: Api,
}

/// What a model would be shown.
#[derive(Clone, Debug)]
pub struct ToolResult {
    /// Whether the tool failed.
    pub is_error: bool,
    /// The first block.
    pub text: String,
    /// The block after it, or null.
    pub file: Value,
}

impl Mcp {
    /// Calls as `api` does.
    pub fn new(api: Api) -> Self {
        Self { api }
    }

    /// A JSON-RPC request, with the `_meta` that the revision asks for.
    pub fn message(method: &str, mut params: Value) -> Value {
        let meta = &mut params["_meta"];
        meta["io.modelcontextprotocol/protocolVersion"] = REVISION.into();
        meta["io.modelcontextprotocol/clientInfo"] = json!({"name": "suite", "version": "1"});
        meta["io.modelcontextprotocol/clientCapabilities"] = json!({});
        json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    }

    /// A request to add headers to, then pass to [`Response::of`].
    pub fn request(&self, method: &str, params: Value) -> RequestBuilder {
        let mut request = self.api.request(Method::POST, "/mcp");
        if let Some(name) = params["name"].as_str() {
            request = request.header("mcp-name", name);
        }
        request
            .header("accept", "application/json, text/event-stream")
            .header("mcp-protocol-version", REVISION)
            .header("mcp-method", method)
            .json(&Self::message(method, params))
    }

    /// The request that calls a tool.
    pub fn tool_request(&self, tool: &str, arguments: Value) -> RequestBuilder {
        self.request("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    /// The result of a method.
    pub async fn result(&self, method: &str, params: Value) -> Value {
        result(&Response::of(self.request(method, params)).await)
    }

    /// Calls a tool, which must succeed.
    pub async fn call(&self, tool: &str, arguments: Value) -> ToolResult {
        let result = ToolResult::of(&Response::of(self.tool_request(tool, arguments)).await);
        assert!(!result.is_error, "{tool}: {}", result.text);
        result
    }

    /// Calls a tool, which must fail, and returns what it says.
    pub async fn fail(&self, tool: &str, arguments: Value) -> String {
        let result = ToolResult::of(&Response::of(self.tool_request(tool, arguments)).await);
        assert!(result.is_error, "{tool}: {}", result.text);
        result.text
    }
}

impl ToolResult {
    /// Reads the response to a call.
    pub fn of(response: &Response) -> Self {
        Self::from_json(&result(response))
    }

    /// Reads the `result` of a call.
    pub fn from_json(result: &Value) -> Self {
        assert!(result.get("structuredContent").is_none());
        let content = items(&result["content"]);
        Self {
            is_error: result["isError"] == true,
            text: text(&content[0]["text"]).into(),
            file: content.get(1).cloned().unwrap_or_default(),
        }
    }

    /// The value of the one line such as `room: ID`.
    #[track_caller]
    pub fn line(&self, key: &str) -> &str {
        let values =
            self.text.lines().filter_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
        let [value] = values.collect::<Vec<_>>()[..] else { panic!("{key} in {}", self.text) };
        value
    }

    /// Fails the test unless the text has these words.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.text.contains(words), "no {words:?} in {}", self.text);
        self
    }
}

/// The result in the last event of a response.
fn result(response: &Response) -> Value {
    let body = response.text();
    let last = body.lines().filter_map(|line| line.strip_prefix("data: ")).next_back();
    let mut message: Value = last.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
    assert!(message.get("result").is_some(), "{}: {body}", response.status);
    message["result"].take()
}
