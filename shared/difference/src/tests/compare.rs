use charrette_proto::canvas::v1::Action;

use super::*;
use crate::{compare, overlay};

fn texts(old: &Room, new: &Room) -> Vec<String> {
    compare(old, new).changes.into_iter().map(|change| change.text).collect()
}

#[test]
fn geometry_origins_and_spelled_out_defaults_are_no_difference() {
    let mut moved = from_scan("web>api");
    moved.nodes[0].x = Some(-900.0);
    assert_eq!(compare(&drawn("web>api"), &moved).summary, "No changes.");
}

#[test]
fn elements_match_by_origin_then_id_then_name() {
    let origin = json!({"source": "s", "key": "k"});
    let old = room(json!({"nodes": [
        {"id": "a", "label": "One", "origin": origin},
        {"id": "b", "label": "Two"},
        {"id": "c", "label": "Cart Service"},
    ]}));
    let new = room(json!({"nodes": [
        {"id": "b", "label": "One"},
        {"id": "x", "label": "Two", "origin": origin},
        {"id": "y", "label": "cartservice"},
    ]}));
    let changes = compare(&old, &new).changes;
    let pairs: Vec<_> = changes.iter().map(|it| (&*it.old_id, &*it.id)).collect();
    assert_eq!(pairs, [("b", "b"), ("a", "x"), ("c", "y")]);
}

#[test]
fn links_are_known_by_their_ends_and_not_by_their_numbers() {
    let (old, new) = (scanned("a>b b>c"), read_from("other", drawn("a>c a>b")));
    assert_eq!(
        texts(&old, &new),
        [r#"Added the link from "a" to "c"."#, r#"Removed the link from "b" to "c"."#]
    );
}

#[test]
fn every_list_is_compared_in_words() {
    let old = edited(
        &drawn("web>api api>db"),
        json!([
            {"updateNode": {"id": "db", "technology": "Redis", "replicas": 2}},
            {"setFlow": {"id": "f", "title": "Read", "steps": [{"edge": "web>api"}]}},
            {"setDecision": {"id": "d", "title": "Store", "choice": "Memory"}},
            {"setSection": {"id": "s", "title": "Risks", "text": format!("{} few", "x".repeat(80))}},
        ]),
    );
    let new = edited(
        &old,
        json!([
            {"addGroup": {"id": "g", "label": "Data"}},
            {"updateNode": {"id": "db", "technology": "PostgreSQL", "clearReplicas": true, "group": "g"}},
            {"updateEdge": {"id": "api>db", "source": "web", "delivery": "DELIVERY_ASYNC"}},
            {"setFlow": {"id": "f", "title": "Read", "perSecond": 5, "steps": [{"edge": "web>api"}, {"edge": "api>db"}]}},
            {"removeDecision": {"id": "d"}},
            {"setSection": {"id": "s", "title": "Risks", "text": format!("{} many", "x".repeat(80))}},
        ]),
    );
    assert_eq!(
        texts(&old, &new),
        [
            r#"Changed the component "db": technology from "Redis" to "PostgreSQL"; replicas from 2 to none; group from none to "Data"."#,
            r#"Changed the link from "web" to "db": source from "api" to "web"; delivery from sync to async."#,
            r#"Added the group "Data"."#,
            r#"Changed the flow "Read": rate per second from none to 5; steps from 1 to 2."#,
            r#"Removed the decision "Store"."#,
            r#"Changed the section "Risks": text edited."#,
        ]
    );
    assert_eq!(
        compare(&old, &new).summary,
        "Added 1 group; removed 1 decision; changed 1 component, 1 link, 1 flow and 1 section."
    );
}

#[test]
fn an_overlay_moves_nothing_and_puts_what_was_removed_where_it_is_clear() {
    let old = from_scan("web>api api>db api>cache");
    let (x, y) = (node(&old, "db").x, node(&old, "db").y);
    let new = edited(
        &old,
        json!([
            {"removeNode": {"id": "db"}},
            {"removeNode": {"id": "cache"}},
            {"addNode": {"id": "store", "label": "Store", "x": x, "y": y}},
        ]),
    );
    let both = overlay(&old, &new, &Automatic);
    assert_eq!(both.room.nodes[..3], new.nodes);
    assert_eq!(node(&both.room, "cache"), node(&old, "cache"));
    assert_ne!((node(&both.room, "db").x, node(&both.room, "db").y), (x, y));
    assert_eq!((both.actions["store"], both.actions["db"]), (Action::Added, Action::Removed));
    assert!(both.room.edges.len() == 3 && both.room.edges.iter().all(|it| it.points.len() >= 2));
}
