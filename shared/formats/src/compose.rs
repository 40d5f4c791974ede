//! Docker Compose files: a service is a component, with a link to each service that it needs.

mod images;

use charrette_diagram::{limits, look, quote};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Node};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, de::IgnoredAny};

use crate::{ImportError, deadline::Deadline, draft::Draft, source::pattern, yaml};

const MAX_EXTENDS_DEPTH: usize = 32;
/// `extends` copies text, so a small file could ask for far more than a room holds.
const MAX_EXPANDED_BYTES: usize = limits::MAX_ROOM_BYTES;
/// What keeping a name costs, besides its own bytes.
const BYTES_PER_NAME: usize = 128;

#[derive(Deserialize)]
#[serde(expecting = "a mapping with `services`")]
struct File {
    name: Option<String>,
    services: Option<IndexMap<String, Option<Service>>>,
    include: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a service's settings")]
struct Service {
    image: Option<String>,
    extends: Option<Extends>,
    depends_on: Option<Names>,
    links: Option<Names>,
    volumes_from: Option<Names>,
    external_links: Option<Names>,
    network_mode: Option<String>,
    ipc: Option<String>,
    pid: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of services, or a mapping from each to its condition")]
enum Names {
    List(Vec<Name>),
    Map(IndexMap<Name, IgnoredAny>),
    One(Name),
}

#[derive(Deserialize, PartialEq, Eq, Hash)]
#[serde(untagged)]
enum Name {
    Text(String),
    Number(u64),
    Boolean(bool),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a service's name, or a mapping with `service`")]
enum Extends {
    Name(String),
    Reference { service: String, file: Option<String> },
}

/// The services that a list names, without the alias or mode in `name:alias`.
fn names(list: &Option<Names>) -> Vec<String> {
    let names: Vec<_> = match list {
        Some(Names::List(names)) => names.iter().collect(),
        Some(Names::Map(names)) => names.keys().collect(),
        Some(Names::One(name)) => vec![name],
        None => Vec::new(),
    };
    let service = |name: &Name| match name {
        Name::Text(text) => {
            with_defaults(text).split(':').next().unwrap_or_default().trim().to_owned()
        }
        Name::Number(number) => number.to_string(),
        Name::Boolean(word) => word.to_string(),
    };
    names.into_iter().map(service).collect()
}

/// Replaces `${NAME:-default}` by its default. The environment is never read.
fn with_defaults(text: &str) -> String {
    pattern!(r"\$\{[A-Za-z0-9_]+:?-([^{}]*)\}").replace_all(text, "$1").into_owned()
}

impl Service {
    /// Roughly the bytes that these settings add to a room.
    fn weight(&self) -> usize {
        let texts = self.needs().chain(names(&self.external_links)).chain(self.image.clone());
        texts.map(|text| text.len() + BYTES_PER_NAME).sum()
    }

    /// What Compose starts before this service.
    fn needs(&self) -> impl Iterator<Item = String> {
        let namespaces = [&self.network_mode, &self.ipc, &self.pid].into_iter().flatten();
        let shared = namespaces.filter_map(|mode| mode.strip_prefix("service:")).map(str::to_owned);
        let volumes = names(&self.volumes_from).into_iter().filter(|name| name != "container");
        names(&self.depends_on).into_iter().chain(names(&self.links)).chain(volumes).chain(shared)
    }
}

/// Each service's settings: one set, or several where later documents add to it.
type Services = IndexMap<String, Vec<Service>>;

pub fn read(text: &str, deadline: Deadline) -> Result<Draft, ImportError> {
    let mut draft = Draft::default();
    let mut services = Services::new();
    // Copying from a web page leaves no-break spaces, which YAML does not take for spaces.
    let text = text.replace('\u{a0}', " ");
    // These tags say how a file is laid over another, and the parser would take them for keys.
    let text = pattern!(r"(:[ \t]+)!(?:override|reset)([ \t\n])").replace_all(&text, "$1$2");
    for file in yaml::documents::<File>(&text)? {
        if file.include.is_some() {
            draft.warn("The files under `include` were not read, so their services are missing.");
        }
        draft.room.title = file.name.map_or(draft.room.title, |name| with_defaults(&name));
        for (name, service) in file.services.into_iter().flatten() {
            services.entry(name).or_default().push(service.unwrap_or_default());
        }
    }
    if services.is_empty() {
        return Err(ImportError::new("the file defines no `services`"));
    }

    let mut expanded = 0;
    for name in services.keys() {
        deadline.check()?;
        let layers = layers(name, &services, &mut draft)?;
        expanded += layers.iter().map(|layer| layer.weight()).sum::<usize>();
        if expanded > MAX_EXPANDED_BYTES {
            let cause = format!(
                "the services up to {} and their links are far more than a room can hold",
                quote(name)
            );
            return Err(charrette_diagram::Error::Full(cause).into());
        }
        let image = layers.iter().find_map(|layer| layer.image.as_deref()).map(with_defaults);
        let (role, kicker) = images::classify(image.as_deref().unwrap_or_default());
        draft.room.nodes.push(Node {
            id: name.clone(),
            label: name.clone(),
            kicker: kicker.to_owned(),
            role: role.into(),
            shape: look::shape_for(role, kicker).into(),
            responsibility: image.map(|image| format!("Runs {image}")).unwrap_or_default(),
            ..Node::default()
        });

        let needs: IndexSet<_> = layers.iter().rev().flat_map(|layer| layer.needs()).collect();
        draft.room.edges.extend(needs.into_iter().map(|target| Edge {
            source: name.clone(),
            target,
            delivery: Delivery::Sync.into(),
            arrow: Arrow::Forward.into(),
            ..Edge::default()
        }));
        for outside in layers.iter().flat_map(|layer| names(&layer.external_links)) {
            let (name, outside) = (quote(name), quote(&outside));
            draft.warn(format!(
                "The link from {name} to the external container {outside} was left out."
            ));
        }
    }
    Ok(draft)
}

/// A service's settings, then those of the services that it extends. The first take precedence.
fn layers<'a>(
    name: &'a str,
    services: &'a Services,
    draft: &mut Draft,
) -> Result<Vec<&'a Service>, ImportError> {
    let (mut layers, mut current) = (Vec::new(), name);
    for _ in 0..MAX_EXTENDS_DEPTH {
        let Some(own) = services.get(current) else {
            draft.warn(format!(
                "{} extends {}, which is not in this file.",
                quote(name),
                quote(current)
            ));
            return Ok(layers);
        };
        layers.extend(own.iter().rev());
        match own.iter().rev().find_map(|layer| layer.extends.as_ref()) {
            Some(Extends::Name(service) | Extends::Reference { service, file: None }) => {
                current = service;
            }
            Some(Extends::Reference { file: Some(file), .. }) => {
                draft.warn(format!(
                    "{} extends a service in {}, which was not read.",
                    quote(name),
                    quote(file)
                ));
                return Ok(layers);
            }
            None => return Ok(layers),
        }
    }
    let cause = format!(
        "`extends` of {} is circular, or over {MAX_EXTENDS_DEPTH} levels deep",
        quote(name)
    );
    Err(ImportError::new(cause))
}
