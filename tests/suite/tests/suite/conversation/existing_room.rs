//! Add-only conversations in a room that has a design.

use super::*;

/// A model that knows the room only from its prompt, and is careless with refs.
fn cache_and_notifications(call: &Call) -> Reply {
    let [users, db, bus] = ["User Service", "User DB", "Event Bus"].map(|name| ref_of(call, name));
    if call.step == "analyze" {
        let mut analysis = script::analysis_json("plan");
        analysis["reply"] = format!("I will cache [{db}].").into();
        analysis["brief"]["goal"] = format!("Take load off {db}").into();
        return Reply::json(analysis);
    }
    let links = [(&*users, "c1"), ("c1", &*db), (&*bus, "c2")];
    let mut plan = script::plan_json(&["Redis Cache", "Notification Service"], &links);
    plan["summary"] = format!("A cache before User DB ({db}), and a consumer of {bus}.").into();
    plan["components"][0]["responsibility"] = format!("Caches {db}").into();
    plan["connections"][2]["delivery"] = "async".into();
    plan["flows"] = json!([format!("{users} reads through the cache (ex-99).")]);
    plan["decisions"][0]["rationale"] = format!("`{db}` is slow.").into();
    Reply::json(plan)
}

#[tokio::test]
async fn an_addition_joins_the_design_changes_nothing_else_and_shows_no_ref() {
    let scene = Scene::start().await;
    let chat = scene.microservices(false).await;
    chat.change_room(json!([{"addNode": {"label": "Stay on AWS", "shape": "SHAPE_TEXT"}}])).await;
    let before = chat.room().await;
    scene.provider.respond(cache_and_notifications);

    let request = "Add a Redis cache in front of the user database, and a notification service \
        that consumes order events";
    let planned = chat.say(request).await;
    assert_eq!(plan(&planned)["summary"], "A cache before User DB, and a consumer of Event Bus.");
    assert_eq!(plan(&planned)["connections"][1]["to"]["nodeId"], node(&before, "User DB")["id"]);
    reply(&chat.generate().await, "RESULT");

    let after = chat.room().await;
    let (nodes, edges) = (items(&before["nodes"]), items(&before["edges"]));
    assert_eq!(items(&after["nodes"])[..nodes.len()], *nodes);
    assert_eq!(
        column(&after["nodes"], "label")[nodes.len()..],
        ["Redis Cache", "Notification Service"]
    );
    assert_eq!(drawn_links(&after)[..edges.len()], drawn_links(&before));
    assert_eq!(
        drawn_links(&after)[edges.len()..],
        [
            "User Service -> Redis Cache",
            "Redis Cache -> User DB",
            "Event Bus ~> Notification Service"
        ]
    );
    assert_no_refs(&json!([chat.session().await, after]));

    assert_eq!(scene.provider.steps(), ["analyze", "plan"]);
    for call in scene.provider.calls() {
        let canvas = section(&call, "canvas");
        let db = canvas.iter().find(|item| item["name"] == "User DB").unwrap();
        assert_eq!(db["kind"], "database");
        assert_eq!(db["responsibility"], node(&before, "User DB")["responsibility"]);
        assert_eq!(canvas.iter().filter(|item| item.get("from").is_some()).count(), edges.len());
        assert_eq!(canvas.last().unwrap()["note"], "Stay on AWS");
    }
}

#[tokio::test]
async fn a_decline_and_a_reply_cost_one_call_each_and_change_nothing() {
    let scene = Scene::start().await;
    let chat = scene.microservices(false).await;
    scene.will_plan(script::plan_json(&["Cache"], &[("User Service", "Cache")]));
    chat.say("add a cache").await;
    let state = async || {
        let session = chat.session().await;
        json!([session["phase"], session["brief"], session["undrawnPlan"], chat.room().await])
    };
    let before = state().await;
    let says = |decision| {
        let mut analysis = script::analysis_json(decision);
        analysis["brief"]["goal"] = "Something else".into();
        analysis["reply"] = "The model's own words.".into();
        Reply::json(analysis)
    };

    scene.provider.push(says("unsupported")).push(says("reply"));
    let declined = chat.say("graph is looking too complex, simplify it").await;
    let decline = text(&reply(&declined, "TEXT")["text"]);
    assert!(decline.contains("can only add"), "{decline}");
    let answered = chat.say("what is my name?").await;
    assert_eq!(reply(&answered, "TEXT")["text"], "The model's own words.");
    assert_eq!(scene.provider.steps()[2..], ["analyze", "analyze"]);

    let mut with_edits = script::plan_json(&["Queue"], &[("Order Service", "Queue")]);
    with_edits["edits"] = json!([{"action": "remove", "target": "Event Bus", "value": ""}]);
    scene.will_plan(with_edits);
    let with_edits = chat.say("swap the bus for a queue").await;
    assert_eq!(reply(&with_edits, "TEXT")["text"], decline);
    assert_eq!(with_edits["reply"]["decline"], "DECLINE_ADD_ONLY");

    assert_eq!(state().await, before);
    assert_eq!(reply(&chat.generate().await, "RESULT")["result"]["nodeCount"], 1);
}

