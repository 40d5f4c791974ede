//! The library: the files in `library/`, read once.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use charrette_catalogue::Category;
use charrette_designer::draft::Role;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};

use super::rows::{Commas, DecisionRow, Lines, Part, Wire};

/// Everything that the built-in designer knows.
pub(super) struct Library {
    pub part_types: Vec<PartType>,
    pub archetypes: Vec<Pattern>,
    pub capabilities: Vec<Pattern>,
    pub questions: Vec<Question>,
    pub stacks: Vec<Stack>,
}

/// How the designer uses one of the catalogue's categories, such as caches.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartType {
    /// It gives the id, the kind, the role, the words for one and the technologies.
    #[serde(deserialize_with = "category_by_id")]
    pub category: &'static Category,
    /// The name and responsibility of one that is added by itself.
    pub name: String,
    pub does: String,
    /// Types that can stand in for it, best first.
    #[serde(default)]
    pub like: Commas<String>,
    /// Components of other types that its technologies can be, in a design with none of this type.
    #[serde(default)]
    pub fills: Commas<String>,
    /// How one is joined to a design. `*` is the component itself.
    #[serde(default)]
    pub links: Lines<Wire>,
    /// A capability that brings one, with what belongs around it.
    pub capability: Option<String>,
    /// The type whose technology it shares: a replica is built with what its database is.
    pub follows: Option<String>,
    #[serde(default)]
    pub traits: Vec<Trait>,
}

/// How the components of a type are treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Trait {
    /// What a component of its role is taken for when nothing says more.
    Default,
    /// A pattern uses the one on the canvas instead of bringing its own.
    Shared,
    /// A technology applies to all of them, not to one.
    Uniform,
    /// One component can be made of several technologies.
    Stacked,
    /// Simplifying a design removes it.
    Optional,
    /// It is outside the boundary of the hosting platform.
    Outside,
    /// It goes in front of the gateway, if there is one.
    Front,
    /// It is drawn as a boundary, not as a component.
    Boundary,
}

/// An archetype, which is a whole system, or a capability, which is added to one.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pattern {
    pub id: String,
    pub title: String,
    /// Phrases that name it.
    pub terms: Commas<String>,
    /// Phrases that name it but also other things, so that they need more to go on: "exchange".
    #[serde(default)]
    pub ambiguous: Commas<String>,
    /// Words that count for an archetype, or that mark the services a capability is best joined to.
    #[serde(default)]
    pub hints: Commas<String>,
    /// Types whose technologies count for an archetype.
    #[serde(default)]
    pub signs: Commas<String>,
    /// Nouns for features that an archetype's parts provide: the rooms of a chat.
    #[serde(default)]
    pub includes: Commas<String>,
    /// Well-known products of this archetype. One that is also a technology names the archetype
    /// only in a comparison: "like Slack", but not "alerts in Slack".
    #[serde(default)]
    pub examples: Commas<String>,
    /// An archetype's key idea.
    #[serde(default)]
    pub summary: String,
    /// A starter template that supplies the parts, links, flows and decisions.
    pub template: Option<String>,
    /// An architectural style, which gives way to any product that is named.
    #[serde(default)]
    pub style: bool,
    /// Capabilities that it provides although no part is named after them.
    #[serde(default)]
    pub covers: Commas<String>,
    /// Parts that get no default technology, because they are what is being built.
    #[serde(default)]
    pub custom: Commas<String>,
    /// The name of a component that does the work of the first part, if the design has it.
    pub reuses: Option<String>,
    /// The ids of the questions to ask when the request is vague.
    #[serde(default)]
    pub ask: Commas<String>,
    #[serde(default)]
    pub parts: Lines<Part>,
    #[serde(default)]
    pub links: Lines<Wire>,
    #[serde(default)]
    pub flows: Vec<Flow>,
    #[serde(default)]
    pub decisions: Lines<DecisionRow>,
    #[serde(default)]
    pub assumptions: Lines<String>,
}

/// A path through a pattern.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Flow {
    pub title: String,
    /// Each runs over one of the pattern's links. One that runs against it is a reply.
    pub steps: Lines<Wire>,
}

/// A question whose answer changes the design.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    pub id: String,
    pub question: String,
    pub why: String,
    /// What is assumed when it is not answered, apart from doing without what its options add.
    pub assumption: Option<String>,
    /// Each suggested answer, and what it means in words that the library knows.
    pub options: Vec<(String, String)>,
}

