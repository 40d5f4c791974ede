//! What becomes of flows and decisions when their nodes and edges go.

use super::*;

#[test]
fn a_removal_takes_its_steps_and_says_so() {
    let mut history = History::documented();
    let change = history.edit(ANA, json!([{"removeNode": {"id": "db"}}]));
    assert_eq!(history.steps("Browse"), ["Web>API", "API>Web"]);
    assert!(history.room.decisions[0].nodes.is_empty());
    assert_warns(
        &change,
        &[
            r#"Removed step 2 of the flow "Browse": the connection from "API" to "DB" is gone."#,
            r#"The decision "Store" is no longer about "DB""#,
        ],
    );
}

#[test]
fn a_flow_goes_with_its_last_step_but_one_that_had_none_stays() {
    let mut history = History::documented();
    history.edit(ANA, json!([{"setFlow": {"title": "Draft"}}]));
    let (change, _) = history.draw(json!({"edits": [edit(&history, "API", "remove", json!({}))]}));
    let expected = [
        r#"Removed the flow "Browse""#,
        r#"The section "Risks" still names "API", which was removed."#,
    ];
    assert_warns(&change, &expected);
    assert_eq!(history.room.flows.iter().map(|it| &it.title).collect::<Vec<_>>(), ["Draft"]);
}

#[test]
fn a_merge_hands_steps_and_decisions_to_the_last_survivor() {
    let mut history = History::documented();
    history.edit(
        ANA,
        json!([
            {"addNode": {"id": "log", "label": "Log"}},
            {"addNode": {"id": "lake", "label": "Lake"}},
            {"addEdge": {"id": "appends", "source": "api", "target": "log"}},
        ]),
    );
    let change = history.edit(
        ANA,
        json!([
            {"mergeNodes": {"ids": ["db"], "into": "log"}},
            {"mergeNodes": {"ids": ["log"], "into": "lake"}},
        ]),
    );
    assert_warns(&change, &[]);
    assert_eq!(history.steps("Browse"), ["Web>API", "API>Lake", "API>Web"]);
    assert_eq!(history.room.decisions[0].nodes, ["lake"]);
}

#[test]
fn a_step_between_merged_nodes_is_lost_and_named() {
    let mut history = History::documented();
    let change = history.edit(ANA, json!([{"mergeNodes": {"ids": ["db"], "into": "api"}}]));
    assert_warns(&change, &["Removed step 2"]);
    assert_eq!(history.steps("Browse"), ["Web>API", "API>Web"]);
}

#[test]
fn a_step_moves_to_a_link_that_the_same_change_drew_again() {
    for (source, target) in [("api", "db"), ("db", "api")] {
        let mut history = History::documented();
        let (change, _) = history.draw(json!({
            "edits": [edit(&history, "API", "disconnect", json!({"other": old("db")}))],
            "connections": [{"from": old(source), "to": old(target)}],
        }));
        assert_warns(&change, &[]);
        assert_eq!(history.steps("Browse"), ["Web>API", "API>DB", "API>Web"]);
    }
}

#[test]
fn a_step_whose_link_gets_another_end_is_named() {
    let mut history = History::documented();
    let change = history.edit(ANA, json!([{"updateEdge": {"id": "reads", "source": "web"}}]));
    assert_warns(&change, &[r#"Step 2 of the flow "Browse" now uses a connection from "Web""#]);
}

#[test]
fn a_decision_is_stale_once_its_own_nodes_have_all_left_its_technology() {
    let set =
        |id: &str, technology: &str| json!({"updateNode": {"id": id, "technology": technology}});
    let decision =
        json!({"title": "Store", "choice": "Postgres with an outbox", "nodes": ["api", "db"]});
    let mut history = History::shop();
    history.edit(ANA, ["web", "api", "db"].map(|id| set(id, "PostgreSQL")).to_vec().into());
    history.edit(ANA, json!([{"setDecision": decision}]));

    assert_warns(&history.edit(ANA, json!([set("api", "MySQL")])), &[]);
    assert_warns(
        &history.edit(ANA, json!([set("db", "MySQL")])),
        &[r#"The decision "Store" still names "PostgreSQL", which its components no longer use."#],
    );
}
