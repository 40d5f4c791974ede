//! The decision between two designs.

use charrette_diagram::document::{is_accepted, same_title, supersede};
use charrette_diagram::quote;
use charrette_proto::canvas::v1::{Action, Difference, Room, Subject};
use charrette_proto::design::v1::{DecisionRecord, DecisionStatus};

use super::{Merge, Verdict};
use crate::compare;
use crate::ids::Ids;

/// A person's words for a decision. Either may be empty.
#[derive(Clone, Debug, Default)]
pub struct Reasons {
    pub title: String,
    pub rationale: String,
}

/// Adds the verdict to `room`, unless it says nothing new. `brought` is what the merge changed.
pub fn record(merge: &Merge, brought: &Difference, room: &mut Room) -> bool {
    let (ours, theirs) = (merge.into_title, &merge.from.title);
    let ours =
        if same_title(ours, theirs) { format!("{ours}, as it was") } else { ours.to_owned() };
    let (reasons, choice, alternative, facts) = match merge.verdict {
        Verdict::Merge => return false,
        Verdict::Adopt(reasons) => (reasons, theirs.clone(), ours, brought.summary.clone()),
        Verdict::Reject(reasons) => {
            let facts = format!("The alternative: {}", compare(room, merge.from).summary);
            (reasons, ours, theirs.clone(), facts)
        }
    };
    let (title, rationale) = (reasons.title.trim(), reasons.rationale.trim());
    let is_said = |old: &DecisionRecord| {
        is_accepted(old)
            && old.choice == choice
            && old.alternatives == [alternative.as_str()]
            && (title.is_empty() || same_title(title, &old.title))
            && (rationale.is_empty() || rationale == old.rationale)
    };
    let is_idle = matches!(merge.verdict, Verdict::Adopt(_))
        && brought.changes.is_empty()
        && title.is_empty()
        && rationale.is_empty();
    if is_idle || room.decisions.iter().any(is_said) {
        return false;
    }

    let or = |given: &str, default| if given.is_empty() { default } else { given.to_owned() };
    let about = (brought.changes.iter())
        .filter(|it| it.subject() == Subject::Component && it.action() != Action::Removed);
    let decision = DecisionRecord {
        id: Ids::of(room).claim(&id(merge)),
        title: or(title, format!("Whether to adopt {}", quote(theirs))),
        rationale: or(rationale, facts),
        choice,
        alternatives: vec![alternative],
        status: DecisionStatus::Accepted.into(),
        decided_at: merge.now,
        nodes: about.map(|it| it.id.clone()).collect(),
        ..DecisionRecord::default()
    };
    // An earlier verdict on the same room gives way, whatever its title.
    let earlier = room.decisions.iter().filter(|it| it.id.starts_with(&id(merge)));
    let earlier: Vec<_> = earlier.map(|it| it.id.clone()).collect();
    let earlier: Vec<_> = earlier.iter().map(String::as_str).collect();
    supersede(room.decisions.iter_mut(), &decision, &earlier);
    room.decisions.push(decision);
    true
}

/// How the id of each decision about the other room starts, which also lets a reader find it.
fn id(merge: &Merge) -> String {
    format!("adopt-{}", merge.from.id)
}
