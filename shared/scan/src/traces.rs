//! OpenTelemetry traces: the calls that really happened, which no other file may name.

mod spans;

use std::{
    collections::{HashMap, HashSet},
    net::IpAddr,
};

use charrette_proto::diagram::v1::{Evidence, Kind};

use crate::{
    context::{Context, Result},
    deployment::{Call, Deployment, Workload},
    files::File,
};
use spans::{Peer, Role, Span};

pub fn is_file(file: File) -> bool {
    file.may_be(&["json", "jsonl", "ndjson"]) && is_start(file.content)
}

/// Whether a file that starts so holds traces.
fn is_start(content: &[u8]) -> bool {
    let start = File { path: "", content: content.get(..4096).unwrap_or(content) };
    start.contains("\"resourceSpans\"") || start.contains("\"resource_spans\"")
}

pub fn read(cx: &mut Context) -> Result<Vec<Deployment>> {
    let files: Vec<_> = cx.files.iter().filter(|file| is_file(*file)).collect();
    from_files(&files, cx)
}

/// Every file, whatever its name.
pub fn read_all(cx: &mut Context) -> Result<Vec<Deployment>> {
    let files: Vec<_> = cx.files.iter().collect();
    from_files(&files, cx)
}

fn from_files(files: &[File], cx: &mut Context) -> Result<Vec<Deployment>> {
    let mut spans = Vec::new();
    for file in files {
        spans.extend(spans::read(*file, cx)?);
    }
    let mut graph = Graph::default();
    let mut services = Vec::new();
    for span in &spans {
        let workload =
            || Workload { technology: technology(&span.service.language), ..Workload::default() };
        services.push(graph.component(&span.service.name, span, workload, cx)?);
    }
    let by_id: HashMap<_, _> =
        (0..).zip(&spans).filter_map(|(index, it)| Some((it.id?, index))).collect();
    let mut answered = HashSet::new();
    for (span, &service) in spans.iter().zip(&services) {
        let Some(&parent) = span.parent.and_then(|id| by_id.get(&id)) else { continue };
        let parent: usize = parent;
        if services[parent] != service {
            answered.insert(parent);
            // Messages are drawn through their broker.
            if ![span, &spans[parent]].iter().all(|it| matches!(it.peer, Some(Peer::Broker { .. })))
            {
                graph.call((services[parent], service), "", span, cx)?;
            }
        }
    }
    for (index, (span, &service)) in spans.iter().zip(&services).enumerate() {
        graph.add_peer(span, service, answered.contains(&index), cx)?;
    }
    Ok(vec![graph.deployment])
}

#[derive(Default)]
struct Graph {
    deployment: Deployment,
    by_name: HashMap<String, usize>,
    calls: HashSet<(usize, usize)>,
}

impl Graph {
    fn component(
        &mut self,
        name: &str,
        span: &Span,
        describe: impl FnOnce() -> Workload,
        cx: &mut Context,
    ) -> Result<usize> {
        if let Some(&known) = self.by_name.get(name) {
            return Ok(known);
        }
        let workload = Workload { name: name.to_owned(), place: span.place.clone(), ..describe() };
        let index = self.deployment.add(workload, cx)?;
        self.by_name.insert(name.to_owned(), index);
        Ok(index)
    }

    fn call(
        &mut self,
        (from, to): (usize, usize),
        label: &str,
        span: &Span,
        cx: &mut Context,
    ) -> Result<()> {
        if self.calls.insert((from, to)) {
            let (label, place) = (label.to_owned(), span.place.clone());
            self.deployment
                .add_call(Call { from, to, label, evidence: Evidence::Direct, place }, cx)?;
        }
        Ok(())
    }

    /// Links a span's service to what it used that sends no spans of its own.
    fn add_peer(
        &mut self,
        span: &Span,
        service: usize,
        is_answered: bool,
        cx: &mut Context,
    ) -> Result<()> {
        let address = host(&span.address);
        let (system, fallback) = match &span.peer {
            Some(Peer::Database { system }) => (system, Kind::Database),
            Some(Peer::Broker { system }) => (system, Kind::Queue),
            None => {
                let Some(name) = address.filter(|_| span.role == Role::Client && !is_answered)
                else {
                    return Ok(());
                };
                let kind = if name.contains('.') { Kind::External } else { Kind::Unspecified };
                let peer =
                    self.component(name, span, || Workload { kind, ..Workload::default() }, cx)?;
                return self.call((service, peer), "", span, cx);
            }
        };
        let technology = technology(system);
        let kind = charrette_catalogue::kind_of_technology(&technology)
            .map_or(fallback, |it| it.to_proto());
        // Producers and consumers often differ in whether they record the broker's address.
        let name = address.filter(|it| fallback == Kind::Database && !it.contains('.'));
        let describe = || Workload {
            kind,
            is_anonymous: name.is_none() && !technology.is_empty(),
            technology,
            ..Workload::default()
        };
        let peer = self.component(name.unwrap_or(system), span, describe, cx)?;
        match (fallback, span.role) {
            (Kind::Queue, Role::Consumer) => self.call((peer, service), "delivers", span, cx),
            (Kind::Queue, Role::Producer) => self.call((service, peer), "publishes", span, cx),
            (Kind::Queue, _) => Ok(()),
            _ => self.call((service, peer), "", span, cx),
        }
    }
}

/// The name in an address. A Service's is its first label, and a number or `localhost` has none.
fn host(address: &str) -> Option<&str> {
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    let host = address.split(['/', '?', '#']).next()?.rsplit('@').next()?.split(':').next()?;
    let is_name = host.starts_with(char::is_alphanumeric)
        && host != "localhost"
        && host.parse::<IpAddr>().is_err();
    if host.contains(".svc") { host.split('.').next() } else { Some(host) }.filter(|_| is_name)
}

/// The catalogue's spelling of a language or system such as `nodejs` or `aws.dynamodb`.
fn technology(name: &str) -> String {
    let spellings = [name, name.rsplit(['.', '_']).next().unwrap_or_default()];
    spellings
        .into_iter()
        .find_map(charrette_catalogue::technology)
        .map(|it| it.name.clone())
        .unwrap_or_default()
}
