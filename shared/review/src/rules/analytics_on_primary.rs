//! A reporting tool queries the database that answers users' requests.
//!
//! It leaves alone replicas, warehouses, and databases that no request waits on.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::{list, verb};
use crate::words::{Vocabulary, any_of, vocabulary};

pub const RULE: Rule = Rule {
    id: "analytics-on-primary",
    title: "Reports on the live database",
    severity: Severity::Hint,
    check,
};

static REPORTING: Vocabulary = vocabulary!(
    "bi, business intelligence, reporting, metabase, looker, tableau, power bi, superset, \
     quicksight, redash, analyst*"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let primaries = design
        .parts_of(Kind::Database)
        .filter(|it| !it.is_replica() && !it.says(any_of!("analytic*, report*, time series")));
    primaries.filter_map(|database| flaw(design, database)).collect()
}

fn flaw(design: &Design<'_>, database: &Part<'_>) -> Option<Flaw> {
    let (tools, others): (Vec<_>, Vec<_>) =
        design.callers(database).partition(|it| it.name.has(&REPORTING));
    if tools.is_empty() {
        return None;
    }
    let service =
        others.into_iter().find(|it| it.kind == Kind::Service && design.answers_requests(it))?;
    let names = list(&tools);
    let message = format!(
        "{names} {} {database}, which {service} needs to answer requests. One heavy report slows \
         them all.",
        verb(tools.len(), "queries", "query")
    );
    let fix = format!("Point {names} at a read replica or a warehouse.");
    Some(Flaw::new(tools.into_iter().chain([database]), message, fix))
}
