//! `charrette eval` scores what a model really does.

use std::process::Output;

use charrette_stand_in::{Fault, Reply, StandIn};
use charrette_suite::{Setup, patiently, script};
use serde_json::{Value, json};

const CASES: &str = r#"
[[case]]
id = "revision"
turns = [
  { say = "a shop on MySQL and Redis", expect = ["plan"], technologies = ["mysql", "redis"], links = ["web -> api", "mysql -> api"] },
  { say = "use Postgres", expect = ["plan"], may_drop = ["mysql"], has = ["postgres"], lacks = ["mysql"] },
]

[[case]]
id = "questions"
turns = [
  { say = "an app", expect = ["ask"] },
  { answer = "many", expect = ["ask"] },
  { say = "simplify it", expect = ["unsupported"] },
]
"#;

async fn eval(provider: &StandIn, arguments: &[&str]) -> (Output, String) {
    let mut command = Setup::new().provider(provider).command("charrette");
    command.arg("eval").args(arguments);
    let output =
        patiently("the run", tokio::process::Command::from(command).output()).await.unwrap();
    let printed = String::from_utf8(output.stdout.clone()).unwrap();
    (output, printed)
}

#[tokio::test]
async fn each_measure_counts_what_the_model_got_right_and_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let [cases, report] = ["cases.toml", "report.json"].map(|name| folder.path().join(name));
    std::fs::write(&cases, CASES).unwrap();
    let provider = StandIn::start().await.unwrap();
    for reply in [
        script::questions(&["Who sells?"]),
        script::chain(&["Web", "API", "MySQL"]),
        script::analysis("plan"),
        Reply::json(script::plan_json(&["API", "Postgres"], &[])),
        script::chain(&["API", "Postgres"]),
        script::questions(&["How many users do you expect?"]),
        script::questions(&["How many users do you expect at launch?", "Which regions?"]),
        script::analysis("unsupported"),
    ] {
        provider.push(reply);
    }

    let arguments = ["--cases", cases.to_str().unwrap(), "--report", report.to_str().unwrap()];
    let (output, printed) = eval(&provider, &arguments).await;

    assert!(output.status.success(), "{output:?}");
    assert!(printed.contains("about 7 model calls, and at most 15"), "{printed}");
    assert!(printed.contains(
        "revision: ask, not plan; no redis; no mysql → api; dropped Web; needed a repair"
    ));
    assert!(printed.contains("Stated links kept             1 of 2"), "{printed}");
    let report: Value = serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    let of = |passed, checked| json!({"passed": passed, "checked": checked});
    let scores = json!({
        "decision": of(4, 5), "freshQuestions": of(1, 2), "keptOnRevision": of(1, 2),
        "technologies": of(1, 2), "instructions": of(2, 2), "firstAttemptValid": of(1, 2),
        "statedLinks": of(1, 2),
    });
    assert_eq!(report["scores"], scores);
    assert_eq!((&report["cost"]["calls"], provider.call_count()), (&json!(8), 8));
}

#[tokio::test]
async fn a_dry_run_calls_nobody_and_a_spent_quota_ends_a_run_at_once() {
    let provider = StandIn::start().await.unwrap();
    provider.respond(|_| Reply::fault(Fault::DailyQuota));

    let (_, printed) = eval(&provider, &["--limit", "3", "--dry-run"]).await;
    assert!(printed.contains("Conversations: 3."), "{printed}");
    assert_eq!(provider.call_count(), 0);

    let (output, _) = eval(&provider, &[]).await;
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("USAGE_LIMIT"), "{output:?}");
    assert_eq!(provider.call_count(), 1);
}
