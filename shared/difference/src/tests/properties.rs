//! Seeded histories in which a repository and its diagram both change at random.

use std::collections::BTreeMap;

use charrette_diagram::change::{Layout, Undo, import};
use charrette_diagram::origin::identity;
use charrette_proto::canvas::v1::{ElementChange, Subject};
use fastrand::Rng;

use super::*;
use crate::{compare, overlay};

const SEEDS: u64 = 150;
const KEYS: usize = 9;

/// Puts each new node in a place of its own. The real layout would take most of the time.
pub struct Row;

impl Layout for Row {
    fn tidy(&self, _: &mut Room) {}

    fn settle(&self, room: &mut Room, _: BTreeMap<String, String>) {
        let mut end = room.nodes.iter().filter_map(|node| node.x).fold(0.0, f64::max);
        for node in room.nodes.iter_mut().filter(|node| node.x.is_none()) {
            end += 300.0;
            (node.x, node.y) = (Some(end), Some(0.0));
        }
    }
}

fn system(rng: &mut Rng) -> Room {
    let keys: Vec<_> = (0..KEYS).filter(|&key| key < 2 || rng.u8(..4) > 0).collect();
    let node = |key| {
        json!({
            "id": format!("s{key}"),
            "label": format!("s{key}{}", ["", "", "", "-new"][rng.usize(..4)]),
            "technology": (["", "Go", "Redis", "PostgreSQL"][rng.usize(..4)]),
            "replicas": rng.bool().then(|| rng.u32(1..4)),
            "group": (["", "g0", "g1"][rng.usize(..3)]),
        })
    };
    let nodes: Vec<_> = keys.iter().map(node).collect();
    let mut edges = Vec::new();
    for (from, to) in keys.iter().flat_map(|from| keys.iter().map(move |to| (from, to))) {
        if (from * 3 + to) % 4 == 0 && rng.u8(..4) > 0 {
            edges.push(json!({
                "source": format!("s{from}"),
                "target": format!("s{to}"),
                "label": (["", "calls"][rng.usize(..2)]),
                "delivery": rng.u8(..3),
            }));
        }
    }
    let groups = json!([{"id": "g0", "label": "g0"}, {"id": "g1", "label": "g1", "parent": "g0"}]);
    read_from("scan", room(json!({"nodes": nodes, "edges": edges, "groups": groups})))
}

/// Makes a few edits by hand. Every text that it writes starts with "hand".
fn edit_by_hand(rng: &mut Rng, mut room: Room) -> Room {
    for _ in 0..rng.usize(..6) {
        let mut any_node = || rng.choice(&room.nodes).map(|node| node.id.clone());
        let (one, other) = (any_node(), any_node());
        let edge = rng.choice(&room.edges).map(|edge| edge.id.clone());
        let text = format!("hand{}", room.version);
        let op = match rng.u8(..13) {
            0 => json!({"updateNode": {"id": one, "label": text}}),
            1 => json!({"updateNode": {"id": one, "technology": text}}),
            2 => json!({"updateNode": {"id": one, "x": rng.i16(..), "y": rng.i16(..)}}),
            3 => json!({"updateNode": {"id": one, "group": ""}}),
            4 => json!({"addNode": {"id": text, "label": text}}),
            5 => json!({"addNode": {"id": text, "label": format!("S{}", rng.usize(..KEYS))}}),
            6 => {
                json!({"addEdge": {"id": text, "source": one, "target": other, "delivery": rng.u8(..3)}})
            }
            7 => json!({"removeNode": {"id": one}}),
            8 => json!({"removeEdge": {"id": edge}}),
            9 => json!({"mergeNodes": {"ids": [one], "into": other}}),
            10 => json!({"updateEdge": {"id": edge, "target": one}}),
            11 => json!({"removeGroup": {"id": "g1"}}),
            _ => json!({"setFlow": {"title": text, "steps": [{"edge": edge}]}}),
        };
        // Some are refused, such as merging a node into itself.
        let outcome = from_value(op).ok().and_then(|op| apply_ops(&room, &[op], &text, &Row).ok());
        room = outcome.map_or(room, |outcome| outcome.room);
    }
    room
}

