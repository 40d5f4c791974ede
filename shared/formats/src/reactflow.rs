//! React Flow JSON: what `toObject()` saves, with shapes and link styles under `data`.

mod read;
mod stock;
mod write;

pub use read::{Flow, build, read, sniff};
pub use write::{Document, edges, nodes, write};

/// An enum value's name without its prefix: `SHAPE_PILL` is `pill`.
fn short_name(proto_name: &str) -> String {
    proto_name.split_once('_').map_or(proto_name, |(_, name)| name).to_ascii_lowercase()
}
