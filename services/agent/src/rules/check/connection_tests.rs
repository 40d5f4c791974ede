//! Several connections between the same two components.

use itertools::Itertools;
use serde_json::{Value, json};

use super::tests::{check_in, draw, drawn, flagged, with_checker, written};
use crate::fixtures::room;

fn link(label: &str, delivery: &str) -> Value {
    json!({"from": "API", "to": "Billing", "label": label, "delivery": delivery})
}

#[test]
fn a_call_and_a_message_are_both_drawn_and_each_step_finds_its_own() {
    let steps = json!([
        {"from": "API", "to": "Billing", "text": "Asks for a quote"},
        {"from": "Billing", "to": "API", "text": "The price"},
        {"from": "API", "to": "Billing", "text": "Announces: order placed"},
    ]);
    let plan = json!({
        "connections": [link("order placed", "async"), link("quote", "sync")],
        "flows": [{"title": "Order", "steps": steps}],
    });
    let after = draw(&room("API, Billing"), plan);

    let label = |id: &String| &after.edges.iter().find(|edge| edge.id == *id).unwrap().label;
    let used = after.flows[0].steps.iter().map(|step| label(&step.edge));
    assert_eq!(used.collect_vec(), ["quote", "quote", "order placed"]);

    let relabel = json!({"action": "relabel", "target": "API -> Billing", "value": "sold"});
    assert_eq!(
        drawn(&check_in(&after, json!({"edits": [relabel]}))),
        r#"Label the async link from API to Billing "sold""#
    );
}

#[test]
fn two_of_one_delivery_share_a_link() {
    let links = [link("quote", "sync"), link("refund", "sync")];
    let checked = check_in(&room("API, Billing"), json!({"connections": links}));
    assert_eq!(
        checked.plan.connections.iter().map(|it| &it.label).collect_vec(),
        ["quote / refund"]
    );
    assert_eq!(
        checked.warnings().collect_vec(),
        [r#"Two connections from API to Billing are drawn as one: "quote / refund"."#]
    );
}

#[test]
fn a_link_on_the_canvas_is_not_drawn_again_and_a_lost_label_is_named() {
    let before = draw(&room("API, Billing"), json!({"connections": [link("sold", "async")]}));
    let again = |link| check_in(&before, json!({"connections": [link]}));
    assert_eq!(flagged(&again(link("", "sync"))), "RepeatedLink");
    assert_eq!(flagged(&again(link("Sold", "async"))), "RepeatedLink");
    assert_eq!(drawn(&again(link("quote", "sync"))), "*API > *Billing");
    assert!(again(link("refunded", "async")).warnings().join("").contains("“refunded” from API"));
}

#[test]
fn a_repair_cannot_keep_only_one_of_two() {
    for (second, expected) in
        [("async", &["quote", "refund"][..]), ("sync", &["quote / refund"][..])]
    {
        with_checker(&room("API, Billing"), |checker| {
            let first = checker.check(written(json!({
                "components": [{"name": "Log"}],
                "connections": [link("quote", "sync"), link("refund", second)],
            })));
            let repair =
                json!({"connections": [link("quote", "sync"), {"from": "API", "to": "Log"}]});
            let repaired =
                checker.improve(&first, serde_json::from_value(repair).unwrap()).unwrap();
            let labels = repaired.plan.connections.iter().map(|it| it.label.as_str());
            assert_eq!(labels.filter(|label| !label.is_empty()).collect_vec(), expected);
        });
    }
}
