use super::design;
use crate::{Error, review, review_without, wording};

const SHOP: &str = "Web=client -> API=service -> DB=database @Data; API -> Cache=cache @Hot/Data; \
    API ~> Q=queue ~> W=worker; W -> Mail=external; \
    flow Browse 900: Web>API, API>Cache, Cache>API, API>Web; \
    flow Pay 100: Web>API, API>DB, API>Q, API>Web, Q>W, W>Mail";

fn flows_without(text: &str, part: &str) -> (String, String) {
    let review = review_without(&design(text), part).unwrap();
    (review.broken_flows.join(" "), review.delayed_flows.join(" "))
}

#[test]
fn a_flow_stops_without_what_it_waits_on_or_publishes_to_and_is_delayed_by_the_rest() {
    let expected = [
        ("Web", "Browse Pay", ""),
        ("API", "Browse Pay", ""),
        ("DB", "Pay", ""),
        ("Q", "Pay", ""),
        ("W", "", "Pay"),
        ("Mail", "", "Pay"),
    ];
    for (part, broken, delayed) in expected {
        assert_eq!(flows_without(SHOP, part), (broken.into(), delayed.into()), "{part}");
    }
}

#[test]
fn a_broker_keeps_messages_however_its_links_are_drawn() {
    let text = "API=service -> Q=queue -> W=worker; flow Pay: API>Q, Q>W; flow Drain: Q>W";
    assert_eq!(flows_without(text, "W"), (String::new(), "Pay Drain".into()));
}

#[test]
fn a_group_fails_with_everything_inside_it() {
    assert_eq!(flows_without(SHOP, "data"), ("Browse Pay".into(), String::new()));
    assert_eq!(flows_without(SHOP, "Hot"), ("Browse".into(), String::new()));
}

#[test]
fn what_only_broken_flows_use_is_stopped() {
    let room = design(SHOP);
    let review = review_without(&room, "db").unwrap();
    assert_eq!(review.stopped, ["DB", "Q", "W", "Mail", "API>DB", "API>Q", "Q>W", "W>Mail"]);
    let expected = [
        "Flows that stop: Pay.",
        "Flows that go on: Browse.",
        "Components that wait on it: Web, API.",
    ];
    assert_eq!(wording::failure(&room, &review), expected);
}

#[test]
fn a_name_that_is_unknown_or_shared_is_refused() {
    let mut room = design(SHOP);
    let unknown = review_without(&room, "cach").unwrap_err().to_string();
    assert!(unknown.contains(r#"name "cach"; the components are "Cache", "#), "{unknown}");
    room.nodes[2].label = "Cache".into();
    assert_eq!(review_without(&room, "cache"), Err(Error::AmbiguousName("cache".into())));
}

#[test]
fn components_are_ranked_by_the_flows_and_then_the_components_that_depend_on_them() {
    let ranking = review(&design(SHOP)).ranking;
    let ids: Vec<_> = ranking.iter().map(|impact| impact.id.as_str()).collect();
    assert_eq!(ids, ["API", "Cache", "DB", "Q", "Mail", "W"]);
    assert_eq!(wording::impact(&ranking[0]), "stops 2 flows (1,000/s) and holds up 1 component");
}
