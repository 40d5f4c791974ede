//! Which folders are deployed, and with which values.

use std::collections::{HashMap, HashSet};

use charrette_catalogue::terraform::words;

use super::{
    module::{Configuration, Module},
    syntax::Body,
};
use crate::files::parent;

/// What a root is for. Only the first of these that draws something is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Deployed,
    Example,
    /// In a `modules` folder, and called by no other.
    Library,
}

/// A root module with the values of its variables.
#[derive(Debug)]
pub struct Deployment<'a> {
    pub module: &'a Module,
    pub purpose: Purpose,
    /// Later ones win.
    pub values: Vec<&'a Body>,
}

/// Every folder that no other calls, once for each `.tfvars` file that Terraform would not load by
/// itself. They come in the order of their purposes.
pub fn deployments(configuration: &Configuration) -> impl Iterator<Item = Deployment<'_>> {
    let mut called = HashSet::new();
    for caller in configuration.modules.values() {
        let callees = caller.calls.values().filter_map(|call| configuration.callee(caller, call));
        let mut callees: HashSet<_> = callees.map(|it| &it.folder).collect();
        callees.remove(&caller.folder);
        // An example does not stop the one module that it shows from being a root.
        let is_deployed = |folder: &&String| purpose(folder) == Purpose::Deployed;
        let shows_one = callees.iter().copied().filter(is_deployed).count() == 1;
        if purpose(&caller.folder) == Purpose::Example {
            callees.retain(|it| !(is_deployed(it) && (shows_one || it.is_empty())));
        }
        called.extend(callees);
    }
    let mut roots: Vec<_> =
        configuration.modules.values().filter(|it| !called.contains(&it.folder)).collect();
    if roots.is_empty() {
        // The modules call one another in a ring, which evaluation reports.
        roots.extend(configuration.modules.values().next());
    }
    roots.sort_by_cached_key(|it| purpose(&it.folder));

    let mut values = values_by_folder(configuration);
    roots.into_iter().flat_map(move |module| {
        let Values { automatic, named } = values.remove(&*module.folder).unwrap_or_default();
        let purpose = purpose(&module.folder);
        (0..named.len().max(1)).map(move |index| {
            let values = automatic.iter().chain(named.get(index)).copied().collect();
            Deployment { module, purpose, values }
        })
    })
}

fn purpose(folder: &str) -> Purpose {
    // `envs/test` is an environment.
    let parts: Vec<_> = folder.split('/').collect();
    let is_environment = |part: &&str| words().environments.iter().any(|word| word == part);
    let is_example = |part: &&str| words().examples.iter().any(|word| word == part);
    let has_examples = parts.iter().enumerate().any(|(index, part)| {
        is_example(part) && !(is_environment(part) && parts[..index].iter().any(is_environment))
    });
    if has_examples {
        Purpose::Example
    } else if parts.contains(&"modules") {
        Purpose::Library
    } else {
        Purpose::Deployed
    }
}

#[derive(Default)]
struct Values<'a> {
    automatic: Vec<&'a Body>,
    named: Vec<&'a Body>,
}

/// A file belongs to the nearest module above it.
fn values_by_folder(configuration: &Configuration) -> HashMap<&str, Values<'_>> {
    let mut by_folder = HashMap::<_, Values>::new();
    for (path, body) in &configuration.values {
        let mut folder = parent(path);
        while !folder.is_empty() && !configuration.modules.contains_key(folder) {
            folder = parent(folder);
        }
        let values = by_folder.entry(folder).or_default();
        match path[folder.len()..].trim_start_matches('/') {
            "terraform.tfvars" => values.automatic.insert(0, body),
            name if name.ends_with(".auto.tfvars") && !name.contains('/') => {
                values.automatic.push(body);
            }
            _ => values.named.push(body),
        }
    }
    by_folder
}
