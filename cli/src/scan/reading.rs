//! A scan, and what it can and cannot say about a diagram.

use std::path::Path;

use anyhow::{Context, ensure};
use charrette_diagram::quote;
use charrette_difference::Unread;
use charrette_formats::Imported;
use charrette_proto::canvas::v1::Room;
use charrette_scan::Files;

use super::warn;
use crate::source;

const DEFAULT_SOURCE: &str = "scan";

pub struct Scan {
    pub room: Room,
    /// The name that the caller gave its source, or empty.
    source: String,
    /// They have been printed.
    pub warnings: Vec<String>,
    unread: Unread,
}

/// A scan that is ready to be compared with one diagram.
pub struct Reading {
    /// What it found, and what the diagram has from the files that it could not read.
    pub room: Room,
    /// They have been printed.
    pub warnings: Vec<String>,
    /// The paths of the files that were not read.
    pub unread: Vec<String>,
    /// Whether it can tell what has gone from the files.
    pub sees_removals: bool,
}

impl Scan {
    /// Scans a folder, a file or standard input. Warnings go to standard error.
    pub fn read(path: &Path, source: &str) -> anyhow::Result<Self> {
        let cannot = || format!("cannot scan {}", path.display());
        let (Imported { room, warnings }, unread) = if path.is_dir() {
            let folder = charrette_scan::walk(path).with_context(cannot)?;
            charrette_formats::import_scan_for_update(&folder.files(), &folder.warnings, source)?
        } else {
            let content = source::read(path).with_context(cannot)?;
            let name = path.file_name().filter(|name| *name != "-").unwrap_or_default();
            let files = Files::from_iter([(name.to_string_lossy(), content.as_slice())]);
            charrette_formats::import_scan_for_update(&files, &[], source)?
        };
        warnings.iter().for_each(|warning| warn(warning));
        Ok(Self { room, source: source.to_owned(), warnings, unread })
    }

    /// The same, if it finds a system.
    pub fn of_system(path: &Path, source: &str) -> anyhow::Result<Self> {
        let scan = Self::read(path, source)?;
        ensure!(!scan.room.nodes.is_empty(), "{} has no components to compare", path.display());
        Ok(scan)
    }

    pub fn beside(self, diagram: &Room) -> Reading {
        let Self { mut room, source, mut warnings, unread } = self;
        let (source, doubt) = choose_source(&source, diagram);
        let nodes = room.nodes.iter_mut().flat_map(|node| &mut node.origin);
        for origin in nodes.chain(room.edges.iter_mut().flat_map(|edge| &mut edge.origin)) {
            source.clone_into(&mut origin.source);
        }
        charrette_difference::assume_unchanged(diagram, &mut room, &unread);

        let sees_removals = doubt.is_none();
        warnings.extend(doubt.inspect(|doubt| warn(doubt)));
        let unread = unread.paths(diagram).into_iter().map(str::to_owned).collect();
        Reading { room, warnings, unread, sees_removals }
    }
}

/// The source that a scan speaks for, and a warning if it may not be that of the diagram's parts.
fn choose_source<'a>(given: &'a str, diagram: &'a Room) -> (&'a str, Option<String>) {
    let sources = Vec::from_iter(charrette_difference::scanned_sources(diagram));
    let source = match (given, &sources[..]) {
        ("", [only]) => return (only, None),
        ("", _) => DEFAULT_SOURCE,
        (given, sources) if sources.contains(&given) => return (given, None),
        (given, _) => given,
    };
    let others: Vec<_> = sources.iter().filter(|it| **it != source).map(|it| quote(it)).collect();
    let doubt = match &others[..] {
        [] if diagram.nodes.is_empty() => None,
        [] => Some(
            "The diagram does not record which of its parts were scanned, so one that has gone \
             from the files cannot be detected. Room JSON from `charrette scan` records it."
                .to_owned(),
        ),
        others => Some(format!(
            "This scan's source is {}, so it cannot detect that a part from {} has gone. \
             Choose the source with --source.",
            quote(source),
            others.join(" or ")
        )),
    };
    (source, doubt)
}
