//! What an operator sees of a turn: one trace, one log line, and metrics.

mod collector;
mod export;

use std::{collections::BTreeSet, fs};

use charrette_runtime::Service;
use charrette_stand_in::{Fault, MODEL, Reply, StandIn};
use charrette_suite::{Chat, Response, Setup, eventually, patiently, script, text};
use reqwest::Method;
use serde_json::{Value, json};

use self::collector::{Collector, Span};

const TRACE_ID: &str = "4bf92f3577b34da6a3ce929d0e0e4736";
const CALLER_SPAN: &str = "00f067aa0ba902b7";
const PRIVATE: &str = "a shop for heirloom turnips";

/// A turn that needs a retry and a repair, in the caller's trace.
async fn eventful_turn(provider: &StandIn, chat: &Chat) -> Value {
    let unconnected = script::plan_json(&["Web", "API", "Orders DB"], &[("Web", "API")]);
    let repaired = script::chain(&["Web", "API", "Orders DB"]);
    provider.push(Reply::fault(Fault::Overloaded)).push(script::analysis("plan"));
    provider.push(Reply::json(unconnected)).push(repaired);

    let request = chat.api.request(Method::POST, &chat.path("/turns?wait=true"));
    let request = request.header("traceparent", format!("00-{TRACE_ID}-{CALLER_SPAN}-01"));
    Response::of(request.json(&json!({"message": {"text": PRIVATE}}))).await.expect(200)
}

fn has(spans: &[Span], name: &str) -> bool {
    spans.iter().any(|span| span.name == name)
}

fn attempts(spans: &[Span]) -> Vec<&Span> {
    spans.iter().filter(|span| span.attributes.contains_key("gen_ai.operation.name")).collect()
}

/// Every step is there, and every span hangs from the caller's.
fn is_whole(spans: &[Span]) -> bool {
    let steps = ["turn", "read-room", "analyze", "back-off", "plan", "validate", "repair"];
    let ids: BTreeSet<_> = spans.iter().map(|span| span.id.as_str()).chain([CALLER_SPAN]).collect();
    let services: BTreeSet<_> = spans.iter().map(|span| span.service.as_str()).collect();
    steps.iter().all(|step| has(spans, step))
        && attempts(spans).len() == 4
        && services == Service::ALL.map(Service::name).into()
        && spans.iter().all(|span| ids.contains(span.parent_id.as_str()))
}

#[tokio::test]
async fn one_trace_crosses_five_processes_over_grpc() {
    let (provider, collector) = (StandIn::start().await.unwrap(), Collector::start().await);
    let cluster = collector.setup("grpc").provider(&provider).cluster(1).await;
    let chat = cluster.api(0).chat_in_new_room().await;

    let turn = eventful_turn(&provider, &chat).await;

    assert_eq!(turn["traceId"], TRACE_ID);
    let spans = collector.trace(TRACE_ID, is_whole).await;
    for step in spans.iter().filter(|span| ["turn", "analyze", "plan"].contains(&&*span.name)) {
        assert_eq!(step.attributes["charrette.room.id"], chat.room_id);
        assert_eq!(step.attributes["charrette.session.id"], chat.session_id);
        assert_eq!(step.attributes["charrette.turn.id"], text(&turn["id"]));
    }
    let plan = attempts(&spans).into_iter().find(|it| it.attributes["charrette.step"] == "plan");
    let plan = &plan.unwrap().attributes;
    assert!(MODEL.ends_with(&plan["gen_ai.request.model"]));
    assert_eq!(plan["gen_ai.request.reasoning.level"], "medium");
    let reasons = &plan["gen_ai.response.finish_reasons"];
    assert!(reasons.contains("ArrayValue") && reasons.contains("stop"), "{reasons}");
    assert_eq!(plan["gen_ai.usage.output_tokens"], turn["steps"][1]["outputTokens"].to_string());
    assert!(!format!("{spans:?}").contains(PRIVATE));

    let drawing = chat.generate().await;
    collector.trace(text(&drawing["traceId"]), |spans| has(spans, "write")).await;
}

#[tokio::test]
async fn one_process_still_shows_five_services_over_http_with_prompts_on_request() {
    let (provider, collector) = (StandIn::start().await.unwrap(), Collector::start().await);
    let setup = collector.setup("http/protobuf").provider(&provider);
    let suite = setup.env("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", true).up().await;

    eventful_turn(&provider, &suite.api().chat_in_new_room().await).await;

    let spans = collector.trace(TRACE_ID, is_whole).await;
    assert!(attempts(&spans)[0].attributes["gen_ai.input.messages"].contains(PRIVATE));
}

