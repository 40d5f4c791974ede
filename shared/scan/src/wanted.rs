//! Which files a scan may need, from `wanted.json`. The web app reads that too, to choose what to upload.

use std::{ffi::OsStr, sync::LazyLock};

use serde::Deserialize;

use crate::{files::File, kubernetes, traces};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Wanted<'a> {
    /// Other people's code and what tools write, whether or not an ignore file lists them.
    #[serde(borrow)]
    skipped_folders: Vec<&'a str>,
    extensions: Vec<&'a str>,
    names: Vec<&'a str>,
    name_starts: Vec<&'a str>,
    name_parts: Vec<&'a str>,
    /// In the name of a JSON file that configures something.
    json_name_parts: Vec<&'a str>,
}

#[expect(clippy::expect_used, reason = "the file is compiled in, and the tests read it")]
static WANTED: LazyLock<Wanted<'static>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../wanted.json")).expect("a valid list"));

pub fn is_skipped_folder(name: &OsStr) -> bool {
    WANTED.skipped_folders.iter().any(|skipped| name == *skipped)
}

pub fn is_wanted(file: File) -> bool {
    let name = file.name();
    file.has_extension(&WANTED.extensions)
        || WANTED.names.contains(&name)
        || WANTED.name_starts.iter().any(|start| name.starts_with(start))
        || WANTED.name_parts.iter().any(|part| name.contains(part))
}

/// Most JSON is data, of any size. Its start shows whether a reader has a use for it.
pub fn is_unused_json(path: &str, start: &[u8]) -> bool {
    let file = File { path, content: start };
    let configures = WANTED.json_name_parts.iter().any(|part| file.name().contains(part));
    file.has_extension(&["json", "jsonl", "ndjson"])
        && !(file.extension() == "json" && configures)
        && !(traces::is_file(file) || kubernetes::is_file(file))
}