#[tokio::test]
async fn a_decline_is_told_from_an_answer_by_its_field_and_not_its_words() {
    let scene = Scene::start().await;
    for (allow_edits, cause) in [(false, "DECLINE_ADD_ONLY"), (true, "DECLINE_UNSUPPORTED")] {
        let chat = scene.microservices(allow_edits).await;
        scene.provider.push(script::analysis("unsupported"));
        let declined = chat.say("change the font").await;
        assert_eq!(reply(&declined, "TEXT")["decline"], cause);

        let mut same_words = script::analysis_json("reply");
        same_words["reply"] = declined["reply"]["text"].clone();
        scene.provider.push(Reply::json(same_words));
        let answered = chat.say("what did you just say?").await;
        assert_eq!(reply(&answered, "TEXT")["text"], declined["reply"]["text"]);

        let session = chat.session().await;
        let stored = session["messages"].as_array().unwrap().iter().map(|it| it.get("decline"));
        assert_eq!(stored.collect::<Vec<_>>(), [None, Some(&json!(cause)), None, None]);
    }
}

#[tokio::test]
async fn a_plan_with_nothing_to_add_is_a_reply_and_keeps_the_earlier_plan() {
    let scene = Scene::start().await;
    let chat = scene.microservices(false).await;
    scene.will_plan(script::plan_json(&["Cache"], &[("User Service", "Cache")]));
    let earlier = chat.say("add a cache").await;

    let mut empty = script::plan_json(&[], &[]);
    empty["summary"] = "The design already has a gateway.".into();
    empty["decisions"] = json!([]);
    scene.will_plan(empty);
    let turn = chat.say("add a gateway").await;
    assert_eq!(reply(&turn, "TEXT")["text"], "The design already has a gateway.");
    assert_eq!(scene.provider.call_count(), 4);

    let mut repeat = script::plan_json(&["user db"], &[("User Service", "c1")]);
    repeat["decisions"] = json!([]);
    scene.will_plan(repeat.clone()).push(Reply::json(repeat));
    let turn = chat.say("add a user database").await;
    assert!(text(&reply(&turn, "TEXT")["text"]).contains("User DB is already on the canvas"));

    assert_eq!(chat.session().await["undrawnPlan"], *plan(&earlier));
}

#[tokio::test]
async fn the_room_is_read_afresh_and_a_plan_is_drawn_against_the_room_as_it_is() {
    let scene = Scene::start().await;
    let chat = scene.microservices(false).await;
    let links = [("User Service", "Cache"), ("Cache", "User DB"), ("Order Service", "Mailer")];
    scene
        .will_plan(script::plan_json(&["Cache", "Mailer"], &links))
        .push(script::analysis("reply"));
    chat.say("add a cache and a mailer").await;
    let room = chat.room().await;
    let remove = |label| json!({"removeNode": {"id": node(&room, label)["id"]}});
    let ops = json!([remove("Web App"), remove("User DB"), {"addNode": {"label": "mailer"}}]);
    chat.change_room(ops).await;

    chat.say("what does the cache hold?").await;
    let (earlier, now) = (&scene.provider.calls()[1], scene.last_call());
    assert_ne!(ref_of(earlier, "User Service"), ref_of(&now, "User Service"));
    let shown = &section(&now, "undrawn_plan")[0]["connections"];
    assert_eq!(shown[0]["from"], ref_of(&now, "User Service"));

    let drawn = chat.generate().await;
    assert!(text(&reply(&drawn, "RESULT")["text"]).contains("User DB"), "{drawn}");
    let links = drawn_links(&chat.room().await);
    assert_eq!(links[links.len() - 2..], ["User Service -> Cache", "Order Service -> mailer"]);
}
