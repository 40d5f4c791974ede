//! The connection limit, and the caps on one plan.

use super::*;

#[tokio::test]
async fn every_command_that_runs_an_agent_takes_the_limit_and_the_caps() {
    for (binary, command) in [
        ("charrette-agent", None),
        ("charrette", Some("up")),
        ("charrette", Some("chat")),
        ("charrette", Some("eval")),
    ] {
        let output = Setup::new().command(binary).args(command).arg("--help").output().unwrap();
        let help = String::from_utf8(output.stdout).unwrap();
        for (flag, default) in [
            ("--connection-limit", 0),
            ("--max-plan-components", 24),
            ("--max-plan-connections", 48),
        ] {
            let entry = help.split_once(&format!("{flag} <N>")).map_or("", |(_, rest)| rest);
            let stated = entry.split_once("[default: ").map_or("", |(_, rest)| rest);
            assert!(stated.starts_with(&format!("{default}]")), "{binary} {command:?} {flag}");
        }
    }
}

#[tokio::test]
async fn the_caps_are_told_to_the_model_and_what_they_cut_is_named() {
    let setup = Setup::new().env("CHARRETTE_MAX_PLAN_COMPONENTS", 30);
    let scene = Scene::with(setup.env("CHARRETTE_MAX_PLAN_CONNECTIONS", 29)).await;
    let names: Vec<_> = (1..=31).map(|number| format!("Part {number}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let mut links: Vec<_> = names.windows(2).map(|pair| (pair[0], pair[1])).collect();
    links.push(("Part 1", "Part 3"));
    scene.will_plan(script::plan_json(&names, &links));

    let turn = scene.empty_room().await.say("a long pipeline").await;

    let told = &section(&scene.last_call(), "settings")[0]["one_plan_is_cut_after"];
    assert_eq!(*told, json!({"components": 30, "connections": 29}));
    assert_eq!(column(&plan(&turn)["components"], "name"), names[..30]);
    assert_eq!(planned_links(plan(&turn)).len(), 29);
    assert_eq!(
        plan(&turn)["warnings"],
        json!([
            "A plan holds 30 components, so these were left out: Part 31.",
            "These connections were left out with their components: Part 30 to Part 31.",
            "A plan holds 29 connections, so these were left out: Part 1 to Part 3.",
        ])
    );
}

#[tokio::test]
async fn under_a_limit_a_repair_that_drops_the_link_that_was_asked_for_says_so() {
    let scene = Scene::with(Setup::new().env("CHARRETTE_CONNECTION_LIMIT", 4)).await;
    let from = |source| script::plan_json(&["Search"], &[(source, "Search")]);
    scene.will_plan(from("API Gateway")).push(Reply::json(from("Product Service")));

    let turn = scene.microservices(false).await.say("have the gateway call a search service").await;

    assert_eq!(planned_links(plan(&turn)), ["Product Service -> Search"]);
    let warning = "The repair dropped these connections: API Gateway to Search.";
    assert_eq!(plan(&turn)["warnings"], json!([warning]));
    for call in &scene.provider.calls()[1..] {
        assert!(call.system.contains("settings.max_connections"), "{}", call.step);
        assert_eq!(section(call, "settings")[0]["max_connections"], 4);
    }
}
