//! The broad kinds of component, from `data/kinds.json`.

use std::{collections::HashMap, sync::LazyLock};

use charrette_proto::diagram::v1::{self as proto, Role, Shape};
use serde::{Deserialize, Deserializer, de::Error};

use crate::data::parsed;

/// A broad kind of component, and how one is drawn by default.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Kind {
    /// In lower case, with hyphens: `object-store`.
    pub id: String,
    pub kicker: String,
    pub role: Role,
    pub shape: Shape,
    /// A kicker that ends in one of these gets this kind's shape, whatever the component's role.
    #[serde(default)]
    pub(crate) shape_nouns: Vec<String>,
    /// Endings of a name that suggest it, but too weakly for a review to rest on.
    #[serde(default)]
    pub(crate) loose_names: Vec<String>,
}

impl Kind {
    /// Its value in the contract.
    pub fn to_proto(&self) -> proto::Kind {
        let name = format!("KIND_{}", self.id.to_uppercase().replace('-', "_"));
        proto::Kind::from_str_name(&name).unwrap_or_default()
    }
}

/// A flowchart symbol, such as a decision. It has a shape but is no kind of component.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Symbol {
    shape: Shape,
    shape_nouns: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    kinds: Vec<Kind>,
    symbols: Vec<Symbol>,
}

// JSON, so that the web app can import it as it does `look.json`.
static FILE: LazyLock<File> =
    LazyLock::new(|| parsed(serde_json::from_str(include_str!("../data/kinds.json"))));

/// Every kind.
pub fn kinds() -> &'static [Kind] {
    &FILE.kinds
}

/// The kind with this id.
pub fn kind(id: &str) -> Option<&'static Kind> {
    kinds().iter().find(|kind| kind.id == id)
}

/// The kind that a value of the contract stands for. `None` if it is unspecified.
pub fn kind_of(value: proto::Kind) -> Option<&'static Kind> {
    static BY_VALUE: LazyLock<HashMap<proto::Kind, &Kind>> =
        LazyLock::new(|| kinds().iter().map(|kind| (kind.to_proto(), kind)).collect());
    BY_VALUE.get(&value).copied()
}

/// Whether a kind keeps data for others to read.
pub fn is_store(kind: proto::Kind) -> bool {
    use proto::Kind::{Cache, Database, ObjectStore, Search, Warehouse};
    matches!(kind, Database | Cache | Search | ObjectStore | Warehouse)
}

/// Whether a kind carries messages between others.
pub fn is_broker(kind: proto::Kind) -> bool {
    matches!(kind, proto::Kind::Queue | proto::Kind::Topic | proto::Kind::Stream)
}

/// The shape that a kicker's last word asks for. The word must be in lower case.
pub fn shape_of_noun(noun: &str) -> Option<Shape> {
    shape_nouns().find(|(known, _)| *known == noun).map(|(_, shape)| shape)
}

pub(crate) fn shape_nouns() -> impl Iterator<Item = (&'static str, Shape)> {
    let kinds = kinds().iter().map(|kind| (&kind.shape_nouns, kind.shape));
    let symbols = FILE.symbols.iter().map(|symbol| (&symbol.shape_nouns, symbol.shape));
    let lists = kinds.chain(symbols);
    lists.flat_map(|(nouns, shape)| nouns.iter().map(move |noun| (noun.as_str(), shape)))
}

/// The other files name a kind by its id.
impl<'de> Deserialize<'de> for &'static Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        kind(&id).ok_or_else(|| D::Error::custom(format!("there is no kind `{id}`")))
    }
}
