use charrette_proto::diagram::v1::{Delivery, Kind};
use serde_json::json;

use super::*;

/// One line of a Collector's file.
pub fn export(
    service: &str,
    (id, parent): (&str, &str),
    kind: u8,
    attributes: &[(&str, &str)],
) -> String {
    let list = |pairs: &[(&str, &str)]| -> Vec<_> {
        pairs
            .iter()
            .map(|(key, value)| json!({"key": key, "value": {"stringValue": value}}))
            .collect()
    };
    let span = json!({"traceId": "t", "spanId": id, "parentSpanId": parent, "kind": kind, "attributes": list(attributes)});
    let resource =
        json!({"attributes": list(&[("service.name", service), ("telemetry.sdk.language", "go")])});
    json!({"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": [span]}]}]})
        .to_string()
        + "\n"
}

fn checkout() -> String {
    let kafka = [("messaging.system", "kafka")];
    [
        export("web", ("1", ""), 3, &[("server.address", "front.example")]),
        export("CartService", ("2", "1"), 2, &[]),
        export(
            "CartService",
            ("3", "2"),
            3,
            &[("db.system", "redis"), ("server.address", "10.0.0.7")],
        ),
        export("CartService", ("4", "2"), 4, &kafka),
        export("mailer", ("5", "4"), 5, &kafka),
        export(
            "mailer",
            ("6", "5"),
            3,
            &[("url.full", "https://me:hunter2@mail.example/v1?key=hunter2")],
        ),
    ]
    .concat()
}

#[test]
fn spans_show_calls_stores_brokers_and_outside_systems() {
    let system = scanned(&[("traces.jsonl", &checkout())]);
    let expected = [
        "CartService>kafka",
        "CartService>redis",
        "kafka>mailer",
        "mailer>mail.example",
        "web>CartService",
    ];
    assert_eq!(links(&system), expected);
    assert_eq!(place_of_link(&system, "web", "CartService"), "traces.jsonl:2");
    let kinds = ["redis", "kafka", "mail.example"].map(|key| component(&system, key).kind);
    assert_eq!(kinds, [Kind::Cache, Kind::Stream, Kind::External]);
    assert_eq!(system.links.iter().filter(|it| it.delivery == Delivery::Async).count(), 2);
    assert!(!format!("{system:?}").contains("hunter2"));
}

#[test]
fn traces_add_their_calls_to_the_deployed_components() {
    let file = "services: {web: , cart: , mailer: {command: 'bus:9092'}, bus: {image: kafka}, basket: {image: redis}}";
    let system = scanned(&[("compose.yaml", file), ("traces.json", &checkout())]);
    let expected = ["bus>mailer", "cart>basket", "cart>bus", "mailer>mail.example", "web>cart"];
    assert_eq!(links(&system), expected);
    assert_eq!(component(&system, "cart").technology, "Go");
}
