//! Drawings that fit a screen, in frames that hug their members.

use super::defects::label_area;
use super::*;
use crate::quality::crossings;

/// Each room with ELK's crossings and frame area for it, the lesser of the two directions.
const ROOMS: [(&str, usize, f64); 4] = [
    (include_str!("../../rooms/fleet.json"), 1, 0.89e6),
    (include_str!("../../rooms/shop.json"), 16, 0.70e6),
    (include_str!("../../rooms/webhooks.json"), 2, 0.66e6),
    (include_str!("../../rooms/eight-domains.json"), 182, 2.54e6),
];

fn grouped(index: usize) -> [Room; 2] {
    both_ways(&serde_json::from_str(ROOMS[index].0).unwrap())
}

fn fit(room: &Room) -> f64 {
    let ids = room.nodes.iter().map(|node| &node.id).chain(room.groups.iter().map(|g| &g.id));
    let routes = room.edges.iter().map(|edge| Rect::around(&edge.points));
    let all =
        ids.map(|id| area(room, id)).chain(routes).chain(room.edges.iter().filter_map(label_area));
    let size = all.fold(Rect::EMPTY, Rect::union).size();
    (1600.0 / size.x).min(900.0 / size.y)
}

fn frame_area(room: &Room) -> f64 {
    room.groups.iter().map(|group| group.width() * group.height()).sum()
}

fn crossing_count(room: &Room) -> usize {
    let pairs = room
        .edges
        .iter()
        .enumerate()
        .flat_map(|(n, a)| room.edges[..n].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| crossings(&a.points, &b.points)).sum()
}

fn chain(length: usize) -> Room {
    sketch(&(1..length).map(|n| format!("n{}>n{n}", n - 1)).collect::<Vec<_>>().join(" "))
}

#[test]
fn plans_fit_a_screen_with_no_more_crossings_or_frame_area_than_elk() {
    let plans = [0, 1, 2].map(grouped);
    for way in 0..2 {
        let rooms = || plans.iter().map(|plan| &plan[way]);
        for room in rooms() {
            assert_clean(room);
            assert!(fit(room) >= 0.8, "{}", fit(room));
        }
        let elk = || ROOMS[..3].iter();
        assert!(rooms().map(crossing_count).sum::<usize>() <= elk().map(|room| room.1).sum());
        assert!(rooms().map(frame_area).sum::<f64>() <= elk().map(|room| room.2).sum());
    }
}

#[test]
fn eight_domains_are_packed_in_smaller_frames_than_elks() {
    let (_, most_crossings, most_area) = ROOMS[3];
    for room in grouped(3) {
        assert_clean(&room);
        assert!(fit(&room) >= 0.55, "{}", fit(&room));
        assert!(frame_area(&room) <= most_area, "{}", frame_area(&room));
        assert!(crossing_count(&room) <= most_crossings);
    }
}

#[test]
fn every_template_fits_a_screen() {
    for template in charrette_templates::all() {
        for room in both_ways(&template.room) {
            assert!(fit(&room) >= 0.8, "{}: {}", template.id, fit(&room));
        }
    }
}

#[test]
fn a_long_chain_is_folded_with_no_crossing() {
    for length in [10, 16, 24] {
        for label in ["", "hands over"] {
            let mut room = chain(length);
            room.edges.iter_mut().for_each(|edge| edge.label = label.into());
            for room in both_ways(&room) {
                assert_clean(&room);
                assert!(fit(&room) >= 0.8, "{length} {label:?}: {}", fit(&room));
                assert_eq!(crossing_count(&room), 0);
            }
        }
    }
}

#[test]
fn a_chain_that_fits_is_not_folded() {
    let mut room = chain(8);
    enclose(&mut room, "group", "n2 n3 n4 n5");
    let [right, down] = both_ways(&room);
    assert!(right.nodes.iter().all(|node| node.y == right.nodes[0].y));
    assert!(down.nodes.iter().all(|node| node.x == down.nodes[0].x));
}

#[test]
fn a_folded_chain_reads_like_lines_of_text() {
    for length in [12, 18, 24] {
        let mut room = chain(length);
        room.edges.iter_mut().step_by(3).for_each(|edge| edge.label = "sends".into());
        let [right, down] = both_ways(&room);
        assert!(right.nodes[0].y <= right.nodes[length - 1].y, "{length}");
        assert!(down.nodes[0].x <= down.nodes[length - 1].x, "{length}");
    }
}

#[test]
fn a_star_with_no_labels_fits_a_screen() {
    for arms in [12, 16, 23] {
        let edges: Vec<_> = (0..arms).map(|n| format!("n{n}>hub")).collect();
        for room in both_ways(&sketch(&edges.join(" "))) {
            assert_clean(&room);
            assert!(fit(&room) >= 0.8, "{arms}: {}", fit(&room));
        }
    }
}

#[test]
fn a_tangle_with_no_labels_is_not_left_as_a_strip() {
    for strides in [&[1, 5][..], &[1, 3, 5, 8, 11]] {
        let from = |n: usize| strides.iter().map(move |step| format!("n{n}>n{}", (n + step) % 30));
        let mut room = sketch(&(0..30).flat_map(from).collect::<Vec<_>>().join(" "));
        crate::tidy(&mut room);
        assert_clean(&room);
        assert!(fit(&room) >= 0.5, "{strides:?}: {}", fit(&room));
    }
}
