//! A flawed plan gets one repair, and what is left is cleaned.

use charrette_stand_in::{Fault, Thinking};

use super::*;

/// A plan with two problems: the mailer is unconnected and the cache calls itself.
fn flawed() -> Value {
    script::plan_json(&["Cache", "Mailer"], &[("User Service", "c1"), ("c1", "c1")])
}

#[tokio::test]
async fn each_rule_sends_its_problem_to_one_repair_and_warns_if_that_does_not_help() {
    let scene = Scene::with(Setup::new().env("CHARRETTE_CONNECTION_LIMIT", 4)).await;
    let sound = ("User Service", "c1");
    let draft = script::plan_json;
    let mut same_id = draft(&["Cache", "Mailer"], &[sound, ("Cache", "Mailer")]);
    same_id["components"][1]["id"] = "c1".into();
    let mut unlinked_step = draft(&["Cache"], &[sound]);
    unlinked_step["flows"] = json!([{"title": "Warm", "steps": [{"from": "c1", "to": "User DB"}]}]);
    let linked = "User Service -> Cache";
    let table = [
        (
            draft(&["Cache", "user db"], &[("c1", "c2")]),
            "already on the canvas",
            vec!["Cache -> User DB"],
        ),
        (draft(&["Cache", "CACHE"], &[("User Service", "c2")]), "Duplicate name", vec![linked]),
        (same_id, "Duplicate id", vec![linked, "Cache -> Mailer"]),
        (draft(&["Cache"], &[sound, ("c1", "ex-99")]), "unknown end “ex-99”", vec![linked]),
        (draft(&["Cache"], &[sound, ("c1", "Cache")]), "self-loop", vec![linked]),
        (draft(&["Cache"], &[sound, sound]), "repeated", vec![linked]),
        (draft(&["Cache"], &[sound, ("User Service", "User DB")]), "repeated", vec![linked]),
        (
            draft(&["Cache"], &[("API Gateway", "c1")]),
            "5 connections",
            vec!["API Gateway -> Cache"],
        ),
        (draft(&["Cache"], &[]), "unconnected", vec![]),
        (draft(&["Cache", "Mailer"], &[("c1", "c2")]), "cut off", vec!["Cache -> Mailer"]),
        (unlinked_step, "needs a connection", vec![linked, "Cache -> User DB"]),
    ];
    for (draft, problem, kept) in table {
        scene.will_plan(draft.clone()).push(Reply::json(draft));

        let turn = scene.microservices(false).await.say("add a cache").await;

        assert_eq!(steps(&turn), ["analyze", "plan", "repair"], "{problem}");
        let sent = section(&scene.last_call(), "problems");
        assert!(sent.len() == 1 && text(&sent[0]).contains(problem), "{problem}: {sent:?}");
        assert_eq!(planned_links(plan(&turn)), kept);
        assert_eq!(items(&plan(&turn)["warnings"]).len(), 1, "{problem}");
        assert_no_refs(&turn);
    }
    assert_eq!(scene.provider.call_count(), 33);
}

#[tokio::test]
async fn a_better_repair_wins() {
    let scene = Scene::start().await;
    let links = [("User Service", "c1"), ("Event Bus", "c2")];
    let repair = script::plan_json(&["Cache", "Mailer"], &links);
    let repair = json!({"components": repair["components"], "connections": repair["connections"]});
    scene.will_plan(flawed()).push(Reply::json(repair));

    let turn = scene.microservices(false).await.say("add a cache and a mailer").await;

    assert_eq!(planned_links(plan(&turn)), ["User Service -> Cache", "Event Bus -> Mailer"]);
    assert_eq!(plan(&turn)["warnings"], json!([]));
    assert_eq!(plan(&turn)["summary"], flawed()["summary"]);
    let call = scene.last_call();
    assert_eq!((&*call.step, &call.thinking), ("repair", &Thinking::level("low")));
    assert_eq!(column(&section(&call, "draft")[0]["components"], "name"), ["Cache", "Mailer"]);
    assert!(scene.suite.metrics().await.contains(r#"charrette_repairs_total{outcome="won"} 1"#));
}

#[tokio::test]
async fn a_repair_that_is_worse_loses_a_component_is_empty_or_fails_loses() {
    let scene = Scene::start().await;
    let repair = |names, links| Reply::json(script::plan_json(names, links));
    let empty = || Reply::json(json!({"components": [], "connections": [], "sections": []}));
    for replies in [
        vec![repair(&["Cache", "Mailer"], &[("c1", "c1")])],
        vec![repair(&["Cache"], &[("Order DB", "c1"), ("c1", "c1")])],
        vec![empty(), empty()],
        vec![Reply::fault(Fault::BadKey)],
    ] {
        let calls = scene.provider.call_count() + 2 + replies.len();
        replies.into_iter().fold(scene.will_plan(flawed()), StandIn::push);

        let turn = scene.microservices(false).await.say("add a cache and a mailer").await;

        assert_eq!(column(&plan(&turn)["components"], "name"), ["Cache", "Mailer"]);
        assert_eq!(planned_links(plan(&turn)), ["User Service -> Cache"]);
        assert_eq!(items(&plan(&turn)["warnings"]).len(), 2);
        assert_eq!(steps(&turn), ["analyze", "plan", "repair"]);
        assert_eq!(scene.provider.call_count(), calls);
    }
}

#[tokio::test]
async fn a_repair_that_hangs_loses() {
    let scene = Scene::with(Setup::new().env("CHARRETTE_REPAIR_TIMEOUT", "1s")).await;
    scene.will_plan(flawed()).push(Reply::hang());

    let turn = scene.microservices(false).await.say("add a cache and a mailer").await;

    assert_eq!(planned_links(plan(&turn)), ["User Service -> Cache"]);
    assert_eq!(steps(&turn), ["analyze", "plan", "repair"]);
}

#[tokio::test]
async fn a_reply_of_another_shape_is_retried_once_and_gaps_are_forgiven() {
    let scene = Scene::start().await;
    let other_shape = || Reply::json(json!({"nodes": [{"label": "API"}], "edges": []}));
    let sparse = json!({"components": [{"name": "API", "role": "Entry", "group": null}]});
    let analysis = || Reply::json(json!({"decision": "PLAN", "questions": null}));
    scene.provider.push(analysis()).push(other_shape()).push(Reply::json(sparse));
    scene.provider.push(analysis()).push(other_shape()).push(other_shape());
    let chat = scene.empty_room().await;

    let turn = chat.say("one API").await;
    assert_eq!(plan(&turn)["components"][0]["role"], "ROLE_ENTRY");
    assert_eq!(turn["steps"][1]["attempts"], 2);

    assert_eq!(chat.say("two APIs").await["reply"]["errorCode"], "GENERIC");
    assert_eq!(scene.provider.call_count(), 6);
}

#[tokio::test]
async fn the_connection_limit_and_thinking_are_settings() {
    let setup = Setup::new().env("CHARRETTE_CONNECTION_LIMIT", 5);
    let scene = Scene::with(setup.env("CHARRETTE_PLAN_THINKING", "high")).await;
    scene.will_plan(script::plan_json(&["Search"], &[("API Gateway", "Search")]));

    let turn = scene.microservices(false).await.say("add search").await;

    assert_eq!(steps(&turn), ["analyze", "plan"]);
    assert_eq!(scene.last_call().thinking, Thinking::level("high"));
    assert_eq!(section(&scene.last_call(), "settings")[0]["max_connections"], 5);
}
