//! What people call the kinds of component.

use charrette_catalogue::{self as catalogue, is_broker, is_store};
use charrette_diagram::{Error, names, quote};
use charrette_proto::diagram::v1::Kind;

/// The kinds that a word stands for: a kind's id, its plural, its value in the contract, or an alias.
pub fn named(name: &str) -> Result<Vec<Kind>, Error> {
    let key = names::key(name);
    let key = key.strip_prefix("kind ").unwrap_or(&key);
    if key.is_empty() {
        return Ok(Vec::new());
    }
    let singular = key.strip_suffix('s').unwrap_or(key);
    let all = catalogue::kinds();
    let means = |word: &str, kind: &catalogue::Kind| {
        names::key(&kind.id) == word || is_alias(word, kind.to_proto())
    };
    let found = all.iter().filter(|kind| means(key, kind) || means(singular, kind));
    let found: Vec<_> = found.map(catalogue::Kind::to_proto).collect();
    if found.is_empty() {
        let ids: Vec<_> = all.iter().map(|kind| kind.id.as_str()).collect();
        let (name, ids) = (quote(name.trim()), ids.join(", "));
        return Err(Error::Invalid(format!("there is no kind {name}; the kinds are {ids}")));
    }
    Ok(found)
}

fn is_alias(word: &str, kind: Kind) -> bool {
    match word {
        "telemetry" | "monitoring" | "logging" | "metrics" | "tracing" => {
            kind == Kind::Observability
        }
        "db" => kind == Kind::Database,
        "bucket" | "object storage" => kind == Kind::ObjectStore,
        "lb" => kind == Kind::LoadBalancer,
        "auth" => kind == Kind::Identity,
        "secret" => kind == Kind::Secrets,
        "third party" | "third parties" => kind == Kind::External,
        "store" | "data" => is_store(kind),
        "broker" | "messaging" => is_broker(kind),
        _ => false,
    }
}

/// What several components of a kind are called, as in "Databases".
pub fn plural(kind: &catalogue::Kind) -> String {
    match kind.to_proto() {
        Kind::Search | Kind::Identity | Kind::Secrets | Kind::Observability => kind.kicker.clone(),
        Kind::External => "External systems".to_owned(),
        _ => format!("{}s", kind.kicker),
    }
}
