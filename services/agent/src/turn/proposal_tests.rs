use charrette_proto::{agent::v1::outcome::Action, design::v1::Plan};
use serde_json::{Value, json};

use super::*;
use crate::fixtures::room;

fn read(proposal: Value) -> Proposal {
    serde_json::from_value(proposal).unwrap()
}

fn plan_for(canvas: &str, proposal: Value) -> Plan {
    let conversation = Conversation { allow_edits: true, ..Default::default() };
    // A designer's caps do not hold for a proposal.
    let config = Config { max_plan_components: 1, max_plan_connections: 1, ..Default::default() };
    match run_proposal(&Ids::default(), &config, &conversation, &room(canvas), read(proposal))
        .action
    {
        Some(Action::Plan(plan)) => plan,
        other => panic!("not a plan: {other:?}"),
    }
}

fn many(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

#[test]
fn a_proposal_at_its_limits_is_kept_whole() {
    let link = |n: usize| json!({"from": format!("P{n}"), "to": format!("P{}", (n + 1) % 300)});
    let steps = |n| many(if n == 0 { 200 } else { 2 }, link);
    let proposal = json!({
        "components": many(300, |n| json!({"name": format!("P{n}")})),
        "connections": many(300, link),
        "flows": many(100, |n| json!({"title": format!("F{n}"), "steps": steps(n)})),
        "decisions": many(100, |n| json!({"title": format!("D{n}"), "choice": "Yes"})),
        "sections": many(100, |n| json!({"title": format!("S{n}"), "text": "Words."})),
        "assumptions": many(100, |n| json!(format!("A{n}"))),
    });
    proposal::check_size(&read(proposal.clone())).unwrap();

    let plan = plan_for("", proposal);

    assert_eq!(plan.warnings, [""; 0]);
    assert_eq!([plan.components.len(), plan.connections.len()], [300; 2]);
    let Plan { planned_flows: flows, decisions, sections, assumptions, .. } = plan;
    assert_eq!([flows.len(), decisions.len(), sections.len(), assumptions.len()], [100; 4]);
    assert_eq!(flows[0].steps.len(), 200);
}

#[test]
fn a_proposal_past_a_limit_is_refused() {
    let blank = |count| many(count, |_| json!({}));
    for (proposal, field) in [
        (json!({"components": blank(301)}), "components"),
        (json!({"connections": blank(1_201)}), "connections"),
        (json!({"flows": blank(101)}), "flows"),
        (json!({"flows": [{"steps": blank(201)}]}), "flows.steps"),
        (json!({"flows": many(11, |_| json!({"steps": blank(200)}))}), "flows.steps"),
        (json!({"decisions": blank(101)}), "decisions"),
        (json!({"sections": blank(101)}), "sections"),
        (json!({"assumptions": many(101, |_| json!(""))}), "assumptions"),
    ] {
        let refusal = proposal::check_size(&read(proposal)).unwrap_err();
        assert_eq!(refusal.field(), format!("proposal.{field}"));
    }
}

#[test]
fn a_flawed_proposal_is_cleaned_and_told_what_was_wrong() {
    let plan = plan_for(
        "API",
        json!({
            "components": [{"name": "EX-4300", "kind": "gizmo"}],
            "connections": [{"from": "n1", "to": "EX-4300", "delivery": "soon"}, {"from": "API", "to": "Z"}],
            "edits": [{"action": "paint", "target": "API"}],
        }),
    );
    assert_eq!((&*plan.components[0].name, plan.connections.len()), ("EX-4300", 1));
    assert_eq!(
        plan.warnings,
        [
            r#""EX-4300" has the unknown kind "gizmo", which was ignored."#,
            r#"The connection from "n1" to "EX-4300" has the unknown delivery "soon", so it is sync."#,
            r#"The edit to "API" was left out: "paint" is not an action."#,
            "The connection from API to Z was left out: there is no “Z”.",
        ]
    );
}
