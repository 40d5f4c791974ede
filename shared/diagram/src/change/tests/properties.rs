//! Laws that hold for any history. Each seed gives one, and a failure names its seed.

use fastrand::Rng;

use super::*;
use crate::change::import;
use crate::delta;

const SEEDS: u64 = 60;
const STEPS: usize = 30;

/// Ids come from one small pool, so they are reused, clash and change kind.
fn random_op(rng: &mut Rng, room: &Room) -> Value {
    let mut pick = |ids: Vec<&String>| rng.choice(ids).cloned().unwrap_or_default();
    let nodes = || room.nodes.iter().map(|node| &node.id);
    let groups = || room.groups.iter().map(|group| &group.id);
    let (node, end) = (pick(nodes().collect()), pick(nodes().chain(groups()).collect()));
    let (group, parent) = (pick(groups().collect()), pick(groups().collect()));
    let edge = pick(room.edges.iter().map(|edge| &edge.id).collect());
    let (id, label) = (rng.u8(..24).to_string(), "word ".repeat(rng.usize(1..9)));
    let place = rng.i32(-9..9) * 100;
    let flow = rng.choice(&room.flows).map_or("", |it| &it.id);
    let section = rng.choice(&room.sections).map_or("", |it| &it.id);
    let successor = rng.choice(&room.decisions).filter(|_| rng.bool()).map_or("", |it| &it.id);
    let decision = rng.choice(&room.decisions).map_or("", |it| &it.id);
    match rng.u8(..28) {
        0..=2 => json!({"addNode": {"id": id, "label": label, "group": group}}),
        3..=6 => json!({"addEdge": {"id": id, "source": node, "target": end, "label": label}}),
        7 => json!({"addGroup": {"id": id, "label": label, "parent": parent}}),
        8 => json!({"updateNode": {"id": node, "label": label, "group": group}}),
        9 => json!({"updateNode": {"id": node, "x": place, "y": -place}}),
        10 => json!({"updateNode": {"id": node, "width": 1000 + place}}),
        11 => json!({"updateEdge": {"id": edge, "source": end, "label": label}}),
        12 => json!({"updateEdge": {"id": edge, "targetSide": "SIDE_TOP"}}),
        13 => json!({"updateGroup": {"id": group, "parent": parent}}),
        14 => json!({"updateGroup": {"id": group, "x": place}}),
        15 => json!({"removeNode": {"id": node}}),
        16 => json!({"removeEdge": {"id": edge}}),
        17 => json!({"removeGroup": {"id": group}}),
        18 => json!({"mergeNodes": {"ids": [node], "into": end}}),
        19 => json!({"tidy": {}}),
        20..=21 => json!({"setFlow": {"id": id, "title": label, "steps": [{"edge": edge}]}}),
        22..=23 => {
            json!({"setDecision": {"id": id, "title": label, "nodes": [node], "supersededBy": successor}})
        }
        24 => json!({"setSection": {"id": id, "title": "Notes", "text": label}}),
        25 => json!({"removeFlow": {"id": flow}}),
        26 => json!({"removeDecision": {"id": decision}}),
        _ => json!({"removeSection": {"id": section}}),
    }
}

fn random_change(rng: &mut Rng, history: &mut History) -> Change {
    let user = if rng.bool() { ANA } else { BOB };
    match rng.u8(..12) {
        0 => {
            let removal =
                rng.choice(&history.room.nodes).map(|n| json!({"target": n, "remove": {}}));
            let component = json!({"name": rng.u8(..4).to_string(), "group": "Planned"});
            let decision = json!({"title": "Store", "choice": rng.u8(..4).to_string()});
            history.draw(json!({"components": [component], "edits": Vec::from_iter(removal), "decisions": [decision]})).0
        }
        1 if history.room.nodes.len() < 12 => {
            let seed = history.room.version.to_string();
            let copy = import(&history.room, history.room.clone(), vec![], &seed, &Row);
            history.commit(user, copy.unwrap())
        }
        2..=4 if !history.log.is_empty() => {
            let earlier = rng.choice(&history.log).unwrap().clone();
            history.undo(user, &earlier)
        }
        _ => loop {
            let ops = (0..rng.usize(1..4)).map(|_| parse(random_op(rng, &history.room)));
            if let Ok(change) = history.try_edit(user, &ops.collect::<Vec<_>>()) {
                break change;
            }
        },
    }
}

/// A random history, and the room at each of its versions.
fn random_history(seed: u64) -> (History, Vec<Room>) {
    let (mut rng, mut history) = (Rng::with_seed(seed), History::default());
    let mut rooms = vec![Room::default()];
    for _ in 0..STEPS {
        random_change(&mut rng, &mut history);
        rooms.push(history.room.clone());
    }
    (history, rooms)
}

#[test]
fn a_change_and_its_undo_restore_the_room_and_a_redo_restores_the_change() {
    for seed in 0..SEEDS {
        let (mut rng, mut history) = (Rng::with_seed(seed), History::shop());
        for _ in 0..STEPS {
            let before = history.contents();
            let change = random_change(&mut rng, &mut history);
            let after = history.contents();
            let undo = history.undo(BOB, &change);
            assert_eq!(history.contents(), before, "seed {seed}: {}", change.summary);
            history.undo(ANA, &undo);
            assert_eq!(history.contents(), after, "seed {seed}: {}", change.summary);
        }
    }
}

#[test]
fn undoing_every_change_from_the_last_retraces_the_history() {
    for seed in 0..SEEDS {
        let (mut history, rooms) = random_history(seed);
        for change in history.log.clone().iter().rev() {
            history.undo(ANA, change);
            let expected = Room { version: 0, ..rooms[change.version as usize - 1].clone() };
            assert_eq!(history.contents(), expected, "seed {seed}: {}", change.summary);
        }
    }
}

#[test]
fn replaying_the_log_gives_the_room_at_every_version_in_both_directions() {
    for seed in 0..SEEDS {
        let (history, rooms) = random_history(seed);
        let mut room = Room::default();
        for change in &history.log {
            delta::replay(&mut room, change);
            assert_eq!(room, rooms[change.version as usize], "seed {seed}");
        }
        for change in history.log.iter().rev() {
            delta::rewind(&mut room, change);
            assert_eq!(room, rooms[change.version as usize - 1], "seed {seed}");
        }
    }
}

#[test]
fn a_diff_of_any_two_rooms_replays_even_if_they_are_in_another_order() {
    for seed in 0..SEEDS {
        let before = random_history(seed).0.contents();
        let mut after = Room { version: 1, ..random_history(seed + 1).0.room };
        Rng::with_seed(seed).shuffle(&mut after.nodes);

        let (change, mut room) = (delta::diff(&before, &after), before.clone());
        delta::replay(&mut room, &change);
        assert_eq!(room, after, "seed {seed}");
        delta::rewind(&mut room, &change);
        assert_eq!(room, before, "seed {seed}");
    }
}
