//! Merging a copy into its original: each kind of edit, and each kind of conflict.

use charrette_diagram::change::import;

use super::*;
use crate::frames::{frame, group_frame, overlap};
use crate::{Merge, Reasons, Start, Verdict, compare};

fn shop() -> Room {
    let mut shop = drawn("web>api api>db api>mail");
    shop.groups = from_value(json!([{"id": "core", "label": "Core"}])).unwrap();
    shop.nodes[1].group = "core".into();
    let shop = import(&Room::default(), shop, Vec::new(), "", &Automatic).unwrap().room;
    let steps = json!([{"edge": "web>api", "text": "Orders"}, {"edge": "api>db", "text": "Saves"}]);
    edited(
        &shop,
        json!([
            {"updateNode": {"id": "api", "label": "Checkout"}},
            {"setFlow": {"id": "buy", "title": "Buy", "steps": steps}},
            {"setSection": {"id": "risks", "title": "Risks", "text": "One.\nTwo.\nCheckout fails."}},
            {"setDecision": {"id": "store", "title": "Store", "choice": "SQL"}},
        ]),
    )
}

fn merged(ours: &Room, theirs: &Room, start: Start, verdict: Verdict) -> Outcome {
    let from = &Room { id: "copy".into(), title: "Plan B".into(), ..theirs.clone() };
    let merge = Merge { into_title: "Shop", from, start, verdict: &verdict, now: None };
    let outcome = merge.apply(ours, &Automatic).unwrap();
    limits::validate(&outcome.room).unwrap();
    outcome
}

fn since(room: &Room) -> Start<'_> {
    Start::Shared { room, aliases: &[] }
}

/// The shop after these ops here and those in a copy, and the merge's warnings.
fn both(ours: Value, theirs: Value) -> (Room, Vec<String>) {
    let base = shop();
    let outcome =
        merged(&edited(&base, ours), &edited(&base, theirs), since(&base), Verdict::Merge);
    (outcome.room, outcome.change.warnings)
}

fn add(id: &str, label: &str) -> Value {
    json!({"addNode": {"id": id, "label": label}})
}

fn link(source: &str, target: &str) -> Value {
    json!({"addEdge": {"id": format!("{source}>{target}"), "source": source, "target": target}})
}

#[test]
fn edits_of_different_fields_lines_and_steps_are_all_kept() {
    let risks = |text| json!({"setSection": {"id": "risks", "title": "Risks", "text": text}});
    let buy = |first, second| {
        let steps = json!([{"edge": "web>api", "text": first}, {"edge": "api>db", "text": second}]);
        json!({"setFlow": {"id": "buy", "title": "Buy", "steps": steps}})
    };
    let (room, warnings) = both(
        json!([
            {"updateNode": {"id": "db", "replicas": 3, "kind": "KIND_DATABASE"}},
            risks("First.\nTwo.\nCheckout fails."),
            buy("Buys", "Saves"),
        ]),
        json!([
            {"updateNode": {"id": "db", "technology": "MySQL", "x": 900, "y": 900, "width": 333}},
            {"removeNode": {"id": "mail"}},
            risks("One.\nTwo.\nCheckout fails.\nFour."),
            buy("Orders", "Stores"),
        ]),
    );
    assert_eq!(warnings, [""; 0]);
    let db = node(&room, "db");
    assert_eq!((db.replicas, &*db.technology, &*db.kicker), (Some(3), "MySQL", "MySQL"));
    assert_eq!((db.x, db.width, ids(&room)), (Some(900.0), Some(333.0), "web api db".into()));
    assert_eq!(room.sections[0].text, "First.\nTwo.\nCheckout fails.\nFour.");
    assert_eq!(
        room.flows[0].steps.iter().map(|it| &*it.text).collect::<Vec<_>>(),
        ["Buys", "Stores"]
    );
}

