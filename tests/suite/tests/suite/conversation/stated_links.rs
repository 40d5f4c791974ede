//! A system that the user describes is drawn with every link that they stated.

use super::*;

const REQUEST: &str = "Document our existing e-commerce system. A web shop and a mobile app call \
    one Kong API gateway, which routes to seven services: catalog, search, cart, checkout, orders, \
    accounts and reviews. Catalog, orders, accounts and reviews each have their own Postgres, cart \
    uses Redis, and search uses OpenSearch. Checkout calls cart, catalog, orders, Stripe and a tax \
    service from Avalara. Catalog, orders and reviews publish to Kafka; search, an email worker \
    (SendGrid) and a warehouse connector consume from it.";

/// Names, with their kind and technology.
const COMPONENTS: [(&str, &str, &str); 11] = [
    ("Web Shop, Mobile App", "client", ""),
    ("Gateway", "gateway", "Kong"),
    ("Catalog, Search, Cart, Checkout, Orders, Accounts, Reviews", "service", ""),
    ("Catalog DB, Orders DB, Accounts DB, Reviews DB", "database", "PostgreSQL"),
    ("Cart Store", "cache", "Redis"),
    ("Search Index", "search", "OpenSearch"),
    ("Payments", "external", "Stripe"),
    ("Tax", "external", "Avalara"),
    ("Events", "stream", "Kafka"),
    ("Email Worker, Warehouse Connector", "worker", ""),
    ("Email", "external", "SendGrid"),
];

/// Each name on the left is linked to each on the right.
const LINKS: [(&str, &str, &str); 12] = [
    ("Web Shop, Mobile App", "sync", "Gateway"),
    ("Gateway", "sync", "Catalog, Search, Cart, Checkout, Orders, Accounts, Reviews"),
    ("Catalog", "sync", "Catalog DB"),
    ("Orders", "sync", "Orders DB"),
    ("Accounts", "sync", "Accounts DB"),
    ("Reviews", "sync", "Reviews DB"),
    ("Cart", "sync", "Cart Store"),
    ("Search", "sync", "Search Index"),
    ("Checkout", "sync", "Cart, Catalog, Orders, Payments, Tax"),
    ("Catalog, Orders, Reviews", "async", "Events"),
    ("Events", "async", "Search, Email Worker, Warehouse Connector"),
    ("Email Worker", "sync", "Email"),
];

const ORDER: [&str; 10] = [
    "Web Shop",
    "Gateway",
    "Checkout",
    "Payments",
    "Checkout",
    "Orders",
    "Events",
    "Email Worker",
    "Email",
    "Email Worker",
];

fn stated() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    LINKS.into_iter().flat_map(|(sources, delivery, targets)| {
        let from_each = move |from| targets.split(", ").map(move |to| (from, delivery, to));
        sources.split(", ").flat_map(from_each)
    })
}

fn faithful_plan() -> Value {
    let components = COMPONENTS.into_iter().flat_map(|(names, kind, technology)| {
        names
            .split(", ")
            .map(move |name| json!({"name": name, "kind": kind, "technology": technology}))
    });
    let connections =
        stated().map(|(from, delivery, to)| json!({"from": from, "to": to, "delivery": delivery}));
    let steps = ORDER.windows(2).map(|pair| json!({"from": pair[0], "to": pair[1]}));
    json!({
        "title": "Online Shop",
        "summary": "The shop as it runs today.",
        "components": components.collect::<Value>(),
        "connections": connections.collect::<Value>(),
        "flows": [{"title": "Place an order", "steps": steps.collect::<Value>()}],
    })
}

#[tokio::test]
async fn an_existing_shop_is_drawn_with_all_27_links_in_two_calls() {
    let scene = Scene::start().await;
    let chat = scene.empty_room().await;
    scene.will_plan(faithful_plan());

    let planned = chat.say(REQUEST).await;
    let drawn = chat.generate().await;

    assert_eq!(plan(&planned)["warnings"], json!([]));
    assert_eq!(reply(&drawn, "RESULT")["result"]["warnings"], json!([]));
    let room = chat.room().await;
    let arrow = |delivery| if delivery == "async" { "~>" } else { "->" };
    let expected: Vec<_> =
        stated().map(|(from, how, to)| format!("{from} {} {to}", arrow(how))).collect();
    assert_eq!((expected.len(), items(&room["nodes"]).len()), (27, 22));
    assert_eq!(drawn_links(&room), expected);
    assert_eq!(items(&room["flows"][0]["steps"]).len(), ORDER.len() - 1);

    assert_eq!(scene.provider.steps(), ["analyze", "plan"]);
    for call in scene.provider.calls() {
        assert!(!call.body.to_string().contains("max_connections"), "{}", call.step);
    }
}
