//! Writing a room, and naming the file.

use std::path::Path;

use charrette_proto::canvas::v1::Room;

use crate::{error::ExportError, table::ExportFormat};

/// Writes a laid-out room. The same contents always give the same bytes.
pub fn export(room: &Room, format: ExportFormat) -> Result<Vec<u8>, ExportError> {
    (format.row().write)(room)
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
