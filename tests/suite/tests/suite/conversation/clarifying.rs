//! From a first request to a drawn plan.

use charrette_stand_in::{Fault, Thinking};

use super::*;

fn open_question(turn: &Value, index: usize) -> &str {
    text(&reply(turn, "QUESTIONS")["questions"]["questions"][index]["id"])
}

#[tokio::test]
async fn a_vague_request_is_asked_about_and_a_skip_plans_in_two_calls() {
    let scene = Scene::start().await;
    let (provider, chat) = (&scene.provider, scene.empty_room().await);
    provider.push(script::questions(&["Who sells?", "How many orders?", "Do you hold money?"]));
    provider.push(script::chain(&["Web", "API", "Orders DB"]));

    let asked = chat.say("I want to build a marketplace app").await;
    let questions = &reply(&asked, "QUESTIONS")["questions"]["questions"];
    assert_eq!(items(questions).len(), 3);
    assert_eq!(questions[0]["options"], json!(["Yes", "No"]));

    let planned = chat.skip().await;
    assert_eq!(plan(&planned)["assumptions"], json!(["One region"]));
    assert_eq!(chat.session().await["brief"]["assumptions"], json!(["One region"]));
    let late = json!({"questionId": open_question(&asked, 0), "answer": "Anyone"});
    assert_eq!(chat.turn(json!({"answers": {"answers": [late]}})).await.status, 409);

    let drawn = chat.generate().await;
    let result = reply(&drawn, "RESULT");
    assert_eq!(
        result["text"],
        "Added 3 components and 2 connections to the canvas. \
         Wrote 1 decision and 3 sections in the document."
    );
    assert_eq!(result["result"]["decisions"], plan(&planned)["decisions"]);
    let room = chat.room().await;
    assert_eq!(column(&room["nodes"], "label"), column(&plan(&planned)["components"], "name"));
    assert_eq!(drawn_links(&room), planned_links(plan(&planned)));
    assert_eq!(chat.session().await["phase"], "PHASE_COMPLETE");

    let [analyze, plan] = &provider.calls()[..] else { panic!("{:?}", provider.steps()) };
    assert_eq!((&*analyze.step, &analyze.thinking), ("analyze", &Thinking::level("low")));
    assert_eq!((&*plan.step, &plan.thinking), ("plan", &Thinking::level("medium")));
    assert_eq!(
        section(analyze, "input"),
        [json!({"message": "I want to build a marketplace app"})]
    );
    assert_eq!(section(plan, "brief"), [json!({"goal": "A shop"})]);
    assert_eq!(section(plan, "conversation")[0]["user"], "I want to build a marketplace app");
}

#[tokio::test]
async fn answers_reach_the_model_paired_and_lead_to_a_second_round_then_a_plan() {
    let scene = Scene::start().await;
    let (provider, chat) = (&scene.provider, scene.empty_room().await);
    provider.push(script::questions(&["Who sells?", "How many orders?"]));
    provider.push(script::questions(&["Who sells?", "Which countries?"]));
    scene.will_plan(script::chain_json(&["Web", "API"]));

    let first = chat.say("a marketplace").await;
    let second = chat.answer(&[(open_question(&first, 1), "10k a day")]).await;
    let questions = &reply(&second, "QUESTIONS")["questions"]["questions"];
    assert_eq!(column(questions, "question"), ["Which countries?"], "nothing is asked twice");
    assert!((0..2).all(|index| open_question(&first, index) != open_question(&second, 0)));
    assert_eq!(chat.session().await["clarifyRounds"], 2);
    plan(&chat.answer(&[(open_question(&second, 0), "The EU")]).await);

    assert_eq!(provider.steps(), ["analyze", "analyze", "analyze", "plan"]);
    let calls = provider.calls();
    let paired = |question, answer| [json!({"question": question, "answer": answer})];
    assert_eq!(section(&calls[1], "input"), paired("How many orders?", "10k a day"));
    for call in &calls[2..] {
        assert_eq!(section(call, "input"), paired("Which countries?", "The EU"));
        let asked = section(call, "asked_questions");
        assert_eq!(asked, ["Who sells?", "How many orders?", "Which countries?"]);
        assert!(call.prompt().contains("10k a day"));
    }
    assert_eq!(calls[0].system, calls[2].system, "the instructions can be cached");
}

