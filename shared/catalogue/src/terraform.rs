//! What Terraform's resource types and registry modules mean, from `data/terraform/`.

#[cfg(test)]
mod tests;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use serde::Deserialize;

use crate::{data::parsed, kind::Kind};

/// Paths into a resource's arguments, such as `origin.domain_name`. A path passes through lists,
/// repeated blocks and JSON text, and `*` is any key.
pub type Paths = Vec<String>;

/// What some resource types, data sources and modules mean.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// One `*` may stand for any text. A whole name outranks it.
    pub types: Vec<String>,
    /// Words in the names of registry modules, followed by those of the submodule.
    pub modules: Vec<String>,
    /// The rule does not hold where one of these arguments has another value.
    pub when: BTreeMap<String, String>,

    /// Set for a component. Anything else only joins components.
    pub kind: Option<&'static Kind>,
    pub technology: String,
    /// Drawn only if it has a link.
    pub optional: bool,
    /// Drawn only if nothing `owns` it, as a namespace with no queue.
    pub fallback: bool,
    /// The prefix of the actions or roles that permit its use.
    pub service: String,
    /// The names by which others may know it. `name` if unset.
    pub names: Option<Paths>,
    /// What selects a technology from [`Words::engines`].
    pub engine: Paths,
    pub images: Paths,
    pub replicas: Paths,

    /// What it belongs to. A reference to it stands for that, and its links are that one's.
    pub part_of: Paths,
    /// What belongs to it in the same way.
    pub owns: Paths,
    /// A role or a firewall group: to name it is not to call its owner.
    pub identity: bool,
    /// To name it is to consume from its owner.
    pub subscription: bool,
    /// The stores of its code, artifacts or logs. They are drawn only if they have a link.
    pub support: Paths,

    /// Its configuration. It uses every component that is named there.
    pub settings: Paths,
    /// Values that pass to whatever has it among its settings.
    pub holds: Paths,
    /// AWS policy documents, or their statements.
    pub policies: Paths,
    pub grant: Option<Grant>,
    pub links: Vec<Link>,
}

/// A role that is given on a resource.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grant {
    pub to: Paths,
    /// Empty for the whole project.
    pub on: Paths,
    pub role: Paths,
}

/// A link that a resource sets up. An end with no paths is the resource itself.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Link {
    pub from: Paths,
    pub to: Paths,
    pub label: String,
    /// A link to or from a queue, topic or stream is asynchronous without this.
    #[serde(rename = "async")]
    pub is_async: bool,
    /// It only allows the call.
    pub weak: bool,
    /// Weak too, and its ends may be security groups.
    pub firewall: bool,
}

/// Words in lower case that the reader looks for.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    /// These start or end the actions and roles that take messages.
    pub receiving: Vec<String>,
    /// Likewise for those that move no data.
    pub inspecting: Vec<String>,
    /// Likewise for those that only read.
    pub reading: Vec<String>,
    /// A setting with one of these in its name lists callers.
    pub inbound: Vec<String>,
    /// These say nothing in a resource's label.
    pub generic: Vec<String>,
    /// Folders and labels that differ only in these deploy the same thing.
    pub environments: Vec<String>,
    /// Folders that only show or test a module.
    pub examples: Vec<String>,
    /// A host in one of these starts with the name of a resource.
    pub domains: Vec<String>,
    pub acronyms: Vec<String>,
    /// Technologies, by a part of an engine's name.
    pub engines: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// Whose modules it describes. Empty for every provider's.
    providers: Vec<String>,
    #[serde(default)]
    apis: BTreeMap<String, String>,
    rule: Vec<Rule>,
}

static FILES: LazyLock<[File; 4]> = LazyLock::new(|| {
    [
        include_str!("../data/terraform/aws.toml"),
        include_str!("../data/terraform/google.toml"),
        include_str!("../data/terraform/azure.toml"),
        include_str!("../data/terraform/common.toml"),
    ]
    .map(|source| parsed(toml::from_str(source)))
});

fn typed_rules() -> impl Iterator<Item = (&'static str, &'static Rule)> {
    let rules = FILES.iter().flat_map(|file| &file.rule);
    rules.flat_map(|rule| rule.types.iter().map(move |name| (name.as_str(), rule)))
}

/// The rule for a type of resource or data source.
pub fn resource(name: &str) -> Option<&'static Rule> {
    static BY_TYPE: LazyLock<HashMap<&str, &Rule>> = LazyLock::new(|| typed_rules().collect());
    static PATTERNS: LazyLock<Vec<((&str, &str), &Rule)>> = LazyLock::new(|| {
        typed_rules().filter_map(|(name, rule)| Some((name.split_once('*')?, rule))).collect()
    });
    BY_TYPE.get(name).copied().or_else(|| {
        let fits = |(start, end)| name.starts_with(start) && name.ends_with(end);
        PATTERNS.iter().find(|(pattern, _)| fits(*pattern)).map(|(_, rule)| *rule)
    })
}

/// The rule for a module, whoever publishes it. `name` has hyphens between its words, and `provider`
/// is empty if unknown. The earliest words decide, and then the longest.
pub fn module(provider: &str, name: &str) -> Option<&'static Rule> {
    let name = format!("-{name}-");
    let files = FILES.iter().filter(|file| {
        provider.is_empty()
            || file.providers.is_empty()
            || file.providers.iter().any(|own| own == provider)
    });
    let rules = files.flat_map(|file| &file.rule);
    rules
        .flat_map(|rule| rule.modules.iter().map(move |words| (words, rule)))
        .filter_map(|(words, rule)| Some((name.find(&format!("-{words}-"))?, words.len(), rule)))
        .min_by_key(|&(start, length, _)| (start, Reverse(length)))
        .map(|(.., rule)| rule)
}

/// The technology of a service that needs no resource, by the prefix of its actions or roles.
pub fn api(service: &str) -> Option<&'static str> {
    FILES.iter().find_map(|file| file.apis.get(service)).map(String::as_str)
}

pub fn words() -> &'static Words {
    static WORDS: LazyLock<Words> =
        LazyLock::new(|| parsed(toml::from_str(include_str!("../data/terraform/words.toml"))));
    &WORDS
}
