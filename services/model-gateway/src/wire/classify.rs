//! Reads a provider's error. The body decides before the status does, because providers use 400
//! for a bad key and 429 for anything from a busy minute to an empty account.

use std::time::{Duration, SystemTime};

use http::HeaderMap;
use serde_json::Value;

use super::api::Api;
use crate::{
    failure::{Cause, Failure},
    style::Feature,
};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A daily quota's error may state a per-minute delay, which says nothing of when it resets.
const SHORTEST_DAILY_DELAY: Duration = Duration::from_secs(120);

/// Classifies a response with an error status, whatever its body holds.
pub(crate) fn response(
    api: Api,
    status: u16,
    headers: &HeaderMap,
    body: &[u8],
    now: SystemTime,
) -> Failure {
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    let json = json.get(0).unwrap_or(&json);
    let error = json.get("error").unwrap_or(json);
    let mut parsed = ProviderError::new(api, Some(status), error);
    parsed.delay = header_delay(headers, now).or(parsed.delay);
    Failure {
        may_retry: headers.get("x-should-retry").is_none_or(|value| value != "false"),
        ..parsed.failure(format!("HTTP {status}: {}", words(body)))
    }
}

/// A body as text. JSON is written again, so that an echoed key has no escapes to hide behind.
pub(super) fn words(body: &[u8]) -> String {
    let json = serde_json::from_slice::<Value>(body);
    json.map_or_else(|_| String::from_utf8_lossy(body).into_owned(), |json| json.to_string())
}

/// Classifies the `error` inside a response that began with 200.
pub(crate) fn embedded(api: Api, error: &Value) -> Failure {
    let code = error["code"].as_u64().and_then(|code| u16::try_from(code).ok());
    let status = code.filter(|code| (400..600).contains(code));
    ProviderError::new(api, status, error).failure(format!("an error inside a 200: {error}"))
}

/// The parts of an error that its cause is read from.
struct ProviderError {
    api: Api,
    status: Option<u16>,
    /// The error's types, codes and reasons, in lower case.
    codes: String,
    /// Gemini's violated quotas, in lower case.
    quotas: String,
    /// In lower case.
    message: String,
    delay: Option<Duration>,
}

impl ProviderError {
    fn new(api: Api, status: Option<u16>, error: &Value) -> Self {
        let details = || error["details"].as_array().into_iter().flatten();
        let codes = [&error["type"], &error["code"], &error["status"]]
            .into_iter()
            .chain([&error["details"]["error_code"]])
            .chain(details().map(|detail| &detail["reason"]));
        let violations = details().filter_map(|detail| detail["violations"].as_array()).flatten();
        // OpenRouter says only "Provider returned error", and puts that provider's body here.
        let raw = &error["metadata"]["raw"];
        let upstream = [raw, &raw["message"], &raw["error"]["message"]];
        // A server built on FastAPI lists each field that it refused under `detail`.
        let fields =
            error["detail"].as_array().into_iter().flatten().flat_map(|field| {
                field["loc"].as_array().into_iter().flatten().chain([&field["msg"]])
            });
        let own = [error, &error["message"], &error["param"], &error["detail"]];
        let message = lower_case_strings(own.into_iter().chain(upstream).chain(fields));
        let in_message = message.split_once("retry in ").or(message.split_once("try again in "));
        let stated = details().filter_map(|detail| detail["retryDelay"].as_str());
        let stated = stated.chain(in_message.and_then(|(_, rest)| rest.split(' ').next()));
        Self {
            api,
            status,
            codes: lower_case_strings(codes),
            quotas: lower_case_strings(violations.map(|violation| &violation["quotaId"])),
            delay: stated.filter_map(parse_delay).max(),
            message,
        }
    }

    fn failure(&self, detail: String) -> Failure {
        let cause = self.account_cause().or(self.request_cause()).unwrap_or(self.status_cause());
        let is_credible =
            |delay: &Duration| cause != Cause::DailyQuota || *delay >= SHORTEST_DAILY_DELAY;
        Failure { delay: self.delay.filter(is_credible), ..cause.because(detail) }
    }

    /// Limits, credit and keys.
    fn account_cause(&self) -> Option<Cause> {
        let limited = self.status == Some(429)
            || self.has_code(&["rate_limit", "slow_down", "resource_exhausted"]);
        if self.has_code(&["unsupported_country"])
            || self.message_has(&["location is not supported", "not available in your region"])
        {
            Some(Cause::Region)
        } else if self.status == Some(402) {
            // OpenRouter's 402 is temporary when it states a delay.
            let is_temporary = self.api == Api::OpenAi && self.delay.is_some();
            Some(if is_temporary { Cause::RateLimit } else { Cause::Billing })
        } else if self.has_code(&["insufficient_quota", "credit_balance", "billing", "spend_limit"])
            || self.has_code(&["usage_limit_exceeded", "failed_precondition"])
            || self.message_has(&[
                "credit balance is too low",
                "prepayment",
                "spend limit",
                "api usage limits",
            ])
        {
            Some(Cause::Billing)
        } else if limited {
            Some(self.limit_cause())
        } else if self.has_code(&[
            "api_key",
            "authentication_error",
            "unauthenticated",
            "permission_",
        ]) {
            Some(Cause::BadKey)
        } else {
            None
        }
    }

