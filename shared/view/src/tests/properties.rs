//! What holds for any view of any room.

use std::collections::{HashMap, HashSet};

use charrette_catalogue::infer_kind;
use charrette_diagram::change::apply_ops;
use charrette_proto::canvas::v1::{Op, op};
use charrette_proto::design::v1::view::Subject;
use charrette_proto::design::v1::{DecisionRecord, Flow, FlowStep, View};
use charrette_proto::diagram::v1::{Edge, Group, Kind, Node, Shape};
use fastrand::Rng;

use super::*;

const KINDS: [Kind; 4] = [Kind::Service, Kind::Database, Kind::Queue, Kind::Unspecified];

/// Nested and empty groups, notes, loops, parallel links, and links that end at groups.
fn any_room(rng: &mut Rng) -> Room {
    let mut room = Room::default();
    let parent = |rng: &mut Rng, groups: &[Group]| {
        groups.get(rng.usize(..groups.len() + 2)).map(|it| it.id.clone()).unwrap_or_default()
    };
    for number in 0..rng.usize(..8) {
        let (id, parent) = (format!("g{number}"), parent(rng, &room.groups));
        room.groups.push(Group {
            label: id.repeat(rng.usize(..2)),
            id,
            parent,
            ..Group::default()
        });
    }
    for number in 0..rng.usize(1..50) {
        let (id, group) = (format!("n{number}"), parent(rng, &room.groups));
        let is_note = number > 0 && rng.u8(..10) == 0;
        let shape = if is_note { Shape::Text } else { Shape::Rectangle }.into();
        let kind = rng.choice(KINDS).unwrap().into();
        room.nodes.push(Node { label: id.clone(), id, group, kind, shape, ..Node::default() });
    }
    let ends: Vec<_> = charrette_diagram::ids::all(&room).map(str::to_owned).collect();
    for number in 0..rng.usize(1..80) {
        let [source, target] = [(); 2].map(|()| rng.choice(&ends).unwrap().clone());
        let (label, delivery) = ("word ".repeat(rng.usize(..3) * 4), rng.i32(0..3));
        room.edges.push(Edge {
            id: format!("e{number}"),
            source,
            target,
            label,
            delivery,
            ..Edge::default()
        });
    }
    for number in 0..3 {
        let step = |_| FlowStep {
            edge: rng.choice(&room.edges).unwrap().id.clone(),
            ..FlowStep::default()
        };
        let (id, steps) = (format!("f{number}"), (0..=number * 2).map(step).collect());
        room.flows.push(Flow { title: id.clone(), id, steps, ..Flow::default() });
        room.decisions.push(DecisionRecord {
            id: format!("d{number}"),
            title: "Choice".into(),
            superseded_by: if number == 0 { "d1".into() } else { String::new() },
            nodes: vec![rng.choice(&room.nodes).unwrap().id.clone()],
            ..DecisionRecord::default()
        });
    }
    room
}

fn each_view(check: impl Fn(&Room, &Shown, u64)) {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let room = any_room(rng);
        limits::validate(&room).unwrap();
        let group = rng.choice(&room.groups).map(|group| format!("group:{}", group.id));
        for view in
            ["", "overview", "around:n0", "flow:f2"].map(String::from).into_iter().chain(group)
        {
            let hide = ["database", "queue"].into_iter().filter(|_| rng.u8(..3) == 0);
            let hide = hide.map(String::from).collect();
            let collapse = room.groups.iter().filter(|_| rng.u8(..4) == 0).map(|it| it.id.clone());
            let request = Request { view, hide, collapse: collapse.collect() };
            check(&room, &show(&room, &request, &NoLayout).unwrap(), seed);
        }
    }
}

#[test]
fn every_view_is_a_valid_room_and_can_be_saved() {
    each_view(|room, shown, seed| {
        assert_eq!(limits::validate(&shown.room), Ok(()), "seed {seed}");
        let save = Op { op: Some(op::Op::SetView(shown.view.clone())) };
        let saved = apply_ops(room, &[save], "seed", &NoLayout).unwrap().room;
        let again = show(&saved, &Request::named(&shown.view.title), &NoLayout).unwrap();
        assert_eq!(Room { version: 0, ..again.room }, shown.room, "seed {seed}");
        assert_eq!(View { id: String::new(), ..again.view }, shown.view, "seed {seed}");
    });
}

#[test]
fn every_link_between_shown_parts_is_drawn_once_and_no_other() {
    each_view(|room, shown, seed| {
        let drawn = shown
            .room
            .nodes
            .iter()
            .map(|it| &it.id)
            .chain(shown.room.groups.iter().map(|it| &it.id));
        let mut places: HashMap<_, _> = drawn.map(|id| (id, id)).collect();
        places.extend(shown.boxes.iter().flat_map(|it| it.members.iter().map(|id| (id, &it.id))));
        let mut carriers = HashMap::new();
        for edge in &shown.room.edges {
            let bundle = shown.bundles.iter().find(|bundle| bundle.id == edge.id);
            for id in bundle.map_or(std::slice::from_ref(&edge.id), |it| &it.members) {
                assert!(carriers.insert(id, edge).is_none(), "seed {seed}: {id} is drawn twice");
            }
        }
        let is_asked_for = |edge: &Edge| match &shown.view.subject {
            Some(Subject::Flow(_)) => room.flows[2].steps.iter().any(|step| step.edge == edge.id),
            _ => true,
        };
        for edge in &room.edges {
            let carrier = carriers.remove(&edge.id).map(|it| (&it.source, &it.target));
            let (Some(&source), Some(&target)) =
                (places.get(&edge.source), places.get(&edge.target))
            else {
                // Only a group inside a box has links and no place.
                let is_group = |id: &String| id.starts_with('g');
                assert!(
                    carrier.is_none() || is_group(&edge.source) || is_group(&edge.target),
                    "seed {seed}"
                );
                continue;
            };
            let is_inside_a_box =
                source == target && (source, target) != (&edge.source, &edge.target);
            let expected = (is_asked_for(edge) && !is_inside_a_box).then_some((source, target));
            assert_eq!(carrier, expected, "seed {seed}: {}", edge.id);
        }
        assert!(carriers.is_empty(), "seed {seed}");
    });
}

#[test]
fn a_view_of_the_whole_system_accounts_for_every_component_that_is_not_hidden() {
    each_view(|room, shown, seed| {
        if !matches!(shown.view.subject, None | Some(Subject::Overview(_))) {
            return;
        }
        let boxed = shown.boxes.iter().flat_map(|it| &it.members);
        let present: HashSet<_> = shown.room.nodes.iter().map(|it| &it.id).chain(boxed).collect();
        for node in room.nodes.iter().filter(|node| node.shape() != Shape::Text) {
            let is_hidden = shown
                .view
                .hidden()
                .any(|kind| infer_kind(node).is_some_and(|it| it.to_proto() == kind));
            assert_eq!(present.contains(&node.id), !is_hidden, "seed {seed}: {}", node.id);
        }
    });
}
