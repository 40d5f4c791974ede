//! Files that describe a running system, which a scan's readers read.

use charrette_scan::{File, Files, System};
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    ImportError, SourceError,
    builder::RoomBuilder,
    deadline::Deadline,
    sniff::{Match, is_json, json_outline},
    source::{TextFile, pattern},
    system,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outline {
    services: Option<IgnoredAny>,
    nodes: Option<IgnoredAny>,
    api_version: Option<IgnoredAny>,
}

/// Whether JSON has this outline, or other text passes this test.
fn sniff(text: &str, as_json: fn(Outline) -> bool, as_yaml: bool) -> Result<Match, ImportError> {
    Ok(Match::Likely.when(match json_outline::<Outline>(text) {
        Ok(Some(json)) => json.nodes.is_none() && as_json(json),
        Ok(None) => as_yaml,
        // The JSON formats read more of the file, and report its fault more exactly.
        Err(_) => false,
    }))
}

fn has_api_version(text: &str) -> bool {
    pattern!(r"(?m)^apiVersion *:").is_match(text)
}

pub fn sniff_compose(text: &str) -> Result<Match, ImportError> {
    let has_services = pattern!(r#"(?m)^ *["']?services["']? *:"#).is_match(text);
    sniff(text, |json| json.services.is_some(), has_services && !has_api_version(text))
}

pub fn sniff_kubernetes(text: &str) -> Result<Match, ImportError> {
    sniff(text, |json| json.api_version.is_some(), has_api_version(text))
}

pub fn sniff_terraform(text: &str) -> Result<Match, ImportError> {
    let block = pattern!(
        r#"(?m)^[ \t]*(?:(?:resource|data|module|variable|output|provider)(?: +"[^"\n]+")+|terraform|locals) *\{"#
    );
    Ok(Match::Likely.when(block.is_match(text)))
}

pub fn sniff_traces(text: &str) -> Result<Match, ImportError> {
    let starts_so = pattern!(r#"\A\s*\{\s*"resource(?:S|_s)pans""#).is_match(text);
    Ok(Match::Certain.when(is_json(text) && starts_so))
}

/// Later files overlay earlier ones, as with `docker compose -f first.yaml -f second.yaml`.
pub fn compose(files: &[TextFile], deadline: Deadline) -> Result<RoomBuilder, SourceError> {
    let builder = read(files, charrette_scan::read_compose, deadline)?;
    if builder.room.nodes.is_empty() {
        return Err(ImportError::new("the file defines no `services`").into());
    }
    Ok(builder)
}

pub fn kubernetes(files: &[TextFile], deadline: Deadline) -> Result<RoomBuilder, SourceError> {
    read(files, charrette_scan::read_kubernetes, deadline)
}

pub fn traces(files: &[TextFile], deadline: Deadline) -> Result<RoomBuilder, SourceError> {
    read(files, charrette_scan::read_traces, deadline)
}

pub fn terraform(files: &[TextFile], deadline: Deadline) -> Result<RoomBuilder, SourceError> {
    read(files, read_as_terraform, deadline)
}

/// A scan knows Terraform by its extension, which an upload or standard input does not have.
fn read_as_terraform(files: &Files) -> System {
    let path = |file: File| match file.extension() {
        "tf" | "tfvars" => file.path.to_owned(),
        _ => format!("{}.tf", file.path),
    };
    let mut system = charrette_scan::scan(&files.iter().map(|it| (path(it), it.content)).collect());
    let places = (system.components.iter_mut().map(|it| &mut it.place))
        .chain(system.links.iter_mut().map(|it| &mut it.place))
        .chain(system.warnings.iter_mut().map(|it| &mut it.place));
    for place in places.filter(|place| files.get(&place.file).is_none()) {
        place.file = place.file.strip_suffix(".tf").unwrap_or(&place.file).into();
    }
    system
}

/// A scan draws what it can, but an import is refused if a file that it was given cannot be read.
fn read(
    files: &[TextFile],
    reader: fn(&Files) -> System,
    deadline: Deadline,
) -> Result<RoomBuilder, SourceError> {
    // Once started, a reader is bounded by its own budget of work.
    deadline.check()?;
    let system = reader(&files.iter().map(|file| (file.name, file.text.as_bytes())).collect());
    if let Some(fault) = system.warnings.iter().find(|warning| warning.is_unreadable) {
        let line = Some(fault.place.line as usize).filter(|line| *line > 0);
        return Err(ImportError::near(line, &fault.message).in_file(&fault.place.file));
    }
    Ok(system::build(system)?)
}
