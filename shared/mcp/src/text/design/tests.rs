use charrette_proto::{
    design::v1::Section,
    diagram::v1::{Edge, Group, Node},
};
use serde_json::json;

use super::*;

/// A chain of services, in groups of ten.
fn chain(size: usize) -> Room {
    let node = |n: usize| Node {
        id: format!("n{n}"),
        label: format!("Service {n}"),
        responsibility: "Does one part of the work, and hands on the rest.".into(),
        group: format!("g{}", n / 10),
        ..Node::default()
    };
    let edge = |n: usize| Edge {
        id: format!("e{n}"),
        source: format!("n{}", n - 1),
        target: format!("n{n}"),
        label: "hands on".into(),
        ..Edge::default()
    };
    let group = |n| Group { id: format!("g{n}"), label: format!("Team {n}"), ..Group::default() };
    Room {
        nodes: (0..size).map(node).collect(),
        edges: (1..size).map(edge).collect(),
        groups: (0..=size / 10).map(group).collect(),
        ..Room::default()
    }
}

#[test]
fn a_small_room_is_read_whole_by_its_names() {
    let room = json!({
        "title": "Shop",
        "groups": [{"id": "g1", "label": "Cloud"}, {"id": "g2", "label": "Private", "parent": "g1"}],
        "nodes": [
            {"id": "n1", "label": "Web", "kind": "KIND_CLIENT", "x": 120},
            {"id": "n2", "label": "API", "kind": "KIND_SERVICE", "technology": "Go", "replicas": 3,
             "responsibility": "Takes orders", "group": "g2"},
            {"id": "n3", "label": "Jobs", "kind": "KIND_QUEUE", "group": "g2"},
            {"id": "n4", "label": "jobs", "kind": "KIND_WORKER", "group": "g2"},
            {"id": "n5", "label": "Stay on AWS", "shape": "SHAPE_TEXT"},
        ],
        "edges": [
            {"id": "e1", "source": "n1", "target": "n2", "label": "orders"},
            {"id": "e2", "source": "n2", "target": "n3", "delivery": "DELIVERY_ASYNC"},
            {"id": "e3", "source": "g1", "target": "n1", "arrow": "ARROW_BOTH"},
        ],
        "flows": [{"title": "Pay", "perSecond": 500, "planId": "p", "steps": [
            {"edge": "e1", "text": "Pays", "times": 2}, {"edge": "e1", "reply": true}]}],
        "decisions": [
            {"title": "Store", "choice": "MySQL", "status": "DECISION_STATUS_SUPERSEDED"},
            {"title": "Store", "choice": "PostgreSQL", "rationale": "Joins", "alternatives": ["Mongo"]},
        ],
        "sections": [{"title": "Risks", "text": "One region.\n\nNo backups."}],
    });
    let (data, detail) = concise(
        &serde_json::from_value(room).unwrap(),
        &Activity { hand_edits: vec!["Added \"Web\".".into()], threads: Vec::new() },
    );
    let expected = r#"
# Shop (4 components, 3 links)
Components, and their links (-> sync, ~> async):
- Web (client)
  -> API: orders
In Cloud > Private:
- API (service, Go, x3): Takes orders
  ~> Jobs [id n3]
- Jobs [id n3] (queue)
- jobs [id n4] (worker)
Links from groups and notes:
- group Cloud <-> Web
Notes:
- Stay on AWS
Flows:
- Pay (500/s)
  Web -> API (times 2): Pays
  API -> Web (reply)
Decisions:
- Store: PostgreSQL | why: Joins | not: Mongo
Sections:
- Risks (by hand)
  One region.

  No backups.
Latest changes by hand, newest first:
- Added "Web".
"#;
    assert!(data.marked().0.contains(expected), "{}", data.marked().0);
    assert_eq!(detail, Detail::Whole);
}

#[test]
fn long_prose_is_cut_before_the_diagram_is_and_the_full_view_has_it() {
    let mut room = chain(24);
    let text = format!("{}The end.", "Much may go wrong. ".repeat(500));
    room.sections.push(Section { title: "Risks".into(), text, ..Section::default() });

    let (data, detail) = concise(&room, &Activity::default());
    assert_eq!(detail, Detail::Openings);
    assert!(data.len() <= 24 * BYTES_FOR_EACH_COMPONENT);
    assert!(data.marked().0.contains("Service 23: Does one part"));
    assert!(full(&room, &Activity::default()).0.marked().0.contains("The end."));
}

#[test]
fn the_largest_room_gives_an_outline_that_fits() {
    let room = chain(2000);
    for (data, detail) in [concise(&room, &Activity::default()), full(&room, &Activity::default())]
    {
        let (text, is_cut) = data.marked();
        assert_eq!((detail, is_cut), (Detail::Outline, false));
        assert!(text.contains("- Team 0 (10 components)"), "{text}");
    }
}
