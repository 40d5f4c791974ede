use charrette_proto::diagram::v1::Delivery;

use super::*;
use crate::check;

fn findings(room: &Room, read: &Room) -> Vec<String> {
    let findings = check(room, read).into_iter();
    findings.map(|it| format!("{} {} at {}", it.status.name(), it.name, it.line)).collect()
}

#[test]
fn drift_is_what_the_files_state_or_no_longer_state() {
    let room = edited(
        &from_scan("web>api api>db"),
        json!([
            {"addNode": {"id": "user", "label": "Customer"}},
            {"addEdge": {"source": "user", "target": "web"}},
        ]),
    );
    assert_eq!(
        findings(&room, &scanned("web>api api>cache")),
        [
            "missing cache at 3",
            "missing api -> cache at 2",
            "gone db at 3",
            "gone api -> db at 2",
            "unconfirmed Customer -> web at 0",
        ]
    );
}

#[test]
fn weak_evidence_is_never_drift() {
    let mut weak = scanned("a>b");
    weak.edges[0].origin.as_mut().unwrap().set_evidence(Evidence::Weak);
    assert_eq!(findings(&from_scan("a b"), &weak), ["suggested a -> b at 1"]);
    let room = updated(&from_scan("a b"), &weak).room;
    assert_eq!(findings(&room, &scanned("a b")), ["unconfirmed a -> b at 1"]);
}

#[test]
fn a_link_drawn_backwards_counts_only_if_it_is_async_or_goes_both_ways() {
    let mut room = drawn("queue>worker");
    let read = scanned("worker>queue");
    assert_eq!(
        findings(&room, &read),
        ["missing worker -> queue at 1", "unconfirmed queue -> worker at 0"]
    );
    room.edges[0].set_delivery(Delivery::Async);
    assert_eq!(findings(&room, &read), [""; 0]);
}
