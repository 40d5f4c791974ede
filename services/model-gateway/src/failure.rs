//! The ways an attempt fails, and what a user is told about each.

use std::time::Duration;

use charrette_proto::ErrorCode;

use crate::style::Feature;

/// The outcome, in metrics and spans, of an attempt that was dropped before its end.
pub(crate) const CANCELLED: &str = "cancelled";

/// Why an attempt gave no usable answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    RateLimit,
    DailyQuota,
    Billing,
    Overloaded,
    Unreachable,
    /// This process had no file to spare for a connection.
    OutOfFiles,
    /// The reply broke off, or is not in the provider's format.
    Interrupted,
    ServerError,
    /// The provider said that it had timed out.
    ProviderTimeout,
    /// The attempt used up its time.
    Hung,
    /// The attempt's time went by while it waited for one of the provider's slots.
    QueueFull,
    BadKey,
    /// The provider does not serve the place that the call came from.
    Region,
    UnknownModel,
    Redirected,
    ContextTooLong,
    Unsupported(Feature),
    /// Any other refusal of the request.
    Rejected,
    /// The output limit ended the answer, or nothing came but thinking.
    Truncated,
    /// The model or its provider declined the prompt or the answer.
    Refused,
    /// The answer is not JSON that fits the schema.
    Mismatch,
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub cause: Cause,
    /// How long the provider asked us to wait.
    pub delay: Option<Duration>,
    /// False when it is known that the same model would fail the same way.
    pub may_retry: bool,
    /// For the log and the trace, never for a user: it may quote the provider.
    pub detail: String,
    /// What came in place of an answer. It may be about a user's design, so only `doctor` shows it.
    pub said: String,
}

impl Cause {
    pub fn because(self, detail: impl Into<String>) -> Failure {
        Failure {
            cause: self,
            delay: None,
            may_retry: true,
            detail: detail.into(),
            said: String::new(),
        }
    }

    pub fn code(self) -> ErrorCode {
        match self {
            Self::RateLimit | Self::DailyQuota | Self::Billing => ErrorCode::UsageLimit,
            Self::Overloaded
            | Self::Unreachable
            | Self::OutOfFiles
            | Self::Interrupted
            | Self::QueueFull => ErrorCode::Busy,
            Self::ProviderTimeout | Self::Hung => ErrorCode::Timeout,
            Self::BadKey | Self::Region | Self::UnknownModel | Self::Redirected => {
                ErrorCode::ModelSetup
            }
            Self::ServerError
            | Self::ContextTooLong
            | Self::Unsupported(_)
            | Self::Rejected
            | Self::Truncated
            | Self::Refused
            | Self::Mismatch
            | Self::TooLarge => ErrorCode::Generic,
        }
    }

    /// Its name in metrics, logs and a span's `error.type`.
    pub fn label(self) -> &'static str {
        match self {
            Self::RateLimit => "rate_limit",
            Self::DailyQuota => "daily_quota",
            Self::Billing => "billing",
            Self::Overloaded => "overloaded",
            Self::Unreachable => "unreachable",
            Self::OutOfFiles => "out_of_files",
            Self::Interrupted => "interrupted",
            Self::ServerError => "server_error",
            Self::ProviderTimeout => "provider_timeout",
            Self::Hung => "timeout",
            Self::QueueFull => "queue_full",
            Self::BadKey => "bad_key",
            Self::Region => "region",
            Self::UnknownModel => "unknown_model",
            Self::Redirected => "redirected",
            Self::ContextTooLong => "context_too_long",
            Self::Unsupported(_) => "unsupported",
            Self::Rejected => "rejected",
            Self::Truncated => "truncated",
            Self::Refused => "refused",
            Self::Mismatch => "schema_mismatch",
            Self::TooLarge => "too_large",
        }
    }
}

impl Failure {
    /// What happened and what to try, without quoting the provider.
    pub fn friendly_text(&self) -> String {
        let retry = |otherwise: &str| match self.delay {
            Some(delay) => format!("Try again in about {}", roughly(delay)),
            None => format!("Try again {otherwise}"),
        };
        let ask = |to: &str| format!("Ask the operator to {to}; “charrette doctor” shows how");
        let smaller = || "Try again, or ask for a smaller part at a time".to_owned();
        let (what, advice) = match self.cause {
            Cause::RateLimit => {
                ("The model's usage limit has been reached for now", retry("in a minute"))
            }
            Cause::DailyQuota => (
                "The model's usage limit for today has been reached",
                retry("tomorrow") + ", or ask the operator to add another model",
            ),
            Cause::Billing => (
                "The model's account has reached its usage limit or run out of credit",
                "Ask the operator to check its billing".to_owned(),
            ),
            Cause::Overloaded | Cause::QueueFull => {
                ("The model is busy right now", retry("in a moment"))
            }
            Cause::Unreachable => ("The model could not be reached", retry("in a moment")),
            Cause::OutOfFiles => (
                "This server has run out of open files",
                retry("in a moment") + ", and ask the operator to raise its open-file limit",
            ),
            Cause::Interrupted => ("The model's answer was interrupted", retry("in a moment")),
            Cause::ServerError => {
                ("Something went wrong at the model's provider", retry("in a moment"))
            }
            Cause::ProviderTimeout | Cause::Hung => {
                ("The model took too long to answer", smaller())
            }
            Cause::BadKey => {
                ("The model's provider did not accept this server's key", ask("check the key"))
            }
            Cause::Region => (
                "The model's provider does not serve this server's region",
                ask("choose another model"),
            ),
            Cause::UnknownModel => ("The configured model was not found", ask("check its name")),
            Cause::Redirected => {
                ("The model is not at its configured address", ask("check the address"))
            }
            Cause::ContextTooLong => (
                "This is more than the model can read at once",
                "Try a shorter message, or start a new conversation".to_owned(),
            ),
            Cause::Unsupported(_) | Cause::Rejected => (
                "The model's provider did not accept the request",
                "Try again, and tell the operator if it keeps happening".to_owned(),
            ),
            Cause::Truncated => ("The model's answer was cut off before its end", smaller()),
            Cause::TooLarge => ("The model's answer was too long to use", smaller()),
            Cause::Refused => {
                ("The model declined to answer", "Try rephrasing your request".to_owned())
            }
            Cause::Mismatch => (
                "The model's answer was not in a usable form",
                "Try again, or rephrase your request".to_owned(),
            ),
        };
        format!("{what}. {advice}.")
    }
}

/// The outcome, in metrics and spans, of an attempt that ran to its end.
pub(crate) fn outcome_label(failure: Option<&Failure>) -> &'static str {
    failure.map_or("ok", |failure| failure.cause.label())
}

/// A wait in one unit, rounded up.
fn roughly(wait: Duration) -> String {
    match wait.as_millis().div_ceil(1000) {
        0..=1 => "a second".to_owned(),
        seconds @ 2..120 => format!("{seconds} seconds"),
        seconds @ 120..7200 => format!("{} minutes", seconds.div_ceil(60)),
        seconds => format!("{} hours", seconds.div_ceil(3600)),
    }
}
