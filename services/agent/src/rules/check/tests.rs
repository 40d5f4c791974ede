use charrette_diagram::change::apply_plan;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::end::Target,
    diagram::v1::{Arrow, Delivery},
};
use itertools::Itertools;
use serde_json::Value;

use super::*;
use crate::{
    designer::Caps,
    fixtures::{NoLayout, draft, room},
    room::Focus,
};

pub fn with_checker<T>(room: &Room, f: impl FnOnce(Checker<'_>) -> T) -> T {
    let room = RoomView::new(room, &Focus::default());
    f(Checker {
        room: &room,
        max_connections: Some(4),
        lengths: Caps::default().into(),
        allow_edits: true,
        request: None,
    })
}

pub fn check(canvas: &str, text: &str) -> Checked {
    with_checker(&room(canvas), |checker| checker.check(draft(text)))
}

/// A draft as a model would write it.
pub fn written(plan: Value) -> draft::Plan {
    serde_json::from_value(plan).unwrap()
}

pub fn check_in(room: &Room, plan: Value) -> Checked {
    with_checker(room, |checker| checker.check(written(plan)))
}

/// The room once a plan that has no warnings is drawn in it.
#[track_caller]
pub fn draw(room: &Room, plan: Value) -> Room {
    let checked = check_in(room, plan);
    assert_eq!(checked.warnings().collect_vec(), [""; 0]);
    let plan = Plan { id: format!("plan-{}", room.records.len()), ..checked.plan };
    let (drawn, _) = apply_plan(room, &plan, None, &NoLayout).unwrap();
    assert_eq!(drawn.change.warnings, [""; 0]);
    drawn.room
}

/// What would be drawn. An end that is on the canvas is marked with `*`.
pub fn drawn(checked: &Checked) -> String {
    let end = |end: &Option<charrette_proto::design::v1::End>| {
        let end = end.as_ref().unwrap();
        let mark = if matches!(end.target, Some(Target::NodeId(_))) { "*" } else { "" };
        format!("{mark}{}", end.name)
    };
    let edits = checked.plan.edits.iter().map(|edit| edit.description.clone());
    let components = checked.plan.components.iter().map(|component| component.name.clone());
    let links =
        checked.plan.connections.iter().map(|c| format!("{} > {}", end(&c.from), end(&c.to)));
    edits.chain(components).chain(links).join(", ")
}

/// The kinds of problem, and for an edit the kind of fault.
pub fn flagged(checked: &Checked) -> String {
    let kind = |problem: &Problem| match problem {
        Problem::BadEdit { fault, .. } => format!("{fault:?}"),
        other => format!("{other:?}").split([' ', '(']).next().unwrap().to_owned(),
    };
    checked.problems.iter().map(kind).join(", ")
}

/// Rows of canvas, draft, what is drawn and what is flagged.
pub fn assert_rows(rows: &[[&str; 4]]) {
    for [canvas, draft, kept, problems] in rows {
        let checked = check(canvas, draft);
        assert_eq!([drawn(&checked), flagged(&checked)], [*kept, *problems], "{draft}");
    }
}

#[test]
#[rustfmt::skip]
fn an_end_is_an_id_a_name_or_a_ref() {
    assert_rows(&[
        ["API > DB", "c=Cache, ex-1 > c, cache > db", "Cache, *API > Cache, Cache > *DB", ""],
        ["API", "my-c=Cache, [EX-1] > My_C", "Cache, *API > Cache", ""],
        ["User DB", "user-db=Replica, User DB > user-db", "Replica, *User DB > Replica", ""],
        ["API > DB", "c=Cache, n1 > c, remove n2", "Remove DB, Cache, *API > Cache", ""],
        ["API", "=Cache, =Queue, API > Cache, API > Queue", "Cache, Queue, *API > Cache, *API > Queue", ""],
    ]);
}

#[test]
#[rustfmt::skip]
fn each_fault_is_flagged_and_cleaned() {
    assert_rows(&[
        ["API", "a=api, c=Cache, a > c", "Cache, *API > Cache", "AlreadyOnCanvas"],
        ["API", "a=ex-1, c=Cache, a > c", "Cache, *API > Cache", "AlreadyOnCanvas"],
        ["", "a=A, b=B, c=b, a > c", "A, B, A > B", "DuplicateName"],
        ["", "a=A, a=B, a > B", "A, B, A > B", "DuplicateId"],
        ["API", "ex-1=Cache, ex-1 > Cache", "Cache, *API > Cache", "DuplicateId"],
        ["", "a=A, b= - ", "A", "Nameless"],
        ["API", "c=C, ex-1 > c, c > ex-7", "C, *API > C", "UnknownEnd"],
        ["", "a=A, b=B, a > b, b > B", "A, B, A > B", "SelfLoop"],
        ["", "a=A, b=B, a > b, A > B, b > a", "A, B, A > B, B > A", "RepeatedLink"],
        ["API > DB", "ex-1 > ex-2, ex-2 > ex-1", "*DB > *API", "RepeatedLink"],
        ["H > A, H > B, H > C", "d=D, H > d", "D, *H > D", ""],
        ["H > A, H > B, H > C, D > H", "e=E, H > e", "E, *H > E", "TooManyConnections"],
        ["H > A, H > B, H > C, H > D, H > E", "f=F, A > f", "F, *A > F", ""],
        ["", "a=A", "A", ""],
        ["API", "a=A", "A", "Unconnected"],
        ["", "a=A, b=B, a > z", "A, B", "UnknownEnd, Unconnected, Unconnected"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_part_that_is_cut_off_is_a_problem() {
    let islands = |canvas, text| check(canvas, text).problems;
    let island = |names: [&str; 2]| [Problem::Island { names: names.map(String::from).into() }];
    assert_eq!(islands("", "a=A, b=B, c=C, d=D, e=E, a > b, c > d, d > e"), island(["A", "B"]));
    assert_eq!(islands("API", "a=A, b=B, a > b"), island(["A", "B"]));
    assert_eq!(islands("API, Other", "a=A, b=B, a > b, b > API"), []);
    assert_eq!(islands("API", "remove API, a=A, b=B, a > b"), []);
}

#[test]
fn without_a_limit_a_hub_is_no_problem() {
    let spokes = (0..20).map(|n| format!("s{n}=Spoke {n}, Hub > s{n}")).join(", ");
    let checked = with_checker(&room("Hub"), |checker| {
        Checker { max_connections: None, ..checker }.check(draft(&spokes))
    });
    assert_eq!((checked.plan.connections.len(), checked.warnings().count()), (20, 0));
}

#[test]
fn a_two_way_edge_already_leads_both_ways() {
    let mut room = room("A > B");
    room.edges[0].set_arrow(Arrow::Both);
    assert_eq!(
        flagged(&with_checker(&room, |checker| checker.check(draft("B > A")))),
        "RepeatedLink"
    );
}

#[test]
fn a_merge_keeps_a_sync_and_an_async_link_and_both_count() {
    let mut room = room("H > A, H > B, H > C, H > D");
    room.edges[3].set_delivery(Delivery::Async);
    let checked = with_checker(&room, |checker| checker.check(draft("merge D: C, e=E, H > e")));
    assert_eq!(
        checked.problems,
        [Problem::TooManyConnections { name: "H".into(), count: 5, limit: 4 }]
    );
}

#[test]
fn stored_ids_are_unique_and_never_refs() {
    let checked = check("", "api=A, api=B, ex-9=C, component-2=D");
    let ids: Vec<_> = checked.plan.components.iter().map(|component| &component.id).collect();
    assert_eq!(ids, ["api", "component-2", "component-3", "component-4"]);
}

#[test]
#[rustfmt::skip]
fn additions_are_checked_against_the_room_as_edits_leave_it() {
    assert_rows(&[
        ["A > B", "disconnect A: B, disconnect B: A, A > B", "Disconnect A from B, *A > *B", ""],
        ["A > B", "remove B, b=B, A > b", "Remove B, B, *A > B", ""],
        ["A > B", "remove ex-2, A > ex-2", "Remove B", "RemovedEnd"],
        ["A > B", "rename B: C, b=B, C > b", "Rename B to C, B, *C > B", ""],
        ["A > B", "rename B: C, c=C", "Rename B to C", "AlreadyOnCanvas"],
        ["A > B, C", "merge B: C, d=D, B > d", "Merge B into C, D, *C > D", ""],
        ["A > B, C", "merge B: C, A > C", "Merge B into C", "RepeatedLink"],
        ["A > B > C", "n=N, merge B: n, merge C: n", "Merge B into N, Merge C into N, N", ""],
        ["H > A, H > B, H > C, H > D", "remove D, e=E, H > e", "Remove D, E, *H > E", ""],
        ["H > A, H > B, H > C, H > D", "merge D: C, e=E, H > e", "Merge D into C, E, *H > E", ""],
        ["A", "remove A, b=B", "Remove A, B", ""],
    ]);
}

#[test]
#[rustfmt::skip]
fn each_edit_is_typed_or_flagged() {
    assert_rows(&[
        ["A > B", "restyle A: Data, move A: ex-2, move B: Edge, tidy, tidy A",
         "Change the role of A to data, Move A beside B, Move B into Edge, Lay the whole diagram out again", ""],
        ["A > B", "merge A: B, rename B: A", "Merge A into B, Rename B to A", ""],
        ["A, B, C", "merge B: C, merge A: B", "Merge B into C, Merge A into C", ""],
        ["A > B", "remove A, remove ex-1, disconnect B: A, rename B: B, restyle B: compute", "Remove A", ""],
        ["A", "remove Z, c=C, A > c, rename c: D", "C, *A > C", "UnknownTarget, UnknownTarget"],
        ["A", "merge A: Z, move A: ex-9", "", "UnknownOther, UnknownOther"],
        ["A, B", "merge A: B, merge B: A", "Merge A into B", "SameComponent"],
        ["A, B", "merge A: B, remove B", "Remove B", "Conflict"],
        ["A, B", "move A: Edge, merge A: B", "Merge A into B", "Conflict"],
        ["A, B", "move A: Edge, move A: Core", "Move A into Edge", "Conflict"],
        ["A, B", "rename A: X, rename A: Y", "Rename A to X", "Conflict"],
        ["A, B", "rename A: b, rename B, move A", "", "NameTaken, NoValue, NoValue"],
        ["A, B", "restyle A: blue, disconnect A: B", "", "UnknownRole, NotConnected"],
    ]);
}

#[test]
fn an_edit_remembers_its_target_without_geometry() {
    let target = check("A", "remove A").plan.edits.remove(0).target.unwrap();
    assert_eq!((&*target.id, &*target.label, target.x), ("n1", "A", None));
}

#[test]
fn trimming_leaves_no_connection_to_a_trimmed_component() {
    let components = (1..=30).map(|n| format!("c{n}=Part {n}"));
    let links = (1..30).map(|n| format!("c{n} > Part {}", n + 1));
    let checked = check("", &components.chain(links).join(", "));

    assert_eq!((checked.plan.components.len(), checked.plan.connections.len()), (24, 23));
    assert_eq!(flagged(&checked), "");
    assert!(checked.cuts[0].contains("Part 25, Part 26"), "{:?}", checked.cuts);
}

#[test]
fn connections_and_edits_are_trimmed_too_and_named() {
    let canvas = (0..61).map(|n| format!("N{n}")).join(", ");
    let links = (0..50).map(|n| format!("N{n} > N{}", n + 1));
    let edits = (1..=1_201).map(|n| format!("replicas N{}: {n}", n % 60));
    let checked = check(&canvas, &links.chain(edits).join(", "));
    assert_eq!((checked.plan.connections.len(), checked.plan.edits.len()), (48, 1_200));
    assert_eq!(
        checked.cuts,
        [
            "A plan holds 48 connections, so these were left out: N48 to N49, N49 to N50.",
            "A plan holds 1200 edits, so these were left out: set the replicas of N1.",
        ]
    );
}

#[test]
fn whatever_goes_with_a_trimmed_component_is_named() {
    let text = "a=A, b=B, X > a, a > b, merge Y: b, flow Pay: X a b";
    let checked = with_checker(&room("X, Y"), |checker| {
        let lengths = Lengths { components: 1, ..checker.lengths };
        Checker { lengths, ..checker }.check(draft(text))
    });
    assert_eq!(drawn(&checked), "A, *X > A");
    assert_eq!(
        checked.warnings().collect_vec(),
        [
            "A plan holds 1 component, so these were left out: B.",
            "These connections were left out with their components: A to B.",
            "These edits were left out with their components: merge Y.",
            "These steps of the flow \"Pay\" were left out with their components: A to B.",
        ]
    );
}
