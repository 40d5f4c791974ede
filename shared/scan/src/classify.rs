//! A workload's kind and technology, from its image and its name.

use charrette_catalogue::{Image, is_broker};
use charrette_proto::diagram::v1::Kind;

use crate::{deployment::Workload, names};

/// The last words of names that tell a kind. Most of the catalogue's nouns, such as "store" and
/// "search", more often say what a service is about.
const ENDINGS: [(&[&str], Kind); 7] = [
    (&["db", "database"], Kind::Database),
    (&["cache"], Kind::Cache),
    (&["queue", "mq"], Kind::Queue),
    (&["gateway", "apigateway", "gw", "zuul"], Kind::Gateway),
    (&["proxy", "lb"], Kind::LoadBalancer),
    (&["worker", "workers", "consumer"], Kind::Worker),
    (
        &["cron", "job", "migrate", "migration", "migrations", "seed", "init", "setup", "backup"],
        Kind::Job,
    ),
];

pub struct Class {
    pub kind: Kind,
    pub technology: String,
    /// What the catalogue knew it by. Empty if it is the system's own code.
    pub image: String,
}

pub fn classify(workload: &Workload) -> Class {
    let words = names::words(&workload.name);
    let last = words.last().map_or("", String::as_str);
    let by_name =
        ENDINGS.iter().find(|(endings, _)| endings.contains(&last)).map(|(_, kind)| *kind);
    let stated = Some(workload.kind).filter(|kind| *kind != Kind::Unspecified);

    // A job may use a database's image for its client.
    let is_job = stated.or(by_name) == Some(Kind::Job);
    let found =
        recognise(workload, last).filter(|(_, it)| !(is_job && is_store(it.kind.to_proto())));
    let technology =
        found.as_ref().and_then(|(_, image)| image.technology).map(|it| it.name.clone());
    let by_image = found.as_ref().map(|(_, image)| image.kind.to_proto()).filter(|kind| {
        // A site that is built on a web server is no proxy.
        let is_site = *kind == Kind::LoadBalancer
            && !workload.base_image.is_empty()
            && !words.iter().any(|word| ["nginx", "proxy", "lb"].contains(&word.as_str()));
        *kind != Kind::Service && !is_site
    });
    Class {
        kind: stated.or(by_image).or(by_name).unwrap_or(Kind::Service),
        technology: if workload.technology.is_empty() {
            technology.unwrap_or_default()
        } else {
            workload.technology.clone()
        },
        image: found.map(|(name, _)| name).unwrap_or_default(),
    }
}

fn recognise(workload: &Workload, last_word: &str) -> Option<(String, Image)> {
    let known = |name: &str| Some((name.to_owned(), charrette_catalogue::image(name)?));
    // A variable that nothing sets, such as `${POSTGRES_IMAGE}`, may still say what it is for.
    let image = match workload.image.strip_prefix('$').filter(|it| !it.contains('/')) {
        Some(variable) => names::words(variable.split(':').next().unwrap_or_default()).join("-"),
        None => workload.image.clone(),
    };
    // The service `indexer`, whose image is `indexer-redis`, only uses Redis.
    let own = names::of_image(&image).strip_prefix(workload.name.as_str());
    let is_variant = own.is_some_and(|rest| rest.starts_with('-'))
        && charrette_catalogue::image(&workload.name).is_none()
        && !ENDINGS[..3].iter().any(|(endings, _)| endings.contains(&last_word));
    let by_image = known(&image).filter(|_| !is_variant);
    // Of a name, only a technology at its end counts: `orders-redis`, but not `redis-importer`.
    let by_name =
        || known(last_word).filter(|(_, it)| it.technology.is_some() && it.kind.id != "service");
    by_image.or_else(|| known(&workload.base_image)).or_else(by_name)
}

/// Whether it holds data or messages for others, and so calls none of them.
pub fn is_store(kind: Kind) -> bool {
    charrette_catalogue::is_store(kind) || is_broker(kind)
}

/// Whether it is likely to be the system's own code, as opposed to what that code runs on.
pub fn is_application(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Service
            | Kind::Worker
            | Kind::Job
            | Kind::Function
            | Kind::Gateway
            | Kind::LoadBalancer
    )
}
