//! Each provider's errors: the code that they end in, and how many calls they cost.

use std::time::{Duration, Instant, SystemTime};

use charrette_proto::ErrorCode::{self, Busy, Generic, ModelSetup, Timeout, UsageLimit};
use charrette_runtime::status;
use charrette_stand_in::{Fault, Reply, StandIn};
use serde_json::{Value, json};

use super::harness::*;

fn error(status: u16, error: Value) -> Reply {
    Reply::raw(status, json!({"error": error}).to_string())
}

#[tokio::test]
async fn every_providers_usual_errors_have_a_code_and_a_bounded_cost() {
    let rows = [
        (Fault::RateLimit(Duration::from_millis(5)), UsageLimit, 3),
        (Fault::RateLimit(Duration::from_secs(600)), UsageLimit, 1),
        (Fault::RateLimit(Duration::from_secs(58)), UsageLimit, 1),
        (Fault::DailyQuota, UsageLimit, 1),
        (Fault::Billing, UsageLimit, 1),
        (Fault::Overloaded, Busy, 3),
        (Fault::ServerError, Generic, 2),
        (Fault::Timeout, Timeout, 2),
        (Fault::BadKey, ModelSetup, 1),
        (Fault::UnknownModel, ModelSetup, 1),
        (Fault::ContextTooLong, Generic, 1),
        (Fault::BadRequest("no".into()), Generic, 1),
    ];
    for (fault, code, calls) in rows {
        for model in ALL {
            assert_ends(model, Reply::fault(fault.clone()), code, calls).await;
        }
    }
}

#[tokio::test]
async fn the_body_decides_before_the_status_does() {
    let gemini = |code: u16, status: &str, message: &str| {
        error(code, json!({"code": code, "status": status, "message": message}))
    };
    let coded =
        |status, code: &str| error(status, json!({"code": code, "type": null, "message": "no"}));
    let typed = |status, kind: &str, message: &str| {
        error(status, json!({"type": kind, "message": message}))
    };
    let numbered =
        |code: u16, message: &str| error(code, json!({"code": code, "message": message}));
    let spend_limit = json!({"type": "rate_limit_error", "details": {"error_code": "workspace_spend_limit_reached"}});
    let quotas = json!({"details": [{"violations": [{"quotaId": "TokensPerMinute"}, {"quotaId": "DailyRequests"}]}]});
    let rows: Vec<(&str, Reply, ErrorCode, usize)> = vec![
        (GEMINI, error(429, quotas), UsageLimit, 1),
        (
            GEMINI,
            gemini(429, "RESOURCE_EXHAUSTED", "Quota exceeded, limit: 0. Please retry in 1s."),
            UsageLimit,
            1,
        ),
        (
            GEMINI,
            gemini(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted"),
            UsageLimit,
            1,
        ),
        (GEMINI, gemini(429, "RESOURCE_EXHAUSTED", "Resource exhausted"), Busy, 3),
        (GEMINI, gemini(400, "FAILED_PRECONDITION", "No free tier here"), UsageLimit, 1),
        (
            GEMINI,
            gemini(400, "FAILED_PRECONDITION", "User location is not supported for the API use."),
            ModelSetup,
            1,
        ),
        (GEMINI, gemini(403, "PERMISSION_DENIED", "no"), ModelSetup, 1),
        (GEMINI, gemini(401, "UNAUTHENTICATED", "no"), ModelSetup, 1),
        (GEMINI, gemini(499, "CANCELLED", "no"), Timeout, 2),
        (GEMINI, gemini(500, "INTERNAL", "The input token count exceeds the maximum"), Generic, 1),
        (OPENAI, coded(429, "slow_down"), UsageLimit, 3),
        (OPENAI, coded(429, "insufficient_quota"), UsageLimit, 1),
        (OPENAI, coded(429, "billing_not_active"), UsageLimit, 1),
        (OPENAI, coded(429, "project_spend_limit_exceeded"), UsageLimit, 1),
        (OPENAI, coded(429, "organization_usage_limit_exceeded"), UsageLimit, 1),
        (OPENAI, coded(409, "conflict"), Generic, 2),
        (ANTHROPIC, error(429, spend_limit), UsageLimit, 1),
        (
            ANTHROPIC,
            typed(400, "invalid_request_error", "Your credit balance is too low"),
            UsageLimit,
            1,
        ),
        (
            ANTHROPIC,
            typed(400, "invalid_request_error", "You have reached your specified API usage limits"),
            UsageLimit,
            1,
        ),
        (ANTHROPIC, typed(403, "permission_error", "no"), ModelSetup, 1),
        (ANTHROPIC, typed(413, "request_too_large", "no"), Generic, 1),
        (OPENROUTER, numbered(402, "In-flight budget").header("retry-after", "0"), UsageLimit, 3),
        (OPENROUTER, numbered(403, "Your input was flagged"), Generic, 1),
        (OPENROUTER, numbered(502, "Backend down"), Busy, 3),
        (DEEPSEEK, numbered(422, "Bad parameter"), Generic, 1),
        (LLAMACPP, typed(503, "unavailable_error", "Loading model"), Busy, 3),
        (OLLAMA, error(404, json!("model 'x' not found")), ModelSetup, 1),
        (OPENAI, Reply::raw(502, "<html>Bad Gateway</html>"), Busy, 3),
        (OPENAI, Reply::raw(200, "<html>Sign in to this network</html>"), Busy, 3),
        (OPENAI, Reply::fault(Fault::ServerError).header("x-should-retry", "false"), Generic, 1),
    ];
    for (model, reply, code, calls) in rows {
        assert_ends(model, reply, code, calls).await;
    }
}

#[tokio::test]
async fn a_prompt_that_is_too_long_is_called_that() {
    for model in ALL.into_iter().filter(|model| *model != OPENROUTER) {
        let gateway = Gateway::always(model, Reply::fault(Fault::ContextTooLong)).await;
        assert!(gateway.generate(request()).await.text().contains("shorter message"), "{model}");
    }
}

#[tokio::test]
async fn a_stated_delay_is_waited_out() {
    let delay = Duration::from_millis(300);
    for model in NATIVE {
        let gateway = Gateway::start(&[model]).await;
        gateway.provider.push(Reply::fault(Fault::RateLimit(delay))).push(good());
        let started = Instant::now();
        assert_eq!(gateway.generate(request()).await.json(), answer());
        assert!(started.elapsed() >= delay, "{model}");
    }
}

#[tokio::test]
async fn a_delay_past_the_deadline_is_told_to_the_user_in_any_of_its_forms() {
    let limited = || error(429, json!({"code": "rate_limit_exceeded"}));
    let saying = |message: &str| error(429, json!({"message": message}));
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3 * 3600 - 600));
    for (model, reply, wait) in [
        (OPENAI, limited().header("retry-after", "90.5"), "91 seconds"),
        (
            OPENAI,
            limited().header("retry-after", "1").header("retry-after-ms", "300000"),
            "5 minutes",
        ),
        (OPENAI, limited().header("retry-after", date), "3 hours"),
        (GEMINI, Reply::fault(Fault::RateLimit(Duration::from_secs(70))), "70 seconds"),
        (GEMINI, saying("Please retry in 96.4s."), "97 seconds"),
        (GEMINI, saying("Quota exceeded, limit: 0. Please retry in 23h56m30s"), "24 hours"),
    ] {
        let gateway = Gateway::always(model, reply).await;
        let outcome = gateway.generate(request()).await;
        assert!(
            outcome.text().contains(&format!("Try again in about {wait}")),
            "{}",
            outcome.text()
        );
        assert!(status::retry_after(&outcome.result.unwrap_err()) > Some(Duration::from_secs(60)));
        assert_eq!(gateway.calls().len(), 1);
    }
}

