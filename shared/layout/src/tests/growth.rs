//! New nodes among placed ones.

use charrette_diagram::limits::MAX_COORDINATE;

use super::*;

#[test]
fn a_new_node_goes_after_its_source_or_before_its_target() {
    let mut room = settled(sketch("a>b"));
    add(&mut room, "b>after before>a");
    let room = settled(room);
    let centres = ["before", "a", "b", "after"].map(|id| centre(&room, id));
    assert!(
        centres.array_windows().all(|[a, b]| (200.0..300.0).contains(&(b.x - a.x)) && a.y == b.y)
    );
}

#[test]
fn a_new_member_stays_with_its_group_and_the_frame_takes_in_no_stranger() {
    let mut room = sketch("a>b b>c c>d d>e");
    enclose(&mut room, "group", "a b");
    let mut room = settled(room);
    add(&mut room, "e>new");
    enclose(&mut room, "group", "new");
    let room = settled(room);
    assert!(distance(area(&room, "new"), area(&room, "b")) < 120.0);
    assert_clean(&room);
}

#[test]
fn the_first_member_of_an_empty_group_goes_where_the_group_is() {
    for others in ["", "a>b"] {
        let mut room = settled(sketch(others));
        enclose(&mut room, "group", "");
        (room.groups[0].x, room.groups[0].y) = (Some(2_000.0), Some(900.0));
        let mut room = settled(room);
        let frame = area(&room, "group");
        add(&mut room, "first");
        enclose(&mut room, "group", "first");
        assert_eq!(area(&settled(room), "group"), frame);
    }
}

#[test]
fn a_hint_outweighs_an_edge() {
    let mut room = settled(sketch("a>b b>c c>d d>e"));
    add(&mut room, "e>new");
    settle(&mut room, &Hints { beside: [("new".into(), "a".into())].into() });
    assert!(distance(area(&room, "new"), area(&room, "a")) <= 80.0);
    assert_clean(&room);
}

#[test]
fn a_batch_that_holds_together_is_layered() {
    let mut room = settled(sketch("a>b b>c a>d"));
    add(&mut room, "b>p p>q p>r p>s q>t r>t s>u t>v u>v");
    let room = settled(room);
    assert!(room.edges.iter().all(|e| centre(&room, &e.source).x < centre(&room, &e.target).x));
    assert_eq!(centre(&room, "q").x, centre(&room, "r").x);
    assert_clean(&room);
}

#[test]
fn a_node_without_edges_goes_close_to_the_diagram() {
    let mut room = sketch("a>b note");
    put(&mut room, "a", 5_000.0, -3_000.0);
    put(&mut room, "b", 5_300.0, -3_000.0);
    let room = settled(room);
    assert!(["a", "b"].iter().any(|id| distance(area(&room, "note"), area(&room, id)) <= 120.0));
    assert_clean(&room);
}

#[test]
fn a_new_node_stays_within_the_coordinates_that_a_room_allows() {
    let mut room = sketch("a>b");
    put(&mut room, "a", MAX_COORDINATE, MAX_COORDINATE);
    let corner = area(&settled(room), "b").corner();
    assert!(corner.x <= MAX_COORDINATE && corner.y <= MAX_COORDINATE);
}
