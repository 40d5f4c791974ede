use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{DecisionRecord, DecisionStatus};

use super::design;
use crate::{Comparison, Error, acceptance, findings, review};

const TWO: &str = "A=service -> DB=database; B=service -> DB";
const THREE: &str = "A=service -> DB=database; B=service -> DB; C=service -> DB";

fn accepted(text: &str) -> Room {
    let decision = acceptance(&design(TWO), "shared-database", &[], " One team ").unwrap();
    Room { decisions: vec![DecisionRecord { id: "d".into(), ..decision }], ..design(text) }
}

#[test]
fn a_decision_silences_its_finding_until_it_is_superseded() {
    let mut room = accepted(TWO);
    let DecisionRecord { title, rationale, .. } = &room.decisions[0];
    assert_eq!([title, rationale], ["Shared database: DB, A and B", "One team"]);
    let silenced = review(&room);
    assert_eq!((silenced.findings.len(), &*silenced.accepted[0].accepted_by), (0, "d"));

    room.decisions[0].set_status(DecisionStatus::Superseded);
    assert_eq!(findings(&room).len(), 1);
}

#[test]
fn a_finding_that_spreads_is_open_again() {
    assert_eq!(findings(&accepted(THREE))[0].ids, ["DB", "A", "B", "C"]);
}

#[test]
fn only_one_open_finding_with_a_reason_is_accepted() {
    let room = design("Web=client -> DB=database; Web -> Cache=cache");
    let accept = |rule: &str, part: &str, reason| {
        acceptance(&room, rule, &[part.into()], reason).map(|it| it.nodes)
    };
    let rule = "exposed-store";
    assert_eq!(accept(rule, "cache", "Why"), Ok(vec!["Web".into(), "Cache".into()]));
    assert_eq!(
        accept(rule, "Web", "Why"),
        Err(Error::AmbiguousFinding {
            rule: rule.into(),
            about: "“Web and DB” and “Web and Cache”".into()
        })
    );
    assert_eq!(accept(rule, "DB", " "), Err(Error::NoReason));
    assert!(matches!(accept(rule, "Nope", "Why"), Err(Error::UnknownPart { .. })));
    assert_eq!(accept("sync-cycle", "DB", "Why"), Err(Error::NoFinding("sync-cycle".into())));
    assert_eq!(accept("nope", "DB", "Why"), Err(Error::UnknownRule("nope".into())));
}

#[test]
fn a_change_adds_a_finding_that_spreads_and_does_not_clear_one_that_shrinks() {
    let counts = |before, after| {
        let change = Comparison::of(&findings(&design(before)), &findings(&design(after)));
        (change.added.len(), change.cleared.len())
    };
    let sound = "A=service -> DB=database";
    assert_eq!([counts(sound, TWO), counts(TWO, THREE)], [(1, 0), (1, 0)]);
    assert_eq!(
        [counts(TWO, TWO), counts(THREE, TWO), counts(TWO, sound)],
        [(0, 0), (0, 0), (0, 1)]
    );
}
