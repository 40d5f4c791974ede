//! Kinds, technologies and replicas, and the defaults that follow them.

use charrette_proto::diagram::v1::{Role, Shape};

use super::*;
use crate::look;

/// The label, kicker, role and shape of a node that was added and then updated.
fn look_after(mut added: Value, mut update: Value) -> (String, String, Role, Shape) {
    (added["id"], update["id"]) = (json!("n"), json!("n"));
    let mut history = History::default();
    history.edit(ANA, json!([{"addNode": added}]));
    history.edit(ANA, json!([{"updateNode": update}]));
    let node = &history.room.nodes[0];
    (node.label.clone(), node.kicker.clone(), node.role(), node.shape())
}

#[track_caller]
fn assert_look(added: Value, update: Value, expected: (&str, Role, Shape)) {
    let (_, kicker, role, shape) = look_after(added, update);
    assert_eq!((kicker.as_str(), role, shape), expected);
}

#[test]
fn a_kind_or_a_technology_gives_the_defaults() {
    let queue = json!({"label": "Jobs", "kind": "KIND_QUEUE"});
    assert_look(queue, json!({}), ("Queue", Role::Messaging, Shape::Hexagon));
    let postgres = json!({"label": "Jobs", "technology": "PostgreSQL"});
    assert_look(postgres, json!({}), ("PostgreSQL", Role::Data, Shape::Cylinder));
    let both = json!({"label": "Jobs", "kind": "KIND_QUEUE", "technology": "PostgreSQL"});
    assert_look(both, json!({}), ("PostgreSQL", Role::Messaging, Shape::Hexagon));
    assert_look(json!({"label": "Jobs"}), json!({}), ("", Role::Compute, Shape::Rectangle));
}

#[test]
fn defaults_follow_a_new_kind() {
    let stream = json!({"kind": "KIND_STREAM"});
    let expected = ("Stream", Role::Messaging, Shape::Hexagon);
    assert_look(json!({"label": "Log", "kind": "KIND_DATABASE"}), stream.clone(), expected);
    assert_look(json!({"label": "Log"}), stream.clone(), expected);
    let untyped = json!({"label": "Log", "kicker": "Database", "role": "ROLE_DATA"});
    assert_look(untyped, stream, expected);
}

#[test]
fn defaults_follow_a_new_technology_as_far_as_it_gave_them() {
    let kafka = json!({"technology": "Kafka"});
    let stream = ("Kafka", Role::Messaging, Shape::Hexagon);
    assert_look(json!({"label": "Events", "technology": "PostgreSQL"}), kafka.clone(), stream);
    assert_look(json!({"label": "Backbone"}), kafka.clone(), stream);

    let typed = json!({"label": "Events", "kind": "KIND_DATABASE", "technology": "PostgreSQL"});
    assert_look(typed.clone(), kafka, stream);
    assert_look(typed, json!({"technology": ""}), ("Database", Role::Data, Shape::Cylinder));
    let client = json!({"label": "Shop", "kicker": "Client", "role": "ROLE_ENTRY"});
    assert_look(client, json!({"technology": "Rust"}), ("Rust", Role::Entry, Shape::Pill));
}

#[test]
fn what_someone_chose_does_not_follow() {
    let chosen = json!({
        "label": "Log", "kind": "KIND_DATABASE", "technology": "PostgreSQL",
        "kicker": "Audit", "role": "ROLE_OUTPUT", "shape": "SHAPE_CIRCLE",
    });
    let update = json!({"kind": "KIND_STREAM", "technology": "Kafka"});
    assert_look(chosen, update, ("Audit", Role::Output, Shape::Circle));

    let update = json!({"kind": "KIND_STREAM", "kicker": "Audit", "shape": "SHAPE_CIRCLE"});
    let plain = json!({"label": "Log", "kind": "KIND_DATABASE"});
    assert_look(plain, update, ("Audit", Role::Messaging, Shape::Circle));
}

#[test]
fn a_new_technology_replaces_the_one_in_an_older_kicker_and_label() {
    let older =
        json!({"label": "Attempt Log (Postgres)", "kicker": "PostgreSQL", "role": "ROLE_DATA"});
    let (label, kicker, ..) = look_after(older, json!({"technology": "ClickHouse"}));
    assert_eq!((label.as_str(), kicker.as_str()), ("Attempt Log", "ClickHouse"));

    let (label, ..) = look_after(json!({"label": "Log (EU)"}), json!({"technology": "Kafka"}));
    assert_eq!(label, "Log (EU)");
}

