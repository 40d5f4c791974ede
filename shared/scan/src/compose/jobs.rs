//! The services that run to an end, which Compose has no setting for.

use crate::{classify::is_store, names::words, yaml::Node};

/// In the name of a program that uses a store, and is shipped in its image or run from it.
#[rustfmt::skip]
const CLIENT_WORDS: [&str; 11] = [
    "backup", "restore", "dump", "dumpall", "mysqldump", "mongodump", "mongorestore", "mongoimport",
    "psql", "cli", "mc",
];

/// The services that must finish before this one starts.
pub fn awaited(service: &Node) -> impl Iterator<Item = String> {
    let needs = service.entries_at("depends_on").iter();
    needs
        .filter(|(_, it)| it.text_at("condition") == "service_completed_successfully")
        .map(|(name, _)| name.to_string())
}

/// Whether a store's image is run for a client, in place of its server.
pub fn runs_client(service: &Node, image: &str) -> bool {
    let line = ["entrypoint", "command"].iter().flat_map(|key| service.items_at(key));
    let program = line
        .flat_map(|it| it.text().split_whitespace())
        .filter_map(|word| word.rsplit('/').next())
        .find(|word| !matches!(*word, "sh" | "bash") && !word.starts_with('-'));
    program.is_some_and(|it| words(it).iter().any(|word| CLIENT_WORDS.contains(&word.as_str())))
        && charrette_catalogue::image(image).is_some_and(|it| is_store(it.kind.to_proto()))
}