fn update(room: &Room, read: &Room) -> Outcome {
    crate::update(room, read, Vec::new(), &Row).unwrap()
}

/// Calls `test` with each room, what was then read, and the update from it.
fn each_update(test: impl Fn(&Room, &Room, &Outcome)) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let (mut rng, mut room) = (Rng::with_seed(seed), Room::default());
        for _ in 0..4 {
            let (before, read) = (edit_by_hand(&mut rng, room), system(&mut rng));
            let outcome = update(&before, &read);
            test(&before, &read, &outcome);
            room = outcome.room;
        }
    }
}

#[test]
fn an_update_after_a_scan_is_empty_whatever_people_have_edited() {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let read = system(&mut rng);
        let room = import(&Room::default(), read.clone(), Vec::new(), "seed", &Row).unwrap().room;
        assert_up_to_date(&room, &read);
        let room = edit_by_hand(&mut rng, room);
        // A part that is drawn by hand in place of an omitted one does get its links.
        let is_redrawn = |key| room.nodes.iter().any(|node| node.label.eq_ignore_ascii_case(key));
        if !room.omissions.iter().any(|omission| is_redrawn(&omission.key)) {
            assert_up_to_date(&room, &read);
        }
    }
}

#[test]
fn a_second_update_is_empty_and_a_check_passes() {
    each_update(|_, read, outcome| assert_up_to_date(&outcome.room, read));
}

#[test]
fn with_no_hand_edits_an_update_gives_what_a_fresh_scan_would_but_for_groups() {
    let ungrouped = |mut room: Room| {
        room.nodes.iter_mut().for_each(|node| node.group.clear());
        Room { groups: Vec::new(), ..room }
    };
    for seed in 0..SEEDS {
        let (mut rng, mut room) = (Rng::with_seed(seed), Room::default());
        for _ in 0..3 {
            let read = system(&mut rng);
            room = update(&room, &read).room;
            assert_eq!(
                compare(&ungrouped(read), &ungrouped(room.clone())).changes,
                [],
                "seed {seed}"
            );
        }
    }
}

#[test]
fn hand_edits_survive_an_update() {
    let by_hand = |text: &String| text.starts_with("hand");
    each_update(|before, _, Outcome { room, .. }| {
        for old in &before.nodes {
            let Some(new) = room.nodes.iter().find(|new| new.id == old.id) else {
                assert!(
                    ![&old.id, &old.label, &old.technology].into_iter().any(by_hand),
                    "{old:?}"
                );
                continue;
            };
            assert_eq!((old.x, old.y, &old.group), (new.x, new.y, &new.group));
            assert!(!by_hand(&old.label) || old.label == new.label);
            assert!(!by_hand(&old.technology) || old.technology == new.technology);
        }
        for old in before.edges.iter().filter(|edge| by_hand(&edge.id)) {
            assert!(room.edges.iter().any(|new| new.id == old.id), "{old:?}");
        }
        assert_eq!(before.omissions, room.omissions);
        for new in room.nodes.iter().filter(|new| before.nodes.iter().all(|old| old.id != new.id)) {
            let (_, key) = identity(new.origin.as_ref()).unwrap();
            assert!(room.omissions.iter().all(|it| it.key != key), "{key} came back");
        }
    });
}

#[test]
fn an_undo_restores_the_room() {
    each_update(|before, _, Outcome { room, change, .. }| {
        let undone = Undo::new(change.clone(), None).apply(room, &Row).unwrap().room;
        assert_eq!(Room { version: before.version, ..undone }, *before);
    });
}

#[test]
fn an_overlay_is_a_valid_room_that_marks_every_drawn_change() {
    each_update(|before, _, outcome| {
        let both = overlay(before, &outcome.room, &Row);
        limits::validate(&both.room).unwrap();
        let is_drawn = |it: &&ElementChange| it.subject() != Subject::Flow;
        let marked =
            both.room.nodes.iter().map(|it| &it.id).chain(both.room.edges.iter().map(|it| &it.id));
        let marked = marked.chain(both.room.groups.iter().map(|it| &it.id));
        assert_eq!(
            marked.filter(|id| both.actions.contains_key(*id)).count(),
            both.difference.changes.iter().filter(is_drawn).count()
        );
    });
}
