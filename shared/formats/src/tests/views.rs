//! Views in each kind of format, and the pictures of a large spec.

use charrette_layout::Automatic;
use charrette_view::Request;
use serde_json::{Value, json};

use super::*;
use crate::{ExportOptions, export_with};

/// A hub that calls the first of each group's five components, which form a chain.
fn domains(groups: usize, parent: impl Fn(usize) -> &'static str) -> Room {
    let (mut nodes, mut edges) = (vec![json!({"id": "hub", "label": "Hub"})], Vec::new());
    for (group, part) in (0..groups).flat_map(|group| (0..5).map(move |part| (group, part))) {
        let id = format!("n{group}-{part}");
        let source = if part == 0 { "hub".into() } else { format!("n{group}-{}", part - 1) };
        nodes.push(json!({"id": id, "label": format!("Part {id}"), "group": format!("g{group}")}));
        edges.push(
            json!({"id": format!("e{id}"), "source": source, "target": id, "label": "calls"}),
        );
    }
    let group =
        |at| json!({"id": format!("g{at}"), "label": format!("Domain {at}"), "parent": parent(at)});
    let mut all: Vec<Value> = (0..groups).map(group).collect();
    all.extend(
        (0..groups).any(|at| !parent(at).is_empty()).then(|| json!({"id": "vpc", "label": "VPC"})),
    );
    let steps = json!([{"edge": "en0-0", "text": "Asks <b>"}, {"edge": "en0-1"}, {"edge": "en0-0", "reply": true}]);
    let flows = json!([{"id": "f", "title": "Ask", "steps": steps}]);
    let room =
        json!({"title": "Shop", "nodes": nodes, "edges": edges, "groups": all, "flows": flows});
    serde_json::from_value(room).unwrap()
}

fn written(room: &Room, format: ExportFormat, view: Request) -> String {
    let options = ExportOptions { view, ..ExportOptions::default() };
    String::from_utf8_lossy(&export_with(room, format, &options, &Automatic).unwrap().content)
        .into()
}

fn picture_titles(room: &Room) -> Vec<String> {
    let spec = written(room, ExportFormat::Markdown, Request::default());
    let part = spec.split("\n## ").find(|part| part.starts_with("Diagram")).unwrap();
    part.lines().filter_map(|line| line.strip_prefix("### ")).map(String::from).collect()
}

#[test]
fn every_format_writes_a_view() {
    let room = domains(2, |_| "");
    for format in ExportFormat::ALL {
        let flow = written(&room, format, Request::named("flow:Ask"));
        assert!(!flow.contains("n1-0"), "{format} has what is not in the view");
        let has_no_labels = matches!(format, ExportFormat::Png | ExportFormat::Adr);
        assert!(has_no_labels || flow.contains("Part n0-1"), "{format}");
    }
}

#[test]
fn a_picture_tells_boxes_neighbours_and_steps_from_components() {
    let svg = |name| written(&domains(2, |_| ""), ExportFormat::Svg, Request::named(name));
    let count = |svg: &str, class: &str| svg.matches(&format!(r#"class="{class}""#)).count();
    let overview = svg("overview");
    assert_eq!((count(&overview, "collapsed"), count(&overview, "node")), (2, 1));
    assert!(overview.contains(">Shop: System overview<") && overview.contains(">5 COMPONENTS<"));
    assert_eq!(count(&svg("group:Domain 1"), "neighbour"), 1);

    let flow = svg("flow:Ask");
    assert_eq!((count(&flow, "step"), count(&flow, "number")), (3, 5));
    for text in [">1, 3<", ">Part n0-0 → Hub<", ">Asks &lt;b&gt;<"] {
        assert!(flow.contains(text), "{text}");
    }
}

#[test]
fn a_collapsed_group_is_one_participant_of_a_sequence() {
    let request = Request { collapse: vec!["Domain 0".into()], ..Request::default() };
    let sequence = written(&domains(1, |_| ""), ExportFormat::Sequence, request);
    assert!(sequence.contains("as Domain 0") && !sequence.contains("Part"), "{sequence}");
    assert!(!sequence.contains("2."), "{sequence}");
}

#[test]
fn a_part_s_spec_has_no_review() {
    let spec = |view| written(&domains(2, |_| ""), ExportFormat::Markdown, Request::named(view));
    assert!(spec("").contains("## Risks") && !spec("group:Domain 0").contains("## Risks"));
}

#[test]
fn a_large_spec_has_an_overview_and_a_picture_for_each_group() {
    assert_eq!(picture_titles(&domains(4, |_| "")), [""; 0]);
    let each = (0..6).map(|at| format!("Domain {at}"));
    let expected = |first: &[&str]| {
        first.iter().map(|it| it.to_string()).chain(each.clone()).collect::<Vec<_>>()
    };
    assert_eq!(picture_titles(&domains(6, |_| "")), expected(&["At a glance"]));
    assert_eq!(picture_titles(&domains(6, |_| "vpc")), expected(&["At a glance", "VPC"]));

    let mut flat = domains(6, |_| "");
    flat.groups.clear();
    flat.nodes.iter_mut().for_each(|node| node.group.clear());
    assert_eq!(picture_titles(&flat), ["At a glance"], "one kind makes no box");
    flat.nodes[0].label = "Hub database".into();
    assert_eq!(picture_titles(&flat), ["At a glance", "Every component"]);
    let many = written(&domains(62, |_| ""), ExportFormat::Markdown, Request::default());
    assert!(many.contains("There is no space for pictures of 2 more groups."));
}

#[test]
fn views_survive_room_json_with_ids_that_must_be_replaced() {
    let file = json!({
        "nodes": [{"id": "a\n", "label": "A"}], "edges": [{"id": "e", "source": "a\n", "target": "a\n"}],
        "flows": [{"id": "e", "title": "Loop", "steps": [{"edge": "e"}]}],
        "views": [
            {"title": "A", "around": "a\n", "collapsed": ["gone"]}, {"title": "Loop", "flow": "e"},
            {"title": "Lost", "group": "gone"},
        ],
    });
    let Imported { room, warnings } = crate::import(file.to_string().as_bytes(), None).unwrap();
    let views = json!(room.views);
    assert_eq!(
        (&views[0]["around"], &views[1]["flow"]),
        (&json!(room.nodes[0].id), &json!(room.flows[0].id))
    );
    assert_eq!(
        warnings,
        [
            r#"The view "A" no longer collapses 1 missing group."#,
            r#"The view "Lost" was left out: what it shows is missing."#
        ]
    );
}
