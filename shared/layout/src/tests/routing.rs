//! Routes between positions that people chose.

use charrette_proto::diagram::v1::{Shape, Side};

use super::*;

#[test]
fn a_move_reroutes_the_nodes_edges_and_those_now_under_it_and_no_others() {
    let mut room = sketch("a>b c>d e>f");
    for (index, id) in ["a", "b", "c", "d", "e", "f"].into_iter().enumerate() {
        put(&mut room, id, (index % 2 * 800) as f64, (index / 2 * 300) as f64);
    }
    let before = settled(room);
    let mut room = before.clone();
    put(&mut room, "a", 400.0, 300.0);
    let after = settled(room);
    let changed: Vec<bool> = before.edges.iter().zip(&after.edges).map(|(a, b)| a != b).collect();
    assert_eq!(changed, [true, true, false]);
    assert_clean(&after);
}

#[test]
fn every_pair_of_sides_can_be_asked_for() {
    let sides = [Side::Top, Side::Right, Side::Bottom, Side::Left];
    for text in ["a>b", "a>a"] {
        for asked in sides.into_iter().flat_map(|source| sides.map(|target| (source, target))) {
            let mut room = sketch(text);
            room.edges[0].set_source_side(asked.0);
            room.edges[0].set_target_side(asked.1);
            let room = settled(room);
            assert_eq!((room.edges[0].source_side(), room.edges[0].target_side()), asked);
            assert_clean(&room);
        }
    }
}

#[test]
fn a_new_edge_prefers_a_side_that_is_free() {
    let mut room = settled(sketch("a>b"));
    add(&mut room, "a>c");
    let Point { x, y } = area(&room, "b").corner();
    put(&mut room, "c", x, y + 200.0);
    assert_eq!(settled(room).edges[1].source_side(), Side::Bottom);
}

#[test]
fn parallel_edges_and_self_loops_get_ports_of_their_own() {
    let room = settled(sketch("a>b a>b b>a a>a a>a b>b"));
    let tips: Vec<Point> =
        room.edges.iter().flat_map(|e| [e.points[0], e.points[e.points.len() - 1]]).collect();
    for (index, a) in tips.iter().enumerate() {
        assert!(tips[..index].iter().all(|b| (a.x - b.x).abs() + (a.y - b.y).abs() >= 6.0));
    }
    assert_clean(&room);
}

#[test]
fn edges_meet_a_diamond_near_its_tips() {
    let mut room = sketch("in>d d>a d>b d>c d>e d>f d>g");
    node(&mut room, "d").set_shape(Shape::Diamond);
    let room = settled(room);
    let middle = centre(&room, "d");
    for start in room.edges[1..].iter().map(|edge| edge.points[0]) {
        assert!(
            ((start.x - middle.x) / 80.0).abs().min(((start.y - middle.y) / 32.0).abs()) <= 0.4
        );
    }
}

#[test]
fn a_route_goes_around_a_group_that_it_has_no_business_in() {
    let mut room = sketch("a>b top bottom");
    enclose(&mut room, "group", "top bottom");
    for (id, x, y) in
        [("a", 0.0, 0.0), ("b", 900.0, 0.0), ("top", 450.0, -60.0), ("bottom", 450.0, 60.0)]
    {
        put(&mut room, id, x, y);
    }
    let room = settled(room);
    assert!(
        !crate::geometry::segments(&room.edges[0].points).any(|s| s.enters(area(&room, "group")))
    );
}

#[test]
fn a_new_label_gets_a_box_and_leaves_the_route_alone() {
    let before = settled(sketch("a>b a>c"));
    let mut room = before.clone();
    room.edges[1].label = "reads".into();
    let mut room = settled(room);
    assert_eq!(room.edges[1].points, before.edges[1].points);
    assert_clean(&room);
    room.edges[1].label.clear();
    assert_eq!(settled(room), before);
}

#[test]
fn nodes_on_top_of_each_other_still_get_a_route_that_then_stays() {
    for (x, y) in [(0.0, 0.0), (160.0, 0.0), (30.0, 10.0), (0.0, 64.0), (-1e7, 1e7)] {
        let mut room = sketch("a>b b>a");
        put(&mut room, "a", 0.0, 0.0);
        put(&mut room, "b", x, y);
        let room = settled(room);
        assert_eq!(defects::loose_routes(&room), Vec::<String>::new());
        assert_eq!(settled(room.clone()), room);
    }
}
