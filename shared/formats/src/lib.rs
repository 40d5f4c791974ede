//! Import and export of rooms in other tools' formats.
//!
//! Neither direction opens a file or address that a diagram names, or lays anything out.
//! Both block, so call them off an async runtime.

mod compose;
mod deadline;
mod detect;
mod draft;
mod drawio;
mod error;
mod format;
mod html;
mod json;
mod markdown;
mod mermaid;
mod nesting;
mod reactflow;
mod source;
#[cfg(test)]
mod tests;
mod yaml;

use std::{thread, time::Duration};

use charrette_proto::canvas::v1::Room;
pub use error::{ExportError, ImportError};
pub use format::{ExportFormat, ImportFormat, UnknownFormat};

use crate::deadline::Deadline;

/// The largest file that is read, also after unpacking.
pub const MAX_IMPORT_BYTES: usize = 32 << 20;
/// Many times what the largest room needs, and well inside the deadline of a call.
const MAX_READ_TIME: Duration = Duration::from_secs(20);
/// Nesting is limited, but some parsers spend a lot of stack on each level.
const PARSER_STACK_BYTES: usize = 64 << 20;

/// What a file held.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// A valid room. It has the file's positions and sizes, and none where the file gave none.
    pub room: Room,
    /// What was left out or repaired, as sentences.
    pub warnings: Vec<String>,
}

/// Reads a file in the given format, or in the one that its content shows.
pub fn import(bytes: &[u8], format: Option<ImportFormat>) -> Result<Imported, ImportError> {
    // On a thread of its own, a parser depends on no caller's stack and its panic is a refusal.
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("import".into()).stack_size(PARSER_STACK_BYTES);
        let reading =
            builder.spawn_scoped(scope, || read(bytes, format, Deadline::after(MAX_READ_TIME)));
        let read = reading.ok().and_then(|reading| reading.join().ok());
        read.unwrap_or_else(|| Err(ImportError::new("the parser failed on this file")))
    })
}

fn read(
    bytes: &[u8],
    format: Option<ImportFormat>,
    deadline: Deadline,
) -> Result<Imported, ImportError> {
    let text = source::decode(bytes)?;
    let draft = match format.map_or_else(|| detect::format(&text), Ok)? {
        ImportFormat::Mermaid => mermaid::read(&text, deadline),
        ImportFormat::Compose => compose::read(&text, deadline),
        ImportFormat::Drawio => drawio::read(&text, deadline),
        ImportFormat::ReactFlow => reactflow::read(&text),
        ImportFormat::Json => json::read(&text),
    };
    draft?.finish()
}

/// Writes a laid-out room. The same contents always give the same bytes.
pub fn export(room: &Room, format: ExportFormat) -> Result<Vec<u8>, ExportError> {
    let text = match format {
        ExportFormat::Png => return Ok(charrette_render::png(room)?),
        ExportFormat::Svg => charrette_render::svg(room),
        ExportFormat::Json => json::write(room)?,
        ExportFormat::Mermaid => mermaid::write(room),
        ExportFormat::Drawio => drawio::write(room),
        ExportFormat::ReactFlow => reactflow::write(room),
        ExportFormat::Markdown => markdown::write(room),
    };
    Ok(text.into_bytes())
}
