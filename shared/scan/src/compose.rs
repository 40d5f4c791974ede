//! Docker Compose: a service is a workload, and a folder's files are its project.

mod jobs;
mod merge;
mod project;
mod service;
mod traefik;

use std::collections::HashSet;

use indexmap::IndexMap;

pub use project::env_files;

use crate::{
    context::{Context, Result},
    deployment::Deployment,
    files::{File, parent},
    names::words,
    system::Place,
};
use project::Project;

/// In the order in which Compose looks for them.
const BASE_NAMES: [&str; 4] =
    ["compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"];

/// Whether a file is Compose's, going by its name or else by its keys.
pub fn is_file(file: File) -> bool {
    let is_named = words(file.name()).iter().any(|word| word == "compose");
    let has_services = file.has_top_key("services");
    file.may_be(&["yaml", "yml"])
        && !file.has_top_key("apiVersion")
        && if is_named {
            has_services || file.has_top_key("include") || BASE_NAMES.contains(&file.name())
        } else {
            // CI systems have `services` too.
            has_services
                && (file.contains("  image:")
                    || file.contains("{image:")
                    || file.contains("  build:"))
                && !["jobs", "steps", "stages", "pipelines", "language", "image"]
                    .iter()
                    .any(|key| file.has_top_key(key))
        }
}

/// Every file as one project, later ones over earlier ones, as with `docker compose -f a -f b`.
pub fn read_in_order(cx: &mut Context) -> Result<Vec<Deployment>> {
    let files: Vec<_> = cx.files.iter().collect();
    Ok(vec![Project::load(&files, cx)?.deployment(cx)?])
}

/// Each folder's project as Compose runs it by default, and then with each of its other files.
pub fn read(cx: &mut Context) -> Result<Vec<Deployment>> {
    let mut folders = IndexMap::<_, Vec<_>>::new();
    for file in cx.files.iter().filter(|file| is_file(*file)) {
        folders.entry(parent(file.path)).or_default().push(file);
    }
    folders.sort_by_cached_key(|folder, _| (!folder.is_empty(), folder.matches('/').count()));

    let (mut deployments, mut parts) = (Vec::new(), HashSet::new());
    for (folder, files) in folders {
        let (default, first) = (default_files(folder, &files, cx)?, deployments.len());
        let others = files.iter().filter(|file| default.iter().all(|it| it.path != file.path));
        let variants = others.map(|file| [&default[..], &[*file]].concat());
        for files in std::iter::once(default.clone()).chain(variants) {
            let Some(last) = files.last().filter(|last| !parts.contains(last.path)) else {
                continue;
            };
            let mut project = Project::load(&files, cx)?;
            let deployment = project.deployment(cx)?;
            parts.extend(project.parts);
            deployments.push((last.path, deployment));
        }
        if let [(path, only)] = &deployments[first..]
            && only.workloads.is_empty()
            && !cx.warnings.iter().any(|it| *it.place.file == **path)
        {
            cx.reject(&Place::new(path, 0), "it has nothing under `services`");
        }
    }
    // A file that another includes or extends is no project of its own.
    deployments.retain(|(path, _)| !parts.contains(*path));
    Ok(deployments.into_iter().map(|(_, deployment)| deployment).collect())
}

/// The files that `COMPOSE_FILE` lists, or else the base file and its override.
fn default_files<'a>(
    folder: &str,
    files: &[File<'a>],
    cx: &mut Context<'a>,
) -> Result<Vec<File<'a>>> {
    let variables = project::dot_env(folder, cx)?;
    let listed = variables.get("COMPOSE_FILE").map_or("", |it| &it.value).split([':', ';']);
    let listed: Vec<_> = listed.filter_map(|path| cx.files.find(folder, path)).collect();
    if !listed.is_empty() {
        return Ok(listed);
    }
    let named = |name: &str| files.iter().copied().find(|file| file.name() == name);
    let base = BASE_NAMES.into_iter().find_map(named);
    let overrides = BASE_NAMES.iter().find_map(|name| named(&name.replace(".y", ".override.y")));
    Ok(base.into_iter().chain(overrides).collect())
}
