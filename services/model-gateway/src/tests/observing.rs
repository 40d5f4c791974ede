//! What spans, logs and metrics say, and what they never do.

use charrette_proto::ErrorCode;
use charrette_stand_in::{Fault, Reply};
use charrette_telemetry::metrics;
use serde_json::json;

use super::harness::*;

#[tokio::test]
async fn attempts_waits_and_fallbacks_are_traced_and_counted() {
    // Metrics are the process's, so these ids are used by no other test.
    let gateway = Gateway::start(&["gemini:gemini-3-counted", "openai:gpt-6-counted"]).await;
    gateway
        .provider
        .push(Reply::fault(Fault::Overloaded))
        .push(Reply::fault(Fault::Overloaded))
        .push(good());
    gateway.generate(streamed(true)).await;

    let spans = telemetry();
    for field in [
        r#"otel.name="generate_content gemini-3-counted""#,
        r#"gen_ai.provider.name="gcp.gemini""#,
        r#"error.type="overloaded""#,
        r#"back-off{gen_ai.request.model="gemini-3-counted" charrette.backoff.reason="overloaded""#,
        r#"otel.name="chat gpt-6-counted""#,
        r#"gen_ai.request.reasoning.level="medium""#,
        "gen_ai.usage.input_tokens=90 gen_ai.usage.output_tokens=50",
        "reasoning.output_tokens=40 gen_ai.usage.cache_read.input_tokens=30",
        "gen_ai.usage.cache_write.input_tokens=10",
    ] {
        assert!(spans.contains(field), "no {field} in {spans}");
    }
    let metrics = metrics::render();
    for line in [
        r#"charrette_model_fallbacks_total{model="gemini:gemini-3-counted",reason="overloaded"} 1"#,
        r#"attempt_seconds_count{model="gemini:gemini-3-counted",outcome="overloaded",step="plan"} 2"#,
        r#"attempt_seconds_count{model="openai:gpt-6-counted",outcome="ok",step="plan"} 1"#,
        r#"first_text_seconds_count{model="openai:gpt-6-counted"} 1"#,
        r#"tokens_total{kind="input",model="openai:gpt-6-counted",step="plan"} 90"#,
    ] {
        assert!(metrics.contains(line), "no {line}");
    }
}

#[tokio::test]
async fn a_key_that_a_provider_echoes_reaches_no_log_span_or_error() {
    let key = "sk-very-secret";
    let gateway = Setup { models: &[OPENAI], variables: &[("OPENAI_API_KEY", key)], settings: "" }
        .start()
        .await;
    let body = json!({"error": {"message": format!("Incorrect API key provided: {key}")}});
    gateway.provider.push(Reply::raw(401, body.to_string()));
    let outcome = gateway.generate(request()).await;
    assert_eq!(outcome.code(), Some(ErrorCode::ModelSetup));
    assert!(telemetry().contains("Incorrect API key provided: [key]"), "the raw error is logged");
    assert!(!format!("{outcome:?} {}", telemetry()).contains(key));
}

#[tokio::test]
async fn prompts_and_replies_are_recorded_only_on_request() {
    for (setting, recorded) in [("", false), ("true", true)] {
        let variables = &[("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", setting)];
        let gateway = Setup { models: &[OPENAI], variables, settings: "" }.start().await;
        gateway.provider.push(Reply::json(json!({"nodes": "Café"}))).push(good());
        gateway.generate(request()).await;
        for content in ["You draw diagrams", "a gym", "Café"] {
            assert_eq!(telemetry().contains(content), recorded, "{content}");
        }
    }
}
