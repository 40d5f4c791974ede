//! `charrette doctor`.

use std::path::Path;

use charrette_stand_in::{Fault, Reply, StandIn};
use charrette_suite::{Setup, script};
use serde_json::json;

/// Whether it passed, and its lines with their padding taken out.
async fn doctor(setup: Setup, data: &Path, flags: &[&str]) -> (bool, Vec<String>) {
    let mut command = setup.command("charrette");
    command.arg("doctor").arg("--data").arg(data).args(flags);
    let output = tokio::process::Command::from(command).output().await.unwrap();
    let unpadded = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap().lines().map(unpadded).collect(),
    )
}

#[tokio::test]
async fn with_no_key_all_is_well_and_it_says_how_to_add_a_model() {
    let data = tempfile::tempdir().unwrap();
    let (passed, lines) = doctor(Setup::new(), data.path(), &[]).await;
    assert!(passed, "{lines:?}");
    assert!(lines[0].contains("built-in designer") && lines[0].contains("GEMINI_API_KEY"));
    assert_eq!(lines[1..], [format!("ok database SQLite in {}", data.path().display())]);
}

#[tokio::test]
async fn each_model_gets_one_call_and_one_line_with_its_fix() {
    let (data, provider) = (tempfile::tempdir().unwrap(), StandIn::start().await.unwrap());
    provider.respond(|call| match call.model.as_str() {
        "gemini-3.8-flash" => script::chain(&["Browser", "Server"]),
        "gemini-3.5-flash-lite" => Reply::fault(Fault::DailyQuota),
        _ => Reply::fault(Fault::BadKey),
    });
    let setup = Setup::new().provider(&provider).env("OPENAI_API_KEY", "sk-secret");
    let models = ["--model", "gemini,openai:gpt-6-luna"];
    let (passed, lines) = doctor(setup.clone(), data.path(), &models).await;

    assert!(!passed);
    let expected = [
        "ok models gemini:gemini-3.8-flash, then gemini:gemini-3.5-flash-lite, then openai:",
        "ok gemini key none is sent",
        "ok openai key found in OPENAI_API_KEY",
        "ok gemini:gemini-3.8-flash answered in",
        "FAIL gemini:gemini-3.5-flash-lite today's quota is used up; wait, or add another --model",
        "FAIL openai:gpt-6-luna the key was refused; put a valid one in OPENAI_API_KEY",
        "ok database",
    ];
    assert_eq!(lines.len(), expected.len(), "{lines:#?}");
    for (line, start) in lines.iter().zip(expected) {
        assert!(line.starts_with(start) && !line.contains("sk-secret"), "{line}");
    }
    assert_eq!(provider.call_count(), 3);

    assert!(doctor(setup, data.path(), &["--no-calls"]).await.0);
    assert_eq!(provider.call_count(), 3);
}

#[tokio::test]
async fn each_api_is_sent_what_a_plan_turn_sends_but_for_the_message() {
    for model in ["gemini:gemini-3.8-flash", "openai:gpt-6-luna", "anthropic:claude-sonnet-5-5"] {
        let (data, provider) = (tempfile::tempdir().unwrap(), StandIn::start().await.unwrap());
        provider.respond(script::always_plans);
        let setup = Setup::new().provider(&provider).env("CHARRETTE_MODEL", model);
        let setup = setup.env("CHARRETTE_PLAN_THINKING", "high");
        let (passed, lines) = doctor(setup.clone(), data.path(), &[]).await;
        assert!(passed, "{lines:?}");
        let suite = setup.up().await;
        suite.api().chat_in_new_room().await.say("a shop").await;

        let [trial, _, plan] = provider.calls().try_into().unwrap();
        let [trial, plan] = [trial, plan].map(|call| {
            let message = json!(call.last_message()).to_string();
            (call.uri, call.body.to_string().replace(&message, ""))
        });
        assert_eq!(trial, plan);
    }
}

