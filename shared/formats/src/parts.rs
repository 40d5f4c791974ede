//! A node's kind, technology and replicas, as other tools' files carry them.

use charrette_diagram::{limits::MAX_REPLICAS, quote};
use charrette_proto::diagram::v1::{Node, Origin};
use serde_json::{Map, Value};

use crate::builder::RoomBuilder;

pub const NAMES: [&str; 3] = ["kind", "technology", "replicas"];

/// The parts that the node has, by their [`NAMES`]. A kind is written as in `object-store`.
pub fn write(node: &Node) -> Map<String, Value> {
    let values = [
        charrette_catalogue::kind_of(node.kind()).map(|kind| kind.id.as_str().into()),
        (!node.technology.is_empty()).then(|| node.technology.as_str().into()),
        node.replicas.map(Value::from),
    ];
    NAMES.into_iter().zip(values).filter_map(|(name, it)| Some((name.to_owned(), it?))).collect()
}

/// Sets the parts that `find` has. People edit these files, so a bad value is only a warning.
pub fn read(node: &mut Node, find: impl Fn(&str) -> Option<String>, builder: &mut RoomBuilder) {
    let [kind, technology, replicas] = NAMES.map(|name| find(name).filter(|text| !text.is_empty()));
    node.technology = technology.unwrap_or_default();
    if let Some(name) = kind {
        match charrette_catalogue::kind(&name.trim().replace(['_', ' '], "-").to_lowercase()) {
            Some(kind) => node.set_kind(kind.to_proto()),
            None => builder.warn(format!("The unknown kind {} was left out.", quote(&name))),
        }
    }
    node.replicas = replicas.and_then(|text| read_replicas(&text, &node.label, builder));
}

fn read_replicas(text: &str, owner: &str, builder: &mut RoomBuilder) -> Option<u32> {
    let replicas = text.trim().parse().ok().filter(|&count| count <= MAX_REPLICAS);
    if replicas.is_none() {
        let (owner, text) = (quote(owner), quote(text));
        builder.warn(format!(
            "The replicas of {owner} were left out: {text} is not a whole number from 0 to {MAX_REPLICAS}."
        ));
    }
    replicas
}

/// An origin in proto3 JSON, as an export wrote it.
pub fn read_origin(json: &str, builder: &mut RoomBuilder) -> Option<Origin> {
    let origin = serde_json::from_str(json).ok();
    if origin.is_none() {
        builder.warn("An origin that Charrette did not write was left out.");
    }
    origin
}
