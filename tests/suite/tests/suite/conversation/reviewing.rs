//! The agent sees the review, and a plan says what it would add to it.

use super::*;

fn design(links: &[(&str, &str)]) -> Value {
    let mut plan = script::plan_json(&["Web App", "API", "Orders DB"], links);
    for (place, kind) in ["client", "service", "database"].into_iter().enumerate() {
        plan["components"][place]["kind"] = kind.into();
    }
    plan["flows"] =
        json!([{"title": "Buy", "perSecond": 40, "steps": [{"from": "Web App", "to": "API"}]}]);
    plan
}

const EXPOSED: [(&str, &str); 2] = [("Web App", "API"), ("Web App", "Orders DB")];

#[tokio::test]
async fn a_models_own_error_goes_to_the_repair() {
    let scene = Scene::start().await;
    scene
        .will_plan(design(&EXPOSED))
        .push(Reply::json(design(&[("Web App", "API"), ("API", "Orders DB")])));

    let turn = scene.empty_room().await.say("a plant shop").await;

    assert!(
        text(&section(&scene.last_call(), "problems")[0]).contains("Web App reaches Orders DB")
    );
    assert_eq!(planned_links(plan(&turn)), ["Web App -> API", "API -> Orders DB"]);
    assert_eq!(plan(&turn)["addedFindings"], json!([]));
}

#[tokio::test]
async fn an_error_that_the_user_stated_or_that_is_drawn_is_reported_and_never_repaired() {
    let scene = Scene::start().await;
    let chat = scene.empty_room().await;
    scene.will_plan(design(&EXPOSED));
    let stated =
        chat.say("Document ours: the web app calls the API and queries the database.").await;
    assert_eq!(steps(&stated), ["analyze", "plan"]);
    assert_eq!(column(&plan(&stated)["addedFindings"], "rule"), ["exposed-store"]);
    chat.generate().await;

    scene.will_plan(script::plan_json(&["Pricing"], &[("API", "Pricing")]));
    let later = chat.say("add pricing").await;

    assert_eq!(
        (steps(&later), &plan(&later)["addedFindings"]),
        (vec!["analyze", "plan"], &json!([]))
    );
    let seen = section(&scene.last_call(), "review");
    assert_eq!(seen[0]["finding"], "exposed-store");
    assert_eq!(seen[1], json!({"load_on": "API", "requests": "40/s"}));
}

#[tokio::test]
async fn a_proposal_lists_its_findings_and_calls_no_model() {
    let scene = Scene::start().await;
    let proposal = json!({
        "components": [{"name": "Web", "kind": "client"}, {"name": "DB", "kind": "database"}],
        "connections": [{"from": "Web", "to": "DB"}],
    });

    let turn = scene.empty_room().await.turn(json!({"proposal": proposal})).await.expect(200);

    assert_eq!(column(&plan(&turn)["addedFindings"], "rule"), ["exposed-store"]);
    assert_eq!(scene.provider.call_count(), 0);
}
