//! Several services write one database.
//!
//! It leaves alone a service with its workers and jobs, copies of one service, readers, caches, and
//! a server on which each has a schema of its own, as ready-made products do and scanned
//! services may.
//!
//! Sources: microFreshener's shared persistency; AWS Well-Architected, REL04-BP02.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{Design, Part, is_scanned};
use crate::wording::list;
use crate::words::{Vocabulary, any_of, vocabulary};

pub const RULE: Rule =
    Rule { id: "shared-database", title: "Shared database", severity: Severity::Warning, check };

static PARTITIONED: Vocabulary = vocabulary!(
    "own schema*, own table*, own database*, schema per, database per, separate schema*, \
     separate database*"
);

/// Many writers are the point of these.
static APPEND_ONLY: Vocabulary = vocabulary!("audit*, log, logs, append*, immutable");

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let databases = design.parts_of(Kind::Database).filter(|it| {
        it.is_certain() && !it.is_replica() && !it.name.has(&APPEND_ONLY) && !it.says(&PARTITIONED)
    });
    databases.filter_map(|database| flaw(design, database)).collect()
}

/// An untyped "Engine" or "Server" may be a module of one program. Configuration names a database
/// server, and not the schema that a service has on it.
fn is_separate_service(part: &Part<'_>) -> bool {
    let is_named_so = part.name.has(any_of!("service*, microservice*, svc, api"));
    part.kind == Kind::Service
        && (part.is_typed() || is_named_so)
        && !is_scanned(&part.node.origin)
        && !part.has_own_schema()
}

/// Whether an untyped box stands for several databases: it says so, or names its writers' subjects.
fn lists_schemas(database: &Part<'_>, writers: &[&Part<'_>]) -> bool {
    let is_listed = |writer: &&&Part<'_>| {
        writer
            .name
            .iter()
            .next()
            .is_some_and(|subject| database.name.iter().any(|it| it == subject))
    };
    !database.is_typed()
        && (database.name.has(any_of!("databases, dbs, schemas"))
            || writers.iter().filter(is_listed).count() > 1)
}

fn flaw(design: &Design<'_>, database: &Part<'_>) -> Option<Flaw> {
    let writes = design.links_to(database).filter(|it| it.writes() && !it.label.has(&PARTITIONED));
    let writers = writes.map(|link| design.source(link)).filter(|it| is_separate_service(it));
    let writers: Vec<_> = writers.unique().collect();
    if writers.iter().map(|it| &it.stem).all_equal() || lists_schemas(database, &writers) {
        return None;
    }
    let message = format!(
        "{} {} write {database}. A change to its schema needs them released together, and a slow \
         query from one holds up the rest.",
        list(writers.iter().map(ToString::to_string).unique()),
        if writers.len() == 2 { "both" } else { "all" }
    );
    let fix = format!(
        "Let one service own {database} and have the others ask it, or give each its own schema. \
         If a link only reads, say so in its label."
    );
    Some(Flaw::new([database].into_iter().chain(writers), message, fix))
}
