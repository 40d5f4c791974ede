//! What a scan finds.

use std::{collections::HashSet, sync::Arc};

use charrette_proto::diagram::v1::{Delivery, Evidence, Kind};
use indexmap::{IndexMap, map::Entry};

use crate::warning::Warning;

/// Components, and who calls whom.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct System {
    /// Empty unless the files name the system.
    pub title: String,
    pub components: Vec<Component>,
    pub links: Vec<Link>,
    pub warnings: Vec<Warning>,
}

/// Something that runs or stores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Component {
    /// Its identity from one scan to the next: a service's or workload's name, or a Terraform
    /// address without indexes.
    pub key: String,
    pub name: String,
    pub kind: Kind,
    /// As the catalogue spells it. Empty if unknown.
    pub technology: String,
    /// The container image that it runs, if any. A well-known one decides its look.
    pub image: String,
    pub responsibility: String,
    pub replicas: Option<u32>,
    /// The label of its group, such as a namespace. Empty for none.
    pub group: String,
    pub place: Place,
}

/// A call, or a flow of messages, between two components.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// A component's key.
    pub from: String,
    /// A component's key.
    pub to: String,
    pub label: String,
    pub delivery: Delivery,
    pub evidence: Evidence,
    pub place: Place,
}

/// Where something was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: Arc<str>,
    /// From 1, or 0 when unknown.
    pub line: u32,
}

impl Place {
    pub fn new(file: &str, line: usize) -> Self {
        Self { file: file.into(), line: line.try_into().unwrap_or_default() }
    }
}

impl System {
    /// Adds what another reader found. A key stands for one component, and two components have one
    /// link in each direction: the first that has direct evidence, or else the first.
    pub fn merge(&mut self, other: Self) {
        if self.title.is_empty() {
            self.title = other.title;
        }
        let mut keys: HashSet<_> = self.components.iter().map(|it| it.key.clone()).collect();
        let new = other.components.into_iter().filter(|it| keys.insert(it.key.clone()));
        self.components.extend(new);

        let mut links = IndexMap::<_, Link>::new();
        for link in self.links.drain(..).chain(other.links) {
            match links.entry((link.from.clone(), link.to.clone())) {
                Entry::Vacant(free) => _ = free.insert(link),
                Entry::Occupied(mut first) => {
                    if first.get().evidence == Evidence::Weak && link.evidence == Evidence::Direct {
                        first.insert(link);
                    }
                }
            }
        }
        self.links = links.into_values().collect();
        self.warnings.extend(other.warnings);
    }
}
