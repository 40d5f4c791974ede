//! Notes through a tidy.

use charrette_proto::diagram::v1::Shape;

use super::*;
use crate::{clear, reuse, tidy};

const SYSTEM: &str = "a>b b>c b>d b>e c>f d>f e>g f>h";

/// The nodes far apart on one line, and a note that has no position yet.
fn scattered(way: Direction) -> Room {
    let mut room = Room { direction: way.into(), ..sketch(SYSTEM) };
    for (index, node) in room.nodes.iter_mut().enumerate() {
        (node.x, node.y) = (Some(index as f64 * 900.0), Some(0.0));
    }
    add(&mut room, "note");
    node(&mut room, "note").set_shape(Shape::Text);
    room
}

fn put_under(room: &mut Room, id: &str) {
    let Rect { x, y } = area(room, id);
    put(room, "note", x.low, y.high + 30.0);
}

fn gap(room: &Room, id: &str) -> f64 {
    area(room, "note").distance(area(room, id))
}

#[test]
fn a_note_stays_next_to_its_node_in_a_group_or_not_however_often_it_is_tidied() {
    for way in [Direction::Right, Direction::Down] {
        for (subject, members) in [("a", ""), ("d", ""), ("h", ""), ("d", "b c d e f note")] {
            let mut room = scattered(way);
            if !members.is_empty() {
                enclose(&mut room, "group", members);
            }
            put_under(&mut room, subject);
            tidy(&mut room);
            assert_clean(&room);
            assert!(gap(&room, subject) < 30.0, "{subject}: {}", gap(&room, subject));
            let once = room.clone();
            tidy(&mut room);
            assert_eq!(room, once);
        }
    }
}

#[test]
fn a_link_says_more_than_where_a_note_stood() {
    let mut room = scattered(Direction::Right);
    add(&mut room, "note>g");
    put_under(&mut room, "a");
    tidy(&mut room);
    assert_clean(&room);
    assert!(gap(&room, "g") <= 48.0);
}

#[test]
fn a_note_outside_a_group_stays_at_its_frame() {
    for subject in ["group", "c"] {
        let mut room = scattered(Direction::Right);
        enclose(&mut room, "group", "c d e");
        let mut room = settled(room);
        let Rect { x, y } = area(&room, "group");
        let left = if subject == "c" { x.low } else { x.low + 450.0 };
        put(&mut room, "note", left, y.high + 20.0);
        tidy(&mut room);
        assert_clean(&room);
        assert!(gap(&room, "group") <= 48.0, "{}", gap(&room, "group"));
    }
}

#[test]
fn a_note_added_during_a_tidy_joins_its_node_when_the_tidy_is_reused() {
    let mut room = scattered(Direction::Right);
    let before = Room { nodes: room.nodes[..room.nodes.len() - 1].to_vec(), ..room.clone() };
    let mut after = before.clone();
    tidy(&mut after);
    put_under(&mut room, "h");
    let hints = Hints::for_notes(&room);
    clear(&mut room);
    reuse(&mut room, &before, &after);
    settle(&mut room, &hints);
    assert!(gap(&room, "h") < 30.0);
}
