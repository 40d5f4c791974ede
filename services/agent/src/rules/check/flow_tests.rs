use charrette_proto::diagram::v1::{Delivery, Role};
use itertools::Itertools;
use serde_json::json;

use super::{
    tests::{assert_rows, check, check_in, draw, drawn, flagged, with_checker},
    *,
};
use crate::fixtures::{draft, room};

fn replies(checked: &Checked) -> Vec<bool> {
    checked.plan.planned_flows[0].steps.iter().map(|step| step.reply).collect()
}

#[test]
#[rustfmt::skip]
fn every_step_is_a_link() {
    assert_rows(&[
        ["A > B", "c=C, B > c, flow Pay: A B c", "C, *B > C", ""],
        ["A > B, C", "flow Pay: A B C B C", "*B > *C", "MissingLink"],
        ["A", "c=C, flow Pay: A c", "C, *A > C", "MissingLink"],
        ["A > B", "disconnect A: B, flow Pay: A B", "Disconnect A from B, *A > *B", "MissingLink"],
        ["A > B, C", "merge B: C, flow Pay: A B", "Merge B into C", ""],
        ["A > B", "flow Pay: A B Z", "", "BadStep"],
        ["A > B > C", "remove C, flow Pay: A B C", "Remove C", "BadStep"],
    ]);
}

#[test]
fn a_step_against_a_sync_link_is_a_reply_and_adds_no_link() {
    let checked = check("A > B > C", "flow Pay: A B C B A");
    assert_eq!(replies(&checked), [false, false, true, true]);
    assert_eq!((&*drawn(&checked), checked.warnings().count()), ("", 0));
}

#[test]
fn a_step_against_an_async_link_needs_its_own_unless_a_broker_sends_it() {
    let mut room = room("A > B");
    room.edges[0].set_delivery(Delivery::Async);
    let back = |room: &_| with_checker(room, |checker| checker.check(draft("flow Pay: B A")));

    let checked = back(&room);
    assert_eq!([drawn(&checked), flagged(&checked)], ["*B > *A", "MissingLink"]);
    assert_eq!(checked.plan.connections[0].delivery(), Delivery::Async);

    room.nodes[0].set_role(Role::Messaging);
    let checked = back(&room);
    assert_eq!((&*drawn(&checked), replies(&checked)), ("", vec![true]));
}

#[test]
fn a_flow_is_drawn_over_the_rooms_edges_with_its_numbers() {
    let steps = json!([
        {"from": "A", "to": "B", "text": "Stores it", "times": 3, "bytes": 200},
        {"from": "B", "to": "A", "times": 1},
    ]);
    let plan = json!({"flows": [{"title": "Pay", "perSecond": 0.5, "steps": steps}]});
    assert_eq!(
        check_in(&room("A > B"), plan.clone()).plan.flows,
        ["Pay: A → B (Stores it), B → A."]
    );

    let flow = draw(&room("A > B"), plan).flows.remove(0);
    let steps = flow.steps.iter().map(|it| (&*it.edge, it.reply, it.times, it.bytes));
    assert_eq!(
        steps.collect_vec(),
        [("e1", false, Some(3.), Some(200.)), ("e1", true, None, None)]
    );
    assert_eq!(flow.per_second, Some(0.5));
}

#[test]
fn what_a_flow_cannot_keep_is_named() {
    let steps = json!([
        {"from": "A", "to": "B", "text": "Asks.", "times": -2},
        {"from": "B", "to": "B", "text": "Thinks"},
    ]);
    let again = json!({"title": "PAY", "steps": [{"from": "B", "to": "A"}]});
    let checked =
        check_in(&room("A > B"), json!({"flows": [{"title": "Pay", "steps": steps}, again]}));

    assert_eq!(checked.plan.flows, ["Pay: A → B (Asks. B: Thinks)."]);
    assert_eq!(
        checked.warnings().collect_vec(),
        [
            r#"In the flow "Pay", times was left out: -2 is not from 0 to 1e15."#,
            r#"In the flow "Pay", the step "Thinks" stays inside B, so it is told with the step before it."#,
            r#"A second flow called "PAY" was left out."#,
        ]
    );
}

#[test]
fn a_flow_that_loses_every_step_gets_one_warning() {
    let steps =
        json!([{"from": "A", "to": "X"}, {"from": "X", "to": "Y"}, {"from": "A", "to": "A"}]);
    let checked = check_in(&room("A > B"), json!({"flows": [{"title": "Pay", "steps": steps}]}));
    assert_eq!(checked.problems.len(), 2);
    assert_eq!(
        checked.warnings().collect_vec(),
        [r#"The flow "Pay" was left out: no step of it joins two components that exist."#]
    );
}
