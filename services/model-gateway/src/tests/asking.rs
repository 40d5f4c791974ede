//! What each provider and family of models is sent.

use charrette_proto::model::v1::{Attempt, GenerateRequest, Speaker, Thinking as Asked};
use charrette_runtime::status;
use charrette_stand_in::{Call, Reply, Thinking};
use serde_json::json;

use super::harness::*;

async fn call_for(model: &str, request: GenerateRequest) -> Call {
    let gateway = Gateway::always(model, good()).await;
    let outcome = gateway.generate(request).await;
    let [call] = gateway.calls().try_into().unwrap();
    assert_eq!(outcome.json(), answer(), "{model}");
    call
}

#[tokio::test]
async fn every_provider_gets_the_whole_prompt_and_reports_its_tokens() {
    for (model, stream) in ALL.into_iter().flat_map(|model| [(model, false), (model, true)]) {
        let gateway = Gateway::always(model, good().thinking("hmm")).await;
        let messages = vec![
            said(Speaker::User, "a gym"),
            said(Speaker::Assistant, "How big?"),
            said(Speaker::User, "small"),
        ];
        let outcome = gateway.generate(GenerateRequest { messages, ..streamed(stream) }).await;

        let [call] = gateway.calls().try_into().unwrap();
        let id = model.split_once(':').unwrap().1;
        assert_eq!((call.model.as_str(), call.stream), (id, stream));
        assert!(call.system.starts_with("You draw diagrams."), "{model}");
        assert!(call.prompt().ends_with("a gym\n\nHow big?\n\nsmall"), "{model}");
        assert_eq!(call.messages[1].speaker, charrette_stand_in::Speaker::Assistant);
        assert!(call.max_tokens >= Some(8192), "{model} must read the limit");
        assert_eq!(outcome.json(), answer());
        let attempt = Attempt { model: id.to_owned(), input_tokens: 90, output_tokens: 50 };
        assert_eq!(outcome.result.unwrap().attempt, Some(attempt), "{model}, stream {stream}");
    }
}

#[tokio::test]
async fn each_family_is_asked_to_think_in_its_own_way() {
    let levels = ["low", "medium", "high"].map(Thinking::level);
    let budgets = [1024, 4096, 16384].map(Thinking::Budget);
    let unset = [Thinking::Unset, Thinking::Unset, Thinking::Unset];
    let families = [
        (
            "gemini",
            "gemini-4-hydrogen gemini-4-carbon gemini-3.8-flash gemini-flash-latest",
            &levels,
        ),
        ("gemini", "gemini-3.1-pro-preview gemini-3.5-flash-lite gemini-3-flash-preview", &levels),
        ("gemini", "gemini-2.5-pro gemini-2.5-flash gemini-2.5-flash-lite", &budgets),
        ("gemini", "gemini-helium models/gemini-3.8-flash", &levels),
        ("openai", "gpt-6-luna gpt-6.1-sol gpt-6.2-astra gpt-5.6-terra gpt-5.4-mini", &levels),
        ("openai", "gpt-4o gpt-4.1-mini some-new-model", &unset),
        ("azure", "gpt-6-luna my-deployment", &levels),
        ("azure", "gpt-4o", &unset),
        ("bedrock", "anthropic.claude-opus-5-5 anthropic.claude-opus-4-8", &levels),
        ("bedrock", "anthropic.claude-haiku-4-5", &budgets),
        ("anthropic", "claude-opus-5-5 claude-fable-5-2 claude-sonnet-5 claude-opus-4-8", &levels),
        ("anthropic", "claude-haiku-4-5 claude-haiku-4-5-20251001", &budgets),
        ("anthropic", "claude-next", &unset),
        (
            "deepseek",
            "deepseek-flash deepseek-v4-pro",
            &["low", "high", "max"].map(Thinking::level),
        ),
        ("openrouter", "google/gemini-3.8-flash", &levels),
        ("ollama", "qwen3:8b", &levels),
        ("ollama", "llama3.2:3b", &unset),
        ("llamacpp", "anything", &budgets),
    ];
    for (provider, ids, expected) in families {
        for id in ids.split(' ') {
            let gateway = Gateway::always(&format!("{provider}:{id}"), good()).await;
            for thinking in [Asked::Low, Asked::Medium, Asked::High] {
                gateway.generate(GenerateRequest { thinking: thinking.into(), ..request() }).await;
            }
            let sent: Vec<_> = gateway.calls().into_iter().map(|call| call.thinking).collect();
            assert_eq!(sent, expected, "{provider}:{id}");
        }
    }
}

#[tokio::test]
async fn thinking_gets_tokens_of_its_own_in_the_output_limit() {
    let request = GenerateRequest { max_output_tokens: 500, ..request() };
    for (model, thinking) in
        [("anthropic:claude-haiku-4-5", 4096), ("ollama:new-thinker", 4096), ("openai:gpt-4o", 0)]
    {
        assert_eq!(
            call_for(model, request.clone()).await.max_tokens,
            Some(500 + thinking),
            "{model}"
        );
    }
}

#[tokio::test]
async fn the_schema_is_in_the_prompt_only_where_the_server_would_not_show_it() {
    for model in ALL.into_iter().chain(["openai:some-new-model"]) {
        let call = call_for(model, request()).await;
        assert_eq!(
            call.system.contains(&schema().to_string()),
            !NATIVE.contains(&model) && model != BEDROCK,
            "{model}"
        );
        if model == DEEPSEEK {
            assert_eq!(call.body["response_format"], json!({"type": "json_object"}));
        } else {
            // Compared as text, since models write fields in the schema's order.
            assert_eq!(call.schema().to_string(), schema().to_string(), "{model}");
        }
    }
}

