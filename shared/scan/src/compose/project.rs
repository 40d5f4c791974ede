//! A project's services, from its files and those that they include and extend.

use std::collections::{HashMap, HashSet};

use charrette_diagram::quote;
use charrette_proto::diagram::v1::Kind;

use super::{
    BASE_NAMES, jobs,
    merge::{merge, normalise},
    service, traefik,
};
use crate::{
    context::{Context, Result},
    deployment::Deployment,
    files::{File, Files, join, parent},
    localhost,
    variables::{Syntax, Variables},
    yaml::{self, Duplicates, Entries, Node, Tag, Value},
};

/// Of `extends`, and of `include`.
const MAX_DEPTH: usize = 32;
/// A repository usually has one of these in place of the file that holds its secrets.
const SAMPLE_ENDINGS: [&str; 5] = ["", ".example", ".sample", ".template", ".dist"];

#[derive(Default)]
pub struct Project {
    folder: String,
    title: String,
    services: Entries,
    pub configs: Entries,
    pub variables: Variables,
    /// The paths of the files that were included or extended.
    pub parts: HashSet<String>,
    /// The services of the files that `extends` names.
    extended: HashMap<String, Entries>,
}

impl Project {
    pub fn load(files: &[File], cx: &mut Context) -> Result<Self> {
        let folder = files.first().map_or("", |file| parent(file.path));
        let variables = dot_env(folder, cx)?;
        let mut project = Self { folder: folder.to_owned(), variables, ..Self::default() };
        for file in files {
            project.add_file(*file, &mut vec![file.path.to_owned()], cx)?;
        }
        Ok(project)
    }

    /// `chain` is the file's path, after those of the files that include it.
    fn add_file(&mut self, file: File, chain: &mut Vec<String>, cx: &mut Context) -> Result<()> {
        for document in documents(file, cx)? {
            for entry in document.items_at("include") {
                self.include(entry, chain, cx)?;
            }
            if let Some(name) = document.get("name").filter(|_| chain.len() == 1) {
                self.title = as_written(name.text(), cx)?;
            }
            self.configs.extend(document.entries_at("configs").iter().cloned());
            for (name, service) in document.entries_at("services") {
                let mut service = normalise(service);
                if let Some(earlier) = self.services.get(name) {
                    cx.spend(earlier.bytes())?;
                    service = merge(earlier, &service);
                }
                self.services.insert(name.clone(), service);
            }
        }
        Ok(())
    }

    fn include(&mut self, entry: &Node, chain: &mut Vec<String>, cx: &mut Context) -> Result<()> {
        for path in entry.get("path").unwrap_or(entry).items() {
            let Some(file) = self.file(path, cx)? else {
                let name = shown_path(path.text());
                let warning =
                    format!("{name} under `include` was not read, so its services are missing.");
                cx.warn(&path.place, warning);
                continue;
            };
            if chain.len() > MAX_DEPTH || chain.iter().any(|it| it == file.path) {
                let warning = format!("`include` is circular, or over {MAX_DEPTH} levels deep.");
                cx.warn(&path.place, warning);
                continue;
            }
            if !self.parts.insert(file.path.to_owned()) {
                continue;
            }
            let mut own = dot_env(parent(file.path), cx)?;
            for path in entry.items_at("env_file") {
                if let Some(file) = self.file(path, cx)? {
                    own.read(file, &self.variables, cx)?;
                }
            }
            for setting in own.iter() {
                if self.variables.get(&setting.name).is_none() {
                    self.variables.insert(setting.clone(), cx)?;
                }
            }
            chain.push(file.path.to_owned());
            self.add_file(file, chain, cx)?;
            chain.pop();
        }
        Ok(())
    }

    pub fn expand(&self, node: &Node, cx: &mut Context) -> Result<String> {
        self.variables.expand(node.text(), Syntax::Shell, cx)
    }

    /// The path that a setting holds, which starts from the file that it is written in.
    pub fn path(&self, node: &Node, cx: &mut Context) -> Result<String> {
        locate(&node.place.file, &self.expand(node, cx)?, cx)
    }

