//! A component's new name in the prose that used its old one.

use super::*;

fn rename(id: &str, label: &str) -> Value {
    json!({"updateNode": {"id": id, "label": label}})
}

/// What becomes of a section's text in the shop after the ops in `setup`, when `ops` are applied.
fn rewritten(setup: Value, text: &str, ops: Value) -> (String, Change) {
    let mut history = History::shop();
    let mut setup: Vec<Value> = parse(setup);
    setup.push(json!({"setSection": {"title": "Notes", "text": text}}));
    history.edit(ANA, setup.into());
    let change = history.edit(ANA, ops);
    (history.text("Notes").to_owned(), change)
}

#[test]
fn a_rename_reaches_every_text_but_superseded_decisions() {
    let mut history = History::documented();
    history.decide("Runtime", "API in Go");
    history.decide("Runtime", "API in Rust");
    history.edit(
        ANA,
        json!([
            {"updateNode": {"id": "db", "responsibility": "Serves API"}},
            {"updateEdge": {"id": "reads", "label": "API reads"}},
        ]),
    );
    let change = history.edit(ANA, json!([rename("api", "Core")]));
    assert_warns(
        &change,
        &[
            r#"Reworded the section "Risks": "API" is now "Core"."#,
            r#"Reworded the flow "Browse": "API" is now "Core"."#,
        ],
    );
    assert!(change.summary.starts_with(r#"Renamed "API" to "Core"; edited"#), "{}", change.summary);
    assert_eq!(history.text("Risks"), "Core may be slow.");
    assert_eq!(history.room.flows[0].steps[0].text, "Asks Core for a page");
    assert_eq!(history.choices()[1..], ["API in Go<Core in Rust", "Core in Rust"]);
    assert_eq!(history.node("DB").responsibility, "Serves Core");
    assert_eq!(history.room.edges[1].label, "Core reads");
}

#[test]
fn names_can_be_swapped() {
    let swap = json!([rename("api", "DB"), rename("db", "API")]);
    assert_eq!(rewritten(json!([]), "API reads DB", swap).0, "DB reads API");
}

#[test]
fn a_name_that_still_means_something_stays() {
    let twin = json!([{"addNode": {"label": "API"}}]);
    let group = json!([{"addGroup": {"label": "API"}}]);
    let technology = json!([{"updateNode": {"id": "web", "technology": "API"}}]);
    for setup in [twin, group, technology] {
        let (text, change) = rewritten(setup, "API is slow", json!([rename("api", "Core")]));
        assert_eq!(text, "API is slow");
        assert_warns(&change, &[]);
    }
}

#[test]
fn part_of_a_longer_name_stays_even_if_that_is_removed() {
    let cache = json!([{"addNode": {"id": "cache", "label": "API Cache"}}]);
    let ops = json!([rename("api", "Core"), {"removeNode": {"id": "cache"}}]);
    let (text, change) = rewritten(cache, "API fills API Cache", ops);
    assert_eq!(text, "Core fills API Cache");
    assert_warns(&change, &["Reworded", r#"still names "API Cache", which was removed"#]);
}

#[test]
fn a_text_with_no_space_for_the_new_name_is_left_and_named() {
    let full = format!("API {}", "x".repeat(limits::MAX_SECTION_CHARS - 4));
    let (text, change) = rewritten(json!([]), &full, json!([rename("api", "Core")]));
    assert_eq!(text, full);
    assert_warns(&change, &[r#"The section "Notes" still names "API", which was renamed."#]);
}

#[test]
fn a_freed_name_means_its_new_owner_in_what_the_plan_wrote() {
    let mut history = History::documented();
    history.draw(json!({
        "edits": [edit(&history, "API", "rename", json!({"name": "Legacy"}))],
        "components": [{"name": "API"}],
        "sections": [{"title": "Migration", "text": "API takes over from Legacy."}],
    }));
    assert_eq!(history.text("Risks"), "Legacy may be slow.");
    assert_eq!(history.text("Migration"), "API takes over from Legacy.");
}

#[test]
fn a_plans_own_decisions_stay_as_approved() {
    let mut history = History::documented();
    history.draw(json!({
        "edits": [edit(&history, "API", "merge", json!({"survivor": old("web")}))],
        "decisions": [
            {"title": "Shape", "choice": "Fold API into Web"},
            {"title": "Layout", "choice": "No API", "alternatives": ["Keep API separate"]},
        ],
    }));
    assert_eq!(history.choices()[1..], ["Fold API into Web", "No API"]);
    assert_eq!(history.room.decisions[2].alternatives, ["Keep API separate"]);
    assert_eq!(history.text("Risks"), "Web may be slow.");
}

#[test]
fn a_plan_replaces_a_part_by_the_title_that_its_rename_gives_it() {
    let document = |name: &str, version: f64| {
        let steps = [json!({"from": old("api"), "to": old("db")})];
        json!({
            "plannedFlows": [{"title": format!("{name} read"), "perSecond": version, "steps": steps}],
            "decisions": [{"title": format!("{name} engine"), "choice": version.to_string()}],
            "sections": [{"title": format!("{name} size"), "text": version.to_string()}],
        })
    };
    let mut history = History::shop();
    history.draw(document("DB", 1.0));
    let mut plan = document("Ledger", 2.0);
    plan["edits"] = json!([edit(&history, "DB", "rename", json!({"name": "Ledger"}))]);
    history.draw(plan);
    assert_eq!(history.room.flows.iter().map(|it| it.per_second()).collect::<Vec<_>>(), [2.0]);
    assert_eq!(history.section_titles(), ["Ledger size"]);
    assert_eq!(history.choices(), ["1<2", "2"]);
}

fn merge(ids: &[&str], into: &str) -> Value {
    json!([{"mergeNodes": {"ids": ids, "into": into}}])
}

#[test]
fn a_sentence_that_tells_merged_parts_apart_is_left_and_named() {
    for (text, expected) in [
        ("DB never calls API.", "DB never calls API."),
        ("DB never\ncalls callers, e.g. API.", "DB never\ncalls callers, e.g. API."),
        ("DB is big. API reads DB.", "API is big. API reads DB."),
        ("| API | DB |\n| Web | DB |", "| API | DB |\n| Web | API |"),
        ("- API asks DB\n- DB is big", "- API asks DB\n- API is big"),
        ("DBは速い。APIはDBを読む。", "APIは速い。APIはDBを読む。"),
    ] {
        let (after, change) = rewritten(json!([]), text, merge(&["db"], "api"));
        assert_eq!(after, expected);
        let stale =
            r#"The section "Notes" still names "DB", which was merged into another component."#;
        assert_eq!(change.warnings.last().unwrap(), stale);
    }
    let (text, change) = rewritten(json!([]), "Web never calls DB.", merge(&["web", "db"], "api"));
    assert_eq!(text, "Web never calls DB.");
    assert_warns(&change, &[r#"still names "Web""#, r#"still names "DB""#]);
}

#[test]
fn a_merge_leaves_alternatives_and_the_survivors_own_responsibility() {
    let mut history = History::shop();
    history.edit(
        ANA,
        json!([
            {"updateNode": {"id": "api", "responsibility": "Reads DB"}},
            {"setDecision": {"title": "Size", "choice": "A small DB", "alternatives": ["No DB"]}},
        ]),
    );
    let change = history.edit(ANA, merge(&["db"], "api"));
    assert_eq!(history.node("API").responsibility, "Reads DB");
    assert_eq!(history.choices(), ["A small API"]);
    assert_eq!(history.room.decisions[0].alternatives, ["No DB"]);
    assert_warns(&change, &[r#"Reworded the decision "Size""#, r#"The responsibility of "API""#]);
}

#[test]
fn what_a_plan_wrote_is_reworded_without_a_warning() {
    let mut history = History::shop();
    history.draw(json!({"sections": [{"title": "Risks", "text": "API is slow."}]}));
    assert_warns(&history.edit(ANA, json!([rename("api", "Core")])), &[]);
    assert_eq!(history.text("Risks"), "Core is slow.");
}