#[tokio::test]
async fn a_revision_replaces_the_plan_and_a_typed_approval_draws_it() {
    let scene = Scene::start().await;
    let (provider, chat) = (&scene.provider, scene.empty_room().await);
    scene.will_plan(script::chain_json(&["Web", "API", "MySQL"]));
    scene.will_plan(script::chain_json(&["Web", "API", "Postgres"]));
    provider.push(script::analysis("generate")).push(script::analysis("reply"));

    let first = chat.say("A web shop: React, one API, MySQL, 100 orders a day").await;
    assert_eq!(steps(&first), ["analyze", "plan"]);
    let second = chat.say("looks good, but use Postgres").await;
    assert_ne!(plan(&first)["id"], plan(&second)["id"]);
    for call in &provider.calls()[2..] {
        let earlier = &section(call, "undrawn_plan")[0];
        assert_eq!(column(&earlier["components"], "name"), ["Web", "API", "MySQL"]);
        assert_eq!(column(&earlier["connections"], "to"), ["c2", "c3"]);
        assert_eq!(earlier["decisions"][0]["choice"], "PostgreSQL");
    }

    let approved = chat.say("looks good, draw it").await;
    reply(&approved, "RESULT");
    assert_eq!(drawn_links(&chat.room().await), ["Web -> API", "API -> Postgres"]);
    assert_eq!(provider.call_count(), 5);

    // The reasoning outlives the conversation.
    let other = chat.api.chat(&chat.room_id, json!({})).await;
    reply(&other.say("why this database?").await, "TEXT");
    let recorded = section(&scene.last_call(), "document").remove(0);
    assert_eq!(recorded["recorded_decision"]["rationale"], "Orders need transactions.");
}

#[tokio::test]
async fn asking_becomes_planning_with_no_questions_after_three_rounds_and_after_a_skip() {
    let scene = Scene::start().await;
    let provider = &scene.provider;
    let design = || script::chain(&["Web", "API"]);

    provider.push(script::analysis("ask")).push(design());
    plan(&scene.empty_room().await.say("a shop").await);

    let chat = scene.empty_room().await;
    for question in ["One?", "Two?", "Three?"] {
        provider.push(script::questions(&[question]));
        reply(&chat.say("more").await, "QUESTIONS");
    }
    provider.push(script::questions(&["Four?"])).push(design());
    plan(&chat.say("more").await);

    let chat = scene.empty_room().await;
    provider.push(script::questions(&["One?"])).push(design());
    chat.say("a shop").await;
    plan(&chat.skip().await);
    provider.push(script::questions(&["Two?"])).push(design());
    plan(&chat.say("add search").await);

    // Drawing resets the skip.
    reply(&chat.generate().await, "RESULT");
    provider.push(script::questions(&["Three?"]));
    reply(&chat.say("now go global").await, "QUESTIONS");
}

#[tokio::test]
async fn answers_always_lead_to_questions_or_a_plan() {
    let scene = Scene::start().await;
    for decision in ["generate", "reply", "unsupported"] {
        let chat = scene.empty_room().await;
        scene.will_plan(script::chain_json(&["Web", "API"])).push(script::questions(&["Scale?"]));
        scene.provider.push(script::analysis(decision)).push(script::chain(&["Web", "Big API"]));
        chat.say("a shop").await;
        let asked = chat.say("make it bigger").await;

        let answered = chat.answer(&[(open_question(&asked, 0), "Huge")]).await;

        assert_eq!(
            column(&plan(&answered)["components"], "name"),
            ["Web", "Big API"],
            "{decision}"
        );
        assert_eq!(chat.room().await["nodes"], json!([]));
    }
}

