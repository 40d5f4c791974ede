//! Tests and examples, whose deployment files are no part of the system beside them.

use std::collections::BTreeSet;

use charrette_diagram::quote;

use crate::{
    compose,
    files::{File, Files},
    kubernetes, names,
    system::System,
    warning::Warning,
};

#[rustfmt::skip]
const FOLDERS: [&str; 15] = [
    "test", "tests", "testdata", "e2e", "fixtures", "__fixtures__", "integration-tests", "example",
    "examples", "samples", "docs", ".devcontainer", ".github", ".circleci", ".gitlab",
];
/// In the name of a Compose file, as in `compose.test.yaml`.
const WORDS: [&str; 4] = ["test", "tests", "e2e", "ci"];
const MAX_NAMED: usize = 5;

pub fn deploys(file: File) -> bool {
    file.extension() == "tf" || compose::is_file(file) || kubernetes::is_file(file)
}

/// Reads the files without the tests and examples, unless they are all that there is.
pub fn set_aside(files: &Files, read: impl Fn(&Files) -> System) -> System {
    // An example may be all that wires a repository's modules, so their reader chooses.
    let has_modules = files.iter().any(|it| it.extension() == "tf" && example(it.path).is_none());
    let is_terraform = |path: &str| {
        [".tf", ".tfvars"].iter().any(|it| path.trim_end_matches(".json").ends_with(it))
    };
    let is_kept = |path: &str| example(path).is_none() || has_modules && is_terraform(path);
    let aside = files
        .iter()
        .filter(|file| example(file.path).is_some_and(|it| !it.ends_with("templates/tests")))
        .filter(|file| !is_kept(file.path) && deploys(*file));
    let aside: BTreeSet<_> = aside.filter_map(|file| example(file.path)).collect();
    if aside.is_empty() {
        return read(files);
    }
    let mut system = read(&files.listing(is_kept));
    if system.components.is_empty() && system.warnings.is_empty() {
        return read(files);
    }
    let mut names: Vec<_> = aside.iter().take(MAX_NAMED).map(|path| quote(path)).collect();
    if aside.len() > MAX_NAMED {
        names.push(format!("and {} more", aside.len() - MAX_NAMED));
    }
    let names = names.join(", ");
    system.warnings.push(Warning::new(format!(
        "Tests and examples were left out: {names}. Scan one to draw it."
    )));
    system
}

/// The start of a path, up to the part that shows it to be a test or an example.
fn example(path: &str) -> Option<&str> {
    let mut end = 0;
    for part in path.split('/') {
        end += part.len();
        let is_variant = || {
            part.contains("compose") && names::words(part).iter().any(|it| WORDS.contains(&&**it))
        };
        if FOLDERS.contains(&part) || is_variant() {
            return Some(&path[..end]);
        }
        end += 1;
    }
    None
}
