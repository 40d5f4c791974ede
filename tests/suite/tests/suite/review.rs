//! Reviews, over HTTP, on the command line and in the spec.

use std::{fs, process::Output};

use charrette_suite::{Api, Setup, command, items, text};
use serde_json::{Value, json};

/// A client reaches the database, and two services write it.
fn shop() -> Value {
    let node = |id, label, kind| json!({"id": id, "label": label, "kind": format!("KIND_{kind}")});
    let edge = |from: &str, to: &str, delivery| json!({"id": format!("{from}-{to}"), "source": from, "target": to, "delivery": format!("DELIVERY_{delivery}")});
    json!({
        "nodes": [
            node("web", "Web", "CLIENT"),
            node("orders", "Orders", "SERVICE"),
            node("db", "Orders <b>DB</b>", "DATABASE"),
            node("jobs", "Jobs", "QUEUE"),
            node("billing", "Billing", "SERVICE"),
        ],
        "edges": [
            edge("web", "orders", "SYNC"),
            edge("web", "db", "SYNC"),
            edge("orders", "db", "SYNC"),
            edge("orders", "jobs", "ASYNC"),
            edge("jobs", "billing", "ASYNC"),
            edge("billing", "db", "SYNC"),
        ],
        "flows": [{"id": "pay", "title": "Pay", "perSecond": 600, "steps": [
            {"edge": "web-orders"},
            {"edge": "orders-db", "times": 2, "bytes": 100},
            {"edge": "orders-jobs"},
            {"edge": "jobs-billing"},
        ]}],
    })
}

/// The path of a new room that holds [`shop`].
async fn room(api: &Api) -> String {
    let (path, shop) = (format!("/v1/rooms/{}", api.new_room(json!({})).await), shop());
    let lists = [("addNode", "nodes"), ("addEdge", "edges"), ("setFlow", "flows")];
    let ops = lists
        .iter()
        .flat_map(|(op, list)| items(&shop[list]).iter().map(move |it| json!({*op: it})));
    api.post(&format!("{path}/changes"), json!({"ops": ops.collect::<Value>()})).await.expect(200);
    path
}

fn rules(findings: &Value) -> Vec<&str> {
    items(findings).iter().map(|finding| text(&finding["rule"])).collect()
}

fn review_file(content: &str, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("design"), content).unwrap();
    command("charrette")
        .current_dir(&folder)
        .args(["review", "design"])
        .args(flags)
        .output()
        .unwrap()
}

#[tokio::test]
async fn a_review_gives_findings_loads_and_what_a_failure_breaks() {
    let suite = Setup::new().up().await;
    let (api, room) = (suite.api(), room(&suite.api()).await);

    let review = api.get(&format!("{room}/review?without=db")).await.expect(200);
    assert_eq!(rules(&review["findings"]), ["exposed-store", "shared-database"]);
    assert_eq!(review["findings"][0]["severity"], "SEVERITY_ERROR");
    assert_eq!(review["findings"][0]["ids"], json!(["web", "db"]));
    let load = &review["loads"][0];
    assert_eq!(
        (text(&load["id"]), load["perSecond"].as_f64(), load["bytesPerDay"].as_f64()),
        ("db", Some(1_200.0), Some(10_368e6))
    );
    assert_eq!((&review["brokenFlows"], &review["delayedFlows"]), (&json!(["pay"]), &json!([])));

    let by_name = api.get(&format!("{room}/review?without=Billing")).await.expect(200);
    assert_eq!((&by_name["brokenFlows"], &by_name["delayedFlows"]), (&json!([]), &json!(["pay"])));
    assert_eq!(
        api.get(&format!("{room}/review?version=0")).await.expect(200)["findings"],
        json!([])
    );
    assert_eq!(
        api.get(&format!("{room}/review?without=nope")).await.refusal(),
        (400, "UNKNOWN_ID")
    );
}

