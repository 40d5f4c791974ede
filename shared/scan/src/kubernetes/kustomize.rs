//! Building a Kustomization: its resources, with the changes that bear on the picture.

mod changes;

use std::{collections::HashSet, iter};

use charrette_diagram::quote;

use super::object::{self, Object};
use crate::{
    context::{Context, ITEM_BYTES, Result},
    files::{File, join, parent},
    system::Place,
    yaml::{self, Duplicates, Node},
};

const NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const NOT_APPLIED: [&str; 4] = ["replacements", "vars", "transformers", "generators"];
const MAX_DEPTH: usize = 32;

pub fn is_file(file: File) -> bool {
    NAMES.contains(&file.name())
}

/// The objects of each Kustomization that no other uses, and the paths of all the files used.
pub fn build_all<'a>(
    files: &[File<'a>],
    cx: &mut Context<'a>,
) -> Result<(Vec<Vec<Object>>, HashSet<&'a str>)> {
    let mut builder = Builder { used: HashSet::new(), chain: Vec::new(), cx };
    let mut roots = Vec::new();
    let mut bases = HashSet::new();
    for &file in files {
        let kustomization = builder.kustomization(file)?;
        let listed = resources(&kustomization).chain(kustomization.items_at("components"));
        bases.extend(listed.map(|entry| join(parent(file.path), entry.text())));
        if kustomization.text_at("kind") != "Component" {
            roots.push(file);
        }
    }
    // The first to be built describes a workload that several overlays have.
    roots.sort_by_key(|file| !file.path.contains("prod"));
    let (unused, in_use): (Vec<_>, Vec<_>) =
        roots.into_iter().partition(|file| !bases.contains(parent(file.path)));
    let mut builds = Vec::new();
    // One that is in use is still unread here if it is part of a cycle.
    for file in unused.into_iter().chain(in_use) {
        if !builder.used.contains(file.path) {
            builds.push(builder.build(file, Vec::new())?);
        }
    }
    Ok((builds, builder.used))
}

fn resources(kustomization: &Node) -> impl Iterator<Item = &Node> {
    iter::chain(kustomization.items_at("bases"), kustomization.items_at("resources"))
}

struct Builder<'a, 'files> {
    used: HashSet<&'files str>,
    /// The Kustomizations that are being built.
    chain: Vec<&'files str>,
    cx: &'a mut Context<'files>,
}

impl<'files> Builder<'_, 'files> {
    fn kustomization(&mut self, file: File) -> Result<Node> {
        Ok(yaml::documents(file, Duplicates::LastWins, |_| true, self.cx)?
            .pop()
            .unwrap_or_default())
    }

    /// A component changes the `objects` of the Kustomization that lists it.
    fn build(&mut self, file: File<'files>, mut objects: Vec<Object>) -> Result<Vec<Object>> {
        if self.chain.len() >= MAX_DEPTH || self.chain.contains(&file.path) {
            let warning = format!("Its resources are circular, or over {MAX_DEPTH} levels deep.");
            self.cx.warn(&Place::new(file.path, 0), warning);
            return Ok(objects);
        }
        self.cx.spend(8 * ITEM_BYTES)?;
        self.used.insert(file.path);
        self.chain.push(file.path);
        let kustomization = self.kustomization(file)?;
        for entry in resources(&kustomization) {
            if let Some(base) = self.folder(entry) {
                objects.extend(self.build(base, Vec::new())?);
            } else if let Some(manifest) = self.file(entry.text(), &entry.place) {
                objects.extend(object::read(manifest, self.cx)?);
            }
        }
        self.generate(&kustomization, &mut objects)?;
        for entry in kustomization.items_at("components") {
            match self.folder(entry) {
                Some(component) => objects = self.build(component, objects)?,
                None => self.warn_of_missing(entry.text(), &entry.place),
            }
        }
        if let Some(charts) = kustomization.get("helmCharts") {
            let command =
                format!("kustomize build --enable-helm ./{} | charrette scan -", parent(file.path));
            let warning = format!("Its Helm charts must be rendered to be read. Run `{command}`.");
            self.cx.warn(&charts.place, warning);
        }
        for key in NOT_APPLIED {
            if let Some(node) = kustomization.get(key).filter(|it| !it.items().is_empty()) {
                let command = format!("kustomize build ./{} | charrette scan -", parent(file.path));
                let warning = format!(
                    "Its `{key}` were not applied, so links may be missing. Run `{command}`."
                );
                self.cx.warn(&node.place, warning);
            }
        }
        self.change(&kustomization, &mut objects)?;
        self.chain.pop();
        Ok(objects)
    }

    /// The Kustomization in the folder that an entry names.
    fn folder(&self, entry: &Node) -> Option<File<'files>> {
        let folder = join(parent(&entry.place.file), entry.text());
        NAMES.iter().find_map(|name| self.cx.files.find(&folder, name))
    }

    /// The file at a path that is written at `place`. A missing one gets a warning.
    fn file(&mut self, path: &str, place: &Place) -> Option<File<'files>> {
        let file = self.cx.files.find(parent(&place.file), path);
        match file {
            Some(file) => _ = self.used.insert(file.path),
            None => self.warn_of_missing(path, place),
        }
        file
    }

    fn warn_of_missing(&mut self, path: &str, place: &Place) {
        let folder = parent(&place.file);
        // An address may hold a token, so it is not shown.
        let warning = if path.contains([':', '@', '?']) || path.starts_with("github.com/") {
            format!(
                "A remote resource was not read. Run `kustomize build ./{folder} | charrette scan -`."
            )
        } else if join(folder, path).starts_with("..") {
            format!("{} is outside the scanned folder. Scan a folder that holds both.", quote(path))
        } else {
            format!("{} was not read: it is missing, or ignored.", quote(path))
        };
        self.cx.absent.insert(&join(folder, path));
        self.cx.warn(place, warning);
    }
}
