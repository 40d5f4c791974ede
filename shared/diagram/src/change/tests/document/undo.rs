//! Undoing a change that the document has since built on.

use super::*;

#[test]
fn undoing_a_link_or_a_node_mends_what_has_used_it_since() {
    let mut history = History::shop();
    let added = history.edit(
        ANA,
        json!([
            {"addNode": {"id": "cache", "label": "Cache"}},
            {"addEdge": {"id": "gets", "source": "api", "target": "cache"}},
        ]),
    );
    history.edit(
        ANA,
        json!([
            {"setFlow": {"title": "Load", "steps": [{"edge": "calls"}, {"edge": "gets"}]}},
            {"setDecision": {"title": "Speed", "choice": "A Cache", "nodes": ["cache", "api"]}},
        ]),
    );
    let undo = history.undo(ANA, &added);
    assert_warns(
        &undo,
        &["Removed step 2", r#"no longer about "Cache""#, r#"still names "Cache""#],
    );
    assert_eq!(history.steps("Load"), ["Web>API"]);
    assert_eq!(history.room.decisions[0].nodes, ["api"]);
}

#[test]
fn a_restored_flow_comes_back_without_the_steps_whose_links_are_gone() {
    let mut history = History::documented();
    let removal = history.edit(ANA, json!([{"removeFlow": {"id": "browse"}}]));
    history.edit(BOB, json!([{"removeEdge": {"id": "reads"}}]));
    assert_warns(&history.undo(ANA, &removal), &["Removed step 2"]);
    assert_eq!(history.steps("Browse"), ["Web>API", "API>Web"]);
}

#[test]
fn an_added_section_stays_only_if_someone_else_has_edited_it() {
    for (user, titles, warnings) in
        [(ANA, &[][..], &[][..]), (BOB, &["Risks"], &["Kept the section"])]
    {
        let mut history = History::shop();
        let write =
            |text: &str| json!([{"setSection": {"id": "s", "title": "Risks", "text": text}}]);
        let added = history.edit(ANA, write("One"));
        history.edit(user, write("Two"));
        assert_warns(&history.undo(ANA, &added), warnings);
        assert_eq!(history.section_titles(), titles);
    }
}

#[test]
fn nothing_is_restored_under_an_id_that_another_list_has_taken() {
    let mut history = History::documented();
    let removal =
        history.edit(ANA, json!([{"removeFlow": {"id": "browse"}}, {"removeNode": {"id": "web"}}]));
    history.edit(
        BOB,
        json!([
            {"addNode": {"id": "browse", "label": "Browser"}},
            {"setSection": {"id": "web", "title": "Site"}},
        ]),
    );
    let expected =
        [r#"Did not restore "Web""#, r#"Did not restore the flow "Browse""#, "1 connection"];
    assert_warns(&history.undo(ANA, &removal), &expected);
}

#[test]
fn an_undo_revives_a_decision_only_if_nothing_is_left_in_its_place() {
    let mut history = History::shop();
    let [_, second, third] = ["A", "B", "C"].map(|choice| history.decide("Store", choice));
    let undo = history.undo(ANA, &second);
    assert_eq!(history.choices(), ["A<C", "C"]);
    history.undo(ANA, &undo);
    history.undo(ANA, &third);
    assert_eq!(history.choices(), ["A<B", "B"]);

    let mut edited = history.room.decisions[1].clone();
    edited.rationale = "It is cheap".into();
    history.edit(BOB, json!([{"setDecision": edited}]));
    assert_warns(&history.undo(ANA, &second), &["Kept the decision"]);
    assert_eq!(history.choices(), ["A<B", "B"]);
}

#[test]
fn undoing_a_rename_names_the_prose_that_has_taken_up_the_new_name() {
    let mut history = History::documented();
    let rename = history.edit(ANA, json!([{"updateNode": {"id": "api", "label": "Core"}}]));
    history.edit(BOB, json!([{"setSection": {"title": "Costs", "text": "Core is cheap."}}]));
    let undo = history.undo(ANA, &rename);
    assert_eq!(history.text("Risks"), "API may be slow.");
    assert_warns(&undo, &[r#"The section "Costs" still names "Core", which was renamed."#]);
}

#[test]
fn steps_and_subjects_come_back_beside_what_someone_else_has_changed() {
    let mut history = History::documented();
    let steps = history.steps("Browse");
    let removal = history.edit(ANA, json!([{"removeNode": {"id": "db"}}]));
    let (mut flow, mut decision) =
        (history.room.flows[0].clone(), history.room.decisions[0].clone());
    (flow.title, flow.per_second) = ("Look".into(), Some(20.0));
    decision.rationale = "It is cheap".into();
    history.edit(BOB, json!([{"setFlow": flow}, {"setDecision": decision}]));

    let undo = history.undo(ANA, &removal);

    assert_warns(&undo, &[]);
    assert_eq!((history.steps("Look"), history.room.flows[0].per_second), (steps, Some(20.0)));
    let decision = &history.room.decisions[0];
    assert_eq!((&*decision.rationale, &*decision.nodes), ("It is cheap", &["db".to_owned()][..]));
}

#[test]
fn a_choice_stays_with_the_reason_that_someone_else_gave_for_it() {
    let mut history = History::documented();
    let mut decision = history.room.decisions[0].clone();
    (decision.title, decision.choice) = ("Storage".into(), "Files".into());
    let edit = history.edit(ANA, json!([{"setDecision": decision}]));
    decision.rationale = "Files are simple".into();
    history.edit(BOB, json!([{"setDecision": decision}]));

    assert_warns(&history.undo(ANA, &edit), &[r#"Left part of the decision "Storage""#]);
    decision.title = "Store".into();
    assert_eq!(history.room.decisions, [decision]);
}

#[test]
fn an_addition_stays_while_someone_elses_flow_or_view_uses_it() {
    let mut history = History::shop();
    let added = history.edit(
        ANA,
        json!([
            {"addNode": {"id": "cache", "label": "Cache"}},
            {"addNode": {"id": "mail", "label": "Mailer"}},
            {"addNode": {"id": "spare", "label": "Spare"}},
            {"addEdge": {"id": "gets", "source": "api", "target": "cache"}},
            {"setFlow": {"id": "open", "title": "Open", "steps": [{"edge": "calls"}]}},
        ]),
    );
    history.edit(
        BOB,
        json!([
            {"setFlow": {"title": "Load", "steps": [{"edge": "gets"}]}},
            {"setView": {"title": "Mail", "around": "mail"}},
            {"setView": {"title": "Start", "flow": "open"}},
        ]),
    );

    let undo = history.undo(ANA, &added);

    let kept = ["Kept the connection", r#"Kept "Cache""#, r#"Kept "Mailer""#, "Kept the flow"];
    assert_warns(&undo, &kept);
    assert!(undo.partial && history.room.nodes.iter().all(|node| node.id != "spare"));
    assert_eq!((history.steps("Load"), history.room.views.len()), (vec!["API>Cache".into()], 2));
}

#[test]
fn a_flow_or_a_view_does_not_go_back_to_what_is_gone() {
    let mut history = History::shop();
    let over = |edge: &str, node: &str| {
        json!([
            {"setFlow": {"id": "f", "title": "Load", "steps": [{"edge": edge}]}},
            {"setView": {"id": "v", "title": "Near", "around": node}},
        ])
    };
    history.edit(ANA, over("reads", "db"));
    let moved = history.edit(ANA, over("calls", "web"));
    history.edit(BOB, json!([{"removeNode": {"id": "db"}}]));

    let undo = history.undo(ANA, &moved);

    assert_warns(&undo, &["Left the steps", "Left what the view"]);
    assert!(undo.partial);
    assert_eq!((history.steps("Load"), history.room.views.len()), (vec!["Web>API".into()], 1));
}

#[test]
fn a_view_whose_title_has_been_taken_comes_back_numbered() {
    let view =
        |id: &str, title: &str| json!([{"setView": {"id": id, "title": title, "overview": true}}]);
    for ops in [view("a", "Other"), json!([{"removeView": {"id": "a"}}])] {
        let mut history = History::shop();
        history.edit(ANA, view("a", "Map"));
        let change = history.edit(ANA, ops);
        history.edit(BOB, view("b", "Map"));

        assert_warns(&history.undo(ANA, &change), &[r#"back as "Map 2""#]);
        history.edit(BOB, view("b", "Map"));
    }
}

#[test]
fn a_redo_says_when_two_decisions_on_one_question_hold() {
    let mut history = History::shop();
    let [_, second] = ["A", "B"].map(|choice| history.decide("Store", choice));
    let undo = history.undo(ANA, &second);
    history.decide("Store", "C");

    let redo = history.undo(ANA, &undo);

    assert_warns(&redo, &["Left the decision", r#""Store" now hold: "B" and "C""#]);
}
