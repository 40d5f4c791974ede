use itertools::Itertools;
use serde_json::json;

use super::{
    tests::{draw, drawn, flagged, with_checker, written},
    *,
};
use crate::fixtures::{draft, room};

fn repair_of(text: &str) -> draft::Repair {
    let draft::Plan { graph, document, .. } = draft(text);
    draft::Repair { graph, document }
}

/// What the user gets, by way of a repair or not: what is drawn, and the warnings.
fn outcome(canvas: &str, first: &str, repair: &str) -> (String, Vec<String>) {
    with_checker(&room(canvas), |checker| {
        let first = checker.check(draft(first));
        let chosen = checker.improve(&first, repair_of(repair)).unwrap_or(first);
        (drawn(&chosen), chosen.warnings().collect())
    })
}

/// Rows of first attempt, repair, what is drawn and the warnings.
#[track_caller]
fn assert_outcomes(canvas: &str, rows: &[(&str, &str, &str, &[&str])]) {
    for (first, repair, kept, told) in rows {
        let (drawn, warnings) = outcome(canvas, first, repair);
        assert_eq!(drawn, *kept, "{first} / {repair}");
        assert_eq!(warnings, *told, "{first} / {repair}");
    }
}

#[test]
#[rustfmt::skip]
fn a_repair_wins_only_with_fewer_problems_and_loses_no_component() {
    for (first, repair, winner) in [
        ("a=A, b=B, X > a", "a=A, b=B, X > a, a > b", Some("A, B, *X > A, A > B")),
        ("a=A, b=B, X > a", "a=A, b=B, X > b", Some("A, B, *X > B, *X > A")),
        // A tie, a worse one and an empty one.
        ("a=A, b=B, X > a", "a=A, b=B, X > a", None),
        ("a=A, b=B, X > a", "a=A, b=B", None),
        ("a=A, b=B, X > a", "", None),
        // Dropping the component that had the problem only swaps one problem for another.
        ("a=A, b=B, X > a", "a=A, X > a", None),
        ("a=A, b=B, c=C, X > a, a > c", "a=A, b=C, X > a, a > b", None),
        // Repeats may go, and a component may be renamed.
        ("a=A, b=a, x=X, x > a", "a=A, X > a", Some("A, *X > A")),
        ("a=A, a > a", "a=Big A, X > a", Some("Big A, *X > Big A")),
        // Giving its id to something else is losing it.
        ("a=Mailer", "a=Cache, X > a", None),
        // It wins despite a loss, so what it lost comes back with its links.
        ("a=A, b=B, X > a, a > b, a > a, a > z", "a=Big A, X > a", Some("Big A, B, *X > Big A, Big A > B")),
        ("remove Y, a=A", "a=A, X > a", Some("Remove Y, A, *X > A")),
        ("remove X, remove Y, remove Nope", "remove Y", Some("Remove Y, Remove X")),
    ] {
        let improved = with_checker(&room("X, Y"), |checker| {
            checker.improve(&checker.check(draft(first)), repair_of(repair))
        });
        assert_eq!(improved.as_ref().map(drawn).as_deref(), winner, "{first} / {repair}");
    }
}

#[test]
fn a_repair_cannot_bring_edits_into_an_add_only_session() {
    with_checker(&room("X > Y"), |checker| {
        let checker = Checker { allow_edits: false, ..checker };
        let first = checker.check(draft("a=A"));
        assert!(checker.improve(&first, repair_of("a=A, X > a")).is_some());
        assert!(checker.improve(&first, repair_of("a=A, X > a, remove Y")).is_none());
    });
}

