//! `charrette doctor`.

use std::path::Path;

use charrette_stand_in::{Fault, Reply, StandIn};
use charrette_suite::Setup;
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
        "gemini-3.8-flash" => Reply::json(json!({"status": "ready"})),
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
async fn a_missing_key_and_a_damaged_database_are_both_reported() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("session.sqlite"), "not a database, ".repeat(100)).unwrap();
    let (passed, lines) =
        doctor(Setup::new(), data.path(), &["--model", "anthropic", "--no-calls"]).await;
    assert!(!passed);
    assert!(lines[0].starts_with("FAIL models") && lines[0].contains("set ANTHROPIC_API_KEY"));
    assert!(lines[1].starts_with("FAIL database") && lines[1].contains("--data"), "{lines:?}");
}
