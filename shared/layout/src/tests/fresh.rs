//! New diagrams.

use charrette_proto::diagram::v1::Shape;

use super::defects::label_area;
use super::*;
use crate::geometry::segments;
use crate::tidy;

#[test]
fn a_chain_is_one_straight_line_from_left_to_right() {
    let room = settled(sketch("c>d a>b b>c"));
    let centres = ["a", "b", "c", "d"].map(|id| centre(&room, id));
    assert!(centres.array_windows().all(|[a, b]| a.x < b.x && a.y == b.y));
    assert!(room.edges.iter().all(|edge| edge.points.len() == 2));
}

#[test]
fn a_cycle_turns_back_only_the_edge_that_closes_it() {
    let room = settled(sketch("b>c c>a client>a a>b c>db"));
    let backwards =
        room.edges.iter().filter(|e| centre(&room, &e.source).x > centre(&room, &e.target).x);
    assert_eq!(backwards.map(|edge| edge.id.as_str()).collect::<Vec<_>>(), ["c>a"]);
    assert_clean(&room);
}

#[test]
fn a_fan_of_three_takes_three_sides() {
    let room = settled(sketch("hub>a hub>b hub>c"));
    let mut sides: Vec<_> = room.edges.iter().map(|edge| edge.source_side).collect();
    sides.sort_unstable();
    sides.dedup();
    assert_eq!(sides.len(), 3);
}

#[test]
fn unconnected_nodes_form_a_block_and_not_a_line() {
    let ids: Vec<_> = (0..40).map(|index| format!("n{index}")).collect();
    let room = settled(sketch(&ids.join(" ")));
    let size = ids.iter().map(|id| area(&room, id)).fold(Rect::EMPTY, Rect::union).size();
    assert!((0.5..3.0).contains(&(size.x / size.y)), "{size:?}");
    assert_clean(&room);
}

#[test]
fn a_given_size_is_kept_and_a_missing_one_fits_the_text() {
    let mut room = sketch("given>fitted note");
    node(&mut room, "given").width = Some(333.3);
    let fitted = node(&mut room, "fitted");
    (fitted.label, fitted.width, fitted.height) = ("注文管理サービス ".repeat(9), None, None);
    node(&mut room, "note").set_shape(Shape::Text);
    let mut room = settled(room);
    assert_eq!(node(&mut room, "given").width, Some(333.3));
    assert!(area(&room, "fitted").y.length() > 64.0);
    assert_clean(&room);
}

#[test]
fn layers_stand_far_enough_apart_for_a_label() {
    let mut room = sketch("a>b");
    room.edges[0].label = "publishes order events".into();
    let room = settled(room);
    let label = label_area(&room.edges[0]).unwrap();
    assert!(distance(label, area(&room, "a")) >= 16.0 && distance(label, area(&room, "b")) >= 16.0);
}

#[test]
fn an_edge_may_end_on_a_group_even_from_inside() {
    let mut room = sketch("a>b b>c");
    enclose(&mut room, "inner", "b c");
    enclose(&mut room, "outer", "a inner");
    enclose(&mut room, "empty", "");
    add(&mut room, "client>outer inner>db b>outer inner>inner db>empty");
    let room = settled(room);
    assert!(area(&room, "client").x.high < area(&room, "outer").x.low);
    assert!(area(&room, "inner").x.high < area(&room, "db").x.low);
    assert_clean(&room);
}

#[test]
fn a_long_title_widens_its_frame_without_covering_a_neighbour() {
    let mut room = sketch("a>b b>c");
    enclose(&mut room, "group", "b");
    room.groups[0].label = "Payment card industry cardholder data environment".into();
    let room = settled(room);
    assert!(area(&room, "group").x.length() > 300.0);
    assert_clean(&room);
}

#[test]
fn every_template_is_clean_and_its_labels_sit_on_their_own_routes_only() {
    for template in charrette_templates::all() {
        let room = settled(template.room.clone());
        assert_clean(&room);
        for (edge, label) in room.edges.iter().filter_map(|edge| Some((edge, label_area(edge)?))) {
            let touches =
                |other: &Edge, reach| segments(&other.points).any(|s| s.enters(label.grown(reach)));
            assert!(touches(edge, 4.0), "{}: {}", template.id, edge.label);
            let struck = room.edges.iter().any(|other| other.id != edge.id && touches(other, 0.0));
            assert!(!struck, "{}: {}", template.id, edge.label);
        }
    }
}

#[test]
fn a_diagram_too_large_to_search_is_still_clean() {
    let mut random = fastrand::Rng::with_seed(7);
    let pairs = (0..450).map(|_| format!("n{}>n{}", random.u8(..120), random.u8(..120)));
    assert_clean(&settled(sketch(&pairs.collect::<Vec<_>>().join(" "))));
}

#[test]
fn tidy_gives_the_drawing_of_a_room_that_never_had_positions() {
    let fresh = settled(sketch("a>b a>c c>d b>d"));
    let mut room = fresh.clone();
    put(&mut room, "d", -900.0, 400.0);
    let mut room = settled(room);
    tidy(&mut room);
    assert_eq!(room, fresh);
}

#[test]
fn a_malformed_room_is_drawn_as_far_as_it_makes_sense() {
    let mut room = sketch("a>b b>c");
    enclose(&mut room, "one", "a");
    enclose(&mut room, "two", "one");
    enclose(&mut room, "one", "two");
    put(&mut room, "b", f64::NAN, f64::INFINITY);
    node(&mut room, "c").width = Some(-5.0);
    node(&mut room, "c").group = "missing".into();
    room.edges[0].target = "missing".into();
    let room = settled(room);
    assert!(room.edges[0].points.is_empty() && !room.edges[1].points.is_empty());
    assert_eq!(defects::crowding(&room), Vec::<String>::new());
    assert!(centre(&room, "b").x < centre(&room, "c").x);
    assert_eq!(settled(Room::default()), Room::default());
}

#[test]
fn a_shop_with_hubs_and_labels_is_clean_however_it_is_grouped() {
    let shop = "web>gate app>gate gate>catalog gate>search gate>cart gate>checkout gate>orders \
        gate>accounts gate>reviews catalog>db1 orders>db2 accounts>db3 reviews>db4 cart>redis \
        search>index checkout>cart checkout>catalog checkout>orders checkout>stripe checkout>tax \
        catalog>kafka orders>kafka reviews>kafka kafka>search kafka>email kafka>export email>mail";
    let tiers = [
        ("services", "catalog search cart checkout orders accounts reviews"),
        ("data", "db1 db2 db3 db4 redis index"),
        ("outside", "stripe tax mail"),
    ];
    let domains = [
        ("selling", "catalog db1 search index"),
        ("buying", "cart redis checkout orders db2"),
        ("platform", "gate selling buying accounts db3 reviews db4 kafka email export"),
    ];
    for groups in [&[][..], &tiers, &domains] {
        let mut room = sketch(shop);
        room.edges.iter_mut().for_each(|edge| edge.label = format!("calls {}", edge.target));
        groups.iter().for_each(|(id, members)| enclose(&mut room, id, members));
        assert_clean(&settled(room));
    }
}
