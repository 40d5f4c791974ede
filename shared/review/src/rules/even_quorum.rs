//! A system that decides by majority has an even number of members.
//!
//! It leaves alone a primary with a standby, which does not vote, and a cluster with a witness.

use charrette_proto::design::v1::Severity;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::words::any_of;

pub const RULE: Rule =
    Rule { id: "even-quorum", title: "Even quorum", severity: Severity::Warning, check };

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let is_even = |part: &&Part<'_>| {
        let members = part.node.replicas();
        // A large cluster spreads its data, and only a few of its members vote on each part.
        matches!(members, 2 | 4 | 6)
            && part.needs_quorum()
            && !part.says(any_of!("witness*, arbiter*, tiebreak*"))
    };
    design.parts.iter().filter(is_even).map(flaw).collect()
}

fn flaw(part: &Part<'_>) -> Flaw {
    let members = part.node.replicas();
    let weakness = match members {
        2 => "it stops when either fails".to_owned(),
        _ => format!(
            "it survives no more failures than {} would, and an even split stops it",
            members - 1
        ),
    };
    let message = format!("{part} needs a majority of its {members} members, so {weakness}.");
    Flaw::new([part], message, format!("Run {} replicas of {part}.", members + 1))
}
