//! What an icon's name, such as `database` or `logos:aws-s3`, says about a component.

use charrette_catalogue::{self as catalogue, Technology};
use charrette_diagram::look;
use charrette_proto::diagram::v1::{Kind, Node};

use crate::kicker;

/// Words of an icon's name that say how it is drawn or who sells the thing.
const FILLERS: [&str; 16] = [
    "arch",
    "res",
    "icon",
    "outline",
    "original",
    "plain",
    "wordmark",
    "fa",
    "brand",
    "aws",
    "amazon",
    "apache",
    "azure",
    "gcp",
    "google",
    "microsoft",
];

/// The rest of a longer name is not looked at.
const MAX_WORDS: usize = 8;

pub fn is_known(name: &str) -> bool {
    meaning(name, "").is_some()
}

/// Gives a labelled node the kind and technology that its icon stands for, if it stands for any.
pub fn apply(name: &str, node: &mut Node) -> bool {
    let Some((kind, technology)) = meaning(name, &node.label) else { return false };
    node.technology = technology.map(|it| it.name.clone()).unwrap_or_default();
    set_kind(node, kind);
    kicker::choose(node);
    true
}

/// Sets the kind, with the role and shape that go with it.
pub fn set_kind(node: &mut Node, kind: Kind) {
    node.set_kind(kind);
    node.set_role(look::role_of(node));
    node.set_shape(look::shape_of(node));
}

fn meaning(name: &str, label: &str) -> Option<(Kind, Option<&'static Technology>)> {
    let name = name.rsplit(':').next().unwrap_or(name);
    let proto = |kind: &catalogue::Kind| kind.to_proto();
    let named = catalogue::kind_of_label(label).map(proto);
    let store = named.filter(|&kind| catalogue::is_store(kind) || catalogue::is_broker(kind));
    // Mermaid has five icons of its own, so each stands for many things and the label says which.
    let built_in = match name {
        "server" => Some(named.unwrap_or(Kind::Service)),
        "database" => Some(store.unwrap_or(Kind::Database)),
        "disk" => Some(store.unwrap_or(Kind::ObjectStore)),
        "internet" => Some(named.filter(|&kind| kind != Kind::Service).unwrap_or(Kind::Client)),
        "cloud" => Some(named.unwrap_or_default()),
        _ => None,
    };
    if let Some(kind) = built_in {
        return Some((kind, catalogue::technology(label)));
    }
    let words: Vec<_> =
        name.split(['-', '_']).filter(|word| !FILLERS.contains(word)).take(MAX_WORDS).collect();
    // A variant follows the thing's name, as in `eventbridge-rule`.
    let starts = (1..=words.len()).rev().map(|count| words[..count].join(" "));
    let technology = catalogue::technology(name)
        .or_else(|| starts.clone().find_map(|it| catalogue::technology(&it)));
    match technology {
        Some(found) => Some((found.kind.map(proto).or(named).unwrap_or_default(), Some(found))),
        None => {
            Some((starts.clone().find_map(|it| catalogue::kind_of_label(&it)).map(proto)?, None))
        }
    }
}
