//! What a scan finds.

use std::{
    collections::{HashMap, HashSet},
    mem,
    sync::Arc,
};

use charrette_proto::diagram::v1::{Delivery, Evidence, Kind};
use indexmap::{IndexMap, map::Entry};

use crate::{absent::Absent, names, warning::Warning};

/// Components, and who calls whom.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct System {
    /// Empty unless the files name the system.
    pub title: String,
    pub components: Vec<Component>,
    pub links: Vec<Link>,
    pub warnings: Vec<Warning>,
    pub absent: Absent,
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
    /// Adds what another reader found. A key stands for one component, and so do a name and a kind.
    /// Two components have one link in each direction: the first with direct evidence, or else the
    /// first.
    pub fn merge(&mut self, mut other: Self) {
        let identity = |it: &Component| (names::loose(&it.name), it.kind);
        let mut own: HashMap<_, _> =
            self.components.iter().map(|it| (identity(it), &it.key)).collect();
        let mut renamed = HashMap::new();
        for component in &mut other.components {
            if let Some(key) = own.remove(&identity(component)) {
                renamed.insert(mem::replace(&mut component.key, key.clone()), key);
            }
        }
        for end in other.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]) {
            if let Some(key) = renamed.get(end) {
                end.clone_from(key);
            }
        }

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
        self.absent.extend(other.absent);
    }

    /// Says why there is nothing to draw, or nothing to join.
    pub fn explain_emptiness(&mut self) {
        let reason = match (self.components.len(), self.links.len()) {
            _ if self.warnings.iter().any(|it| it.is_fatal || it.is_partial) => return,
            (0, _) => {
                "Nothing that runs was found. A scan reads Compose files, Kubernetes workloads \
                 whose containers have an `image`, Terraform, Spring applications and OTLP JSON \
                 traces, unless they are ignored."
            }
            (2.., 0) => {
                "No links were found: no file names one component as another's host. If the hosts \
                 are written in code, add OpenTelemetry traces as OTLP JSON, or draw the links."
            }
            _ => return,
        };
        self.warnings.push(Warning::new(reason));
    }
}
