//! Invariants over seeded random rooms, with nested groups, shapes, labels and mixed sizes.

use charrette_proto::diagram::v1::Shape;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

const LABELS: [&str; 5] = ["", "", "reads", "order placed", "publishes an event for each payment"];

fn nodes() -> impl Strategy<Value = Vec<(Node, Option<Index>)>> {
    let size = weighted(0.5, (48.0..320.0, 32.0..180.0));
    let shape = Shape::Unspecified as i32..=Shape::Text as i32;
    let node = (size, shape).prop_map(|(size, shape)| {
        let (width, height) = size.unzip();
        Node { label: "Service".into(), width, height, shape, ..Node::default() }
    });
    vec((node, weighted(0.5, any::<Index>())), 1..24)
}

/// Any edge may be a loop, a repeat, or end on a group. A group's parent comes before it.
fn rooms() -> impl Strategy<Value = Room> {
    let edges = vec((any::<[Index; 2]>(), select(&LABELS[..])), 0..40);
    let direction = select(&[Direction::Right, Direction::Down][..]);
    (nodes(), vec(weighted(0.4, any::<Index>()), 0..5), edges, direction).prop_map(
        |(nodes, parents, edges, direction)| {
            let group_among = |count: usize, pick: Option<Index>| {
                pick.filter(|_| count > 0)
                    .map_or(String::new(), |pick| format!("g{}", pick.index(count)))
            };
            let mut room = Room { direction: direction.into(), ..Room::default() };
            for (index, &parent) in parents.iter().enumerate() {
                let (id, parent) = (format!("g{index}"), group_among(index, parent));
                room.groups.push(Group { id, label: "Network".into(), parent, ..Group::default() });
            }
            for (index, (node, group)) in nodes.into_iter().enumerate() {
                room.nodes.push(Node {
                    id: format!("n{index}"),
                    group: group_among(parents.len(), group),
                    ..node
                });
            }
            let ids: Vec<&String> =
                room.nodes.iter().map(|n| &n.id).chain(room.groups.iter().map(|g| &g.id)).collect();
            for (index, (ends, label)) in edges.into_iter().take(2 * ids.len()).enumerate() {
                let [source, target] = ends.map(|end| (*end.get(&ids)).clone());
                room.edges.push(Edge {
                    id: format!("e{index}"),
                    source,
                    target,
                    label: label.into(),
                    ..Edge::default()
                });
            }
            room
        },
    )
}

fn position() -> impl Strategy<Value = (f64, f64)> {
    prop_oneof![8 => (0.0..900.0, 0.0..600.0), 1 => (-1e7..1e7, -1e7..1e7), 1 => Just((0.0, 0.0))]
}

/// The room laid out without its last quarter of nodes, which are then added back unplaced.
fn about_to_grow(room: &Room) -> Room {
    let (kept, added) = room.nodes.split_at(room.nodes.len() - room.nodes.len() / 4);
    let mut grown = settled(Room { nodes: kept.to_vec(), ..room.clone() });
    grown.nodes.extend_from_slice(added);
    grown
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_fresh_layout_has_no_defects(room in rooms()) {
        prop_assert_eq!(defects::all(&settled(room)), Vec::<String>::new());
    }

    #[test]
    fn layout_is_repeatable_and_settling_again_changes_nothing(room in rooms()) {
        let drawn = settled(room.clone());
        prop_assert_eq!(&settled(room), &drawn);
        prop_assert_eq!(&settled(drawn.clone()), &drawn);
    }

    #[test]
    fn an_edge_on_no_cycle_points_right_in_a_room_too_small_to_fold(mut room in rooms()) {
        room.nodes.retain(|node| node.shape() != Shape::Text);
        room.nodes.truncate(4);
        room.groups.truncate(1);
        room.set_direction(Direction::Right);
        let is_kept = |id: &String| room.nodes.iter().any(|node| node.id == *id);
        room.edges.retain(|e| is_kept(&e.source) && is_kept(&e.target) && e.source < e.target);
        let room = settled(room);
        for edge in &room.edges {
            prop_assert!(area(&room, &edge.source).x.high < area(&room, &edge.target).x.low);
        }
    }

    #[test]
    fn insertion_moves_nothing_and_leaves_no_defects(room in rooms()) {
        let before = about_to_grow(&room);
        let after = settled(before.clone());
        for (old, new) in before.nodes.iter().zip(&after.nodes).filter(|(old, _)| old.x.is_some()) {
            prop_assert_eq!(old, new);
        }
        // A group that is hemmed in has to grow over a neighbour, so intruders are not counted.
        let checks = [defects::crowding, defects::loose_routes, defects::collisions, defects::leaky_frames];
        prop_assert_eq!(checks.map(|find| find(&after)).concat(), Vec::<String>::new());
    }

    #[test]
    fn any_positions_get_orthogonal_routes_that_stay(mut room in rooms(), at in vec(position(), 24)) {
        for (node, &(x, y)) in room.nodes.iter_mut().zip(&at) {
            (node.x, node.y) = (Some(x), Some(y));
        }
        let room = settled(room);
        prop_assert!(room.nodes.iter().zip(&at).all(|(node, &at)| (node.x(), node.y()) == at));
        prop_assert_eq!(defects::loose_routes(&room), Vec::<String>::new());
        prop_assert_eq!(defects::leaky_frames(&room), Vec::<String>::new());
        // Only an edge that is still under a node gets another try.
        let stuck = [defects::collisions(&room), defects::covered_labels(&room)].concat();
        let is_stuck = |edge: &Edge| stuck.iter().any(|defect| defect.split(' ').any(|word| word == edge.id));
        for (before, after) in room.edges.iter().zip(&settled(room.clone()).edges) {
            prop_assert!(before == after || is_stuck(before), "{before:?} became {after:?}");
        }
    }
}
