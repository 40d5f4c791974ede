//! Several services write one database.
//!
//! It leaves alone a service with its workers and jobs, copies of one service, readers, caches, and
//! a server on which each has a schema of its own, as ready-made products do.
//!
//! Sources: microFreshener's shared persistency; AWS Well-Architected, REL04-BP02.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::list;
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule =
    Rule { id: "shared-database", title: "Shared database", severity: Severity::Warning, check };

static PARTITIONED: Vocabulary = vocabulary!(
    "own schema*, own table*, own database*, schema per, database per, separate schema*, \
     separate database*"
);

/// A service's own helpers, which a deployment file may list as services.
static HELPERS: Vocabulary = vocabulary!(
    "worker*, sidekiq, celery*, resque, horizon, cron*, scheduler, migrat*, seed*, init, setup, \
     backup*, adminer, pgadmin*, phpmyadmin"
);

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let databases =
        design.parts_of(Kind::Database).filter(|it| !it.is_replica() && !it.says(&PARTITIONED));
    databases.filter_map(|database| flaw(design, database)).collect()
}

fn flaw(design: &Design<'_>, database: &Part<'_>) -> Option<Flaw> {
    let writes = design.links_to(database).filter(|it| it.writes() && !it.label.has(&PARTITIONED));
    let writers = writes
        .map(|link| design.source(link))
        .filter(|it| it.kind == Kind::Service && !it.name.has(&HELPERS) && !it.has_own_schema());
    let writers: Vec<_> = writers.unique().collect();
    if writers.iter().map(|it| &it.stem).all_equal() {
        return None;
    }
    let message = format!(
        "{} {} write {database}. A change to its schema needs them released together, and a slow \
         query from one holds up the rest.",
        list(&writers),
        if writers.len() == 2 { "both" } else { "all" }
    );
    let fix = format!(
        "Let one service own {database} and have the others ask it, or give each its own schema. \
         If a link only reads, say so in its label."
    );
    Some(Flaw::new([database].into_iter().chain(writers), message, fix))
}
