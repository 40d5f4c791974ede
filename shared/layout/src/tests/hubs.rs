//! Nodes with many edges.

use charrette_proto::diagram::v1::Delivery;

use super::defects::label_area;
use super::*;
use crate::geometry::segments;
use crate::quality::crossings;

fn star(edge: impl Fn(usize) -> String) -> Room {
    sketch(&(0..12).map(edge).collect::<Vec<_>>().join(" "))
}

fn share_a_line(a: &Edge, b: &Edge) -> bool {
    segments(&a.points).any(|ours| segments(&b.points).any(|theirs| ours.runs_along(theirs, 2.0)))
}

#[test]
fn a_dozen_edges_share_a_few_trunks_and_each_label_has_a_branch_to_itself() {
    for mut room in [star(|n| format!("hub>n{n}")), star(|n| format!("n{n}>hub"))] {
        room.edges.iter_mut().for_each(|edge| edge.label = "order events".into());
        for room in both_ways(&room) {
            assert_clean(&room);
            let mut trunks = 0;
            for (index, edge) in room.edges.iter().enumerate() {
                trunks += usize::from(!room.edges[..index].iter().any(|e| share_a_line(edge, e)));
                let label = label_area(edge).unwrap();
                for other in room.edges.iter().filter(|other| other.id != edge.id) {
                    assert_eq!(crossings(&edge.points, &other.points), 0);
                    assert!(!segments(&other.points).any(|segment| segment.enters(label)));
                }
            }
            assert!(trunks <= 6, "{trunks}");
        }
    }
}

#[test]
fn a_trunk_has_one_direction_and_one_style() {
    let mut room = star(|n| format!("hub>out{n} in{n}>hub"));
    room.edges.iter_mut().step_by(4).for_each(|edge| edge.set_delivery(Delivery::Async));
    let room = settled(room);
    assert_clean(&room);
    let style = |edge: &Edge| (edge.source == "hub", edge.delivery);
    for a in &room.edges {
        assert!(room.edges.iter().all(|b| style(a) == style(b) || !share_a_line(a, b)));
    }
}

#[test]
fn moving_one_end_of_a_bundle_leaves_the_other_routes_alone() {
    let before = settled(star(|n| format!("hub>n{n}")));
    let mut room = before.clone();
    put(&mut room, "n0", 1_500.0, 1_500.0);
    let after = settled(room);
    assert_clean(&after);
    assert_eq!(before.edges[1..], after.edges[1..]);
}
