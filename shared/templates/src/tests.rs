use std::collections::HashSet;

use charrette_catalogue::{kind_of, technologies};
use charrette_diagram::document::{OVERVIEW, mentions, titled};
use charrette_diagram::{limits, names};
use charrette_proto::diagram::v1::Arrow;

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
fn every_part_is_typed_and_states_the_technology_that_it_names() {
    for Template { id, room, .. } in all() {
        for node in &room.nodes {
            assert!(
                kind_of(node.kind()).is_some() && !node.label.contains('('),
                "{id}: {}",
                node.label
            );
            let named = technologies().filter(|it| mentions(&node.label, &it.name, []));
            for technology in named {
                assert!(node.technology.contains(&technology.name), "{id}: {}", node.label);
            }
        }
    }
}

#[test]
fn every_template_has_an_overview_flows_and_decisions_about_its_parts() {
    for Template { id, room, .. } in all() {
        assert_eq!(limits::validate(room), Ok(()), "{id}");
        assert!(titled(&room.sections, OVERVIEW).is_some_and(|it| !it.text.is_empty()), "{id}");
        assert!(!room.flows.is_empty() && !room.decisions.is_empty(), "{id}");
        assert!(
            room.decisions.iter().all(|it| !it.nodes.is_empty() && !it.alternatives.is_empty()),
            "{id}"
        );
    }
}

#[test]
fn a_reply_answers_an_earlier_step_unless_its_link_runs_both_ways() {
    for Template { id, room, .. } in all() {
        for flow in &room.flows {
            for (index, step) in flow.steps.iter().enumerate().filter(|(_, step)| step.reply) {
                let edge = room.edges.iter().find(|edge| edge.id == step.edge).unwrap();
                let is_asked =
                    flow.steps[..index].iter().any(|it| it.edge == step.edge && !it.reply);
                assert!(is_asked || edge.arrow() == Arrow::Both, "{id}: {}", step.text);
            }
        }
    }
}

#[test]
fn a_malformed_link_or_a_step_with_no_link_is_refused_by_name() {
    let refusal = |link: &str, step: &str| {
        let head = "title = 'T'\ndescription = 'D'\noverview = 'O'\nnodes = []\ndecisions = []";
        let source =
            format!("{head}\nlinks = ['{link}']\nflows = [{{title = 'F', steps = ['{step}']}}]");
        file::read("t", &source).unwrap_err().to_string()
    };
    assert!(refusal("a => b: calls", "a -> b: asks").contains("a => b"));
    assert!(refusal("a -> b: calls", "a -> c: asks").contains("a -> c"));
}
