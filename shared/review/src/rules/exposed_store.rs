//! A client connects to a database, cache, search index or broker with nothing in between.
//!
//! It leaves alone object stores, which clients reach by signed URLs; stores that are made for
//! clients or live on the device; operators' own tools; and apps that render on a server.
//!
//! Source: Threagile, `unguarded-access-from-internet`.

use charrette_proto::design::v1::Severity;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use super::{Flaw, Rule};
use crate::design::{Design, Part};
use crate::wording::{list, verb};
use crate::words::{Vocabulary, vocabulary};

pub const RULE: Rule =
    Rule { id: "exposed-store", title: "Client reaches a store", severity: Severity::Error, check };

static ON_DEVICE: Vocabulary = vocabulary!(
    "local*, on device, offline, embedded, browser, varnish, client side, state store, redux, \
     zustand, pinia, vuex"
);
static GUARDED: Vocabulary =
    vocabulary!("row level security, rls, security rules, scoped*, signed, mqtt*");

fn check(design: &Design<'_>) -> Vec<Flaw> {
    let is_private = |part: &&Part<'_>| {
        matches!(part.kind, Kind::Database | Kind::Cache | Kind::Search) || part.is_broker()
    };
    design.parts.iter().filter(is_private).filter_map(|store| flaw(design, store)).collect()
}

fn flaw(design: &Design<'_>, store: &Part<'_>) -> Option<Flaw> {
    let links = design
        .links_to(store)
        .filter(|link| !link.label.has(&GUARDED) && !link.label.has(&ON_DEVICE));
    let clients = links.map(|link| design.source(link)).filter(|it| it.kind == Kind::Client);
    let clients: Vec<_> = clients
        .filter(|it| !it.runs_on_server() && !it.is_operator() && !it.serves_clients())
        .unique()
        .collect();
    if clients.is_empty()
        || !store.is_certain()
        || store.serves_clients()
        || store.says(&ON_DEVICE)
        || store.says(&GUARDED)
    {
        return None;
    }
    let names = list(&clients);
    let message = format!(
        "{names} {} {store} directly. Its credentials then ship with the client, and whoever \
         extracts them can read or change what it holds for everyone.",
        verb(clients.len(), "reaches", "reach")
    );
    let fix = format!(
        "Put a service between {names} and {store} that checks each request, and close {store} \
         to outside traffic."
    );
    Some(Flaw::new(clients.into_iter().chain([store]), message, fix))
}
