//! The six ops, their limits, and imports.

use charrette_proto::time::Timestamp;

use super::*;
use crate::change::{apply_ops_at, import};

#[test]
fn a_set_adds_or_replaces_in_place_and_a_remove_removes() {
    let mut history = History::documented();
    let change = history.edit(
        ANA,
        json!([
            {"setSection": {"title": "Costs", "text": "Low"}},
            {"setSection": {"id": "risks", "title": "Dangers", "text": "None"}},
            {"setFlow": {"id": "browse", "title": "Browse", "steps": [{"edge": "reads"}]}},
            {"setDecision": {"id": "store", "title": "Store", "choice": "Files"}},
        ]),
    );
    assert_eq!(history.section_titles(), ["Dangers", "Costs"]);
    assert_eq!(history.steps("Browse"), ["API>DB"]);
    assert_eq!(history.choices(), ["Files"]);
    assert_eq!(
        change.summary,
        r#"Added the section "Costs"; edited the flow "Browse", the decision "Store" and the section "Dangers"."#
    );

    let costs = history.room.sections[1].id.clone();
    let change = history.edit(
        ANA,
        json!([
            {"removeFlow": {"id": "browse"}}, {"removeDecision": {"id": "store"}},
            {"removeSection": {"id": "risks"}}, {"removeSection": {"id": costs}},
        ]),
    );
    assert_eq!(history.contents(), History::shop().contents());
    assert_eq!(
        change.summary,
        r#"Removed the flow "Browse", the decision "Store" and 2 sections."#
    );
}

#[test]
fn what_an_op_writes_is_a_persons_whatever_it_claims() {
    let mut history = History::shop();
    let part = json!({"title": "Mine", "planId": "plan-1"});
    history.edit(ANA, json!([{"setFlow": part}, {"setSection": part}]));
    assert_eq!([&history.room.flows[0].plan_id, &history.room.sections[0].plan_id], [""; 2]);
}

#[test]
fn a_decision_keeps_the_time_at_which_it_was_first_made() {
    let at = |seconds| Some(Timestamp { seconds, nanos: 0 });
    let set = |room: &Room, choice: &str, now| {
        let ops = json!([{"setDecision": {"id": "d", "title": "Store", "choice": choice}}]);
        apply_ops_at(room, &parse::<Vec<Op>>(ops), "", now, &Row).unwrap().room
    };
    let room = set(&set(&Room::default(), "SQL", at(10)), "Files", at(20));
    assert_eq!(room.decisions[0].decided_at, at(10));
}

#[test]
fn removing_a_decision_passes_on_its_predecessors_and_revives_none() {
    let mut history = History::shop();
    ["A", "B", "C"].into_iter().for_each(|choice| _ = history.decide("Store", choice));
    let ids: Vec<_> = history.room.decisions.iter().map(|it| it.id.clone()).collect();
    history.edit(ANA, json!([{"removeDecision": {"id": ids[1]}}]));
    assert_eq!(history.choices(), ["A<C", "C"]);
    history.edit(ANA, json!([{"removeDecision": {"id": ids[2]}}]));
    assert_eq!(history.choices(), ["A<"]);
}

#[test]
fn a_malformed_part_is_refused_by_its_cause() {
    let long = |chars: usize| "x".repeat(chars + 1);
    let flow = |steps: Value| json!({"setFlow": {"title": "F", "steps": steps}});
    let accepted = "DECISION_STATUS_ACCEPTED";
    let cases = [
        (json!({"setSection": {"title": " "}}), "the title is empty"),
        (json!({"setSection": {"id": "web", "title": "S"}}), "already in use"),
        (json!({"addNode": {"id": "risks", "label": "N"}}), "already in use"),
        (json!({"setSection": {"title": "S", "text": long(limits::MAX_SECTION_CHARS)}}), "64000"),
        (json!({"setFlow": {"title": "F", "perSecond": -1}}), "the rate per second"),
        (flow(json!([{"edge": "web"}])), r#"no edge with the id "web""#),
        (flow(json!([{"edge": "calls", "text": long(limits::MAX_STEP_CHARS)}])), "step 1"),
        (flow(json!(vec![json!({"edge": "calls"}); limits::MAX_STEPS + 1])), "501 steps"),
        (json!({"setDecision": {"title": "D", "nodes": ["calls"]}}), "no node"),
        (json!({"setDecision": {"title": "D", "supersededBy": "risks"}}), "no decision"),
        (json!({"setDecision": {"id": "store", "title": "D", "supersededBy": "store"}}), "itself"),
        (
            json!({"setDecision": {"title": "D", "status": accepted, "supersededBy": "store"}}),
            "yet",
        ),
        (json!({"removeFlow": {"id": "risks"}}), "no flow"),
        (json!({"removeDecision": {"id": "risks"}}), "no decision"),
        (json!({"removeSection": {"id": "store"}}), "no section"),
    ];
    for (op, cause) in cases {
        let error = History::documented().refusal(json!([op])).to_string();
        assert!(!error.starts_with("ops") && error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn each_list_holds_up_to_its_limit() {
    let lists = [
        ("setFlow", limits::MAX_FLOWS),
        ("setDecision", limits::MAX_DECISIONS),
        ("setSection", limits::MAX_SECTIONS),
    ];
    for (op, max) in lists {
        let mut history = History::default();
        history.edit(ANA, json!(vec![json!({op: {"title": "Fits"}}); max]));
        let error = history.refusal(json!([{op: {"title": "Extra"}}]));
        assert!(matches!(&error, Error::Full(cause) if cause.contains("Extra")), "{error}");
    }
}

#[test]
fn an_imported_document_stays_with_its_own_diagram() {
    let mut history = History::documented();
    history.decide("Store", "Files");
    let outcome = import(&history.room, history.room.clone(), vec![], "seed", &Row).unwrap();
    let change = history.commit(ANA, outcome);
    assert_warns(&change, &[r#"as "Browse (2)""#, r#"as "Store (2)""#, "moved aside"]);

    let room = &history.room;
    assert_eq!(room.flows[1].steps[0].edge, room.edges[2].id);
    assert_eq!(room.decisions[2].nodes, [room.nodes[5].id.as_str()]);
    assert_eq!(room.decisions[2].superseded_by, room.decisions[3].id);
    assert_eq!(history.section_titles(), ["Risks"], "the same section is not repeated");
}
