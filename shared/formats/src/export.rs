//! Writing a room, and naming the file.

use std::path::Path;

use charrette_diagram::{
    change::{Layout, NoLayout},
    look::Theme,
};
use charrette_proto::canvas::v1::Room;
use charrette_view::Request;

use crate::{
    error::ExportError,
    format::{ExportedFile, Extent, Write, Writer},
    table::ExportFormat,
    view,
};

/// What to write of a room, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    /// The part to write. By default it is the whole room or, for a sequence, its first flow.
    pub view: Request,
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
    Ok(export_with(room, format, &ExportOptions::default(), &NoLayout)?.content)
}

/// Like [`export`], with options and warnings. `layout` is used only for a view, whose room need
/// not be laid out.
pub fn export_with(
    room: &Room,
    format: ExportFormat,
    options: &ExportOptions,
    layout: &impl Layout,
) -> Result<Exported, ExportError> {
    let (Writer { write, needs_layout, .. }, theme) = (format.row(), options.theme);
    let mut shown = match write {
        Write::Flow(_) => None,
        _ => view::shown(room, &options.view)?,
    };
    if let Some(shown) = shown.as_mut().filter(|_| *needs_layout) {
        if let Write::Picture(_) = write {
            shown.number_steps();
        }
        shown.lay_out(layout);
    }
    let part = shown.as_ref().map_or(room, |shown| &shown.room);
    match *write {
        Write::Flow(write) => Ok(view::write_flow(room, &options.view, write)?.into()),
        Write::Room(write) => Ok(write(part)?.into()),
        Write::Spec(write) => {
            Ok(write(part, if shown.is_some() { Extent::Part } else { Extent::Whole })?.into())
        }
        Write::Picture(draw) => {
            let view = shown.as_ref().map(|shown| view::marks(room, shown)).unwrap_or_default();
            draw(part, &charrette_render::Options { theme, view, ..Default::default() })
        }
        Write::Documents { joined, .. } => Ok(joined(part)?.into()),
    }
}

/// Writes a view of a room as the files of a folder, or gives `None` if the format is always one file.
pub fn export_files(
    room: &Room,
    format: ExportFormat,
    view: &Request,
) -> Result<Option<Vec<ExportedFile>>, ExportError> {
    let Write::Documents { apart, .. } = format.row().write else { return Ok(None) };
    let shown = view::shown(room, view)?;
    apart(shown.as_ref().map_or(room, |shown| &shown.room)).map(Some)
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
