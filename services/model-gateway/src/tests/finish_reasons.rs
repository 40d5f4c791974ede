//! Replies that arrive with a 200 but are not whole, and the one retry that each may get.

use charrette_proto::ErrorCode::{Busy, Generic};
use charrette_stand_in::{Finish, Reply, Thinking};
use serde_json::json;

use super::harness::*;

/// The text is valid, so only the finish reason can rule it out.
fn ending(reason: &'static str) -> Reply {
    good().finish(Finish::Named(reason))
}

#[tokio::test]
async fn complete_and_unknown_reasons_leave_the_verdict_to_the_schema() {
    for model in NATIVE {
        assert_reads(model, good(), &answer()).await;
        assert_reads(model, ending("A_NEW_REASON"), &answer()).await;
    }
}

#[tokio::test]
async fn a_truncated_reply_is_retried_once_and_never_used() {
    for (model, reason) in [
        (GEMINI, "MAX_TOKENS"),
        (GEMINI, "CONTINUATION"),
        (OPENAI, "length"),
        (ANTHROPIC, "max_tokens"),
        (ANTHROPIC, "model_context_window_exceeded"),
    ] {
        assert_ends(model, ending(reason), Generic, 2).await;
    }
}

#[tokio::test]
async fn the_retry_of_a_truncated_reply_has_more_tokens_and_less_thinking() {
    for model in NATIVE.into_iter().chain(["gemini:gemini-4-neon"]) {
        let gateway = Gateway::start(&[model]).await;
        gateway.provider.push(good().finish(Finish::Truncated)).push(good());
        assert_eq!(gateway.generate(request()).await.json(), answer());
        let [first, second] = gateway.calls().try_into().unwrap();
        assert!(second.max_tokens > first.max_tokens);
        assert_eq!([first.thinking, second.thinking], ["medium", "low"].map(Thinking::level));
    }
}

#[tokio::test]
async fn a_truncated_reply_is_not_retried_when_nothing_could_change() {
    let settings = "[[rules]]\nmax_output_tokens = 100";
    let gateway = Setup { models: &[OLLAMA], variables: &[], settings }.start().await;
    gateway.provider.respond(|_| good().finish(Finish::Truncated));
    assert_eq!(
        (gateway.generate(request()).await.code(), gateway.calls().len()),
        (Some(Generic), 1)
    );
}

#[tokio::test]
async fn a_refusal_or_a_blocked_prompt_is_not_retried() {
    let gemini = "SAFETY RECITATION BLOCKLIST PROHIBITED_CONTENT SPII LANGUAGE ESCALATION PUP_LIMITED_DISABLED";
    let message = json!({"content": null, "refusal": "I cannot help."});
    let others = [
        (OPENAI, ending("content_filter")),
        (
            OPENAI,
            Reply::raw(
                200,
                json!({"choices": [{"message": message, "finish_reason": "stop"}]}).to_string(),
            ),
        ),
        (ANTHROPIC, ending("refusal")),
        (GEMINI, Reply::raw(200, r#"{"promptFeedback":{"blockReason":"SAFETY"}}"#)),
        (GEMINI, Reply::raw(200, "data: {\"promptFeedback\":{\"blockReason\":\"OTHER\"}}\r\n\r\n")),
        (AZURE, Reply::raw(400, r#"{"error":{"code":"content_filter","type":null}}"#)),
    ];
    for (model, reply) in gemini.split(' ').map(|reason| (GEMINI, ending(reason))).chain(others) {
        assert_ends(model, reply.clone(), Generic, 1).await;
        let outcome = Gateway::always(model, reply).await.generate(request()).await;
        assert!(outcome.text().contains("declined"), "{model}: {}", outcome.text());
    }
}

#[tokio::test]
async fn a_malformed_or_empty_reply_uses_the_one_schema_retry() {
    for (model, reply) in [
        (GEMINI, ending("MALFORMED_RESPONSE")),
        (GEMINI, ending("MALFORMED_FUNCTION_CALL")),
        (GEMINI, ending("OTHER")),
        (ANTHROPIC, ending("schema_enforcement_failed")),
        (GEMINI, Reply::raw(200, "{}")),
        (GEMINI, Reply::raw(200, r#"{"candidates":[{"content":{},"finishReason":"STOP"}]}"#)),
        (GEMINI, Reply::raw(200, r#"{"candidates":[{"content":{"parts":[{}]}}]}"#)),
        (ANTHROPIC, Reply::text("")),
    ] {
        assert_ends(model, reply, Generic, 2).await;
    }
}

#[tokio::test]
async fn a_failed_backend_is_busy() {
    assert_ends(OPENROUTER, ending("error"), Busy, 3).await;
    assert_ends(DEEPSEEK, ending("insufficient_system_resource"), Busy, 3).await;
}

#[tokio::test]
async fn the_schema_retry_keeps_the_prefix_and_ends_with_the_problem() {
    let gateway = Gateway::start(&[ANTHROPIC]).await;
    gateway.provider.push(Reply::json(json!({"nodes": 7}))).push(good());
    assert_eq!(gateway.generate(request()).await.json(), answer());
    let [first, second] = gateway.calls().try_into().unwrap();
    assert!(second.prompt().starts_with(&first.prompt()));
    let feedback = second.last_message();
    assert!(feedback.contains("/nodes") && feedback.contains("\"edges\""), "{feedback}");
}

#[tokio::test]
async fn a_schema_mismatch_is_retried_once_however_long_the_chain() {
    let gateway = Gateway::start(&NATIVE).await;
    gateway.provider.respond(|_| Reply::text("I would rather write prose."));
    assert_eq!(
        (gateway.generate(request()).await.code(), gateway.calls().len()),
        (Some(Generic), 2)
    );
}
