//! The graph that the checker counts is the graph that the canvas draws.

use std::collections::HashSet;

use charrette_diagram::{change::apply_plan, graph::Graph};
use charrette_proto::{
    canvas::v1::Room,
    design::v1::Plan,
    diagram::v1::{Arrow, Delivery, Edge, Group, Node, Shape},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::{Checker, Problem};
use crate::{
    designer::Caps,
    fixtures::{self, NoLayout},
    room::{Focus, RoomView},
};

const EXISTING: [&str; 5] = ["A", "B", "C", "D", "E"];
const NAMES: [&str; 7] = ["A", "B", "C", "D", "E", "X", "Y"];

/// Five components, a note and a group, with loops and with parallel edges of every kind.
fn room() -> impl Strategy<Value = Room> {
    let end = || select(vec!["A", "B", "C", "D", "E", "note", "group"]);
    let delivery = select(vec![Delivery::Sync, Delivery::Async]);
    let arrow = select(vec![Arrow::Forward, Arrow::Both, Arrow::None]);
    vec((end(), end(), delivery, arrow), 0..16).prop_map(|edges| {
        let node = |id: &str| Node { id: id.into(), label: id.into(), ..Node::default() };
        let note = Node { shape: Shape::Text.into(), ..node("note") };
        let edges =
            edges.into_iter().enumerate().map(|(n, (source, target, delivery, arrow))| Edge {
                id: format!("e{n}"),
                source: source.into(),
                target: target.into(),
                delivery: delivery.into(),
                arrow: arrow.into(),
                ..Edge::default()
            });
        Room {
            nodes: EXISTING.map(node).into_iter().chain([note]).collect(),
            edges: edges.collect(),
            groups: vec![Group { id: "group".into(), ..Group::default() }],
            ..Room::default()
        }
    })
}

/// A draft in the notation of [`fixtures::draft`].
fn draft() -> impl Strategy<Value = String> {
    let name = || select(NAMES.to_vec());
    let actions = vec!["merge", "merge", "merge", "disconnect", "move", "rename", "remove"];
    let edit = (select(actions), select(EXISTING.to_vec()), name())
        .prop_map(|(action, target, value)| format!("{action} {target}: {value}"));
    let connection = (name(), name()).prop_map(|(from, to)| format!("{from} > {to}"));
    (vec(edit, 0..6), vec(connection, 0..5)).prop_map(|(edits, connections)| {
        format!("x=X, y=Y, {}", [edits, connections].concat().join(", "))
    })
}

/// The ids of the components that were on the canvas, and of whatever edges join to them.
fn joined_to_canvas(room: &Room) -> HashSet<&String> {
    let ids = room.nodes.iter().map(|node| &node.id);
    let mut joined: HashSet<_> = ids.filter(|id| EXISTING.contains(&id.as_str())).collect();
    let leaves = |joined: &HashSet<&String>, edge: &Edge| {
        joined.contains(&edge.source) != joined.contains(&edge.target)
    };
    while let Some(edge) = room.edges.iter().find(|edge| leaves(&joined, edge)) {
        joined.extend([&edge.source, &edge.target]);
    }
    joined
}

proptest! {
    #![proptest_config(Config {
        cases: 1_000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_accepted_step_is_drawn_and_every_count_is_right(room in room(), draft in draft()) {
        let view = RoomView::new(&room, &Focus::default());
        // With a limit of zero, every component that gains a connection has its count reported.
        let checker = Checker { room: &view, max_connections: Some(0), lengths: Caps::default().into(), allow_edits: true, request: None };
        let checked = checker.check(fixtures::draft(&draft));
        let plan = Plan { id: "plan".into(), ..checked.plan };

        let (drawn, _) = apply_plan(&room, &plan, None, &NoLayout).unwrap();

        prop_assert_eq!(&drawn.change.warnings, &[""; 0]);
        let graph = Graph::new(&drawn.room);
        // A rename may leave two components with one name, if the merge that would free it fails.
        let has_count = |name: &str, count: usize| {
            let mut components = graph.components().iter().enumerate();
            components.any(|(index, node)| node.label == name && graph.links_of(index).count() == count)
        };
        for problem in &checked.problems {
            if let Problem::TooManyConnections { name, count, .. } = problem {
                prop_assert!(has_count(name, *count), "{problem:?}");
            }
        }
        let joined = joined_to_canvas(&drawn.room);
        let is_flagged = |name: &String| checked.problems.iter().any(|problem| match problem {
            Problem::Unconnected { name: alone } => alone == name,
            Problem::Island { names } => names.contains(name),
            _ => false,
        });
        // With nothing left of the canvas, the plan's largest part takes its place.
        let new = graph.components().iter().filter(|node| !EXISTING.contains(&&*node.id));
        for node in new.filter(|_| !joined.is_empty()) {
            prop_assert_eq!(is_flagged(&node.label), !joined.contains(&node.id));
        }
    }
}
