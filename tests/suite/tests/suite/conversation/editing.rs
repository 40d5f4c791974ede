//! Plans that change what is on the canvas, after approval.

use super::*;

fn edited(mut plan: Value, edits: &[[&str; 3]]) -> Value {
    let edit = |[action, target, value]: &[&str; 3]| json!({"action": action, "target": target, "value": value});
    plan["edits"] = edits.iter().map(edit).collect();
    plan
}

fn edits(edits: &[[&str; 3]]) -> Value {
    edited(script::plan_json(&[], &[]), edits)
}

fn has(links: &[String], link: &str) -> bool {
    links.iter().any(|found| found == link)
}

#[tokio::test]
async fn edits_are_listed_then_applied_with_the_additions_in_one_change() {
    let scene = Scene::start().await;
    let chat = scene.microservices(true).await;
    let before = chat.room().await;
    let mut cache = script::plan_json(&["Cache"], &[("Accounts", "Cache"), ("Cache", "User DB")]);
    // The template's overview names the provider that this plan removes.
    cache["sections"] = json!([{"title": "Overview", "text": "A shop of small services."}]);
    scene.will_plan(edited(
        cache,
        &[
            ["disconnect", "User Service", "User DB"],
            ["rename", "User Service", "Accounts"],
            ["merge", "Product DB", "Order DB"],
            ["remove", "Payment Provider", ""],
            ["restyle", "Payment Service", "output"],
            ["move", "Order DB", "Data tier"],
        ],
    ));

    let planned = chat.say("simplify it, and put a cache in front of the user database").await;
    assert_eq!(steps(&planned), ["analyze", "plan"]);
    assert!(scene.last_call().system.contains("Edits are allowed"));
    assert_eq!(
        column(&plan(&planned)["edits"], "description")[2],
        "Merge Product DB into Order DB"
    );
    assert_eq!(chat.room().await, before);

    let drawn = chat.generate().await;
    assert_eq!(reply(&drawn, "RESULT")["result"]["editCount"], 6);
    let after = chat.room().await;
    let version = |room: &Value| text(&room["version"]).parse::<u64>().unwrap();
    assert_eq!(version(&after), version(&before) + 1);
    let (labels, links) = (column(&after["nodes"], "label"), drawn_links(&after));
    assert!(!labels.contains(&"Product DB") && !labels.contains(&"Payment Provider"), "{labels:?}");
    assert_eq!(node(&after, "Accounts")["id"], node(&before, "User Service")["id"]);
    assert!(has(&links, "Product Service -> Order DB"), "merging keeps the links: {links:?}");
    assert!(has(&links, "Accounts -> Cache") && !has(&links, "Accounts -> User DB"), "{links:?}");
    assert_eq!(node(&after, "Payment Service")["role"], "ROLE_OUTPUT");
    assert_eq!(column(&after["groups"], "label"), ["Data tier"]);
    assert_eq!(node(&after, "Order DB")["group"], after["groups"][0]["id"]);
}

#[tokio::test]
async fn a_typed_approval_applies_a_rename_but_never_takes_anything_away() {
    let scene = Scene::start().await;
    for edit in [
        ["remove", "Product DB", ""],
        ["merge", "Product DB", "Order DB"],
        ["disconnect", "Product Service", "Product DB"],
        ["drop", "Product notes", ""],
    ] {
        let chat = scene.microservices(true).await;
        chat.change_room(json!([{"setSection": {"title": "Product notes", "text": "Mine."}}]))
            .await;
        let before = chat.room().await;
        scene.will_plan(edits(&[edit])).push(script::analysis("generate"));
        chat.say("drop the product database").await;

        let typed = chat.say("yes, do it").await;

        assert!(text(&reply(&typed, "TEXT")["text"]).contains("removes or merges"));
        assert_eq!(chat.room().await, before);
        assert_eq!(reply(&chat.generate().await, "RESULT")["result"]["editCount"], 1);
    }

    let chat = scene.microservices(true).await;
    scene.will_plan(edits(&[["rename", "Web App", "Shop"]])).push(script::analysis("generate"));
    chat.say("call the web app Shop").await;
    reply(&chat.say("yes, do it").await, "RESULT");
    node(&chat.room().await, "Shop");
}

#[tokio::test]
async fn edits_are_repaired_like_additions() {
    let scene = Scene::start().await;
    scene.will_plan(edits(&[["remove", "Catalogue DB", ""]]));
    scene
        .provider
        .respond(|call| Reply::json(edits(&[["remove", &ref_of(call, "Product DB"), ""]])));

    let turn = scene.microservices(true).await.say("remove the catalogue's database").await;

    assert!(text(&section(&scene.last_call(), "problems")[0]).contains("Catalogue DB"));
    assert_eq!(column(&plan(&turn)["edits"], "description"), ["Remove Product DB"]);
}

#[tokio::test]
async fn prose_that_an_edit_makes_untrue_is_repaired() {
    let scene = Scene::start().await;
    let chat = scene.microservices(true).await;
    let risks = |text| json!({"title": "Risks", "text": text});
    chat.change_room(json!([{"setSection": risks("Product DB has no replica.")}])).await;
    let repair = json!({"sections": [risks("Products are not stored.")]});
    scene.will_plan(edits(&[["remove", "Product DB", ""]])).push(Reply::json(repair));

    let turn = chat.say("drop the product database").await;

    assert_eq!(steps(&turn), ["analyze", "plan", "repair"]);
    let sent = section(&scene.last_call(), "problems");
    assert!(text(&sent[0]).contains(r#""Risks" still names "Product DB""#), "{sent:?}");
    assert_eq!(plan(&turn)["warnings"], json!([]));
    chat.generate().await;
    assert!(column(&chat.room().await["sections"], "text").contains(&"Products are not stored."));
}

#[tokio::test]
async fn an_edit_whose_target_changed_or_vanished_is_skipped_and_named() {
    let scene = Scene::start().await;
    let chat = scene.microservices(true).await;
    let room = chat.room().await;
    let [changed, vanished, dragged] = ["User DB", "Order DB", "Product DB"];
    scene.will_plan(edits(&[changed, vanished, dragged].map(|name| ["remove", name, ""])));
    chat.say("remove the databases").await;
    chat.change_room(json!([
        {"updateNode": {"id": node(&room, changed)["id"], "label": "Keep Me"}},
        {"removeNode": {"id": node(&room, vanished)["id"]}},
        {"updateNode": {"id": node(&room, dragged)["id"], "x": -900, "y": -900}},
    ]))
    .await;

    let drawn = chat.generate().await;

    let result = reply(&drawn, "RESULT");
    assert_eq!(result["result"]["editCount"], 1);
    assert!(
        [changed, vanished].iter().all(|name| text(&result["text"]).contains(name)),
        "{result}"
    );
    node(&chat.room().await, "Keep Me");
}

#[tokio::test]
async fn the_right_to_edit_is_checked_again_at_approval() {
    let scene = Scene::start().await;
    let chat = scene.microservices(true).await;
    let before = chat.room().await;
    scene.will_plan(edits(&[["rename", "Web App", "Shop"]])).push(script::analysis("generate"));
    chat.say("call the web app Shop").await;
    chat.api.patch(&chat.path(""), json!({"allowEdits": false})).await.expect(200);

    assert!(text(&reply(&chat.say("do it").await, "TEXT")["text"]).contains("can only add"));
    assert_eq!(chat.turn(json!({"generate": {}})).await.status, 409);
    assert_eq!(chat.room().await, before);
}