#[tokio::test]
async fn a_resumed_turn_stays_in_its_trace() {
    let (provider, collector) = (StandIn::start().await.unwrap(), Collector::start().await);
    provider.push(Reply::hang()).respond(script::always_plans);
    let setup = collector.setup("grpc").provider(&provider);
    let mut suite = setup.env("CHARRETTE_LEASE", "2s").up().await;
    let chat = suite.api().chat_in_new_room().await;
    let turn_id = chat.begin("a shop").await;
    patiently("the first call", provider.wait_for_calls(1)).await;

    suite.restart().await;

    let turn = Chat { api: suite.api(), ..chat }.settled(&turn_id).await;
    let resumed =
        |spans: &[Span]| ["lease-takeover", "turn", "plan"].iter().all(|it| has(spans, it));
    collector.trace(text(&turn["traceId"]), resumed).await;
}

#[tokio::test]
async fn a_collector_that_never_answers_holds_up_neither_turns_nor_exit() {
    let silent = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let setup = Setup::new()
        .env("OTEL_EXPORTER_OTLP_ENDPOINT", format!("http://{}", silent.local_addr().unwrap()))
        .env("OTEL_EXPORTER_OTLP_TIMEOUT", 3_600_000)
        .env("OTEL_BSP_SCHEDULE_DELAY", 1);
    let mut suite = setup.up().await;
    let chat = suite.api().chat_in_new_room().await;
    let _unanswered = patiently("an export", silent.accept()).await;

    assert_eq!(chat.say("hello").await["status"], "TURN_STATUS_COMPLETE");
    assert!(suite.process.terminate().await.success());
}

#[tokio::test]
async fn a_settled_turn_is_one_json_log_line_with_its_ids_and_step_times() {
    let provider = StandIn::start().await.unwrap();
    let suite = Setup::new().provider(&provider).env("CHARRETTE_LOG", "info").up().await;
    let chat = suite.api().chat_in_new_room().await;

    let turn = eventful_turn(&provider, &chat).await;

    let logged = || async { Some(suite.process.log()).filter(|log| log.contains("turn settled")) };
    let log = eventually("the log line", logged).await;
    let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    // No collector is set, and the trace id still reaches the farthest service.
    let failure = lines.clone().find(|line| line["message"] == "a model attempt failed");
    assert_eq!(failure.unwrap()["trace_id"], turn["traceId"]);
    let settled: Vec<_> = lines.filter(|line| line["message"] == "turn settled").collect();
    let [line] = settled.as_slice() else { panic!("{settled:?}") };
    assert_eq!((&line["trace_id"], &line["turn_id"]), (&turn["traceId"], &turn["id"]));
    assert_eq!(line["room_id"], chat.room_id);
    assert_eq!(line["plan_ms"], turn["steps"][1]["durationMs"]);
    assert!(!log.contains(PRIVATE));
}

#[tokio::test]
async fn the_dashboard_and_the_alerts_use_metrics_that_exist() {
    let provider = StandIn::start().await.unwrap();
    let setup = Setup::new().provider(&provider);
    let suite = setup.env("CHARRETTE_MODEL", format!("gemini:gemini-3.8-flash,{MODEL}")).up().await;
    let chat = suite.api().chat_in_new_room().await;
    provider.push(Reply::fault(Fault::DailyQuota));
    eventful_turn(&provider, &chat).await;
    chat.generate().await;
    let _watching = chat.api.events(&chat.room_path("/events")).await;

    let metrics = suite.metrics().await;

    assert!(metrics.contains(r#"charrette_turns_total{outcome="PLAN",status="complete"} 1"#));
    for file in ["dashboard.json", "alerts.yaml"] {
        let path = format!("{}/../../k8s/monitoring/{file}", env!("CARGO_MANIFEST_DIR"));
        let content = fs::read_to_string(path).unwrap();
        let words = content.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let used: BTreeSet<_> = words.filter(|word| word.starts_with("charrette_")).collect();
        assert!(used.len() > 3);
        for name in used {
            assert!(metrics.contains(&format!("\n{name}")), "{file} uses {name}");
        }
    }
}