#[test]
fn replicas_are_marked_from_two_and_can_be_made_unknown() {
    let mut history = History::shop();
    for (replicas, line) in [(3, "Go ×3"), (1, "Go")] {
        let update = json!({"id": "api", "technology": "Go", "replicas": replicas});
        history.edit(ANA, json!([{"updateNode": update}]));
        assert_eq!(look::kicker_line(history.node("API")), line);
    }
    history.edit(ANA, json!([{"updateNode": {"id": "api", "clearReplicas": true}}]));
    assert_eq!(history.node("API").replicas, None);

    let both = json!([{"updateNode": {"id": "api", "replicas": 2, "clearReplicas": true}}]);
    assert!(history.refusal(both).to_string().contains("both set and cleared"));
}

#[test]
fn a_plan_edits_in_place_and_moves_nothing() {
    let mut history = History::shop();
    let before = history.room.clone();
    let (change, tally) = history.draw(json!({"edits": [
        edit(&history, "DB", "kind", json!({"kind": "KIND_WAREHOUSE"})),
        edit(&history, "DB", "technology", json!({"technology": "ClickHouse"})),
        edit(&history, "DB", "describe", json!({"responsibility": "Keeps attempts"})),
        edit(&history, "API", "replicas", json!({"replicas": 4})),
        edit(&history, "API", "relabel", json!({"to": old("db"), "label": "appends"})),
    ]}));
    assert_warns(&change, &[]);
    assert_eq!(tally, Tally { edits: 5, ..Tally::default() });

    let db = history.node("DB");
    assert_eq!([&db.technology, &db.kicker], ["ClickHouse"; 2]);
    assert_eq!(db.responsibility, "Keeps attempts");
    assert_eq!(history.node("API").replicas, Some(4));
    assert_eq!(history.room.edges[1].label, "appends");
    let places = |room: &Room| {
        let nodes = room.nodes.iter().map(|node| (node.id.clone(), node.x, node.y));
        let edges = room.edges.iter().map(|edge| (edge.id.clone(), edge.points.clone()));
        (nodes.collect::<Vec<_>>(), edges.collect::<Vec<_>>())
    };
    assert_eq!(places(&history.room), places(&before));

    history.draw(json!({"edits": [edit(&history, "API", "replicas", json!({}))]}));
    assert_eq!(history.node("API").replicas, None);
}

#[test]
fn a_relabel_needs_a_link_that_runs_its_way() {
    let mut history = History::shop();
    let backwards = edit(&history, "DB", "relabel", json!({"to": old("api"), "label": "rows"}));
    let (change, _) = history.draw(json!({"edits": [backwards]}));
    assert_warns(&change, &["no longer connected"]);
    assert_eq!(history.room.edges[1].label, "reads");
}

#[test]
fn a_planned_component_keeps_its_type() {
    let mut history = History::default();
    let cache =
        json!({"name": "Sessions", "kind": "KIND_CACHE", "technology": "Redis", "replicas": 2});
    history.draw(json!({"components": [cache]}));
    let node = history.node("Sessions");
    assert_eq!((node.role(), node.shape()), (Role::Data, Shape::Cylinder));
    assert_eq!(look::kicker_line(node), "Redis ×2");
}

#[test]
fn a_kind_follows_a_technology_only_if_it_was_that_technologys_own() {
    for (kind, mut update, expected) in [
        ("KIND_CACHE", json!({"technology": "MySQL"}), "KIND_DATABASE"),
        ("KIND_QUEUE", json!({"technology": "MySQL"}), "KIND_QUEUE"),
        ("KIND_CACHE", json!({"technology": "MySQL", "kind": "KIND_CACHE"}), "KIND_CACHE"),
        ("KIND_CACHE", json!({"technology": "Zorblax"}), "KIND_CACHE"),
    ] {
        let mut history = History::default();
        let node = json!({"id": "n", "label": "在庫DB", "kind": kind, "technology": "Redis"});
        history.edit(ANA, json!([{"addNode": node}]));
        update["id"] = "n".into();
        history.edit(ANA, json!([{"updateNode": update}]));
        assert_eq!(history.room.nodes[0].kind().as_str_name(), expected, "{update}");
    }
}

#[test]
fn a_node_that_was_sized_without_its_icon_keeps_its_size_until_its_text_changes() {
    let added = json!({"id": "n", "label": "Subscriptions DB", "technology": "Redis"});
    let mut history = History::default();
    history.edit(ANA, json!([{"addNode": added}]));
    let node = &mut history.room.nodes[0];
    let (width, height) = crate::text::size_without_icon(node);
    assert!(width < crate::text::node_size(node).0);
    (node.width, node.height) = (Some(width), Some(height));

    history.edit(ANA, json!([{"updateNode": {"id": "n", "responsibility": "Keeps them"}}]));
    assert_eq!(history.room.nodes[0].width, Some(width));
    history.edit(ANA, json!([{"updateNode": {"id": "n", "label": "Subscriptions and invoices"}}]));
    let node = &history.room.nodes[0];
    assert_eq!(node.width.zip(node.height), Some(crate::text::node_size(node)));
}
