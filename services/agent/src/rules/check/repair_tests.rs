use super::{
    tests::{drawn, with_checker},
    *,
};
use crate::fixtures::{draft, room};

fn repair_of(text: &str) -> draft::Repair {
    let draft::Plan { graph, document, .. } = draft(text);
    draft::Repair { graph, document }
}

#[test]
#[rustfmt::skip]
fn a_repair_wins_only_with_fewer_problems_and_loses_no_component() {
    for (first, repair, winner) in [
        ("a=A, b=B, X > a", "a=A, b=B, X > a, a > b", Some("A, B, *X > A, A > B")),
        // A tie, a worse one and an empty one.
        ("a=A, b=B, X > a", "a=A, b=B, X > b", None),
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
