//! A link from the system's code to a read replica says that it writes.
//!
//! It leaves alone links with no label, and whatever feeds the replica.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::{list, verb};
use crate::words::{Vocabulary, any_of, vocabulary};

pub const RULE: Rule = Rule {
    id: "write-to-replica",
    title: "Write to a read replica",
    severity: Severity::Error,
    check,
};

static FEEDS: Vocabulary =
    vocabulary!("replicat*, sync*, cdc, mirror*, restor*, failover, fail over, promot*");

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let is_read_only = |it: &&Part<'_>| it.is_replica() && it.says(any_of!("read*"));
    design.parts_of(Kind::Database).filter(is_read_only).filter_map(|it| flaw(design, it)).collect()
}

fn flaw(design: &Design<'_>, replica: &Part<'_>) -> Option<Flaw> {
    let writes = design
        .links_to(replica)
        .filter(|it| it.says_write() && !it.says_read() && !it.label.has(&FEEDS));
    let writers = writes.map(|link| design.source(link)).unique();
    let writers: Vec<_> =
        writers.filter(|it| it.kind == Kind::Service && !it.says(&FEEDS)).collect();
    if writers.is_empty() {
        return None;
    }
    let message = format!(
        "{} {} to {replica}, which is a read replica. It will refuse the writes, or drift from \
         its primary.",
        list(&writers),
        verb(writers.len(), "writes", "write")
    );
    let fix = format!("Send the writes to the primary, and only reads to {replica}.");
    Some(Flaw::new(writers.into_iter().chain([replica]), message, fix))
}