#[test]
fn a_rename_on_one_side_reaches_what_the_other_wrote() {
    let text = "Checkout is slow.";
    let write = json!([{"setSection": {"id": "risks", "title": "Risks", "text": text}}]);
    let rename = json!([{"updateNode": {"id": "api", "label": "Till"}}]);
    for (ours, theirs) in [(write.clone(), rename.clone()), (rename, write)] {
        let (room, warnings) = both(ours, theirs);
        assert_eq!((&*room.sections[0].text, warnings), ("Till is slow.", vec![]));
    }
}

#[test]
fn this_room_wins_each_conflict_and_a_warning_says_so() {
    let update = |fields: Value| json!([{"updateNode": fields}]);
    let remove = json!([{"removeNode": {"id": "mail"}}]);
    let retype = |technology| update(json!({"id": "mail", "technology": technology}));
    let section = |text| json!([{"setSection": {"id": "risks", "title": "Risks", "text": text}}]);
    for (ours, theirs, warning) in [
        (
            retype("MySQL"),
            retype("Redis"),
            r#"Both rooms changed the component "mail". Kept this room's technology ("MySQL", not "Redis")."#,
        ),
        (
            update(json!({"id": "mail", "x": 900, "y": 0})),
            update(json!({"id": "mail", "x": 0, "y": 900})),
            r#"Both rooms changed the component "mail". Kept this room's position."#,
        ),
        (
            section("Ours."),
            section("Theirs."),
            r#"Both rooms changed the section "Risks". Kept this room's text."#,
        ),
        (
            retype("MySQL"),
            remove.clone(),
            r#"Kept the component "mail": the other room removed it, but this room has changed it."#,
        ),
        (
            json!([link("web", "mail")]),
            remove.clone(),
            r#"Kept the component "mail": the other room removed it, but this room has built on it."#,
        ),
        (
            remove.clone(),
            retype("Redis"),
            r#"Left out the component "mail": the other room changed it, but this room removed it."#,
        ),
        (
            remove.clone(),
            json!([link("web", "mail")]),
            r#"Left out the link from "web" to "mail": this room removed "mail"."#,
        ),
        (
            remove,
            json!([{"updateEdge": {"id": "api>db", "target": "mail"}}]),
            r#"Left out the link from "Checkout" to "mail": this room removed "mail"."#,
        ),
        (
            json!([{"updateGroup": {"id": "core", "label": "Hub"}}]),
            json!([{"removeGroup": {"id": "core"}}]),
            r#"Kept the group "Hub": the other room removed it, but this room has changed it."#,
        ),
        (
            json!([{"removeGroup": {"id": "core"}}]),
            update(json!({"id": "db", "group": "core"})),
            r#"Put "db" outside "Core": this room removed that group."#,
        ),
    ] {
        let (room, warnings) = both(ours.clone(), theirs);
        assert_eq!(warnings, [warning]);
        assert_eq!(compare(&edited(&shop(), ours), &room).changes, [], "{warning}");
    }
}