#[tokio::test]
async fn a_nonsensical_delay_is_ignored() {
    for delay in ["-1", "NaN", "inf", "1e300", "soon"] {
        assert_ends(OPENAI, Reply::fault(Fault::Overloaded).header("retry-after", delay), Busy, 3)
            .await;
    }
}

#[tokio::test]
async fn a_provider_that_refuses_connections_is_busy() {
    // Bound but not listening, so the port is ours and closed.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://user:secret@{}/v1", socket.local_addr().unwrap());
    let gateway =
        Setup { models: &[OPENAI], variables: &[("OPENAI_BASE_URL", &url)], settings: "" }
            .start()
            .await;
    let outcome = gateway.generate(request()).await;
    assert_eq!((outcome.code(), outcome.progress.len()), (Some(Busy), 3));
    assert!(!telemetry().contains("secret"));
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let elsewhere = StandIn::start().await.unwrap();
    let redirect =
        Reply::raw(307, "").header("location", format!("{}/v1/messages", elsewhere.url()));
    assert_ends(GEMINI, redirect, ModelSetup, 1).await;
    assert_eq!(elsewhere.call_count(), 0);
}

#[tokio::test]
async fn an_oversized_reply_is_dropped_and_not_asked_for_again() {
    for stream in [false, true] {
        let gateway = Setup { models: &[OPENAI], variables: &[], settings: "reply_bytes = 2000" }
            .start()
            .await;
        gateway.provider.push(Reply::text("x".repeat(2400)).token_by_token(Duration::ZERO));
        let outcome = gateway.generate(streamed(stream)).await;
        assert!(outcome.text().contains("too long"), "{}", outcome.text());
        assert_eq!((outcome.code(), gateway.calls().len()), (Some(Generic), 1));
    }
}
