//! What an import sends: the caller's text, a file, or the design that a scan of a folder finds.

use charrette_diagram::limits::MAX_ORIGIN_CHARS;
use charrette_formats::MAX_IMPORT_BYTES;
use charrette_proto::canvas::v1::{Room, SourceFile, source_file::Body};
use tokio::task::spawn_blocking;

use crate::{
    Scanned, Scanner,
    call::Call,
    failure::{Failure, Result},
    folder::Entry,
};

/// As base64 in a request, a file is a third larger.
const MAX_FILE_BYTES: usize = MAX_IMPORT_BYTES / 4 * 3 - (1 << 20);

pub enum Input {
    Text(String),
    File(Entry),
    Folder(Entry, Scanner),
}

pub struct Upload {
    pub file: SourceFile,
    pub source: String,
    pub warnings: Vec<String>,
}

impl Input {
    pub fn choose(call: &Call, text: String, path: &str) -> Result<Self> {
        match (text.trim().is_empty(), path.is_empty(), &call.folder) {
            (false, true, _) => Ok(Self::Text(text)),
            (true, false, Some(folder)) => {
                let entry = folder.find(path)?;
                let is_folder = entry.real.is_dir();
                Ok(if is_folder { Self::Folder(entry, folder.scan) } else { Self::File(entry) })
            }
            (_, false, None) => Err(Failure::new(
                "`path` works only with `charrette mcp`, over stdio: this server cannot read your \
                 files. Send a file's contents as `text`.",
            )),
            (_, true, None) => Err(Failure::new("Give a file's contents as `text`.")),
            _ => Err(Failure::new("Give exactly one of `text` and `path`.")),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    /// What to call a room that is made for it.
    pub fn name(&self) -> String {
        let name = match self {
            Self::Text(_) => None,
            Self::File(entry) => entry.real.file_stem(),
            Self::Folder(entry, _) => entry.real.file_name(),
        };
        name.unwrap_or_default().display().to_string()
    }

    /// Equal for two imports of the same thing.
    pub fn identity(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::File(entry) | Self::Folder(entry, _) => entry.real.display().to_string(),
        }
    }

    /// Reads it. A path's source is the path, unless `source` names another.
    pub async fn prepare(self, source: String, room: Room) -> Result<Upload> {
        let prepared = spawn_blocking(move || {
            let source_or = |path| if source.is_empty() { path } else { source.clone() };
            match self {
                Self::Text(text) => {
                    let file = SourceFile { path: String::new(), body: Some(Body::Text(text)) };
                    Ok(Upload { file, source, warnings: Vec::new() })
                }
                Self::File(entry) => {
                    let path = short_path(&entry);
                    let file = file(path.clone(), entry.read()?)?;
                    Ok(Upload { file, source: source_or(path), warnings: Vec::new() })
                }
                Self::Folder(entry, scan) => {
                    let scanned = scan(&entry.real, &source_or(short_path(&entry)), &room);
                    from_scan(scanned.map_err(|cause| Failure::caused_by(&cause, NO_SCAN))?)
                }
            }
        });
        prepared.await.unwrap_or_else(|_| Err(Failure::new(NO_SCAN)))
    }
}

const NO_SCAN: &str = "Try another path, or read the code and describe it with propose_change.";

fn from_scan(Scanned { room, warnings }: Scanned) -> Result<Upload> {
    if room.nodes.is_empty() {
        let cause = format!("The scan found no components. {}", warnings.join(" "));
        return Err(Failure::caused_by(&cause, NO_SCAN));
    }
    let json = charrette_formats::export(&room, charrette_formats::ExportFormat::Json)
        .map_err(|cause| Failure::caused_by(&cause.to_string(), NO_SCAN))?;
    // With no source, Room JSON keeps the origins that the scan gave it.
    Ok(Upload { file: file("scan.json".into(), json)?, source: String::new(), warnings })
}

fn file(path: String, content: Vec<u8>) -> Result<SourceFile> {
    if content.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Failure::new(format!("The file is over {limit} MiB. Use `charrette import`.")));
    }
    Ok(SourceFile { path, body: Some(Body::Content(content)) })
}

/// As much of the path's end as an origin holds.
fn short_path(entry: &Entry) -> String {
    let excess = entry.relative.chars().count().saturating_sub(MAX_ORIGIN_CHARS);
    entry.relative.chars().skip(excess).collect()
}
