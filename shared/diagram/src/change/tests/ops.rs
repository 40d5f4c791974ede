use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Role, Shape};

use super::*;

#[test]
fn only_a_label_is_required_and_nothing_is_left_unspecified() {
    let mut history = History::shop();
    let change = history.edit(ANA, json!([{"addNode": {"label": "Worker"}}]));

    let worker = history.node("Worker");
    assert!(!worker.id.is_empty() && worker.x.is_some());
    assert_eq!((worker.role(), worker.shape()), (Role::Compute, Shape::Rectangle));
    assert_eq!(history.node("DB").shape(), Shape::Cylinder);
    let edge = &history.room.edges[0];
    assert_eq!((edge.delivery(), edge.arrow()), (Delivery::Sync, Arrow::Forward));
    assert_eq!((change.version, change.summary.as_str()), (2, r#"Added "Worker"."#));
}

#[test]
fn an_update_sets_only_its_fields() {
    let mut history = History::shop();
    let before = history.node("DB").clone();
    let change = history.edit(BOB, json!([{"updateNode": {"id": "db", "y": 0.5}}]));
    assert_eq!(*history.node("DB"), Node { y: Some(0.5), ..before });
    assert_eq!(change.summary, r#"Moved "DB"."#);
}

#[test]
fn a_size_follows_the_label_until_someone_sets_it() {
    let long = "The service that takes every order";
    let mut history = History::shop();
    let small = history.node("API").clone();
    history.edit(ANA, json!([{"updateNode": {"id": "web", "width": 333}}]));
    history.edit(ANA, json!([{"updateNode": {"id": "web", "label": long.to_uppercase()}}]));
    history.edit(ANA, json!([{"updateNode": {"id": "api", "label": long}}]));

    let grown = history.node(long);
    assert!(grown.width() * grown.height() > small.width() * small.height());
    assert_eq!(history.node(&long.to_uppercase()).width(), 333.0);
}

#[test]
fn removing_a_node_removes_its_edges() {
    let mut history = History::shop();
    let change = history.edit(ANA, json!([{"removeNode": {"id": "api"}}]));
    assert!(history.room.edges.is_empty());
    assert_eq!(change.summary, r#"Removed "API" and 2 connections."#);
}

#[test]
fn people_may_draw_self_loops_parallel_edges_and_repeated_labels() {
    let mut history = History::shop();
    history.edit(
        ANA,
        json!([
            {"addNode": {"label": "API"}},
            {"addEdge": {"source": "api", "target": "api"}},
            {"addEdge": {"source": "web", "target": "api"}},
        ]),
    );
    assert_eq!(history.links(), ["Web>API", "API>DB", "API>API", "Web>API"]);
}

fn nested() -> History {
    let mut history = History::shop();
    history.edit(
        ANA,
        json!([
            {"addGroup": {"id": "cloud", "label": "Cloud"}},
            {"addGroup": {"id": "vpc", "label": "VPC", "parent": "cloud"}},
            {"updateNode": {"id": "db", "group": "vpc"}},
            {"addEdge": {"source": "web", "target": "vpc"}},
        ]),
    );
    history
}

#[test]
fn moving_a_group_moves_everything_inside_it() {
    let mut history = nested();
    let (db, api) = (history.node("DB").clone(), history.node("API").clone());
    history.edit(ANA, json!([{"updateGroup": {"id": "cloud", "x": 10, "y": 500}}]));
    assert_eq!((history.node("DB").x(), history.node("DB").y()), (db.x() + 10.0, 500.0));
    assert_eq!(history.room.groups[1].y(), 500.0);
    assert_eq!(*history.node("API"), api);
}

#[test]
fn the_members_of_a_removed_group_pass_to_its_parent() {
    let mut history = nested();
    history.edit(ANA, json!([{"removeGroup": {"id": "vpc"}}]));
    assert_eq!(history.node("DB").group, "cloud");
    assert_eq!(history.links(), ["Web>API", "API>DB"]);
}

#[test]
fn a_merge_keeps_links_and_folds_those_that_would_repeat() {
    let mut history = History::shop();
    history.edit(
        ANA,
        json!([
            {"addNode": {"id": "old", "label": "Old"}},
            {"addEdge": {"source": "old", "target": "db", "label": "writes"}},
            {"addEdge": {"source": "old", "target": "web"}},
            {"addEdge": {"source": "old", "target": "api"}},
            {"mergeNodes": {"ids": ["old"], "into": "api"}},
        ]),
    );
    assert_eq!(history.links(), ["Web>API", "API>DB", "API>Web"]);
    assert_eq!(history.room.edges[1].label, "reads / writes");
}

#[test]
fn a_move_after_a_tidy_holds() {
    let mut history = History::shop();
    let moves = |id: &str| json!({"updateNode": {"id": id, "y": 900}});
    history.edit(ANA, json!([moves("web"), {"tidy": {}}, moves("db")]));
    assert_eq!((history.node("Web").y(), history.node("DB").y()), (0.0, 900.0));
}

#[test]
fn an_unknown_id_is_named_with_its_op() {
    for unknown in [
        json!({"updateNode": {"id": "ghost"}}),
        json!({"updateNode": {"id": "db", "group": "ghost"}}),
        json!({"removeNode": {"id": "ghost"}}),
        json!({"addEdge": {"source": "db", "target": "ghost"}}),
        json!({"updateEdge": {"id": "ghost"}}),
        json!({"removeEdge": {"id": "ghost"}}),
        json!({"addGroup": {"parent": "ghost"}}),
        json!({"updateGroup": {"id": "ghost"}}),
        json!({"removeGroup": {"id": "ghost"}}),
        json!({"mergeNodes": {"ids": ["ghost"], "into": "db"}}),
    ] {
        let error = History::shop().refusal(json!([{"tidy": {}}, unknown]));
        let Error::UnknownId(cause) = error else { panic!("{unknown}: {error:?}") };
        assert!(cause.starts_with("ops[1]") && cause.contains(r#""ghost""#), "{cause}");
    }
}

#[test]
fn a_bad_value_is_refused_by_name() {
    for (bad, cause) in [
        (json!({}), "the op is empty"),
        (json!({"addNode": {"label": " "}}), "the label is empty"),
        (json!({"addNode": {"label": "é".repeat(501)}}), "500 characters"),
        (json!({"addNode": {"label": "a", "kicker": "\0"}}), "the kicker contains a NUL"),
        (json!({"addNode": {"label": "a", "id": "reads"}}), "already in use"),
        (json!({"addNode": {"label": "a", "id": "a\nb"}}), "control character"),
        (json!({"addNode": {"label": "a", "id": "a".repeat(129)}}), "128 characters"),
        (json!({"addNode": {"label": "a", "x": 5}}), "x is given without y"),
        (json!({"addGroup": {"y": 0}}), "y is given without x"),
        (json!({"updateNode": {"id": "db", "x": 1e300}}), "x must be between"),
        (json!({"updateNode": {"id": "db", "width": -5}}), "width must be between"),
        (json!({"updateGroup": {"id": "cloud", "parent": "vpc"}}), r#"itself, by way of "vpc""#),
        (json!({"mergeNodes": {"ids": ["db"], "into": "db"}}), "other than the survivor"),
    ] {
        let error = nested().refusal(json!([bad]));
        assert!(matches!(&error, Error::Invalid(text) if text.contains(cause)), "{error:?}");
    }
    let valid = Node { label: "é".repeat(500), ..Node::default() };
    for (bad, cause) in [
        (Node { y: Some(f64::NAN), ..valid.clone() }, "y is not a finite number"),
        (Node { role: 99, ..valid.clone() }, "99 is not a known role"),
    ] {
        let error = nested().try_edit(ANA, &[op(Step::AddNode(bad))]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    nested().try_edit(ANA, &[op(Step::AddNode(valid))]).unwrap();
}

#[test]
fn a_room_holds_exactly_its_limits() {
    let node = Node { label: "n".into(), width: Some(9.0), height: Some(9.0), ..Node::default() };
    let edge = Edge { source: "web".into(), target: "db".into(), ..Edge::default() };
    let wordy = Node { responsibility: "x".repeat(32_000), ..node.clone() };
    for (step, fitting, cause) in [
        (Step::AddNode(node), limits::MAX_NODES - 3, "2001 nodes"),
        (Step::AddEdge(edge), limits::MAX_EDGES - 2, "8001 edges"),
        (Step::AddNode(wordy), 261, "8 MiB"),
    ] {
        let mut history = History::shop();
        history.try_edit(ANA, &vec![op(step.clone()); fitting]).unwrap();
        let error = history.try_edit(ANA, &[op(step)]).unwrap_err();
        assert!(matches!(&error, Error::Full(text) if text.contains(cause)), "{error:?}");
    }
}

#[test]
fn groups_nest_sixteen_deep_and_no_deeper() {
    let mut history = History::default();
    for level in 1..=16 {
        let parent = if level == 1 { String::new() } else { (level - 1).to_string() };
        history.edit(ANA, json!([{"addGroup": {"id": level.to_string(), "parent": parent}}]));
    }
    let below = json!([{"addGroup": {"parent": "16"}}]);
    let above = json!([{"addGroup": {"id": "0"}}, {"updateGroup": {"id": "1", "parent": "0"}}]);
    for ops in [below, above] {
        assert!(history.refusal(ops).to_string().contains("16 levels"));
    }
}
