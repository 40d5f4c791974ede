//! Default technologies, and rates.

use super::{Chat, LIBRARY, has, parts};

#[test]
fn a_default_yields_to_a_named_technology_and_to_a_cloud() {
    let mut chat = Chat::new();
    for (request, expected) in [
        ("a shop for 2M users", ["Order DB on PostgreSQL", "Cache on Redis", "Event Bus on NATS"]),
        ("on AWS", ["Order DB on RDS", "Cache on ElastiCache", "Event Bus on SNS"]),
        (
            "with MySQL and Kafka",
            ["Order DB on MySQL", "Read Replica on MySQL", "Event Bus on Kafka"],
        ),
        ("use Azure", ["Order DB on MySQL", "Cache on Redis", "Event Bus on Kafka"]),
    ] {
        let parts = parts(&chat.plan_for(request));
        assert!(expected.iter().all(|it| parts.contains(&it.to_string())), "{request}: {parts:?}");
    }
    assert!(chat.plan().assumptions.iter().any(|it| it.ends_with("common defaults")));
}

#[test]
fn a_managed_technology_shows_the_cloud() {
    assert!(has(&Chat::new().plan_for("a shop with DynamoDB"), "Event Bus on SNS"));
}

#[test]
fn what_was_ruled_out_does_not_come_back_as_a_default() {
    let mut chat = Chat::new();
    assert!(!has(&chat.plan_for("a URL shortener, no Redis"), "Redis"));
    assert!(!has(&chat.plan_for("add a cart"), "Redis"));
}

#[test]
fn what_the_user_draws_gets_no_default() {
    assert_eq!(parts(&Chat::new().plan_for("API -> Orders DB")), ["API", "Orders DB"]);
}

#[test]
fn stacks_name_only_part_types_and_technologies_that_exist() {
    for stack in &LIBRARY.stacks {
        assert!(stack.defaults.keys().all(|id| LIBRARY.part_types.iter().any(|it| it.id() == id)));
        assert!(stack.signs.iter().all(|name| charrette_catalogue::technology(name).is_some()));
    }
}

#[test]
fn a_flow_has_a_rate_only_if_a_stated_figure_counts_it() {
    let rates = |request| {
        let flows = Chat::new().plan_for(request).document.flows.into_iter();
        flows
            .filter(|it| it.per_second > 0.0)
            .map(|it| (it.title, it.per_second))
            .collect::<Vec<_>>()
    };
    assert_eq!(rates("a shop for 300 orders a minute"), [("Place an order".into(), 5.0)]);
    assert_eq!(rates("a URL shortener: 50M redirects/day"), [("Follow a link".into(), 579.0)]);
    assert_eq!(rates("a shop for 2M users"), []);
    assert_eq!(rates("a shop for 5,000 parcels a day"), []);

    let assumed = "“Place an order” runs 5 times a second, from 300 orders a minute, spread evenly";
    let mut chat = Chat::new();
    chat.plan_for("a shop");
    assert!(chat.plan_for("300 orders a minute").assumptions.contains(&assumed.into()));
}