#[tokio::test]
async fn an_operator_can_bound_lists_and_strings_for_a_model_that_rambles() {
    let settings = "[[rules]]\nmax_items = 3\nmax_length = 40";
    let gateway = Setup { models: &[LLAMACPP], variables: &[], settings }.start().await;
    gateway.generate(request()).await;
    let nodes = gateway.calls()[0].schema()["properties"]["nodes"].clone();
    let fields = &nodes["items"]["properties"];
    assert_eq!((&nodes["maxItems"], &fields["label"]["maxLength"]), (&json!(3), &json!(40)));
    assert_eq!(fields["role"].get("maxLength"), None);
}

#[tokio::test]
async fn a_bounded_model_is_held_to_the_integers_that_are_accepted() {
    let counts = |count| {
        let list = json!({"type": "array", "items": count});
        json!({"type": "object", "properties": {"counts": list}}).to_string()
    };
    let ranged = json!({"type": "integer", "minimum": 0, "maximum": 9});
    let request = GenerateRequest {
        schema_json: counts(json!({"type": "integer"})),
        accept_schema_json: counts(ranged.clone()),
        ..request()
    };
    let settings = "[[rules]]\nmax_length = 40";
    let gateway = Setup { models: &[LLAMACPP], variables: &[], settings }.start().await;
    gateway.generate(request).await;
    assert_eq!(gateway.calls()[0].schema()["properties"]["counts"]["items"], ranged);
}

#[tokio::test]
async fn the_stable_text_is_marked_for_caching_where_that_is_needed() {
    let anthropic = call_for(ANTHROPIC, request()).await.body;
    assert_eq!(anthropic["system"][0]["cache_control"], json!({"type": "ephemeral"}));

    let openai = call_for(OPENAI, request()).await.body;
    let marked = json!([{"type": "text", "text": "You draw diagrams.", "prompt_cache_breakpoint": {"mode": "explicit"}}]);
    assert_eq!(
        (&openai["messages"][0]["content"], &openai["prompt_cache_key"]),
        (&marked, &json!("plan"))
    );
    assert_eq!(openai["prompt_cache_options"], json!({"mode": "explicit"}));

    for model in ["openai:gpt-5.4", "openai:some-new-model", OLLAMA] {
        assert!(!call_for(model, request()).await.body.to_string().contains("cache"), "{model}");
    }
}

#[tokio::test]
async fn gemini_and_openai_are_told_not_to_log_and_openrouter_to_keep_the_schema() {
    assert_eq!(call_for(GEMINI, request()).await.body["store"], false);
    assert_eq!(call_for(OPENAI, request()).await.body["store"], false);
    assert_eq!(call_for("openai:some-new-model", request()).await.body.get("store"), None);
    let openrouter = call_for(OPENROUTER, request()).await.body;
    assert_eq!(openrouter["provider"], json!({"require_parameters": true}));
    assert_eq!(openrouter["reasoning"], json!({"effort": "medium"}));
}

#[tokio::test]
async fn messages_alternate_and_none_is_empty() {
    let messages =
        vec![said(Speaker::User, "a"), said(Speaker::Assistant, " "), said(Speaker::User, "b")];
    let call = call_for(ANTHROPIC, GenerateRequest { messages, ..request() }).await;
    assert_eq!((call.messages.len(), call.last_message()), (1, "a\n\nb"));
}

#[tokio::test]
async fn replies_are_held_to_the_accept_schema_which_no_provider_sees() {
    let accept_schema_json =
        json!({"required": ["nodes"], "properties": {"nodes": {"minItems": 1}}}).to_string();
    let gateway = Gateway::start(&[OLLAMA]).await;
    gateway.provider.push(Reply::json(json!({"nodes": [], "edges": []})));
    gateway.provider.push(Reply::json(json!({"nodes": [{"role": "Data"}]})));
    let outcome = gateway.generate(GenerateRequest { accept_schema_json, ..request() }).await;
    assert_eq!(outcome.json(), json!({"nodes": [{"role": "data"}]}));
    assert!(!gateway.calls()[0].body.to_string().contains("minItems"));
}

#[tokio::test]
async fn a_malformed_request_is_refused_by_name_before_any_call() {
    let gateway = Gateway::start(&[OPENAI]).await;
    let from_assistant = vec![said(Speaker::Assistant, "hello")];
    let cases = [
        ("INVALID_STEP", GenerateRequest { step: "a plan".into(), ..request() }),
        ("INVALID_MESSAGES", GenerateRequest { messages: Vec::new(), ..request() }),
        ("INVALID_MESSAGES", GenerateRequest { messages: from_assistant, ..request() }),
        ("INVALID_SCHEMA", GenerateRequest { schema_json: "{".into(), ..request() }),
        ("INVALID_SCHEMA", GenerateRequest { schema_json: "[]".into(), ..request() }),
        (
            "INVALID_SCHEMA",
            GenerateRequest { accept_schema_json: r#"{"type":7}"#.into(), ..request() },
        ),
    ];
    for (reason, request) in cases {
        let refusal = gateway.client.clone().generate(request).await.unwrap_err();
        assert_eq!(status::reason(&refusal).as_deref(), Some(reason));
    }
    assert_eq!(gateway.provider.call_count(), 0);
}
