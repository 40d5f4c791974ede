//! What real servers and models have been seen to do.

use charrette_proto::ErrorCode::{Busy, Generic, UsageLimit};
use charrette_stand_in::{Fault, Finish, Reply, Thinking};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use super::harness::*;
use crate::schema::Schema;

const CUT_OFF: &str = include_str!("replies/cut-off.txt");
const PROSE_AND_FENCE: &str = include_str!("replies/prose-and-fence.txt");
const ONLY_THINKING: &str = include_str!("replies/only-thinking.json");

/// Forgives everything, so that only the reading of the text can refuse a reply.
fn lenient() -> Schema {
    Schema::compile(&schema().to_string(), "{}").unwrap()
}

#[tokio::test]
async fn cut_off_json_gets_one_retry_whatever_the_finish_reason_claims() {
    for finish in [Finish::Complete, Finish::Truncated] {
        assert_ends(OPENAI, Reply::text(CUT_OFF).finish(finish), Generic, 2).await;
    }
}

#[tokio::test]
async fn the_fenced_object_is_used_and_not_the_decoy_in_the_thinking() {
    let fenced = PROSE_AND_FENCE.split("```").nth(1).unwrap().trim_start_matches("json");
    let expected: Value = serde_json::from_str(fenced).unwrap();
    assert_reads(OLLAMA, Reply::text(PROSE_AND_FENCE), &expected).await;
}

#[tokio::test]
async fn thinking_that_uses_up_the_limit_is_retried_with_more_tokens() {
    let gateway = Gateway::always(OPENAI, Reply::raw(200, ONLY_THINKING)).await;
    let outcome = gateway.generate(request()).await;
    assert!(outcome.code() == Some(Generic) && outcome.text().contains("cut off"));
    let [first, second] = gateway.calls().try_into().unwrap();
    assert!(second.max_tokens > first.max_tokens && second.thinking == Thinking::level("low"));

    for model in NATIVE {
        assert_ends(
            model,
            Reply::text("").thinking("First,").finish(Finish::Truncated),
            Generic,
            2,
        )
        .await;
    }
}

#[tokio::test]
async fn json_is_found_amid_fences_thinking_and_prose() {
    let json = answer();
    let decoy = r#"{"nodes": [], "edges": []}"#;
    for text in [
        format!("```json\n{json:#}\n```"),
        format!("```\n{json}"),
        format!("<think>Maybe {decoy}</think>{json}"),
        format!("With no opening tag: ```json\n{decoy}\n```</think>\n{json}"),
        format!("An unfinished draft {{\"nodes\": [</think>{json}"),
        format!("Sure :-{{ here, as 1 < 2: {json} Empty would be {decoy}."),
        format!("The schema {} gives {json}", schema()),
        format!("\u{feff}{json}"),
    ] {
        assert_reads(LLAMACPP, Reply::text(text), &json).await;
    }
}

#[tokio::test]
async fn a_think_tag_inside_a_string_is_only_text() {
    let mut json = answer();
    json["nodes"][0]["label"] = "<think> and </think>".into();
    assert_reads(OLLAMA, Reply::text(format!("```json\n{json}\n```")), &json).await;
}

#[tokio::test]
async fn enum_case_is_restored_and_nuls_are_dropped() {
    let text = answer().to_string().replace("\"data\"", "\"DATA\"").replace("Café", "Ca\\u0000fé");
    assert_reads(ANTHROPIC, Reply::text(text), &answer()).await;
}

#[tokio::test]
async fn json_filed_under_reasoning_is_used_but_a_draft_there_is_not() {
    assert_reads(LLAMACPP, Reply::text("").thinking(answer().to_string()), &answer()).await;
    let draft = format!("I could say {}, but wait", answer());
    assert_ends(LLAMACPP, Reply::text("").thinking(&draft), Generic, 2).await;
    assert_ends(OLLAMA, Reply::text(format!("<think>{draft}")), Generic, 2).await;
}

#[tokio::test]
async fn json_of_another_shape_is_a_mismatch() {
    assert_ends(DEEPSEEK, Reply::json(json!({"diagram": answer()})), Generic, 2).await;
}

#[tokio::test]
async fn an_error_inside_a_200_is_classified_like_any_other() {
    for model in [GEMINI, OPENAI, ANTHROPIC, OPENROUTER] {
        assert_ends(model, good().then_fail(Fault::Overloaded), Busy, 3).await;
        assert_ends(model, good().then_fail(Fault::Billing), UsageLimit, 1).await;
    }
    let uncoded = "data: {\"error\":{\"status\":\"UNAVAILABLE\"}}\r\n\r\n";
    assert_ends(GEMINI, Reply::raw(200, uncoded), Busy, 3).await;
}

#[tokio::test]
async fn a_reply_that_breaks_off_is_not_used_even_if_its_text_is_whole() {
    for model in NATIVE {
        assert_ends(model, good().then_cut(), Busy, 3).await;
    }
    let frame = json!({"choices": [{"delta": {"content": answer().to_string()}}]});
    assert_ends(OPENAI, Reply::raw(200, format!("data: {frame}\n\ndata: [DONE]\n\n")), Busy, 3)
        .await;
}

#[tokio::test]
async fn a_daily_quota_with_a_short_delay_costs_one_call_and_promises_no_quick_return() {
    let gateway = Gateway::always(GEMINI, Reply::fault(Fault::DailyQuota)).await;
    let outcome = gateway.generate(request()).await;
    assert_eq!((outcome.code(), gateway.calls().len()), (Some(UsageLimit), 1));
    assert!(outcome.text().contains("tomorrow"), "{}", outcome.text());
}

#[test]
fn no_part_of_an_unfinished_answer_is_taken_for_the_whole() {
    let schema = lenient();
    let whole = format!(
        r#"Like {{"nodes": []}}, so: {{"edges": [{{"nodes": []}}], "nodes": {}}}"#,
        answer()["nodes"]
    );
    let start = whole.find(r#"{"edges"#).unwrap();
    for end in (start + 1..whole.len()).filter(|&end| whole.is_char_boundary(end)) {
        assert!(schema.read(&whole[..end], "").is_err(), "{}", &whole[..end]);
    }
    assert!(schema.read(&whole, "").is_ok());
    assert!(schema.read(r#"{"edges": [{"nodes": []},]}"#, "").is_err(), "broken, though closed");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_as_json_or_refused(text in r#"(\{|\}|"|\\|:|\[|é| |```|<|<think>|</think>|"nodes"|\{"nodes":1\}){0,24}"#) {
        if let Ok(json) = lenient().read(&text, "") {
            prop_assert!(serde_json::from_str::<Value>(&json).is_ok());
        }
    }
}
