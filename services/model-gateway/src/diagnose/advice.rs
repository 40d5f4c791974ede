//! What an operator should do about each failure.

use crate::{failure::Cause, provider::Provider, wire::Api};

pub(super) fn advice(cause: Cause, provider: &Provider) -> String {
    let url = &provider.base_url_source;
    match cause {
        Cause::BadKey => key_advice(provider),
        Cause::Region => "the provider does not serve this region; choose another --model".into(),
        Cause::UnknownModel => format!("not found; check the id in --model, and {url}"),
        Cause::Redirected => format!("the server redirects; set {url} to the final address"),
        Cause::Unreachable | Cause::Interrupted => {
            format!("no usable connection; check that the server is running, and {url}")
        }
        Cause::OutOfFiles => "no connection could be opened".into(),
        Cause::RateLimit => "rate-limited; wait a minute, or raise the account's limit".into(),
        Cause::DailyQuota => "today's quota is used up; wait, or add another --model".into(),
        Cause::Billing => "the account cannot be charged; check its billing".into(),
        Cause::Overloaded | Cause::QueueFull | Cause::ServerError => {
            "the provider is in trouble; try later, or add another --model".into()
        }
        Cause::ProviderTimeout | Cause::Hung => {
            "no answer in time; if the model is slow or still loading, raise --timeout".into()
        }
        Cause::ContextTooLong => "its context is too small; start the server with more".into(),
        Cause::Unsupported(_) | Cause::Rejected => {
            "the request was refused; add a rule for it in --model-config".into()
        }
        Cause::Refused => "it declined a harmless request; choose another --model".into(),
        Cause::Truncated | Cause::Mismatch | Cause::TooLarge => {
            "it gave no JSON that fits the schema; choose another --model".into()
        }
    }
}

fn key_advice(provider: &Provider) -> String {
    match (&provider.key, provider.key_variables.as_str()) {
        (Some(key), _) if provider.api == Api::Gemini => format!(
            "the key was refused; put a new auth key from Google AI Studio in {}",
            key.variable
        ),
        (Some(key), _) => format!("the key was refused; put a valid one in {}", key.variable),
        (None, "") => "the server wants a key; name its variable in `key_variables`".into(),
        (None, variables) => format!("the server wants a key; set {variables}"),
    }
}
