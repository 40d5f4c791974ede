use std::collections::HashSet;

use charrette_diagram::names;

use super::*;

#[test]
fn every_file_is_offered_and_found_by_its_id() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/diagrams")).unwrap();
    for file in folder {
        let path = file.unwrap().path();
        assert!(find(path.file_stem().unwrap().to_str().unwrap()).is_some(), "{path:?}");
    }
    assert!(find("no-such-template").is_none());
}

#[test]
fn ids_and_labels_are_unique() {
    for Template { id, room, .. } in all() {
        let ids: Vec<_> = (room.nodes.iter().map(|node| &node.id))
            .chain(room.edges.iter().map(|edge| &edge.id))
            .chain(room.groups.iter().map(|group| &group.id))
            .collect();
        assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "{id}");
        let labels: HashSet<_> = room.nodes.iter().map(|node| names::key(&node.label)).collect();
        assert_eq!(labels.len(), room.nodes.len(), "{id}");
    }
}

#[test]
fn links_join_all_the_nodes_and_nothing_else() {
    for Template { id, room, .. } in all() {
        let mut reached = HashSet::from([&room.nodes[0].id]);
        for edge in room.edges.iter().cycle().take(room.edges.len().pow(2)) {
            if reached.contains(&edge.source) || reached.contains(&edge.target) {
                reached.extend([&edge.source, &edge.target]);
            }
        }
        assert_eq!(reached, room.nodes.iter().map(|node| &node.id).collect(), "{id}");
    }
}

#[test]
fn a_template_is_small_and_has_no_hubs() {
    for Template { id, room, .. } in all() {
        assert!((8..=14).contains(&room.nodes.len()), "{id}");
        for node in &room.nodes {
            let links = room.edges.iter().filter(|e| e.source == node.id || e.target == node.id);
            assert!(links.count() <= 4, "{id}: {}", node.label);
        }
    }
}

#[test]
fn a_malformed_link_is_refused_by_name() {
    let source = "title = 'T'\ndescription = 'D'\nnodes = []\nlinks = ['a => b: calls']";
    assert!(file::read("t", source).unwrap_err().to_string().contains("a => b"));
}
