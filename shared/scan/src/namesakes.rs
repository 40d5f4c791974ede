//! Stores that are named after the service that owns them, as `orders-db` and `redis-cart` are.

use std::collections::HashMap;

use charrette_proto::diagram::v1::Kind;

use crate::{classify::is_store, names, system::Component};

const STORE_WORDS: [&str; 3] = ["db", "database", "cache"];
/// `orders-api` and `orders-service` both own `orders-db`.
const SERVICE_WORDS: [&str; 3] = ["service", "svc", "api"];

/// The index of each such service, with its store's.
pub fn owners(components: &[Component]) -> impl Iterator<Item = (usize, usize)> {
    let mut services = HashMap::new();
    for (index, it) in components.iter().enumerate() {
        if matches!(it.kind, Kind::Service | Kind::Worker) {
            let mut words = names::words(&it.name);
            words.retain(|word| !SERVICE_WORDS.contains(&word.as_str()));
            let owner = services.entry((&it.group, names::loose(&words.concat())));
            // A name that two services have leads to neither.
            owner.and_modify(|it| *it = None).or_insert(Some(index));
        }
    }
    let names_store = |word: &String| {
        STORE_WORDS.contains(&word.as_str())
            || charrette_catalogue::image(word).is_some_and(|it| is_store(it.kind.to_proto()))
    };
    let stores = components.iter().enumerate().filter(|(_, it)| is_store(it.kind));
    stores.filter_map(move |(index, store)| {
        let mut words = names::words(&store.name);
        words.retain(|word| !names_store(word) && !SERVICE_WORDS.contains(&word.as_str()));
        let name = Some(words.concat()).filter(|it| !it.is_empty())?;
        Some(((*services.get(&(&store.group, name))?)?, index))
    })
}