#[tokio::test]
async fn approving_when_there_is_no_plan_makes_one() {
    let scene = Scene::start().await;
    scene.provider.push(script::analysis("generate")).push(script::chain(&["Web", "API"]));
    plan(&scene.empty_room().await.say("draw it").await);
}

#[tokio::test]
async fn questions_leave_an_undrawn_plan_drawable() {
    let scene = Scene::start().await;
    let chat = scene.empty_room().await;
    scene.will_plan(script::chain_json(&["Web", "API"])).push(script::questions(&["Scale?"]));
    chat.say("a shop").await;
    reply(&chat.say("make it bigger").await, "QUESTIONS");
    assert_eq!(reply(&chat.generate().await, "RESULT")["result"]["nodeCount"], 2);
}

#[tokio::test]
async fn a_skip_after_a_failed_turn_plans_what_that_turn_asked_for() {
    let scene = Scene::start().await;
    let chat = scene.empty_room().await;
    scene.provider.push(Reply::fault(Fault::BadKey)).push(script::chain(&["Web", "API"]));
    let failed = chat.say("a ticket shop").await;
    assert_eq!(
        (&failed["reply"]["errorCode"], steps(&failed)),
        (&json!("MODEL_SETUP"), vec!["analyze"])
    );

    plan(&chat.skip().await);

    assert_eq!(section(&scene.last_call(), "conversation"), [json!({"user": "a ticket shop"})]);
}

#[tokio::test]
async fn whatever_is_over_long_is_trimmed_not_refused() {
    let scene = Scene::start().await;
    let chat = scene.empty_room().await;
    let many = |what: &str| (1..=30).map(|n| format!("{what} {n}")).collect::<Vec<_>>();
    let lengths = |of: &Value, lists: &[&str]| -> Vec<_> {
        lists.iter().map(|list| items(&of[list]).len()).collect()
    };

    let lists = ["core_features", "non_functional", "constraints", "assumptions", "open_questions"];
    let mut analysis = script::analysis_json("ask");
    lists.iter().for_each(|list| analysis["brief"][list] = many("Item").into());
    let question =
        |text| json!({"id": "q", "question": text, "why": "", "options": many("Option")});
    analysis["questions"] = many("Question").into_iter().map(question).collect();
    scene.provider.push(Reply::json(analysis));
    let asked = chat.say("a shop").await;
    let questions = &reply(&asked, "QUESTIONS")["questions"]["questions"];
    assert_eq!((items(questions).len(), items(&questions[0]["options"]).len()), (3, 4));
    let lists = ["coreFeatures", "nonFunctional", "constraints", "assumptions", "openQuestions"];
    assert_eq!(lengths(&chat.session().await["brief"], &lists), [12, 8, 24, 8, 6]);

    let names = many("Part");
    let mut draft = script::chain_json(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let decision = |title| json!({"title": title, "choice": "x", "alternatives": many("Other")});
    draft["decisions"] = many("Choice").into_iter().map(decision).collect();
    (draft["flows"], draft["assumptions"]) = (many("Flow").into(), many("Guess").into());
    draft["components"][0]["name"] = format!("Part 1 {}", "long ".repeat(200)).into();
    draft["connections"][0]["from"] = "c1".into();
    scene.provider.push(Reply::json(draft));
    let planned = chat.skip().await;
    let lists = ["components", "connections", "flows", "decisions", "assumptions"];
    assert_eq!(lengths(plan(&planned), &lists), [24, 23, 16, 16, 24]);
    assert_eq!(items(&plan(&planned)["decisions"][0]["alternatives"]).len(), 6);
    let warnings = plan(&planned)["warnings"].to_string();
    for cut in [
        "Part 25",
        "Part 24 to Part 25",
        "Flow 17",
        "Choice 17",
        "Other 7",
        "Guess 25",
        "Part 1 long",
    ] {
        assert!(warnings.contains(cut), "{cut}: {warnings}");
    }
    assert_eq!(steps(&planned), ["plan"]);
    assert_eq!(reply(&chat.generate().await, "RESULT")["result"]["nodeCount"], 24);
}
