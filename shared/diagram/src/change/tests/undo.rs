use super::*;

fn add_two(history: &mut History) -> Change {
    history.edit(
        ANA,
        json!([
            {"addGroup": {"id": "jobs", "label": "Jobs"}},
            {"addNode": {"id": "queue", "label": "Queue", "group": "jobs"}},
            {"addNode": {"id": "worker", "label": "Worker", "group": "jobs"}},
            {"addEdge": {"source": "queue", "target": "worker"}},
        ]),
    )
}

#[test]
fn a_node_that_someone_else_edited_stays_in_its_group() {
    let mut history = History::shop();
    let added = add_two(&mut history);
    history.edit(BOB, json!([{"updateNode": {"id": "queue", "label": "Kafka"}}]));
    let undo = history.undo(ANA, &added);

    assert_eq!(history.labels(), ["Web", "API", "DB", "Kafka"]);
    assert_eq!(history.node("Kafka").group, "jobs");
    assert_warns(&undo, &[r#"Kept "Kafka": someone else has edited"#, r#"Kept "Jobs""#]);
    assert_eq!(undo.undoes, added.id);
}

#[test]
fn a_node_that_someone_else_linked_stays_with_that_link() {
    let mut history = History::shop();
    let added = add_two(&mut history);
    history.edit(BOB, json!([{"addEdge": {"source": "worker", "target": "db"}}]));
    let undo = history.undo(ANA, &added);

    assert_eq!(history.links(), ["Web>API", "API>DB", "Worker>DB"]);
    assert_warns(&undo, &[r#"Kept "Worker": someone else has linked"#, "Jobs"]);
}

#[test]
fn ones_own_later_work_holds_nothing_back() {
    let mut history = History::shop();
    let before = history.contents();
    let added = add_two(&mut history);
    history.edit(
        ANA,
        json!([
            {"updateNode": {"id": "queue", "x": 9000}},
            {"addEdge": {"source": "worker", "target": "db"}},
        ]),
    );
    assert_warns(&history.undo(ANA, &added), &["Also removed 1 connection"]);
    assert_eq!(history.contents(), before);
}

#[test]
fn each_field_is_reversed_unless_it_has_changed_since() {
    let mut history = History::shop();
    let api = history.node("API").clone();
    let update =
        json!({"id": "api", "label": "Gateway", "responsibility": "Routes", "x": 1, "y": 2});
    let edited = history.edit(ANA, json!([{"updateNode": update}]));
    history.edit(BOB, json!([{"updateNode": {"id": "api", "responsibility": "Guards", "y": 3}}]));
    let undo = history.undo(ANA, &edited);

    let expected = Node { responsibility: "Guards".into(), x: Some(1.0), y: Some(3.0), ..api };
    assert_eq!(*history.node("API"), expected);
    assert_warns(&undo, &[r#"Left the responsibility, position of "API""#]);
}

#[test]
fn what_was_removed_comes_back_with_the_links_that_still_have_two_ends() {
    let mut history = History::shop();
    let removed = history.edit(ANA, json!([{"removeNode": {"id": "api"}}]));
    history.edit(BOB, json!([{"removeNode": {"id": "web"}}]));
    assert_warns(&history.undo(ANA, &removed), &["Did not restore 1 connection"]);
    assert_eq!(history.links(), ["API>DB"]);
}

#[test]
fn a_restored_node_does_not_land_on_one_that_took_its_place() {
    let mut history = History::shop();
    let spot = history.node("DB").x();
    let removed = history.edit(ANA, json!([{"removeNode": {"id": "db"}}]));
    history.edit(BOB, json!([{"addNode": {"label": "Mail"}}]));
    assert_warns(&history.undo(ANA, &removed), &[r#"Restored "DB" elsewhere"#]);
    assert_eq!(history.node("Mail").x(), spot);
    assert!(history.node("DB").x() > spot + history.node("Mail").width());
}

#[test]
fn undoing_a_plan_withdraws_its_record_and_undoing_that_redoes() {
    let mut history = History::shop();
    let (drawn, _) = history.draw(json!({"summary": "Why", "components": [{"name": "Mail"}]}));
    let after = history.contents();
    let undo = history.undo(BOB, &drawn);
    assert!(history.room.records.is_empty());

    let redo = history.undo(ANA, &undo);
    assert_eq!(history.contents(), after);
    assert_eq!(undo.summary, r#"Undid: Added "Mail" and the section "Overview"."#);
    assert_eq!(redo.summary, r#"Redid: Added "Mail" and the section "Overview"."#);
}

#[test]
fn undos_and_redos_alternate_whichever_of_them_the_first_release_stored() {
    for stored_by_release in 0..1 << 4 {
        let mut history = History::shop();
        let mut last = history.edit(ANA, json!([{"addNode": {"label": "Mail"}}]));
        for (depth, verb) in ["Undid", "Redid", "Undid", "Redid", "Undid"].into_iter().enumerate() {
            last = history.undo(ANA, &last);
            assert_eq!(last.summary, format!(r#"{verb}: Added "Mail"."#));
            assert_eq!((last.redo, &*last.original_summary), (verb == "Redid", r#"Added "Mail"."#));
            if stored_by_release & (1 << depth) != 0 {
                last = Change { redo: false, original_summary: String::new(), ..last };
                *history.log.last_mut().unwrap() = last.clone();
            }
        }
    }
}

#[test]
fn a_second_undo_of_the_same_change_says_that_it_did_nothing() {
    let mut history = History::shop();
    let added = add_two(&mut history);
    history.undo(ANA, &added);
    let again = history.undo(ANA, &added);
    assert_warns(&again, &["Nothing was left to undo"]);
    assert_eq!((&*again.undoes, again.partial), ("", false));
}

#[test]
fn a_link_that_someone_else_labelled_stays_and_is_not_marked_as_undone() {
    let mut history = History::shop();
    let added =
        history.edit(ANA, json!([{"addEdge": {"id": "e", "source": "web", "target": "db"}}]));
    let labelled = history.edit(BOB, json!([{"updateEdge": {"id": "e", "label": "peeks"}}]));
    assert_eq!(labelled.summary, "Edited the link Web → DB.");

    let undo = history.undo(ANA, &added);
    assert_warns(&undo, &[r#"Kept the connection from "Web" to "DB": someone else"#]);
    assert_eq!((&*undo.undoes, undo.partial), ("", true));
    assert_eq!(undo.summary, "Could not undo: Added the link Web → DB.");

    history.undo(BOB, &labelled);
    let undo = history.undo(ANA, &added);
    assert_eq!((undo.undoes, undo.partial), (added.id, false));
    assert_eq!(history.links(), ["Web>API", "API>DB"]);
}

#[test]
fn a_link_that_someone_else_labelled_keeps_its_ends_whenever_it_was_added() {
    let mut history = History::shop();
    let added = add_two(&mut history);
    history.edit(ANA, json!([{"addEdge": {"id": "e", "source": "worker", "target": "db"}}]));
    history.edit(BOB, json!([{"updateEdge": {"id": "e", "label": "writes"}}]));
    let undo = history.undo(ANA, &added);
    assert_eq!(history.links(), ["Web>API", "API>DB", "Worker>DB"]);
    assert_eq!((undo.undoes, undo.partial), (added.id, true));
}

#[test]
fn an_undo_is_partial_if_it_leaves_something_and_not_for_its_side_effects() {
    let mut history = History::shop();
    let added = add_two(&mut history);
    history.edit(ANA, json!([{"addEdge": {"source": "worker", "target": "db"}}]));
    assert!(!history.undo(ANA, &added).partial);

    let labelled = history.edit(ANA, json!([{"updateEdge": {"id": "calls", "label": "asks"}}]));
    let removed = history.edit(ANA, json!([{"removeNode": {"id": "api"}}]));
    history.edit(BOB, json!([{"removeNode": {"id": "web"}}]));
    assert!(history.undo(ANA, &removed).partial);
    assert_warns(&history.undo(ANA, &labelled), &["it has been removed since"]);
}

#[test]
fn an_undo_never_nests_a_group_in_itself() {
    let mut history = History::default();
    history.edit(ANA, json!([{"addGroup": {"id": "a"}}, {"addGroup": {"id": "b", "parent": "a"}}]));
    let lifted = history.edit(ANA, json!([{"updateGroup": {"id": "b", "parent": ""}}]));
    history.edit(BOB, json!([{"updateGroup": {"id": "a", "parent": "b"}}]));

    let undo = history.undo(ANA, &lifted);
    assert_eq!(history.room.groups[0].parent, "b", "the later nesting stands");
    assert_warns(&undo, &["top level"]);
}

#[test]
fn undoing_a_move_asks_for_none_of_the_log() {
    let mut history = History::shop();
    let moved = history.edit(ANA, json!([{"updateNode": {"id": "db", "y": 300}}]));
    let added = add_two(&mut history);
    assert_eq!(Undo::new(moved, Some(ANA)).unseen(10_000), None);
    assert_eq!(Undo::new(added, Some(ANA)).unseen(10_000), Some(4..=10_000));
}
