//! Seeded histories in which a room and its copy are both edited at random.

use charrette_diagram::change::Undo;
use charrette_diagram::{delta, ids as all_ids};
use fastrand::Rng;

use super::properties::Row;
use super::*;
use crate::frames::{frame, overlap};
use crate::{Merge, Reasons, Start, Verdict, compare};

const SEEDS: u64 = 300;

/// Makes edits of every kind. Ids and names come from small sets, so that the two sides collide.
fn edit(rng: &mut Rng, room: &Room, edits: usize) -> Room {
    let mut room = room.clone();
    for _ in 0..edits {
        let mut any_node = || rng.choice(&room.nodes).map(|it| it.id.clone());
        let (one, other) = (any_node(), any_node());
        let mut any_group = || rng.choice(&room.groups).map(|it| it.id.clone());
        let (group, outer) = (any_group(), any_group());
        let edge = rng.choice(&room.edges).map(|it| it.id.clone());
        let flow = rng.choice(&room.flows).map(|it| it.id.clone());
        let decision = rng.choice(&room.decisions).map(|it| it.id.clone());
        let id = format!("x{}", rng.u8(..40));
        let (name, title) = (format!("Part{}", rng.u8(..30)), format!("Title {}", rng.u8(..5)));
        let technology = ["Go", "Redis", "PostgreSQL"][rng.usize(..3)];
        let op = match rng.u8(..26) {
            0..4 => json!({"addNode": {"id": id, "label": name, "group": group}}),
            4..8 => json!({"addEdge": {"id": id, "source": one, "target": other}}),
            8 => json!({"addGroup": {"id": id, "label": title, "parent": group}}),
            9 => json!({"updateNode": {"id": one, "label": name}}),
            10 => json!({"updateNode": {"id": one, "technology": technology}}),
            11 => json!({"updateNode": {"id": one, "x": rng.i16(..), "y": rng.i16(..)}}),
            12 => json!({"updateNode": {"id": one, "group": group, "replicas": rng.u8(1..4)}}),
            13 => json!({"updateNode": {"id": one, "width": rng.u8(90..), "height": 70}}),
            14 => json!({"updateEdge": {"id": edge, "target": one, "label": title}}),
            15 => json!({"updateGroup": {"id": group, "parent": outer}}),
            16 => json!({"removeNode": {"id": one}}),
            17 => json!({"removeEdge": {"id": edge}}),
            18 => json!({"removeGroup": {"id": group}}),
            19 => json!({"mergeNodes": {"ids": [one], "into": other}}),
            20 => json!({"setFlow": {"id": id, "title": title, "steps": [{"edge": edge}]}}),
            21 => json!({"setSection": {"id": title, "title": title, "text": name}}),
            22 => {
                json!({"setDecision": {"id": id, "title": title, "choice": technology, "nodes": [one], "supersededBy": decision}})
            }
            23 => json!({"setView": {"title": title, "around": one, "collapsed": [group]}}),
            24 => json!({"setView": {"title": title, "flow": flow}}),
            _ => json!({"removeFlow": {"id": flow}}),
        };
        // Some are refused, such as an id that is taken.
        let seed = rng.u32(..).to_string();
        let outcome = from_value(op).ok().and_then(|op| apply_ops(&room, &[op], &seed, &Row).ok());
        room = outcome.map_or(room, |outcome| outcome.room);
    }
    room
}

fn merge(ours: &Room, theirs: &Room, start: Start, verdict: Verdict) -> Outcome {
    let from = &Room { id: "copy".into(), title: "Copy".into(), ..theirs.clone() };
    let merge = Merge { into_title: "Original", from, start, verdict: &verdict, now: None };
    let outcome = merge.apply(ours, &Row).unwrap();
    limits::validate(&outcome.room).unwrap();
    outcome
}

