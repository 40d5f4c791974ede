use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    tests::{check_in, draw, drawn, flagged, with_checker, written},
    *,
};
use crate::fixtures::room;

/// A plan of components such as `Web=client`, and links such as `Web>DB`.
fn plan(components: &str, links: &str) -> Value {
    let components = components.split_terminator(", ").filter_map(|it| it.split_once('='));
    let links = links.split(", ").filter_map(|it| it.split_once('>'));
    json!({
        "components": components.map(|(name, kind)| json!({"id": name.to_lowercase(), "name": name, "kind": kind})).collect_vec(),
        "connections": links.map(|(from, to)| json!({"from": from, "to": to})).collect_vec(),
    })
}

fn exposed() -> Value {
    plan("Web App=client, API=service, Orders DB=database", "Web App>API, Web App>Orders DB")
}

fn problems(request: &str, plan: Value) -> String {
    with_checker(&room(""), |checker| {
        flagged(&Checker { request: Some(request), ..checker }.check(written(plan)))
    })
}

#[test]
fn a_plan_has_the_findings_that_it_adds_and_clears() {
    let checked = check_in(&room(""), exposed());
    let [added] = &checked.plan.added_findings[..] else { panic!("{:?}", checked.plan) };
    assert_eq!(
        (&*added.rule, added.ids.join(", ")),
        ("exposed-store", "component-1, component-3".into())
    );

    let canvas = draw(&room(""), exposed());
    let mut mend = plan("", "API>Orders DB");
    let unrelated = check_in(&canvas, mend.clone()).plan;
    assert_eq!((unrelated.added_findings.len(), unrelated.cleared_findings.len()), (0, 0));
    mend["edits"] = json!([{"action": "disconnect", "target": "Web App", "value": "Orders DB"}]);
    assert_eq!(check_in(&canvas, mend).plan.cleared_findings[0].rule, "exposed-store");
}

#[test]
fn only_an_error_that_the_user_did_not_state_is_a_problem() {
    let unread = || plan("API=service, Mail Queue=queue", "API>Mail Queue");
    let table = [
        ("A shop for plants", exposed(), "ReviewError"),
        ("A web app for a shop. Keep orders for a year.", exposed(), "ReviewError"),
        ("Our web app queries the database itself", exposed(), ""),
        ("The browser talks straight to the DB", exposed(), ""),
        ("Web App -> Orders DB", exposed(), ""),
        ("Die Web App fragt die Orders DB ab", exposed(), ""),
        ("The web app must never talk to the orders DB directly", exposed(), "ReviewError"),
        ("Design a web service for orders", exposed(), "ReviewError"),
        ("An app for users of an online store", exposed(), "ReviewError"),
        ("It needs a queue.", unread(), "ReviewError"),
        ("The API puts mail on a queue.", unread(), ""),
    ];
    for (request, plan, expected) in table {
        assert_eq!(problems(request, plan), expected, "{request}");
    }
}

#[test]
fn a_repair_may_drop_what_an_error_was_about_and_nothing_else() {
    let repaired = |first: Value, repair: Value| {
        with_checker(&room(""), |checker| {
            let checker = Checker { request: Some("A shop"), ..checker };
            let first = checker.check(written(first));
            let repaired =
                checker.improve(&first, serde_json::from_value(repair).unwrap()).unwrap();
            assert_eq!(repaired.plan.added_findings, []);
            drawn(&repaired)
        })
    };
    let mended = plan("Web App=client, API=service, Orders DB=database", "API>Orders DB");
    assert_eq!(
        repaired(exposed(), mended),
        "Web App, API, Orders DB, API > Orders DB, Web App > API"
    );

    let unread = plan("Web=client, API=service, Jobs=queue", "Web>API, API>Jobs");
    assert_eq!(repaired(unread, plan("Web=client, API=service", "Web>API")), "Web, API, Web > API");
}