    fn limit_cause(&self) -> Cause {
        if contains_any(&self.quotas, &["perday", "daily"]) || self.message_has(&["limit: 0"]) {
            Cause::DailyQuota
        } else if !self.quotas.is_empty() {
            Cause::RateLimit
        } else if self.message_has(&["per day", "per-day"]) {
            Cause::DailyQuota
        } else if self.api == Api::Gemini
            && self.delay.is_none()
            && !self.message_has(&["current quota"])
        {
            // Gemini sheds load with a 429 that names no quota.
            Cause::Overloaded
        } else {
            Cause::RateLimit
        }
    }

    /// Something about this request.
    fn request_cause(&self) -> Option<Cause> {
        if self.blames_output_limit() {
            Some(Cause::Unsupported(Feature::LimitSize))
        } else if self.has_code(&[
            "context_length_exceeded",
            "exceed_context_size",
            "request_too_large",
        ]) || self.message_has(&[
            "input token count",
            "prompt is too long",
            "maximum context length",
            "context_length_exceeded",
        ]) {
            Some(Cause::ContextTooLong)
        } else if self.has_code(&["content_filter"])
            || (self.status == Some(403) && self.message_has(&["moderation", "flagged"]))
        {
            Some(Cause::Refused)
        } else if self.message_has(&["can handle the requested parameters"]) {
            // OpenRouter's 404 for a model that exists, but lacks something in the request.
            Some(Cause::Unsupported(Feature::Unnamed))
        } else if self.has_code(&["not_found", "deploymentnotfound"])
            || self.message_has(&["not a valid model"])
        {
            Some(Cause::UnknownModel)
        } else if self.message_has(&["json schema conversion failed"]) {
            // llama.cpp may send this as a 500.
            Some(Cause::Unsupported(Feature::OutputFormat))
        } else if matches!(self.status, Some(400 | 422)) {
            self.refused_feature().map(Cause::Unsupported)
        } else {
            None
        }
    }

    /// Whether the prompt might fit if no output limit were sent. vLLM and OpenRouter count the
    /// limit against the context, and say that the context is full.
    fn blames_output_limit(&self) -> bool {
        let over_a_cap = self.message_has(&["max_tokens", "max_completion_tokens"])
            && self.message_has(&["is too large", "must be less", "valid range", "greater than"]);
        let over_the_context = self.message_has(&["maximum context length"])
            && self.message_has(&["output tokens", "in the output", "the completion"]);
        self.api == Api::OpenAi && (over_a_cap || over_the_context)
    }

    fn blames_output_format(&self) -> bool {
        let named = ["schema", "grammar", "response_format", "output_config", "structured output"];
        // This is all that Gemini says of a schema that is too complex.
        let unexplained = "request contains an invalid argument";
        self.message_has(&named) || self.message_has(&["json mode", unexplained])
    }

    fn refused_feature(&self) -> Option<Feature> {
        let unknown = self.message_has(&["support", "unrecognized", "unknown", "not permitted"]);
        if self.message_has(&["prompt_cache", "cache_control"]) {
            Some(Feature::CacheMarkers)
        } else if self.message_has(&["thinking", "reasoning", "effort"]) {
            Some(Feature::Thinking)
        } else if self.blames_output_format() {
            Some(Feature::OutputFormat)
        } else {
            (self.api == Api::OpenAi
                && unknown
                && self.message_has(&["max_tokens", "max_completion_tokens"]))
            .then_some(Feature::LimitField)
        }
    }

    fn status_cause(&self) -> Cause {
        match self.status {
            Some(300..=399) => Cause::Redirected,
            Some(401 | 403) => Cause::BadKey,
            Some(404) => Cause::UnknownModel,
            Some(413) => Cause::ContextTooLong,
            Some(408 | 499 | 504) => Cause::ProviderTimeout,
            Some(502 | 503 | 529) => Cause::Overloaded,
            _ if self.has_code(&["overloaded", "unavailable"]) => Cause::Overloaded,
            _ if self.message_has(&["overloaded", "high demand"]) => Cause::Overloaded,
            _ if self.has_code(&["timeout", "deadline_exceeded"]) => Cause::ProviderTimeout,
            None if self.has_code(&["invalid_request", "invalid_argument"]) => Cause::Rejected,
            Some(409 | 500..) | None => Cause::ServerError,
            Some(_) => Cause::Rejected,
        }
    }

    fn has_code(&self, codes: &[&str]) -> bool {
        contains_any(&self.codes, codes)
    }

    fn message_has(&self, phrases: &[&str]) -> bool {
        contains_any(&self.message, phrases)
    }
}

fn contains_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

/// The strings among `values`, joined and in lower case.
fn lower_case_strings<'a>(values: impl Iterator<Item = &'a Value>) -> String {
    values.filter_map(Value::as_str).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Reads `36.4s` or `23h56m30s`, also at the end of a sentence.
fn parse_delay(text: &str) -> Option<Duration> {
    let delay = humantime::parse_duration(text.trim_end_matches(['.', ',', '\n'])).ok()?;
    Some(delay.min(DAY))
}

fn header_delay(headers: &HeaderMap, now: SystemTime) -> Option<Duration> {
    let text = |name| headers.get(name)?.to_str().ok();
    let number = |name| text(name)?.parse::<f64>().ok();
    let seconds = number("retry-after-ms").map(|millis| millis / 1000.).or(number("retry-after"));
    let delay = match seconds {
        Some(seconds) => Duration::try_from_secs_f64(seconds).ok()?,
        None => {
            let date = httpdate::parse_http_date(text("retry-after")?).ok()?;
            date.duration_since(now).unwrap_or_default()
        }
    };
    Some(delay.min(DAY))
}
