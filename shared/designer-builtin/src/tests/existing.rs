//! A system that is described by its parts is drawn as described.

use super::{Chat, has, names};

#[test]
fn a_described_shop_is_not_the_textbook_shop() {
    let mut chat = Chat::new();
    chat.context.max_connections = Some(4);
    let plan = chat.plan_for(
        "Document our existing e-commerce system. A web shop and a mobile app call one Kong API \
        gateway, which routes to seven services: catalog, search, cart, checkout, orders, accounts \
        and reviews. Catalog, orders, accounts and reviews each have their own Postgres, cart uses \
        Redis, and search uses OpenSearch. Checkout calls cart, catalog, orders, Stripe and a tax \
        service from Avalara. Catalog, orders and reviews publish to Kafka; search, an email worker \
        (SendGrid) and a warehouse connector consume from it. It must survive the loss of a zone.",
    );
    assert_eq!(plan.graph.components.iter().filter(|it| it.kind == "gateway").count(), 1);
    for part in ["Mobile App", "Accounts Database on PostgreSQL", "Tax Service on Avalara"] {
        assert!(has(&plan, part), "{part}: {:?}", names(&plan));
    }
    assert_eq!((plan.graph.components.len(), plan.graph.connections.len()), (22, 27));
    assert!(
        plan.summary.ends_with("part: “It must survive the loss of a zone”."),
        "{}",
        plan.summary
    );
    assert_eq!(chat.problems(), [""; 0]);
}

#[test]
fn stated_links_are_drawn_and_no_others() {
    let cases: [(&str, &[&str]); 4] = [
        (
            "Traffic comes through Cloudflare to a Django server. It reads and writes MySQL. \
            Celery workers send email via SES.",
            &["Cloudflare -> Django Server", "Django Server -> MySQL", "Celery Workers -> SES"],
        ),
        (
            "We run a booking site. The Vue frontend talks to a Go API, which uses MongoDB and calls \
            Adyen for payments. A cron job exports bookings to BigQuery.",
            &[
                "Vue Frontend -> Go API",
                "Go API -> MongoDB",
                "Go API -> Adyen",
                "Cron Job -> BigQuery",
            ],
        ),
        (
            "Our setup: a Rails monolith behind Caddy, with Sidekiq workers pulling jobs from Redis.",
            &["Caddy -> Rails Monolith", "Sidekiq Workers -> Redis"],
        ),
        (
            "A kiosk app calls a Flask API. It publishes to RabbitMQ. A print worker consumes from RabbitMQ.",
            &["Kiosk App -> Flask API", "Flask API ~> RabbitMQ", "RabbitMQ ~> Print Worker"],
        ),
    ];
    for (request, links) in cases {
        let mut chat = Chat::new();
        chat.plan_for(request);
        assert_eq!(chat.links(), links);
    }
}

#[test]
fn links_between_parts_that_are_only_named_are_called_guesses() {
    let plan = Chat::new().plan_for("Our online shop has a React frontend, a Go API and Postgres");
    assert!(!has(&plan, "Order") && has(&plan, "Go API"), "{:?}", names(&plan));
    assert!(plan.summary.contains("guesses"), "{}", plan.summary);
}

#[test]
fn what_a_team_has_does_not_replace_what_it_asks_for() {
    let plan = Chat::new().plan_for("We use MySQL and Redis today, and need a URL shortener");
    assert!(has(&plan, "Link DB on MySQL"), "{:?}", names(&plan));
}

#[test]
fn a_stray_word_is_no_component() {
    let cases: [(&str, &[&str], &[&str]); 3] = [
        (
            "We run a Django monolith with one MySQL (2 TB) and Celery. On Mondays the whole site \
            crawls. We don't want microservices or Kafka. What would you do?",
            &["Django Monolith", "MySQL", "Celery"],
            &["Django Monolith -> MySQL", "Django Monolith -> Celery"],
        ),
        (
            "We have nine Flask services talking over gRPC behind Envoy, all sharing one Postgres. \
            Billing calls three of them in a loop and p95 is 2 seconds. Help.",
            &["Flask Services", "Envoy", "Postgres"],
            &["Envoy -> Flask Services", "Flask Services -> Postgres"],
        ),
        (
            "Today, depots send XML over SFTP, a cron job loads it into MySQL, and a Go API in \
            Frankfurt reads from MySQL and calls Zorblax. It is too slow.",
            &["Cron Job", "MySQL", "Go API", "Zorblax"],
            &["Cron Job -> MySQL", "Go API -> MySQL", "Go API -> Zorblax"],
        ),
    ];
    for (request, parts, links) in cases {
        let mut chat = Chat::new();
        let plan = chat.plan_for(request);
        assert_eq!(names(&plan), parts);
        assert_eq!(chat.links(), links);
        assert!(plan.summary.starts_with("Only the parts and links that I recognised"));
        assert!(plan.summary.contains("I cannot advise"), "{}", plan.summary);
    }
}

#[test]
fn a_problem_that_names_no_part_gets_no_design() {
    let reply =
        Chat::new().say("Our checkout is slow and buyers complain. What should we do?").reply;
    assert!(reply.contains("I cannot advise"), "{reply}");
}
