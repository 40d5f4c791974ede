//! Writing a room, and naming the file.

use std::path::Path;

use charrette_proto::canvas::v1::Room;

use crate::{
    error::ExportError,
    format::{ExportedFile, Write},
    table::ExportFormat,
    view,
};

/// Writes a laid-out room. The same contents always give the same bytes.
pub fn export(room: &Room, format: ExportFormat) -> Result<Vec<u8>, ExportError> {
    export_view(room, format, "")
}

/// Writes the part of a room that a view names: `flow:TITLE`, for a format that shows one flow.
///
/// An empty view is the whole room, or its first flow.
pub fn export_view(room: &Room, format: ExportFormat, view: &str) -> Result<Vec<u8>, ExportError> {
    match format.row().write {
        Write::Flow(write) => Ok(write(room, view::flow(room, view)?).into()),
        _ if !view.is_empty() => {
            Err(ExportError::View(format!("{format} shows the whole design, and takes no view")))
        }
        Write::Room(write) => write(room),
        Write::Documents { joined, .. } => Ok(joined(room)?.into()),
    }
}

/// Writes a room as the files of a folder, or gives `None` if the format is always one file.
pub fn export_files(
    room: &Room,
    format: ExportFormat,
) -> Result<Option<Vec<ExportedFile>>, ExportError> {
    match format.row().write {
        Write::Documents { apart, .. } => apart(room).map(Some),
        Write::Room(_) | Write::Flow(_) => Ok(None),
    }
}

impl ExportFormat {
    /// The value of a `Content-Type` header.
    pub const fn content_type(self) -> &'static str {
        self.row().content_type
    }

    /// How a file's name ends, without the leading dot.
    pub const fn extension(self) -> &'static str {
        self.row().extension
    }

    /// Whether the format holds positions, so that the room must be laid out first.
    pub const fn needs_layout(self) -> bool {
        self.row().needs_layout
    }

    /// The format that a file's name asks for, by ending in its extension or its name.
    pub fn from_path(path: &Path) -> Option<Self> {
        let file = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let endings = Self::ALL.into_iter().flat_map(|it| [(it, it.extension()), (it, it.name())]);
        let matching = endings.filter(|(_, ending)| file.ends_with(&format!(".{ending}")));
        // The longest wins, so `.reactflow.json` is not taken for `.json`.
        matching.max_by_key(|(_, ending)| ending.len()).map(|(format, _)| format)
    }
}
