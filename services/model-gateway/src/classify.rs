//! Reads a provider's error. The body decides before the status does, because providers use 400
//! for a bad key and 429 for anything from a busy minute to an empty account.

use std::time::{Duration, SystemTime};

use http::HeaderMap;
use serde_json::Value;

use crate::{
    failure::{Cause, Failure},
    habits::Feature,
    wire::Api,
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
    let mut evidence = Evidence::new(api, Some(status), error);
    evidence.delay = header_delay(headers, now).or(evidence.delay);
    Failure {
        may_retry: headers.get("x-should-retry").is_none_or(|verdict| verdict != "false"),
        ..evidence.failure(format!("HTTP {status}: {}", String::from_utf8_lossy(body)))
    }
}

/// Classifies the `error` inside a response that began with 200.
pub(crate) fn embedded(api: Api, error: &Value) -> Failure {
    let code = error["code"].as_u64().and_then(|code| u16::try_from(code).ok());
    let status = code.filter(|code| (400..600).contains(code));
    Evidence::new(api, status, error).failure(format!("an error inside a 200: {error}"))
}

struct Evidence {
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

impl Evidence {
    fn new(api: Api, status: Option<u16>, error: &Value) -> Self {
        let details = || error["details"].as_array().into_iter().flatten();
        let codes = [&error["type"], &error["code"], &error["status"]]
            .into_iter()
            .chain([&error["details"]["error_code"]])
            .chain(details().map(|detail| &detail["reason"]));
        let violations = details().filter_map(|detail| detail["violations"].as_array()).flatten();
        let message = words([error, &error["message"]].into_iter());
        let in_message = message.split_once("retry in ").or(message.split_once("try again in "));
        let stated = details().filter_map(|detail| detail["retryDelay"].as_str());
        let stated = stated.chain(in_message.and_then(|(_, rest)| rest.split(' ').next()));
        Self {
            api,
            status,
            codes: words(codes),
            quotas: words(violations.map(|violation| &violation["quotaId"])),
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
            || self.coded(&["rate_limit", "slow_down", "resource_exhausted"]);
        if self.status == Some(402) {
            // OpenRouter's 402 passes by itself when it states a delay.
            let passes = self.api == Api::OpenAi && self.delay.is_some();
            Some(if passes { Cause::RateLimit } else { Cause::Billing })
        } else if self.coded(&["insufficient_quota", "credit_balance", "billing", "spend_limit"])
            || self.coded(&["usage_limit_exceeded", "failed_precondition"])
            || self.says(&[
                "credit balance is too low",
                "prepayment",
                "spend limit",
                "api usage limits",
            ])
        {
            Some(Cause::Billing)
        } else if limited {
            Some(self.limit_cause())
        } else if self.coded(&["api_key", "authentication_error", "unauthenticated", "permission_"])
        {
            Some(Cause::BadKey)
        } else {
            None
        }
    }

    fn limit_cause(&self) -> Cause {
        if mentions(&self.quotas, &["perday", "daily"]) || self.says(&["limit: 0"]) {
            Cause::DailyQuota
        } else if !self.quotas.is_empty() {
            Cause::RateLimit
        } else if self.says(&["per day", "per-day"]) {
            Cause::DailyQuota
        } else if self.api == Api::Gemini && self.delay.is_none() && !self.says(&["current quota"])
        {
            // Gemini sheds load with a 429 that names no quota.
            Cause::Overloaded
        } else {
            Cause::RateLimit
        }
    }

    /// Something about this request.
    fn request_cause(&self) -> Option<Cause> {
        if self.api == Api::OpenAi
            && self.says(&["max_tokens", "max_completion_tokens"])
            && self.says(&["is too large", "must be less", "valid range"])
        {
            // vLLM words this as a full context, though the prompt itself fits.
            Some(Cause::Unsupported(Feature::LimitSize))
        } else if self.coded(&[
            "context_length_exceeded",
            "exceed_context_size",
            "request_too_large",
        ]) || self.says(&[
            "input token count",
            "prompt is too long",
            "maximum context length",
        ]) {
            Some(Cause::ContextTooLong)
        } else if self.coded(&["content_filter"])
            || (self.status == Some(403) && self.says(&["moderation", "flagged"]))
        {
            Some(Cause::Refused)
        } else if self.coded(&["not_found", "deploymentnotfound"])
            || self.says(&["not a valid model"])
        {
            Some(Cause::UnknownModel)
        } else if matches!(self.status, Some(400 | 422)) {
            self.refused_feature().map(Cause::Unsupported)
        } else {
            None
        }
    }

    fn refused_feature(&self) -> Option<Feature> {
        let unknown = self.says(&["support", "unrecognized", "unknown", "not permitted"]);
        if self.says(&["prompt_cache", "cache_control"]) {
            Some(Feature::CacheMarkers)
        } else if self.says(&["thinking", "reasoning", "effort"]) {
            Some(Feature::Thinking)
        } else if self.api != Api::OpenAi || self.says(&["invalid schema"]) {
            None
        } else if self.says(&["response_format", "json_schema"]) {
            Some(Feature::OutputFormat)
        } else {
            (unknown && self.says(&["max_tokens", "max_completion_tokens"]))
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
            _ if self.coded(&["overloaded", "unavailable"]) => Cause::Overloaded,
            _ if self.says(&["overloaded", "high demand"]) => Cause::Overloaded,
            _ if self.coded(&["timeout", "deadline_exceeded"]) => Cause::ProviderTimeout,
            None if self.coded(&["invalid_request", "invalid_argument"]) => Cause::Rejected,
            Some(409 | 500..) | None => Cause::ServerError,
            Some(_) => Cause::Rejected,
        }
    }

    fn coded(&self, codes: &[&str]) -> bool {
        mentions(&self.codes, codes)
    }

    fn says(&self, phrases: &[&str]) -> bool {
        mentions(&self.message, phrases)
    }
}

fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

/// The strings among `values`, joined and in lower case.
fn words<'a>(values: impl Iterator<Item = &'a Value>) -> String {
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