#[tokio::test]
async fn the_providers_words_are_shown_for_every_failure_and_keys_never_are() {
    let (data, provider) = (tempfile::tempdir().unwrap(), StandIn::start().await.unwrap());
    provider.respond(|call| match call.model.as_str() {
        "gemini-key" => Reply::raw(403, r#"{"error": {"message": "se\/cret\u003d is blocked"}}"#),
        "gemini-region" => {
            let message = "User location is not supported for the API use.";
            let error = json!({"status": "FAILED_PRECONDITION", "message": message});
            Reply::raw(400, json!({"error": error}).to_string())
        }
        "gemini-unknown" => Reply::fault(Fault::UnknownModel),
        "gemini-unpaid" => Reply::fault(Fault::Billing),
        _ if call.schema().is_null() => script::chain(&["Browser", "Server"]),
        _ => Reply::fault(Fault::BadRequest("The schema has too many states".into())),
    });
    let setup = Setup::new().provider(&provider).env("GEMINI_API_KEY", "se/cret=");
    let expected = [
        ("key", "FAIL", "AI Studio", "[key] is blocked"),
        ("region", "FAIL", "does not serve this region", "User location is not supported"),
        ("unknown", "FAIL", "not found", "The model does not exist"),
        ("unpaid", "FAIL", "billing", "No credit is left"),
        ("picky", "ok", "once asked again", "too many states"),
    ];
    let models = expected.map(|(name, ..)| format!("gemini:gemini-{name}")).join(",");
    let (_, lines) = doctor(setup, data.path(), &["--model", &models]).await;

    for (name, mark, advice, words) in expected {
        let start = format!("{mark} gemini:gemini-{name} ");
        let line = lines.iter().find(|line| line.starts_with(&start)).expect(name);
        assert!(line.contains(advice) && line.contains(words) && !line.contains("cret"), "{line}");
    }
}

#[tokio::test]
async fn what_a_200_holds_in_place_of_an_answer_is_shown() {
    let (data, provider) = (tempfile::tempdir().unwrap(), StandIn::start().await.unwrap());
    let declined =
        json!({"choices": [{"delta": {"refusal": "Not that"}, "finish_reason": "stop"}]});
    let cases = [
        ("refusal", Reply::raw(200, format!("data: {declined}\n\n")), "Not that"),
        ("prose", Reply::text("I would rather not"), "I would rather not"),
        ("page", Reply::raw(200, "<h1>Sign in, sk-secret</h1>"), "Sign in, [key]"),
        ("other", Reply::raw(200, r#"{"msg": "No route"}"#), "No route"),
    ];
    let replies = cases.clone();
    provider
        .respond(move |call| replies.iter().find(|case| case.0 == call.model).unwrap().1.clone());
    let setup = Setup::new().provider(&provider).env("OPENAI_API_KEY", "sk-secret");
    let models = cases.each_ref().map(|(name, ..)| format!("openai:{name}")).join(",");
    let (_, lines) = doctor(setup, data.path(), &["--model", &models]).await;

    for (name, _, words) in cases {
        let start = format!("FAIL openai:{name} ");
        let line = lines.iter().find(|line| line.starts_with(&start)).expect(name);
        assert!(line.contains(words), "{line}");
    }
}

#[tokio::test]
async fn an_ollama_context_that_is_too_small_fails() {
    let (data, provider) = (tempfile::tempdir().unwrap(), StandIn::start().await.unwrap());
    provider.respond(script::always_plans);
    provider.load_in_ollama("small:latest", 4096).load_in_ollama("large:8b", 32_768);
    let models = ["--model", "ollama:small,ollama:large:8b"];
    let (passed, mut lines) = doctor(Setup::new().provider(&provider), data.path(), &models).await;

    lines.retain(|line| line.contains(" context "));
    assert!(!passed && lines[0].starts_with("FAIL ollama:small context 4096 tokens"), "{lines:?}");
    assert_eq!(lines[1..], ["ok ollama:large:8b context 32768 tokens"]);
}

#[tokio::test]
async fn a_missing_key_and_a_damaged_database_are_both_reported() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("session.sqlite"), "not a database, ".repeat(100)).unwrap();
    let (passed, lines) =
        doctor(Setup::new(), data.path(), &["--model", "anthropic", "--no-calls"]).await;
    assert!(!passed);
    assert!(lines[0].starts_with("FAIL models") && lines[0].contains("set ANTHROPIC_API_KEY"));
    assert!(lines[1].starts_with("FAIL database") && lines[1].contains("--data"), "{lines:?}");
}
