//! Typed parts, nested groups, and the edits that change a thing in place.

use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Kind, Role},
};
use itertools::Itertools;
use serde_json::{Value, json};

use super::tests::{assert_rows, check_in, draw, drawn, flagged};
use crate::fixtures::room;

fn edits(edits: &[[&str; 3]]) -> Value {
    let edit = |[action, target, value]: &[&str; 3]| json!({"action": action, "target": target, "value": value});
    json!({"edits": edits.iter().map(edit).collect::<Value>()})
}

/// The groups around each node, from the inside out.
fn places(room: &Room) -> Vec<String> {
    let group = |id: &str| room.groups.iter().find(|group| group.id == id);
    let around = |id| std::iter::successors(group(id), |inner| group(&inner.parent));
    room.nodes.iter().map(|node| around(&node.group).map(|it| &it.label).join(" in ")).collect()
}

#[test]
fn a_kind_gives_the_role_and_a_technology_the_kicker() {
    for (mut component, expected) in [
        (json!({"kind": "Object Store"}), (Kind::ObjectStore, Role::Data, "Object Store")),
        (json!({"kind": "cache", "technology": "Redis"}), (Kind::Cache, Role::Data, "Redis")),
        (json!({"technology": "PostgreSQL"}), (Kind::Database, Role::Data, "PostgreSQL")),
        (json!({"role": "output", "kicker": "Fax"}), (Kind::Unspecified, Role::Output, "Fax")),
    ] {
        component["name"] = "Thing".into();
        let node = draw(&room(""), json!({"components": [component]})).nodes.remove(0);
        assert_eq!((node.kind(), node.role()), (expected.0, expected.1));
        assert_eq!(node.kicker.to_lowercase(), expected.2.to_lowercase());
    }
}

#[test]
fn field_edits_change_a_thing_in_place() {
    let before = room("API > Log");
    let plan = edits(&[
        ["technology", "Log", "ClickHouse"],
        ["kind", "Log", "warehouse"],
        ["describe", "Log", "Keeps attempts"],
        ["replicas", "API", "3"],
        ["relabel", "API -> Log", "appends"],
    ]);

    let after = draw(&before, plan.clone());

    let [api, log] = &after.nodes[..] else { panic!("two nodes") };
    assert_eq!((&*log.label, &*log.technology, &*log.kicker), ("Log", "ClickHouse", "ClickHouse"));
    assert_eq!((log.kind(), &*log.responsibility), (Kind::Warehouse, "Keeps attempts"));
    assert_eq!(
        (api.replicas, &*after.edges[0].id, &*after.edges[0].label),
        (Some(3), "e1", "appends")
    );
    let spots = |room: &Room| room.nodes.iter().map(|it| (it.id.clone(), it.x, it.y)).collect_vec();
    assert_eq!(spots(&after), spots(&before));

    let again = check_in(&after, plan);
    assert_eq!((&*drawn(&again), again.warnings().count()), ("", 0));
    assert_eq!(draw(&after, edits(&[["replicas", "API", "unknown"]])).nodes[0].replicas, None);
}

#[test]
#[rustfmt::skip]
fn a_field_edit_is_typed_or_flagged() {
    assert_rows(&[
        ["A > B", "relabel B → A: reads", "Label the link from A to B \"reads\"", ""],
        ["A > B, C", "relabel A: x, relabel A -> C: x, relabel A -> Z: x", "", "NotALink, NotConnected, UnknownTarget"],
        ["A > B, B > A", "disconnect A: B, relabel B -> A: x", "Disconnect A from B", "Disconnected"],
        ["A", "replicas A: many, replicas A: -1, kind A: blob of jelly", "", "NotACount, NotACount, UnknownKind"],
        ["A > B", "remove A, technology A: Go, relabel A -> B: x", "Remove A", "Conflict, Conflict"],
    ]);
}

#[test]
fn groups_nest_and_one_edit_moves_many_components() {
    let mut before = room("A > B > C > D");
    before.nodes[1].label = "Search, Europe".into();
    let mut plan = edits(&[["move", "A, Search, Europe, ex-3", "Private"]]);
    plan["components"] = json!([{"name": "Edge", "group": "VPC"}]);
    plan["connections"] = json!([{"from": "Edge", "to": "A"}]);
    plan["groups"] = json!([{"name": "Private", "parent": "VPC"}, {"name": "vpc", "parent": "EU"}]);

    let inner = "Private in VPC in EU";
    assert_eq!(places(&draw(&before, plan)), [inner, inner, inner, "", "VPC in EU"]);
}

#[test]
fn one_edit_moves_every_component_of_a_large_room() {
    let names = (0..300).map(|n| format!("Part {n}")).join(", ");
    let after = draw(&room(&names), edits(&[["move", &names, "Cluster"]]));
    assert_eq!(places(&after), ["Cluster"; 300]);
}

#[test]
fn a_group_that_is_empty_or_inside_itself_is_a_problem() {
    let groups = [("In", "Out"), ("Out", "In"), ("Bare", "Out")];
    let groups = groups.map(|(name, parent)| json!({"name": name, "parent": parent}));
    let plan = json!({"components": [{"name": "A", "group": "In"}], "groups": groups});

    let checked = check_in(&room(""), plan);

    assert_eq!((&*flagged(&checked), checked.plan.groups.len()), ("BadGroup, BadGroup", 1));
    assert_eq!(
        checked.warnings().collect_vec(),
        [
            "The group Out was not put inside In: it would be inside itself.",
            "The group Bare was not put inside Out: no component is in it.",
        ]
    );
}

#[test]
fn a_kind_follows_the_technology_that_gave_it_unless_the_plan_states_one() {
    let before =
        draw(&room(""), json!({"components": [{"name": "在庫DB", "technology": "Redis"}]}));
    let to_mysql = ["technology", "在庫DB", "MySQL"];
    assert_eq!(draw(&before, edits(&[to_mysql])).nodes[0].kind(), Kind::Database);
    let stated = edits(&[["kind", "在庫DB", "cache"], to_mysql]);
    assert_eq!(draw(&before, stated).nodes[0].kind(), Kind::Cache);
}

#[test]
fn what_is_ignored_of_a_component_on_the_canvas_is_named() {
    let store = |technology, replicas| json!({"components": [{"name": "Store", "technology": technology, "replicas": replicas}]});
    let before = draw(&room(""), store("PostgreSQL", 2));
    let warnings = |plan| check_in(&before, plan).warnings().collect_vec();
    assert_eq!(
        warnings(store("Postgres", 2)),
        ["Store is already on the canvas, so it is not drawn again."]
    );
    assert_eq!(
        warnings(store("MySQL", 3)),
        [
            "Store is already on the canvas, so it is not drawn again, and these fields were ignored: \
          technology, replicas. To change a component, use edits."
        ]
    );
}

#[test]
fn a_component_that_loses_its_last_link_is_named_and_needs_no_repair() {
    let before = room("Web > API > DB, API > Queue > Worker, Lone");
    for (edit, expected) in [
        (["remove", "API", ""], &["The edits leave Web, DB with no connection."][..]),
        (["disconnect", "API", "DB"], &["The edits leave DB with no connection."]),
        (["remove", "Worker", ""], &[]),
    ] {
        let checked = check_in(&before, edits(&[edit]));
        assert_eq!(checked.problems, []);
        assert_eq!(checked.notes, expected);
    }
}