    fn file<'a>(&self, node: &Node, cx: &mut Context<'a>) -> Result<Option<File<'a>>> {
        let path = self.path(node, cx)?;
        Ok(cx.named_file(&path))
    }

    pub fn deployment(&mut self, cx: &mut Context) -> Result<Deployment> {
        let (title, project) = (self.title.clone(), Some(self.folder.clone()));
        let mut deployment = Deployment { title, project, ..Deployment::default() };
        let (mut routed, mut jobs) = (Vec::new(), HashSet::new());
        for (name, service) in self.services.clone() {
            if service.tag != Tag::Reset {
                let service = self.with_bases(&name, service, cx)?;
                let index = service::add(&name, &service, self, &mut deployment, cx)?;
                routed.extend(traefik::route(&service).map(|place| (index, place)));
                jobs.extend(jobs::awaited(&service));
            }
        }
        for job in deployment.workloads.iter_mut().filter(|it| jobs.contains(&it.name)) {
            job.kind = Kind::Job;
        }
        localhost::resolve(&mut deployment, &[], localhost::is_for_browser, cx)?;
        traefik::add_calls(routed, &mut deployment, cx)?;
        Ok(deployment)
    }

    /// The service laid over those that it extends.
    fn with_bases(&mut self, name: &str, own: Node, cx: &mut Context) -> Result<Node> {
        let (mut layers, mut file) = (vec![own.clone()], None);
        while let Some(extends) = layers.last().and_then(|it| it.get("extends")).cloned() {
            if layers.len() > MAX_DEPTH {
                let name = quote(name);
                let cause =
                    format!("`extends` of {name} is circular, or over {MAX_DEPTH} levels deep");
                cx.reject(&extends.place, cause);
                break;
            }
            if let Some(path) = extends.get("file") {
                let Some(other) = self.file(path, cx)? else {
                    let (name, other) = (quote(name), shown_path(path.text()));
                    let warning =
                        format!("{name} extends a service in {other}, which was not read.");
                    cx.warn(&extends.place, warning);
                    break;
                };
                self.read_extended(other, &extends, cx)?;
                file = Some(other.path);
            }
            let services = file.and_then(|path| self.extended.get(path)).unwrap_or(&self.services);
            let base = extends.get("service").unwrap_or(&extends).text();
            let Some(base) = services.get(base) else {
                let (name, base) = (quote(name), quote(base));
                cx.warn(
                    &extends.place,
                    format!("{name} extends {base}, which is not in this file."),
                );
                break;
            };
            cx.spend(base.bytes())?;
            layers.push(base.clone());
        }
        let merged = layers.into_iter().rev().reduce(|base, over| merge(&base, &over));
        Ok(own.with(merged.unwrap_or_default().value))
    }

    fn read_extended(&mut self, file: File, extends: &Node, cx: &mut Context) -> Result<()> {
        if !self.extended.contains_key(file.path) {
            let documents = documents(file, cx)?;
            let services = documents.iter().flat_map(|it| it.entries_at("services"));
            let services = services.map(|(name, it)| (name.clone(), normalise(it))).collect();
            self.extended.insert(file.path.to_owned(), services);
        }
        // A project's own base file may be extended too, and is still a project.
        if *extends.place.file != *file.path && !BASE_NAMES.contains(&file.name()) {
            self.parts.insert(file.path.to_owned());
        }
        Ok(())
    }
}

/// The path that a Compose file means. A fragment in a subfolder is run with `-f` after a project
/// above it, and its paths then start from that project.
pub fn locate(file: &str, relative: &str, cx: &mut Context) -> Result<String> {
    let mut folder = parent(file);
    let own = join(folder, relative);
    let is_project = |folder| BASE_NAMES.iter().any(|name| cx.files.find(folder, name).is_some());
    if cx.files.has(&own) || is_project(folder) {
        return Ok(own);
    }
    while !parent(folder).is_empty() && !is_project(parent(folder)) {
        folder = parent(folder);
    }
    let above = join(parent(folder), relative);
    let is_meant = is_project(parent(folder)) && cx.files.has(&above);
    cx.spend(file.len() * file.matches('/').count())?;
    Ok(if is_meant { above } else { own })
}

/// The documents of a file, or none if Compose would refuse what is drawn from them.
fn documents(file: File, cx: &mut Context) -> Result<Vec<Node>> {
    let documents = yaml::documents(file, Duplicates::Refused, |_| true, cx)?;
    let Some((node, expected)) = documents.iter().find_map(fault) else { return Ok(documents) };
    cx.reject(&node.place, format!("expected {expected}"));
    Ok(Vec::new())
}

fn fault(document: &Node) -> Option<(&Node, &'static str)> {
    let is_mapping = |node: &Node| matches!(node.value, Value::Map(_) | Value::Null);
    if !is_mapping(document) {
        return Some((document, "`services:` at the top level"));
    }
    let services = document.get("services")?;
    if !is_mapping(services) {
        return Some((services, "each service below it as `name:`, with no `-` before it"));
    }
    services.entries().iter().find_map(|(_, service)| {
        if !is_mapping(service) {
            return Some((service, "a service's settings, each as `key: value`"));
        }
        let mut lists = ["depends_on", "links"].into_iter().filter_map(|key| service.get(key));
        let is_wrong = |list: &Node| list.items().iter().any(|it| it.as_text().is_none());
        let list = lists.find(|list| !is_mapping(list) && is_wrong(list))?;
        Some((list, "a list of services, or a mapping from each to its condition"))
    })
}

/// The variables of the `.env` file in a folder.
pub fn dot_env(folder: &str, cx: &mut Context) -> Result<Variables> {
    let mut variables = Variables::default();
    if let Some(file) = env_file(&join(folder, ".env"), cx.files) {
        variables.read(file, &Variables::default(), cx)?;
    }
    Ok(variables)
}

pub fn env_file<'a>(path: &str, files: &'a Files) -> Option<File<'a>> {
    SAMPLE_ENDINGS.iter().find_map(|ending| files.get(&format!("{path}{ending}")))
}

/// The paths of the files of variables that Compose would read for these files.
pub fn env_files(files: &Files) -> Vec<String> {
    let mut paths = Vec::new();
    for file in files.iter().filter(|file| super::is_file(*file)) {
        let folder = parent(file.path);
        paths.push(join(folder, ".env"));
        if !file.contains("env_file") {
            continue;
        }
        // The scan itself reports a file that cannot be read.
        for document in documents(file, &mut Context::new(files)).unwrap_or_default() {
            let services = document.entries_at("services").iter().map(|(_, service)| service);
            let entries = services.chain(document.items_at("include"));
            let listed = entries.flat_map(|it| it.items_at("env_file"));
            paths.extend(listed.map(|it| join(folder, it.get("path").unwrap_or(it).text())));
        }
    }
    paths
}

/// Text that is fit to show: with the defaults that the file writes, and no variable's value.
pub fn as_written(text: &str, cx: &mut Context) -> Result<String> {
    Variables::default().expand(text, Syntax::Shell, cx)
}

/// An address may hold a token.
pub fn shown_path(path: &str) -> String {
    if path.contains(['@', '?']) || path.contains("://") {
        "A remote file".into()
    } else {
        quote(path)
    }
}
