//! What a review must know about technologies, from `data/traits.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::data::parsed;

/// The names of the technologies that have each trait.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Traits {
    /// The provider keeps it available and spreads its load.
    pub managed: Vec<String>,
    /// It decides by majority.
    pub quorum: Vec<String>,
    /// It is a store or broker that clients may reach.
    pub serves_clients: Vec<String>,
    /// An app that is built with it has a server.
    pub runs_on_server: Vec<String>,
    /// It is a ready-made product that keeps its own tables.
    pub own_schema: Vec<String>,
}

/// Every trait.
pub fn traits() -> &'static Traits {
    static ALL: LazyLock<Traits> =
        LazyLock::new(|| parsed(toml::from_str(include_str!("../data/traits.toml"))));
    &ALL
}
