//! Writing a room, and naming the file.

use std::path::Path;

use charrette_diagram::look::Theme;
use charrette_proto::canvas::v1::Room;

use crate::{
    error::ExportError,
    format::{ExportedFile, Write},
    table::ExportFormat,
    view,
};

/// What to write of a room, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    /// As in [`export_view`].
    pub view: String,
    /// The colours of a picture. Other formats are always light.
    pub theme: Theme,
}

/// A written file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    pub content: Vec<u8>,
    /// What the file cannot show, such as characters that no font has.
    pub warnings: Vec<String>,
}

impl From<Vec<u8>> for Exported {
    fn from(content: Vec<u8>) -> Self {
        Self { content, warnings: Vec::new() }
    }
}

impl From<String> for Exported {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

/// Writes a laid-out room. The same contents always give the same bytes.
pub fn export(room: &Room, format: ExportFormat) -> Result<Vec<u8>, ExportError> {
    export_view(room, format, "")
}

/// Writes the part of a room that a view names: `flow:TITLE`, for a format that shows one flow.
///
/// An empty view is the whole room, or its first flow.
pub fn export_view(room: &Room, format: ExportFormat, view: &str) -> Result<Vec<u8>, ExportError> {
    let options = ExportOptions { view: view.into(), ..ExportOptions::default() };
    Ok(export_with(room, format, &options)?.content)
}

/// Like [`export`], with options and warnings.
pub fn export_with(
    room: &Room,
    format: ExportFormat,
    options: &ExportOptions,
) -> Result<Exported, ExportError> {
    let ExportOptions { view, theme } = options;
    match format.row().write {
        Write::Flow(write) => Ok(write(room, view::flow(room, view)?).into()),
        _ if !view.is_empty() => {
            Err(ExportError::View(format!("{format} shows the whole design, and takes no view")))
        }
        Write::Room(write) => Ok(write(room)?.into()),
        Write::Picture(draw) => {
            draw(room, &charrette_render::Options { theme: *theme, ..Default::default() })
        }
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
        Write::Room(_) | Write::Picture(_) | Write::Flow(_) => Ok(None),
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
