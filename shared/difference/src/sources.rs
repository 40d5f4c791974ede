//! The sources that a room was scanned from.

use std::collections::BTreeSet;

use charrette_diagram::origin::{SCAN_SOURCES, is_scanned};
use charrette_proto::canvas::v1::Room;

/// The sources of the components that a scan, or an import of a deployment's files, found.
pub fn scanned_sources(room: &Room) -> BTreeSet<&str> {
    let origins = room.nodes.iter().flat_map(|node| &node.origin);
    origins.filter(|origin| is_scanned(origin)).map(|origin| &*origin.source).collect()
}

/// The other sources whose omissions hold for `read`.
///
/// The same files get another source by each way of reading them, unless the caller names one. Only
/// two names that people chose are sure to be two systems.
pub fn equivalents<'a>(room: &'a Room, read: &Room) -> BTreeSet<&'a str> {
    let own = scanned_sources(read);
    let mut others = BTreeSet::new();
    if !own.is_empty() {
        others.extend(SCAN_SOURCES);
    }
    if own.iter().any(|source| SCAN_SOURCES.contains(source)) {
        others.extend(scanned_sources(room));
    }
    others
}
