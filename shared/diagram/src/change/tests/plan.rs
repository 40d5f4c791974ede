use charrette_proto::diagram::v1::{Delivery, Shape};

use super::*;
use crate::look;

fn cache_plan() -> Value {
    json!({
        "summary": "Cache reads",
        "components": [{"id": "cache", "name": "Redis", "role": "ROLE_DATA", "group": "Data tier"}],
        "connections": [
            {"from": old("api"), "to": new("cache")},
            {"from": new("cache"), "to": old("db"), "delivery": "DELIVERY_ASYNC"},
        ],
        "decisions": [{"title": "Cache", "choice": "Redis"}],
    })
}

#[test]
fn a_plan_adds_what_it_lists_and_records_why() {
    let mut history = History::shop();
    let before = history.room.nodes.clone();
    let (change, tally) = history.draw(cache_plan());

    assert_eq!(tally, Tally { nodes: 1, edges: 2, ..Tally::default() });
    assert_eq!(history.room.nodes[..3], before);
    assert_eq!(history.links()[2..], ["API>Redis", "Redis>DB"]);
    assert_eq!(history.room.edges[3].delivery(), Delivery::Async);
    let redis = history.node("Redis");
    assert_eq!(redis.shape(), Shape::Cylinder);
    assert_eq!(redis.kicker, look::kicker_of_shape(Shape::Cylinder));
    assert_eq!(redis.group, history.room.groups[0].id);
    assert_eq!(history.room.records[0].decisions[0].choice, "Redis");
    assert_eq!(history.room.records[0].plan_id, change.plan_id);
}

#[test]
fn ids_depend_on_the_plan_and_on_nothing_else() {
    let room = History::shop().room;
    let draw = |id: &str| {
        apply_plan(&room, &Plan { id: id.into(), ..parse(cache_plan()) }, None, &Row).unwrap().0
    };
    assert_eq!(draw("one"), draw("one"));
    assert_ne!(draw("one").room.nodes[3].id, draw("two").room.nodes[3].id);
}

#[test]
fn a_link_to_a_deleted_node_is_skipped_and_named() {
    let mut history = History::shop();
    history.edit(BOB, json!([{"removeNode": {"id": "db"}}]));
    let (change, tally) = history.draw(cache_plan());
    assert_eq!(tally.edges, 1);
    assert_warns(&change, &[r#""DB" is no longer on the canvas"#]);
}

#[test]
fn labels_links_and_groups_that_appeared_meanwhile_fold() {
    let mut history = History::shop();
    history.edit(
        BOB,
        json!([
            {"addNode": {"label": "Queue", "shape": "SHAPE_TEXT"}},
            {"addNode": {"id": "r", "label": " REDIS"}},
            {"addEdge": {"source": "api", "target": "r"}},
            {"addGroup": {"id": "tier", "label": "data-tier"}},
        ]),
    );
    let mut plan = cache_plan();
    let queue = json!({"id": "q", "name": "queue", "group": "Data Tier"});
    plan["components"].as_array_mut().unwrap().push(queue);
    let (change, tally) = history.draw(plan);

    assert_eq!(tally, Tally { nodes: 1, edges: 1, ..Tally::default() });
    assert_eq!(history.links().last().unwrap(), " REDIS>DB");
    assert_eq!(history.node("queue").group, "tier", "a note is not a component");
    assert_warns(&change, &["already on the canvas", "already there"]);
}

#[test]
fn edits_come_first_so_a_freed_name_can_be_used_again() {
    let mut history = History::shop();
    let (change, tally) = history.draw(json!({
        "components": [{"id": "db", "name": "DB"}],
        "connections": [{"from": old("api"), "to": new("db")}],
        "edits": [
            edit(&history, "DB", "rename", json!({"name": "Archive"})),
            edit(&history, "DB", "restyle", json!({"role": "ROLE_COMPUTE"})),
            edit(&history, "DB", "disconnect", json!({"other": old("api")})),
            edit(&history, "Web", "remove", json!({})),
        ],
    }));
    assert_warns(&change, &[]);
    assert_eq!(tally, Tally { nodes: 1, edges: 1, edits: 4, ..Tally::default() });
    assert_eq!(history.labels(), ["API", "Archive", "DB"]);
    assert_eq!(history.links(), ["API>DB"]);
    assert_eq!(history.node("Archive").shape(), Shape::Rectangle);
}

#[test]
fn an_edit_is_skipped_if_its_target_changed_or_vanished_but_not_if_it_moved() {
    let mut history = History::shop();
    let removals = ["Web", "API", "DB"].map(|label| edit(&history, label, "remove", json!({})));
    history.edit(
        BOB,
        json!([
            {"removeNode": {"id": "web"}},
            {"updateNode": {"id": "api", "responsibility": "Now takes payments"}},
            {"updateNode": {"id": "db", "x": 5000}},
        ]),
    );
    let (change, tally) = history.draw(json!({"edits": removals}));
    assert_eq!((tally.edits, history.labels()), (1, vec!["API"]));
    assert_warns(&change, &[r#""Web" is no longer"#, r#""API" has changed"#]);
}

#[test]
fn merging_into_a_new_component_keeps_old_links_and_planned_ones() {
    let mut history = History::shop();
    let into_app = json!({"survivor": new("app")});
    history.draw(json!({
        "components": [{"id": "app", "name": "App"}, {"id": "mail", "name": "Mail"}],
        "connections": [{"from": old("web"), "to": new("mail")}],
        "edits": [
            edit(&history, "Web", "merge", into_app.clone()),
            edit(&history, "API", "merge", into_app),
        ],
    }));
    assert_eq!(history.labels(), ["DB", "App", "Mail"]);
    assert_eq!(history.links(), ["App>DB", "App>Mail"]);
}

#[test]
fn a_moved_node_is_placed_afresh_and_a_group_that_it_empties_goes() {
    let mut history = History::shop();
    let x = history.node("Web").x();
    history.draw(json!({"edits": [edit(&history, "Web", "move", json!({"group": "Edge"}))]}));
    assert_eq!(history.node("Web").group, history.room.groups[0].id);
    assert_ne!(history.node("Web").x(), x);

    history.draw(json!({"edits": [edit(&history, "Web", "move", json!({"beside": old("db")}))]}));
    assert!(history.room.groups.is_empty());
}
