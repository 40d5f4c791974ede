//! Top-down diagrams.

use charrette_proto::diagram::v1::Side;

use super::*;

fn top_down(room: Room) -> Room {
    settled(Room { direction: Direction::Down.into(), ..room })
}

#[test]
fn a_chain_is_one_straight_line_from_top_to_bottom() {
    let room = top_down(sketch("c>d a>b b>c"));
    let centres = ["a", "b", "c", "d"].map(|id| centre(&room, id));
    assert!(centres.array_windows().all(|[a, b]| a.y < b.y && a.x == b.x));
    for edge in &room.edges {
        assert_eq!((edge.source_side(), edge.target_side()), (Side::Bottom, Side::Top));
    }
}

#[test]
fn a_new_node_goes_below_its_source_or_above_its_target() {
    let mut room = top_down(sketch("a>b"));
    add(&mut room, "b>after before>a");
    let room = settled(room);
    let centres = ["before", "a", "b", "after"].map(|id| centre(&room, id));
    assert!(centres.array_windows().all(|[a, b]| a.y < b.y && a.x == b.x));
}

#[test]
fn every_template_is_clean() {
    for template in charrette_templates::all() {
        assert_clean(&top_down(template.room.clone()));
    }
}

#[test]
fn a_diagram_too_large_to_search_is_still_clean() {
    let mut random = fastrand::Rng::with_seed(7);
    let pairs = (0..450).map(|_| format!("n{}>n{}", random.u8(..120), random.u8(..120)));
    assert_clean(&top_down(sketch(&pairs.collect::<Vec<_>>().join(" "))));
}
