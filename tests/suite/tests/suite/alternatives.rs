//! Alternatives over HTTP and on the command line. The canvas's own tests cover the merge.

use charrette_suite::{Setup, items, text};
use serde_json::{Value, json};

fn proposal(name: &str) -> Value {
    json!({"proposal": {
        "components": [{"name": "Web", "kind": "client"}, {"name": name, "kind": "database"}],
        "connections": [{"from": "Web", "to": name}],
        "flows": [{"title": "Read", "perSecond": 70, "steps": [{"from": "Web", "to": name}]}],
    }})
}

#[tokio::test]
async fn a_waiting_plan_is_shared_as_one_copy_and_still_waits() {
    let suite = Setup::new().up().await;
    let (api, chat) = (suite.api(), suite.api().chat_in_new_room().await);
    let share = async |body| api.post(&chat.path("/alternative"), body).await;
    assert_eq!(share(json!({})).await.refusal(), (409, "NO_PLAN"));

    chat.turn(proposal("Orders")).await.expect(200);
    assert_eq!(share(json!({"planId": "older"})).await.refusal(), (409, "STALE_PLAN"));
    let plan_id = chat.session().await["undrawnPlan"]["id"].clone();
    let request = json!({"planId": plan_id, "title": "Plan B", "requestId": "once"});
    let copy = share(request.clone()).await.expect(201);
    assert_eq!((items(&copy["nodes"]).len(), text(&copy["title"])), (2, "Plan B"));
    let original = chat.room().await;
    assert_eq!(copy["copiedFrom"], json!({"roomId": original["id"], "version": "0"}));
    assert_eq!(original["version"], "0");
    assert_eq!(chat.session().await["undrawnPlan"]["id"], plan_id);

    // Drawn on both sides, the plan is still one thing.
    chat.generate().await;
    assert_eq!(share(request).await.expect(201), copy);
    let merged = api.post(&chat.room_path("/adopt"), json!({"from": copy["id"]})).await.expect(200);
    assert_eq!(merged["difference"]["summary"], "No changes.");
    let copies = api.get(&format!("/v1/rooms?from={}", text(&original["id"]))).await.expect(200);
    assert_eq!(items(&copies["rooms"]).len(), 1);
}

#[tokio::test]
async fn a_script_copies_compares_and_adopts() {
    let suite = Setup::new().up().await;
    let api = suite.api();
    let run = |arguments: &[&str]| {
        let mut command = Setup::new().command("charrette");
        let output = command.args(arguments).args(["--server", api.base_url()]).output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };
    let json = |arguments: &[&str]| -> Value {
        serde_json::from_str(&run(&[arguments, &["--json"]].concat()).1).unwrap()
    };
    let room = api.new_room(json!({"title": "Shop"})).await;
    let copy = json(&["copy", "Shop", "--title", "Plan B"]);
    assert_eq!(text(&copy["copiedFrom"]["roomId"]), room);
    let chat = api.chat(text(&copy["roomId"]), json!({})).await;
    chat.turn(proposal("Orders")).await.expect(200);
    chat.generate().await;

    let compared = json(&["diff", &room, text(&copy["link"])]);
    assert_eq!(compared["old"]["review"]["findings"], json!([]));
    assert_eq!(compared["new"]["review"]["findings"][0]["rule"], "exposed-store");
    let (is_same, report) = run(&["diff", "--rooms", "Shop", "Plan B"]);
    assert!(!is_same);
    for expected in [r#"+ Added the component "Orders"."#, "[exposed-store]", "70"] {
        assert!(report.contains(expected), "{report}");
    }

    let preview = json(&["adopt", "Shop", "Plan B", "--dry-run"]);
    assert_eq!((&preview["version"], text(&preview["changeId"])), (&json!(0), ""));
    let adopted = json(&["adopt", "Shop", "Plan B", "--reason", "Simpler"]);
    assert_eq!((&adopted["nodeCount"], &adopted["changes"]), (&json!(2), &preview["changes"]));
    let room = api.get(&format!("/v1/rooms/{room}")).await.expect(200);
    assert_eq!(room["decisions"][0]["rationale"], "Simpler");
    assert!(
        run(&["adopt", "Shop", "Plan B"]).1.starts_with(r#"Nothing new to adopt from "Plan B"."#)
    );
}