#[tokio::test]
async fn an_accepted_finding_is_a_decision_and_is_silent_until_that_is_undone() {
    let suite = Setup::new().up().await;
    let (api, room) = (suite.api(), room(&suite.api()).await);
    let accept = async |body: Value| api.post(&format!("{room}/review/accept"), body).await;
    let review = async || api.get(&format!("{room}/review")).await.expect(200);

    assert_eq!(accept(json!({"rule": "shared-database"})).await.refusal(), (400, "INVALID_VALUE"));
    let request =
        json!({"rule": "shared-database", "reason": "One team owns both", "requestId": "r"});
    let change = accept(request.clone()).await.expect(200);
    assert_eq!(accept(request).await.expect(200), change);
    let again = accept(json!({"rule": "shared-database", "reason": "Twice"})).await;
    assert_eq!(again.refusal(), (404, "FINDING_NOT_FOUND"));

    let (decision, now) = (&change["decisions"][0]["after"], review().await);
    assert_eq!(decision["rationale"], "One team owns both");
    assert_eq!(
        (rules(&now["findings"]), &now["accepted"][0]["acceptedBy"]),
        (vec!["exposed-store"], &decision["id"])
    );
    let exported = api.get(&format!("{room}/export")).await.text();
    let from_file: Value =
        serde_json::from_slice(&review_file(&exported, &["--json"]).stdout).unwrap();
    assert_eq!(rules(&from_file["accepted"]), ["shared-database"]);

    api.post(&format!("{room}/changes/{}/undo", text(&change["id"])), json!({})).await.expect(200);
    assert_eq!(rules(&review().await["findings"]), ["exposed-store", "shared-database"]);
}

#[tokio::test]
async fn the_spec_has_the_loads_and_the_findings_under_the_rooms_own_words() {
    let suite = Setup::new().up().await;
    let (api, room) = (suite.api(), room(&suite.api()).await);
    let ops = json!({"ops": [{"setSection": {"title": "Capacity", "text": "Sized for sales."}}]});
    api.post(&format!("{room}/changes"), ops).await.expect(200);

    let spec = api.get(&format!("{room}/export?format=markdown")).await.text();

    assert!(
        spec.contains("## Capacity\n\nSized for sales.\n\n### Load from the flows\n"),
        "{spec}"
    );
    assert!(spec.contains("| 10.4 GB | 3.78 TB | Pay 600/s × 200 B × 86,400 s |"), "{spec}");
    assert!(
        spec.contains("## Risks\n\n### Review findings\n\n- **Client reaches a store** (error, `exposed-store`). Web"),
        "{spec}"
    );
    assert!(!spec.contains("<b>"), "{spec}");
}

#[test]
fn the_command_fails_on_an_error_and_not_on_a_warning() {
    let output = review_file(&shop().to_string(), &["--without", "billing"]);
    let printed = String::from_utf8_lossy(&output.stdout);
    assert_eq!(output.status.code(), Some(1));
    for expected in [
        "error: Client reaches a store [exposed-store]",
        "1,200/s  Pay 600/s × 2",
        "only delayed: Pay.",
    ] {
        assert!(printed.contains(expected), "{printed}");
    }

    let untyped = "graph LR\n a[Order Service] --> db[(Postgres)]\n b[Billing Service] --> db";
    let output = review_file(untyped, &["--json"]);
    assert!(output.status.success());
    assert_eq!(
        rules(&serde_json::from_slice::<Value>(&output.stdout).unwrap()["findings"]),
        ["shared-database"]
    );
}

#[tokio::test]
async fn the_command_accepts_a_finding_in_a_file_or_a_room() {
    let suite = Setup::new().up().await;
    let (api, folder) = (suite.api(), tempfile::tempdir().unwrap());
    let room = room(&api).await;
    fs::write(folder.path().join("shop.json"), shop().to_string()).unwrap();
    let in_room = ["--room", room.rsplit('/').next().unwrap(), "--server", api.base_url()];

    for design in [&["shop.json"][..], &in_room] {
        let passes = |flags: &[&str]| {
            let mut review = command("charrette");
            review
                .current_dir(&folder)
                .arg("review")
                .args(design)
                .args(flags)
                .output()
                .unwrap()
                .status
                .success()
        };
        assert!(!passes(&[]));
        assert!(passes(&[
            "--accept",
            "exposed-store",
            "--about",
            "web",
            "--reason",
            "A prototype"
        ]));
        assert!(passes(&[]), "{design:?}");
    }
}