fn adopt(ours: &Room, theirs: &Room, base: &Room) -> Outcome {
    let aliases = ours.adoptions.first().map_or(&[][..], |it| &it.aliases);
    merge(ours, theirs, Start::Shared { room: base, aliases }, Verdict::Adopt(Reasons::default()))
}

/// Calls `test` with a base, and with ours and theirs, which were edited from it.
fn each_fork(test: impl Fn(&mut Rng, &Room, &Room, &Room)) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let base = edit(rng, &Room::default(), 40);
        let (ours, theirs) = (edit(rng, &base, 12), edit(rng, &base, 12));
        test(rng, &base, &ours, &theirs);
    }
}

#[test]
fn merging_an_untouched_copy_is_empty() {
    each_fork(|_, base, ours, _| {
        let Outcome { room, change, .. } = adopt(ours, base, base);
        assert!(room == *ours && delta::is_empty(&change) && change.warnings.is_empty());
    });
}

#[test]
fn merging_into_an_untouched_original_gives_the_copy() {
    each_fork(|_, base, _, theirs| {
        let start = Start::Shared { room: base, aliases: &[] };
        let room = merge(base, theirs, start, Verdict::Merge).room;
        assert_eq!(compare(theirs, &room).changes, []);
        let frames = |room: &Room| {
            let mut frames: Vec<_> =
                room.nodes.iter().map(|it| (it.label.clone(), frame(it))).collect();
            frames.sort_by(|one, other| one.partial_cmp(other).unwrap());
            frames
        };
        assert_eq!(frames(&room), frames(theirs));
        assert_eq!(room.views.len(), theirs.views.len());
    });
}

#[test]
fn an_undo_restores_the_room_whether_or_not_the_two_are_related() {
    each_fork(|rng, base, ours, theirs| {
        let stranger = edit(rng, &Room::default(), 40);
        let unrelated = merge(ours, &stranger, Start::Unrelated, Verdict::Merge);
        assert_eq!(unrelated.room.nodes.len(), stranger.nodes.len());
        for Outcome { room, change, .. } in [adopt(ours, theirs, base), unrelated] {
            let undone = Undo::new(change, None).apply(&room, &Row).unwrap().room;
            assert_eq!(Room { version: ours.version, ..undone }, *ours);
        }
    });
}

#[test]
fn our_edits_survive_and_our_removals_stay_through_two_merges() {
    each_fork(|rng, base, ours, theirs| {
        let first = adopt(ours, theirs, base).room;
        for node in &ours.nodes {
            let old = base.nodes.iter().find(|old| old.id == node.id);
            if old.is_none_or(|old| old.label != node.label) {
                assert_eq!(super::node(&first, &node.id).label, node.label);
            }
        }
        assert_eq!(adopt(&first, theirs, theirs).room, first);

        let (ours, later) = (edit(rng, &first, 8), edit(rng, theirs, 8));
        let second = adopt(&ours, &later, theirs).room;
        let has = |room: &Room, id: &str| room.nodes.iter().any(|it| it.id == id);
        for id in all_ids::all(&first).filter(|id| has(&first, id) && !has(&ours, id)) {
            let is_added_again = has(&later, id) && !has(theirs, id);
            assert!(!has(&second, id) || is_added_again, "{id} came back");
        }
    });
}

#[test]
fn an_added_node_covers_nothing_that_it_did_not_cover_in_the_copy() {
    each_fork(|_, base, ours, theirs| {
        let room = adopt(ours, theirs, base).room;
        let their_frames: Vec<_> = theirs.nodes.iter().map(frame).collect();
        for added in room.nodes.iter().filter(|it| ours.nodes.iter().all(|old| old.id != it.id)) {
            for other in room.nodes.iter().filter(|it| it.id != added.id) {
                let frames = [added, other].map(frame);
                let is_as_drawn = frames.iter().all(|it| their_frames.contains(it));
                assert!(is_as_drawn || !overlap(&frames[0].unwrap(), &frames[1].unwrap()));
            }
        }
    });
}