#[test]
#[rustfmt::skip]
fn a_link_over_the_limit_goes_only_if_it_is_rerouted_and_then_it_is_named() {
    let over = "H has 5 connections, more than the 4 that read well.";
    assert_outcomes("H > A, H > B, H > C, H > D, E", &[
        ("n=N, H > n", "n=N, A > n", "N, *A > N", &["The repair dropped these connections: H to N."]),
        ("H > E", "A > E", "*A > *E", &["The repair dropped these connections: H to E."]),
        ("n=N, H > n, n > E", "n=N, n > E", "N, *H > N, N > *E", &[over]),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_sound_link_that_a_repair_leaves_out_is_put_back() {
    assert_outcomes("X, Y", &[
        ("a=A, b=B, X > a, a > Y", "a=A, b=B, X > a, a > b", "A, B, *X > A, A > B, A > *Y",
         &["The repair left out these connections, which were put back: A to Y."]),
        // A repair that gives only what it adds has left nothing out.
        ("a=A, b=B, X > a, a > Y", "a > b", "A, B, A > B, *X > A, A > *Y", &[]),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_a_repair_drops_in_place_of_mending_it_is_named() {
    let link = "The connection from A to Ledger was left out: there is no “Ledger”.";
    let step = "In the flow “Pay”, the step from A to Ledger was left out: an end of it does not exist.";
    assert_outcomes("X, Order DB", &[
        ("a=A, X > a, a > Ledger", "a=A, X > a", "A, *X > A", &[link]),
        ("a=A, X > a, a > Ledger", "a=A, X > a, a > Order DB", "A, *X > A, A > *Order DB", &[]),
        ("a=A, X > a, a > Ledger, a > DB", "a=A, X > a, a > Order DB", "A, *X > A, A > *Order DB", &[link]),
        ("a=A, X > a, remove Z", "a=A, X > a", "A, *X > A",
         &["The edit to remove Z was left out: it is not on the canvas."]),
        ("a=A, X > a, flow Pay: X a Ledger", "flow Pay: X a", "A, *X > A", &[step]),
        ("a=A, X > a, flow Pay: X a Ledger", "flow Pay: X a X", "A, *X > A", &[]),
        ("a=A, rename X: Y", "a=A, a > Order DB, remove X", "Remove X, A, A > *Order DB",
         &["The repair dropped the edit “Rename X to Y”."]),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_missing_link_is_added_by_the_repair_or_else_by_code() {
    let added = "A connection from X to Z was added, since the flow “Pay” runs over it.";
    assert_outcomes("X > Y > Z", &[
        ("flow Pay: X Z", "X > Z", "*X > *Z", &[]),
        ("flow Pay: X Z", "flow Pay: X Y Z", "", &[]),
        ("flow Pay: X Z", "flow Pay: X Z", "*X > *Z", &[added]),
        ("flow Pay: X Z", "flow Pay: X Y", "", &["The repair dropped these steps of the flow “Pay”: X to Z."]),
    ]);
}

#[test]
fn a_repair_joins_a_part_that_was_cut_off_even_if_it_renumbers() {
    with_checker(&room("X"), |checker| {
        let first = checker.check(draft("a=A, b=B, a > b, flow Pay: a b"));
        assert_eq!(flagged(&first), "Island");
        let repaired = checker.improve(&first, repair_of("b=A, a=B, b > a, X > b")).unwrap();
        assert_eq!(drawn(&repaired), "A, B, A > B, *X > A");
        assert_eq!(repaired.plan.flows, ["Pay: A → B."]);
        assert_eq!(repaired.warnings().count(), 0);
    });
}

#[test]
fn a_repair_that_would_have_to_be_trimmed_loses() {
    with_checker(&room("X, Y, Z"), |checker| {
        let checker = Checker { lengths: Lengths { connections: 1, ..checker.lengths }, ..checker };
        let first = checker.check(draft("X > Y, flow Pay: Y Z"));
        assert_eq!(drawn(&first), "*X > *Y, *Y > *Z");
        assert!(checker.improve(&first, repair_of("Y > Z, X > Y")).is_none());
    });
}

#[test]
fn a_repair_rewrites_stale_prose_and_keeps_the_rest_of_the_plan() {
    let section = |title, text| json!({"title": title, "text": text});
    let sections = json!({"sections": [section("Risks", "Ledger may fill up.")]});
    with_checker(&draw(&room("API > Ledger"), sections), |checker| {
        let first = checker.check(written(json!({
            "edits": [{"action": "remove", "target": "Ledger"}],
            "sections": [section("Cost", "Lower.")],
        })));
        assert_eq!(flagged(&first), "StaleProse");

        let repair = json!({"sections": [section("Risks", "No history."), section("Cost", "")]});
        let repaired = checker.improve(&first, serde_json::from_value(repair).unwrap()).unwrap();

        assert_eq!((&*drawn(&repaired), repaired.warnings().count()), ("Remove Ledger", 0));
        let texts = repaired.plan.sections.iter().map(|section| &section.text);
        assert_eq!(texts.collect_vec(), ["Lower.", "No history."]);
    });
}