#[test]
fn groups_put_inside_each_other_do_not_form_a_ring() {
    let base = edited(&shop(), json!([{"addGroup": {"id": "edge", "label": "Edge"}}]));
    let nest = |id, parent| edited(&base, json!([{"updateGroup": {"id": id, "parent": parent}}]));
    let outcome =
        merged(&nest("core", "edge"), &nest("edge", "core"), since(&base), Verdict::Merge);
    assert_eq!(outcome.room.groups.iter().map(|it| &*it.parent).collect::<Vec<_>>(), ["edge", ""]);
    assert!(outcome.change.warnings[0].starts_with(r#"Did not nest the group "Edge""#));
}

#[test]
fn what_both_added_is_drawn_once_and_is_still_one_thing_at_the_next_merge() {
    let base = shop();
    let ours = edited(&base, json!([add("c1", "Cache"), link("api", "c1")]));
    let clash = json!({"setSection": {"id": "c1", "title": "Costs", "text": "Low."}});
    let theirs = edited(&base, json!([add("c2", "Cache"), link("api", "c2"), clash]));
    let room = merged(&ours, &theirs, since(&base), Verdict::Merge).room;
    assert_eq!((ids(&room), links(&room)), (ids(&ours), links(&ours)));
    assert_eq!(room.sections[1].id, "c1-2");

    let later = edited(&theirs, json!([{"updateNode": {"id": "c2", "label": "Hot keys"}}]));
    let start = Start::Shared { room: &theirs, aliases: &room.adoptions[0].aliases };
    let outcome = merged(&room, &later, start, Verdict::Merge);
    assert_eq!(outcome.change.summary, r#"Adopted "Plan B": changed 1 component."#);
    assert_eq!(node(&outcome.room, "c1").label, "Hot keys");
}

#[test]
fn an_addition_keeps_its_place_unless_something_else_is_there_now() {
    let at = |id: &str, x, group| json!({"addNode": {"id": id, "label": id, "x": x, "y": 900, "group": group}});
    let (room, _) =
        both(json!([at("ours", 0, "")]), json!([at("clash", 10, ""), at("free", 900, "")]));
    let place = |room: &Room, id| frame(node(room, id)).unwrap();
    assert!(!overlap(&place(&room, "ours"), &place(&room, "clash")));
    assert_eq!([node(&room, "ours").x, node(&room, "free").x], [Some(0.0), Some(900.0)]);

    let group = json!({"addGroup": {"id": "wide", "label": "Wide"}});
    let ours = json!([group, at("left", 0, "wide"), at("right", 1200, "wide")]);
    let (room, _) = both(ours, json!([at("between", 600, "")]));
    assert!(!overlap(&group_frame(&room.groups[1]).unwrap(), &place(&room, "between")));
}

#[test]
fn an_unrelated_room_replaces_the_diagram_and_adds_to_the_document() {
    let mut other = drawn("a>b b>queue");
    (other.nodes[0].label, other.nodes[1].label) = ("Web".into(), "Checkout".into());
    other.sections = from_value(json!([{"id": "web", "title": "Costs", "text": "Low."}])).unwrap();
    let Outcome { room, change, .. } = merged(&shop(), &other, Start::Unrelated, Verdict::Merge);
    assert_eq!((ids(&room), links(&room)), ("web api queue".into(), "web>api api>queue".into()));
    assert_eq!((room.flows.len(), room.sections.len(), room.decisions.len()), (0, 2, 1));
    assert!(room.nodes.iter().all(|node| node.x.is_some()));
    assert!(change.warnings[0].starts_with(r#""Plan B" shares no history"#));
}

#[test]
fn a_verdict_is_recorded_once_and_a_later_one_supersedes_it() {
    let base = shop();
    let theirs = edited(&base, json!([add("cache", "Cache")]));
    let reject = || Verdict::Reject(Reasons { title: "Caching".into(), rationale: "Later".into() });
    let Outcome { room, change, .. } = merged(&base, &theirs, since(&base), reject());
    assert_eq!((&*change.summary, ids(&room)), (r#"Decided against "Plan B"."#, ids(&base)));
    let kept = &room.decisions[1];
    assert_eq!(
        (&*kept.choice, &*kept.alternatives[0], &*kept.rationale),
        ("Shop", "Plan B", "Later")
    );
    assert_eq!(merged(&room, &theirs, since(&base), reject()).room, room);

    let adopt = || Verdict::Adopt(Reasons::default());
    let room = merged(&room, &theirs, since(&base), adopt()).room;
    let [_, kept, adopted] = &room.decisions[..] else { panic!("{:?}", room.decisions) };
    assert_eq!((&*adopted.choice, &*adopted.alternatives[0]), ("Plan B", "Shop"));
    assert_eq!((&kept.superseded_by, &*adopted.nodes[0]), (&adopted.id, "cache"));

    let warnings = merged(&room, &theirs, since(&base), reject()).change.warnings;
    assert!(warnings[0].contains("earlier is still here"), "{warnings:?}");
    assert_eq!(merged(&room, &theirs, since(&theirs), adopt()).room, room);
}
