//! Docker Compose files: a service is a component, with a link to each service that it needs.

mod images;

use charrette_diagram::{limits, quote};
use charrette_proto::diagram::v1::{Arrow, Delivery, Edge, Node};
use indexmap::IndexMap;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use crate::{
    ImportError, SourceError,
    builder::RoomBuilder,
    deadline::Deadline,
    origin, parts,
    sniff::{Match, json_outline},
    source::{TextFile, pattern},
    yaml,
};

const MAX_EXTENDS_DEPTH: usize = 32;
/// Well above a room's own limit, whose refusal says more.
const MAX_SERVICES: usize = 5 * limits::MAX_NODES;
/// `extends` copies text, so a small file could ask for far more than a room holds.
const MAX_EXPANDED_BYTES: usize = limits::MAX_ROOM_BYTES;
/// The memory that a stored name takes besides its own bytes.
const BYTES_PER_NAME: usize = 128;

#[derive(Deserialize)]
#[serde(expecting = "a mapping with `services`")]
struct Document {
    name: Option<String>,
    services: Option<IndexMap<String, Option<Box<Service>>>>,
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
    deploy: Option<Deploy>,
    scale: Option<Value>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Deploy {
    Counted { replicas: Value },
    Other(IgnoredAny),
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
    fn expanded_bytes(&self) -> usize {
        let texts = self
            .needs()
            .chain(names(&self.external_links))
            .chain(self.image.clone())
            .chain(self.replicas());
        texts.map(|text| text.len() + BYTES_PER_NAME).sum()
    }

    /// How many containers run, as the file writes it. It may be a variable.
    fn replicas(&self) -> Option<String> {
        let deployed = match &self.deploy {
            Some(Deploy::Counted { replicas }) if !replicas.is_null() => Some(replicas),
            _ => None,
        };
        let count = deployed.or(self.scale.as_ref())?;
        Some(count.as_str().map_or_else(|| count.to_string(), with_defaults))
    }

    /// What Compose starts before this service.
    fn needs(&self) -> impl Iterator<Item = String> {
        let namespaces = [&self.network_mode, &self.ipc, &self.pid].into_iter().flatten();
        let shared = namespaces.filter_map(|mode| mode.strip_prefix("service:")).map(str::to_owned);
        let volumes = names(&self.volumes_from).into_iter().filter(|name| name != "container");
        names(&self.depends_on).into_iter().chain(names(&self.links)).chain(volumes).chain(shared)
    }
}

/// A service's settings in one document.
struct Layer<'a> {
    /// The file to name in a warning or an origin. `None` if there is only one.
    file: Option<&'a str>,
    service: Box<Service>,
}

/// Each service's layers: one, or several where later documents and files add to it.
type Services<'a> = IndexMap<String, Vec<Layer<'a>>>;

pub fn sniff(text: &str) -> Result<Match, ImportError> {
    #[derive(Deserialize)]
    struct Outline {
        services: Option<IgnoredAny>,
        nodes: Option<IgnoredAny>,
    }

    Ok(Match::Likely.when(match json_outline::<Outline>(text) {
        Ok(Some(json)) => json.services.is_some() && json.nodes.is_none(),
        Ok(None) => pattern!(r#"(?m)^ *["']?services["']? *:"#).is_match(text),
        // The JSON formats read more of the file, and report its fault more exactly.
        Err(_) => false,
    }))
}

/// Later files overlay earlier ones, as with `docker compose -f first.yaml -f second.yaml`.
pub fn read(files: &[TextFile], deadline: Deadline) -> Result<RoomBuilder, SourceError> {
    let mut builder = RoomBuilder::default();
    let mut services = Services::new();
    for TextFile { name, text } in files {
        deadline.check()?;
        let file = (files.len() > 1).then_some(*name);
        add_layers(text, file, &mut services, &mut builder).map_err(|it| it.in_file(name))?;
    }
    add_services(&services, &mut builder, deadline)?;
    Ok(builder)
}

fn add_layers<'a>(
    text: &str,
    file: Option<&'a str>,
    services: &mut Services<'a>,
    builder: &mut RoomBuilder,
) -> Result<(), ImportError> {
    // Copying from a web page leaves no-break spaces, which YAML does not take for spaces.
    let text = text.replace('\u{a0}', " ");
    // These tags say how a file is laid over another, and the parser would take them for keys.
    let overlay_tags = pattern!(r"(:[ \t]+)!(?:override|reset)([ \t\n])");
    if !services.is_empty() && overlay_tags.is_match(&text) {
        let warning = "`!override` and `!reset` were not applied: earlier services and links stay.";
        builder.warn_about(file, warning.to_owned());
    }
    for document in yaml::documents::<Document>(&overlay_tags.replace_all(&text, "$1$2"))? {
        if document.include.is_some() {
            let warning = "The files under `include` were not read, so their services are missing.";
            builder.warn_about(file, warning.to_owned());
        }
        if let Some(name) = document.name {
            builder.room.title = with_defaults(&name);
        }
        for (name, service) in document.services.into_iter().flatten() {
            let layer = Layer { file, service: service.unwrap_or_default() };
            services.entry(name).or_default().push(layer);
        }
    }
    Ok(())
}

