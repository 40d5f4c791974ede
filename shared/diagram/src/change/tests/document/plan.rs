//! What a plan writes, replaces, supersedes and drops.

use super::*;

fn step(from: &str, to: &str) -> Value {
    json!({"from": old(from), "to": old(to)})
}

fn first_plan() -> Value {
    json!({
        "summary": "A shop.",
        "plannedFlows": [{"title": "Read", "perSecond": 5, "steps": [step("api", "db")]}],
        "decisions": [{"title": "Store", "choice": "SQL", "nodes": [old("db")]}],
        "sections": [{"title": "Capacity", "text": "5 a second"}],
        "assumptions": ["One region"],
    })
}

#[test]
fn the_first_summary_opens_the_document_and_later_ones_leave_it() {
    let mut history = History::shop();
    let (change, tally) = history.draw(first_plan());
    assert_eq!(tally, Tally { flows: 1, sections: 1, ..Tally::default() });
    assert_eq!(history.section_titles(), ["Overview", "Capacity", "Assumptions"]);
    assert_eq!(history.room.flows[0].plan_id, change.plan_id);

    history
        .draw(json!({"summary": "Relabel two links.", "assumptions": ["one region.", "No tax"]}));
    assert_eq!(history.text("Overview"), "A shop.");
    assert_eq!(history.text("Assumptions"), "- One region\n- No tax");

    history.edit(ANA, json!([{"removeSection": {"id": history.room.sections[0].id}}]));
    history.draw(json!({"summary": "Add a cache."}));
    assert_eq!(history.section_titles(), ["Capacity", "Assumptions"]);
}

#[test]
fn flows_given_only_as_sentences_become_a_section() {
    let mut history = History::shop();
    history.draw(json!({"flows": ["Web calls API"]}));
    let mut both = first_plan();
    both["flows"] = json!(["Read: API to DB"]);
    history.draw(both);
    assert_eq!(history.text("Flows"), "- Web calls API");
}

#[test]
fn a_step_finds_its_link_and_one_against_it_is_a_reply() {
    let mut history = History::shop();
    let to_cache = json!({"from": old("api"), "to": new("cache")});
    let steps = [step("web", "api"), to_cache.clone(), step("web", "db"), step("api", "web")];
    let (change, _) = history.draw(json!({
        "components": [{"id": "cache", "name": "Cache"}],
        "connections": [to_cache],
        "plannedFlows": [
            {"title": "Load", "steps": steps},
            {"title": "Shortcut", "steps": [step("db", "web")]},
        ],
    }));
    assert_eq!(history.steps("Load"), ["Web>API", "API>Cache", "API>Web"]);
    assert_eq!(history.links().len(), 3);
    assert_warns(
        &change,
        &[r#"step 3 of the flow "Load""#, r#"Skipped the flow "Shortcut": no connection"#],
    );
}

#[test]
fn a_title_in_any_case_replaces_a_flow_or_section_and_supersedes_a_decision() {
    let mut history = History::shop();
    history.draw(first_plan());
    let (change, _) = history.draw(json!({
        "plannedFlows": [{"title": "READ", "steps": [step("web", "api")]}],
        "decisions": [{"title": " store", "choice": "Files"}],
        "sections": [{"title": "capacity", "text": "50 a second"}],
    }));
    assert_eq!((history.room.flows.len(), history.steps("Read")), (1, vec!["Web>API".into()]));
    assert_eq!(history.section_titles(), ["Overview", "capacity", "Assumptions"]);
    assert_eq!(history.text("Capacity"), "50 a second");
    assert_eq!(history.choices(), ["SQL<Files", "Files"]);
    assert!(change.summary.ends_with(r#"superseded the decision "Store"."#), "{}", change.summary);
}

#[test]
fn a_decision_supersedes_the_one_that_it_names_and_an_old_choice_can_return() {
    let mut history = History::documented();
    let log = json!({"title": "Log", "choice": "Events", "supersedes": "store"});
    history.draw(json!({"decisions": [log]}));
    history.decide("Store", "SQL");
    assert_eq!(history.choices(), ["SQL<Events", "Events", "SQL"]);
}

#[test]
fn what_the_room_already_has_is_dropped_without_a_warning_whoever_wrote_it() {
    let mut history = History::shop();
    history.draw(first_plan());
    for _ in ["a plan's", "a person's"] {
        let (change, tally) = history.draw(first_plan());
        assert_warns(&change, &[]);
        assert_eq!(tally, Tally::default());
        assert_eq!(change.summary, "Recorded a plan's reasoning.");
        let Room { flows, sections, .. } = history.room.clone();
        history.edit(ANA, json!([{"setFlow": flows[0]}, {"setSection": sections[1]}]));
    }
}

#[test]
fn what_a_person_wrote_is_replaced_or_dropped_only_as_the_plan_saw_it() {
    let Room { flows, sections, .. } = History::documented().room;
    let replacing = json!({
        "plannedFlows": [{"title": "Browse", "steps": [step("api", "db")], "replaces": flows[0]}],
        "sections": [{"title": "Risks", "text": "None", "replaces": sections[0]}],
    });
    let dropping =
        json!({"edits": [{"drop": {"flow": flows[0]}}, {"drop": {"section": sections[0]}}]});
    let unaware = json!({
        "plannedFlows": [{"title": "Browse", "steps": [step("api", "db")]}],
        "sections": [{"title": "Risks", "text": "None"}],
    });

    let mut history = History::documented();
    assert_warns(&history.draw(replacing.clone()).0, &[]);
    assert_eq!((history.steps("Browse").len(), history.text("Risks")), (1, "None"));
    let mut history = History::documented();
    assert_warns(&history.draw(dropping.clone()).0, &[]);
    assert!(history.room.flows.is_empty() && history.room.sections.is_empty());
    assert_warns(&history.draw(dropping.clone()).0, &["no longer in the document"; 2]);

    for plan in [replacing, dropping, unaware] {
        let mut history = History::documented();
        history.edit(
            BOB,
            json!([
                {"setFlow": {"id": "browse", "title": "Browse", "steps": [{"edge": "calls"}]}},
                {"setSection": {"id": "risks", "title": "Risks", "text": "Mine"}},
            ]),
        );
        assert_warns(&history.draw(plan).0, &["a person has written it"; 2]);
        assert_eq!(
            (history.steps("Browse"), history.text("Risks")),
            (vec!["Web>API".into()], "Mine")
        );
    }
}

#[test]
fn assumptions_are_added_to_a_persons_section_which_stays_theirs() {
    let mut history = History::shop();
    history.edit(ANA, json!([{"setSection": {"title": "Assumptions", "text": "We rent."}}]));
    history.draw(json!({"assumptions": ["One\nregion"]}));
    assert_eq!(history.text("Assumptions"), "We rent.\n\n- One region");
    assert_eq!(history.room.sections[0].plan_id, "");

    let long = ["a", "b"].map(|letter| letter.repeat(limits::MAX_PROSE_CHARS));
    let (change, _) = history.draw(json!({"assumptions": long}));
    assert_warns(&change, &[r#"Left 1 item out of the section "Assumptions""#]);
}
