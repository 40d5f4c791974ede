use super::*;
use crate::change::import;

fn bring_in(history: &mut History, diagram: Room) -> Change {
    let outcome = import(&history.room, diagram, Vec::new(), "seed", &Row).unwrap();
    history.commit(ANA, outcome)
}

#[test]
fn a_file_keeps_its_ids_and_positions_where_they_are_free() {
    let mut history = History::shop();
    let file = parse(json!({"nodes": [{"id": "mail", "label": "Mail", "x": -7.5, "y": 900}]}));
    let change = bring_in(&mut history, file);
    let mail = history.node("Mail");
    assert_eq!((mail.id.as_str(), mail.x(), mail.y()), ("mail", -7.5, 900.0));
    assert_warns(&change, &[]);
}

#[test]
fn a_room_imported_into_itself_is_a_separate_copy_in_free_space() {
    let mut history = History::shop();
    history.draw(json!({"summary": "Why", "components": [{"name": "Mail", "group": "Outside"}]}));
    let original = history.room.clone();
    let change = bring_in(&mut history, original.clone());

    let (ours, theirs) = history.room.nodes.split_at(4);
    assert_eq!(ours, original.nodes);
    let frames = |nodes: &[Node]| nodes.iter().filter_map(geometry::node_frame).collect::<Vec<_>>();
    let shift = (theirs[0].x() - ours[0].x(), theirs[0].y() - ours[0].y());
    for (copy, source) in frames(theirs).iter().zip(frames(ours)) {
        assert_eq!((copy.x - source.x, copy.y - source.y), shift);
        assert!(!frames(ours).iter().any(|frame| geometry::overlap(frame, copy)));
    }
    let copied_edge = &history.room.edges[2];
    assert_eq!((&copied_edge.source, &copied_edge.target), (&theirs[0].id, &theirs[1].id));
    assert_eq!(theirs[3].group, history.room.groups[1].id);
    assert_eq!(history.room.records, original.records);
    assert_warns(&change, &["moved aside"]);
}

#[test]
fn a_broken_diagram_is_refused_by_name() {
    let cycle = json!({"groups": [{"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}]});
    // The room has a node `web`, but a file cannot reach into the room.
    let dangling = json!({"edges": [{"id": "e", "source": "web", "target": "web"}]});
    for (diagram, cause) in [(cycle, "inside itself"), (dangling, r#"the id "web""#)] {
        let error = import(&History::shop().room, parse(diagram), vec![], "", &Row).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
