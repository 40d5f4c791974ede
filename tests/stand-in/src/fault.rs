//! Each provider's status and body for the ways a call can fail.

use std::time::Duration;

use http::StatusCode;
use serde_json::{Value, json};

use crate::Provider;

/// A provider's failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A per-minute limit, with the delay that the provider states.
    RateLimit(Duration),
    /// The day's quota is gone. Anthropic has none, and answers with its spend limit.
    DailyQuota,
    /// There is no credit.
    Billing,
    /// The provider is overloaded.
    Overloaded,
    /// The provider has an internal error.
    ServerError,
    /// The provider gave up waiting for its model.
    Timeout,
    /// The key is wrong.
    BadKey,
    /// There is no such model.
    UnknownModel,
    /// The prompt does not fit the model's context.
    ContextTooLong,
    /// The request is malformed, for this reason.
    BadRequest(String),
}

impl Fault {
    /// Every error message contains this, so a test can check that no raw error reaches a user.
    pub const MARKER: &str = "raw-provider-text";

    pub(crate) fn render(&self, provider: Provider) -> (StatusCode, Value) {
        let (status, body) = match provider {
            Provider::Gemini => self.gemini(),
            Provider::Anthropic => self.anthropic(),
            _ => self.compatible(provider),
        };
        (StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), body)
    }

    /// The `retry-after` header. Gemini states its delay in the body instead.
    pub(crate) fn retry_after(&self, provider: Provider) -> Option<String> {
        match self {
            Self::RateLimit(delay) if provider != Provider::Gemini => {
                Some(delay.as_secs_f64().to_string())
            }
            _ => None,
        }
    }

    fn message(&self, provider: Provider) -> String {
        let text = match (self, provider) {
            (Self::DailyQuota | Self::RateLimit(_), Provider::Gemini) => {
                "You exceeded your current quota, please check your plan and billing details"
            }
            (Self::RateLimit(_), _) => "Rate limit reached",
            (Self::DailyQuota, Provider::Anthropic) | (Self::Billing, _) => "No credit is left",
            (Self::DailyQuota, _) => "Rate limit reached on requests per day",
            (Self::Overloaded, _) => "This model is experiencing high demand",
            (Self::ServerError, _) => "An internal error occurred",
            (Self::Timeout, _) => "The request took too long",
            (Self::BadKey, _) => "The key is not valid",
            (Self::UnknownModel, _) => "The model does not exist",
            (Self::ContextTooLong, Provider::Gemini) => "The input token count exceeds the maximum",
            (Self::ContextTooLong, Provider::Anthropic) => "prompt is too long",
            (Self::ContextTooLong, Provider::Vllm) => "This model's maximum context length is 4096",
            (Self::ContextTooLong, _) => "The request does not fit",
            (Self::BadRequest(reason), _) => reason,
        };
        format!("{text} [{}]", Self::MARKER)
    }

    fn gemini(&self) -> (u16, Value) {
        const RPC: &str = "type.googleapis.com/google.rpc";
        let quota = |period: &str, seconds: f64| {
            let id = format!("GenerateRequests{period}PerProjectPerModel-FreeTier");
            json!([
                {"@type": format!("{RPC}.QuotaFailure"), "violations": [{"quotaId": id}]},
                {"@type": format!("{RPC}.RetryInfo"), "retryDelay": format!("{seconds}s")},
            ])
        };
        let (code, status) = match self {
            Self::RateLimit(_) | Self::DailyQuota => (429, "RESOURCE_EXHAUSTED"),
            Self::Billing => (402, "RESOURCE_EXHAUSTED"),
            Self::Overloaded => (503, "UNAVAILABLE"),
            Self::ServerError => (500, "INTERNAL"),
            Self::Timeout => (504, "DEADLINE_EXCEEDED"),
            Self::UnknownModel => (404, "NOT_FOUND"),
            Self::BadKey | Self::ContextTooLong | Self::BadRequest(_) => (400, "INVALID_ARGUMENT"),
        };
        let details = match self {
            Self::RateLimit(delay) => quota("PerMinute", delay.as_secs_f64()),
            // The short delay is misleading, as it is in the real error.
            Self::DailyQuota => quota("PerDay", 1.0),
            Self::BadKey => {
                json!([{"@type": format!("{RPC}.ErrorInfo"), "reason": "API_KEY_INVALID"}])
            }
            _ => json!([]),
        };
        let message = self.message(Provider::Gemini);
        let error = json!({"code": code, "status": status, "message": message, "details": details});
        (code, json!({"error": error}))
    }

    fn anthropic(&self) -> (u16, Value) {
        let (status, kind) = match self {
            Self::RateLimit(_) | Self::DailyQuota => (429, "rate_limit_error"),
            Self::Billing => (402, "billing_error"),
            Self::Overloaded => (529, "overloaded_error"),
            Self::ServerError => (500, "api_error"),
            Self::Timeout => (504, "timeout_error"),
            Self::BadKey => (401, "authentication_error"),
            Self::UnknownModel => (404, "not_found_error"),
            Self::ContextTooLong | Self::BadRequest(_) => (400, "invalid_request_error"),
        };
        let mut error = json!({"type": kind, "message": self.message(Provider::Anthropic)});
        if *self == Self::DailyQuota {
            error["details"] = json!({"error_code": "enforced_spend_limit_reached"});
        }
        (status, json!({"type": "error", "error": error, "request_id": "req_1"}))
    }

    fn compatible(&self, provider: Provider) -> (u16, Value) {
        const INVALID: &str = "invalid_request_error";
        let (status, kind, code) = match (self, provider) {
            (Self::RateLimit(_) | Self::DailyQuota, _) => (429, "requests", "rate_limit_exceeded"),
            (Self::Billing, Provider::OpenRouter | Provider::DeepSeek) => (402, "", ""),
            (Self::Billing, _) => (429, "insufficient_quota", "credit_balance_exhausted"),
            (Self::Overloaded, _) => (503, "server_error", "server_is_overloaded"),
            (Self::ServerError, _) => (500, "server_error", ""),
            (Self::Timeout, _) => (408, "", ""),
            (Self::BadKey, _) => (401, INVALID, "invalid_api_key"),
            (Self::UnknownModel, Provider::Azure) => (404, "", "DeploymentNotFound"),
            (Self::UnknownModel, Provider::Ollama) => (404, "not_found_error", ""),
            (Self::UnknownModel, _) => (404, INVALID, "model_not_found"),
            (Self::ContextTooLong, Provider::LlamaCpp) => (400, "exceed_context_size_error", ""),
            (Self::ContextTooLong, Provider::Vllm) => (400, "BadRequestError", ""),
            (Self::ContextTooLong, _) => (400, INVALID, "context_length_exceeded"),
            (Self::BadRequest(_), _) => (400, INVALID, ""),
        };
        let or_null = |text: &'static str| Some(text).filter(|text| !text.is_empty());
        let message = self.message(provider);
        let error = match provider {
            Provider::OpenRouter => json!({"code": status, "message": message}),
            Provider::LlamaCpp | Provider::Vllm => {
                json!({"code": status, "message": message, "type": kind})
            }
            _ => json!({"message": message, "type": or_null(kind), "code": or_null(code)}),
        };
        (status, json!({"error": error}))
    }
}