/// The default technologies on one cloud, or on none.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stack {
    /// Technologies that show a design to be on this cloud, apart from its own defaults.
    #[serde(default)]
    pub signs: Commas<String>,
    /// By the id of a part type.
    pub defaults: HashMap<String, String>,
}

/// Classes of ordinary English words, in lower case.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vocabulary {
    pub unstemmed: WordSet,
    pub grammar: WordSet,
    pub verbs: WordSet,
    pub qualities: WordSet,
    pub people: WordSet,
    pub products: WordSet,
    pub suffixes: WordSet,
    pub openers: WordSet,
    pub negations: WordSet,
    pub transparent: WordSet,
    pub protocols: WordSet,
    pub abbreviations: WordSet,
    pub wishes: WordSet,
    pub links: WordSet,
    pub commands: Commas<String>,
    pub preambles: Commas<String>,
    pub questions: Commas<String>,
    pub deferrals: Commas<String>,
    pub acknowledgements: WordSet,
    pub approvals: WordSet,
    pub refusals: WordSet,
    pub courtesies: WordSet,
    pub failure: WordSet,
    pub load: WordSet,
    pub weakness: WordSet,
}

/// Words separated by white space.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(super) struct WordSet(HashSet<String>);

impl From<String> for WordSet {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(str::to_owned).collect())
    }
}

impl WordSet {
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }
}

macro_rules! file {
    ($name:literal) => {
        read($name, include_str!(concat!("../library/", $name)))
    };
}

/// The entries of several files, in order.
macro_rules! entries {
    ($($name:literal),+) => {{
        let files: Vec<Entries<_>> = vec![$(file!($name)),+];
        files.into_iter().flat_map(|file| file.entry).collect()
    }};
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entries<T> {
    entry: Vec<T>,
}

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| file!("vocabulary.toml"));

pub(super) static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library {
    part_types: entries!(
        "part-types/runtime.toml",
        "part-types/data.toml",
        "part-types/external.toml"
    ),
    archetypes: entries!(
        "archetypes/commerce.toml",
        "archetypes/finance.toml",
        "archetypes/consumer.toml",
        "archetypes/media.toml",
        "archetypes/business.toml",
        "archetypes/infrastructure.toml",
        "archetypes/templates.toml"
    ),
    capabilities: entries!(
        "capabilities/product.toml",
        "capabilities/business.toml",
        "capabilities/platform.toml"
    ),
    questions: entries!("questions.toml"),
    stacks: entries!("stacks.toml"),
});

#[expect(clippy::panic, reason = "the files are compiled in, and the tests read them all")]
fn read<T: DeserializeOwned>(name: &str, source: &str) -> T {
    toml::from_str(source).unwrap_or_else(|cause| panic!("library/{name}: {cause}"))
}

fn category_by_id<'de, D: Deserializer<'de>>(id: D) -> Result<&'static Category, D::Error> {
    let id = String::deserialize(id)?;
    let category = charrette_catalogue::category(&id);
    category.ok_or_else(|| D::Error::custom(format!("the catalogue has no category `{id}`")))
}

/// The type with an id from the library's files or from [`crate::ids`].
#[expect(clippy::panic, reason = "no id comes from a request, and the tests check them all")]
pub(super) fn part_type(id: &str) -> &'static PartType {
    let found = LIBRARY.part_types.iter().find(|it| it.id() == id);
    found.unwrap_or_else(|| panic!("the library has no part type `{id}`"))
}

pub(super) fn capability(id: &str) -> Option<&'static Pattern> {
    LIBRARY.capabilities.iter().find(|capability| capability.id == id)
}

impl PartType {
    pub fn id(&self) -> &str {
        &self.category.id
    }

    pub fn kicker(&self) -> &str {
        &self.category.kicker
    }

    /// The id of its kind. Only a hosting platform has none.
    pub fn kind(&self) -> &str {
        self.category.kind.map_or("", |kind| &kind.id)
    }

    pub fn role(&self) -> Role {
        self.category.role.into()
    }

    /// Whether it stores or carries data.
    pub fn holds_data(&self) -> bool {
        matches!(self.role(), Role::Data | Role::Messaging)
    }

    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// This type, then those that can stand in for it.
    pub fn and_alike(&'static self) -> impl Iterator<Item = &'static PartType> {
        std::iter::once(self).chain(self.like.iter().map(|id| part_type(id)))
    }
}

impl PartialEq for PartType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
