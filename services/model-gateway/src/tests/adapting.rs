//! Asking again without the part of a request that a server refused.

use charrette_proto::{ErrorCode::Generic, model::v1::GenerateRequest};
use charrette_stand_in::{Call, Fault, Reply, Thinking};
use serde_json::{Value, json};

use super::harness::*;

fn bad_request(message: &str) -> Reply {
    Reply::fault(Fault::BadRequest(message.into()))
}

/// OpenRouter's wrapping of another provider's error.
fn from_upstream(raw: Value) -> Reply {
    let metadata = json!({"raw": raw, "provider_name": "OpenAI"});
    let error = json!({"message": "Provider returned error", "code": 400, "metadata": metadata});
    Reply::raw(400, json!({"error": error}).to_string())
}

fn has_schema_in_prompt_alone(call: &Call) -> bool {
    call.schema().is_null() && call.system.contains("It must fit this JSON Schema")
}

#[tokio::test]
async fn a_field_that_a_server_refuses_is_dropped_and_stays_dropped() {
    for (model, rule) in [
        (OLLAMA, "thinking = 'level'"),
        ("gemini:gemini-2.5-pro", "thinking = 'level'"),
        ("anthropic:claude-opus-5-5", "thinking = 'budget'"),
        (OPENAI, "limit_field = 'max_tokens'"),
        (DEEPSEEK, "output = 'json_schema'"),
    ] {
        let settings = &format!("[[rules]]\n{rule}");
        let gateway = Setup { models: &[model], variables: &[], settings }.start().await;
        gateway.provider.respond(|_| good());
        for _ in 0..2 {
            assert_eq!(gateway.generate(request()).await.code(), None, "{model}");
        }
        let refused: Vec<_> =
            gateway.provider.calls().iter().map(|call| call.refusal.is_some()).collect();
        assert_eq!(refused, [true, false, false], "{model}");
    }
}

#[tokio::test]
async fn a_refused_schema_moves_to_the_prompt_for_that_step_alone() {
    let mut bounded = schema();
    bounded["properties"]["nodes"]["maxItems"] = 24.into();
    bounded["properties"]["edges"]["maxItems"] = 48.into();
    let mut open = schema();
    open["additionalProperties"] = true.into();
    for (model, schema) in [(GEMINI, &bounded), (ANTHROPIC, &bounded), (OPENAI, &open)] {
        let gateway = Gateway::always(model, good()).await;
        let plan = GenerateRequest { schema_json: schema.to_string(), ..streamed(true) };
        let analyze = GenerateRequest { step: "analyze".into(), ..request() };
        for request in [plan.clone(), plan, analyze] {
            assert_eq!(gateway.generate(request).await.json(), answer(), "{model}");
        }
        let moved: Vec<_> =
            gateway.provider.calls().iter().map(has_schema_in_prompt_alone).collect();
        assert_eq!(moved, [false, true, true, false], "{model}");
    }
}

#[tokio::test]
async fn a_refused_schema_is_known_by_each_providers_words() {
    let invalid = json!({"error": {"message": "Invalid schema for response_format 'plan'"}});
    for (model, reply) in [
        (ANTHROPIC, bad_request("The compiled grammar is too large")),
        (BEDROCK, bad_request("output_config.format: Extra inputs are not permitted")),
        (
            GEMINI,
            bad_request("The specified schema produces a constraint that has too many states"),
        ),
        (OPENROUTER, from_upstream(format!("{invalid:#}").into())),
        (OPENAI, Reply::raw(400, r#"{"error":{"message":"Bad value","param":"response_format"}}"#)),
        (OLLAMA, Reply::raw(422, r#"{"detail":[{"loc":["body","response_format"],"msg":"No"}]}"#)),
        (OLLAMA, Reply::raw(500, r#"{"error":{"message":"JSON schema conversion failed"}}"#)),
        (OLLAMA, Reply::raw(200, "data: {\"message\":\"Bad JSON schema\",\"code\":400}\n\n")),
        (OPENROUTER, from_upstream(invalid)),
    ] {
        let gateway = Gateway::start(&[model]).await;
        gateway.provider.push(reply).push(good());
        assert_eq!(gateway.generate(request()).await.json(), answer(), "{model}");
        assert!(has_schema_in_prompt_alone(&gateway.calls()[1]), "{model}");
    }
}

#[tokio::test]
async fn an_output_limit_that_does_not_fit_the_context_is_left_out() {
    let full = "This model's maximum context length is 8192 tokens. However, you requested";
    let vllm = [
        "max_tokens=20480 cannot be greater than max_model_len=8192. Please request fewer output tokens.",
        &format!("{full} 20480 output tokens and your prompt contains at least 1 input tokens"),
        "'max_tokens' is too large: 20480. This model's maximum context length is 8192",
        &format!("{full} 22480 tokens (2000 in the messages, 20480 in the completion)."),
    ];
    let openrouter = [
        bad_request(&format!(
            "{full} about 22480 tokens (2000 of text input, 20480 in the output)."
        )),
        from_upstream(json!({"error": {"message": vllm[1]}}).to_string().into()),
    ];
    let vllm = vllm.map(|message| (VLLM, bad_request(message)));
    for (model, reply) in vllm.into_iter().chain(openrouter.map(|reply| (OPENROUTER, reply))) {
        let gateway = Gateway::start(&[model]).await;
        gateway.provider.push(reply.clone()).push(good());
        assert_eq!(gateway.generate(streamed(true)).await.code(), None, "{reply:?}");
        assert_eq!(gateway.calls()[1].max_tokens, None);
    }
}

#[tokio::test]
async fn a_prompt_that_does_not_fit_by_itself_is_called_too_long() {
    let vllm = "This model's maximum context length is 4096 tokens. However, you requested 0 \
        output tokens and your prompt contains at least 4097 input tokens";
    let upstream = json!({"error": {"code": "context_length_exceeded", "message": "Too much."}});
    for (model, reply, calls) in
        [(VLLM, bad_request(vllm), 2), (OPENROUTER, from_upstream(upstream.to_string().into()), 1)]
    {
        let gateway = Gateway::always(model, reply).await;
        assert!(gateway.generate(request()).await.text().contains("shorter message"), "{model}");
        assert_eq!(gateway.calls().len(), calls);
    }
}

#[tokio::test]
async fn when_openrouter_has_no_endpoint_for_a_request_less_is_asked_of_it() {
    let message = "No endpoints found that can handle the requested parameters.";
    let reply = Reply::raw(404, json!({"error": {"message": message, "code": 404}}).to_string());
    let gateway = Gateway::always(OPENROUTER, reply).await;
    assert_eq!(gateway.generate(request()).await.code(), Some(Generic));
    let asked = |call: &Call| {
        json!([call.body["response_format"]["type"], call.thinking != Thinking::Unset])
    };
    assert_eq!(
        gateway.calls().iter().map(asked).collect::<Value>(),
        json!([["json_schema", true], ["json_object", true], [null, true], [null, false]])
    );
}