fn add_services(
    services: &Services,
    builder: &mut RoomBuilder,
    deadline: Deadline,
) -> Result<(), ImportError> {
    if services.is_empty() {
        return Err(ImportError::new("the file defines no `services`"));
    }

    if services.len() > MAX_SERVICES {
        let cause = format!("the services are far over the limit of {} nodes", limits::MAX_NODES);
        return Err(charrette_diagram::Error::Full(cause).into());
    }

    let mut expanded = 0;
    for (name, own) in services {
        deadline.check()?;
        let layers = layers(name, services, builder)?;
        expanded += layers.iter().map(|layer| layer.service.expanded_bytes()).sum::<usize>();
        if expanded > MAX_EXPANDED_BYTES {
            let cause = format!(
                "the services up to {} and their links are far more than a room can hold",
                quote(name)
            );
            return Err(charrette_diagram::Error::Full(cause).into());
        }
        let image =
            layers.iter().find_map(|layer| layer.service.image.as_deref()).map(with_defaults);
        let replicas = layers.iter().find_map(|layer| layer.service.replicas());
        let replicas = replicas.and_then(|text| parts::read_replicas(&text, name, builder));
        builder.add_node(Node {
            id: name.clone(),
            label: name.clone(),
            responsibility: image.as_ref().map(|image| format!("Runs {image}")).unwrap_or_default(),
            replicas,
            origin: own.first().and_then(|layer| layer.file).map(origin::in_file),
            ..images::node(image.as_deref().unwrap_or_default())
        })?;

        let mut needs = IndexMap::new();
        for Layer { file, service } in layers.iter().rev() {
            service.needs().for_each(|target| _ = needs.entry(target).or_insert(*file));
        }
        for (target, file) in needs {
            builder.add_edge(Edge {
                origin: file.map(origin::in_file),
                source: name.clone(),
                target,
                delivery: Delivery::Sync.into(),
                arrow: Arrow::Forward.into(),
                ..Edge::default()
            })?;
        }
        for Layer { file, service } in layers {
            for outside in names(&service.external_links) {
                let (name, outside) = (quote(name), quote(&outside));
                let warning = format!(
                    "The link from {name} to the external container {outside} was left out."
                );
                builder.warn_about(*file, warning);
            }
        }
    }
    Ok(())
}

/// A service's layers, then those of the services that it extends. The first take precedence.
fn layers<'a>(
    name: &'a str,
    services: &'a Services<'a>,
    builder: &mut RoomBuilder,
) -> Result<Vec<&'a Layer<'a>>, ImportError> {
    let (mut layers, mut current, mut file) = (Vec::new(), name, None);
    for _ in 0..MAX_EXTENDS_DEPTH {
        let Some(own) = services.get(current) else {
            let (name, missing) = (quote(name), quote(current));
            builder
                .warn_about(file, format!("{name} extends {missing}, which is not in this file."));
            return Ok(layers);
        };
        layers.extend(own.iter().rev());
        let extending = own.iter().rfind(|layer| layer.service.extends.is_some());
        file = extending.and_then(|layer| layer.file);
        match extending.and_then(|layer| layer.service.extends.as_ref()) {
            Some(Extends::Name(service) | Extends::Reference { service, file: None }) => {
                current = service;
            }
            Some(Extends::Reference { file: Some(other), .. }) => {
                let (name, other) = (quote(name), quote(other));
                let warning = format!("{name} extends a service in {other}, which was not read.");
                builder.warn_about(file, warning);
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
