//! A file that the room is written to.

use std::path::PathBuf;

use anyhow::Context;
use charrette_client::Client;
use charrette_formats::{ExportFormat, Theme};
use charrette_proto::canvas::v1::ExportRoomRequest;

use super::{progress::Progress, show};

/// An export as the user asked for it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Export {
    pub path: PathBuf,
    /// The format's name. Without it, the path's extension gives the format.
    pub format: Option<String>,
    /// Such as `flow:Pay`, or empty.
    pub view: String,
    /// The theme's name, or empty for light.
    pub theme: String,
}

#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    format: ExportFormat,
    view: String,
    theme: Theme,
}

impl Output {
    /// Refuses an export with no known format, or into a folder that does not exist.
    pub fn new(Export { path, format, view, theme }: Export) -> anyhow::Result<Self> {
        let format = match format {
            Some(name) => name.parse()?,
            None => ExportFormat::from_path(&path).with_context(|| {
                let endings = ExportFormat::ALL.map(ExportFormat::extension).join(", .");
                format!(
                    "cannot tell the format of {}: use --to, or end its name in .{endings}",
                    path.display()
                )
            })?,
        };
        let theme = if theme.is_empty() { Theme::default() } else { theme.parse()? };
        crate::file::check_place(&path)?;
        Ok(Self { path, format, view, theme })
    }

    /// Whether it shows one flow, and none was named.
    pub fn lacks_flow(&self) -> bool {
        self.format == ExportFormat::Sequence && self.view.is_empty()
    }

    pub fn choose_flow(&mut self, title: &str) {
        self.view = format!("flow:{title}");
    }

    pub async fn write(&self, client: &Client, room_id: &str) -> anyhow::Result<()> {
        let progress = Progress::start("Exporting");
        let request = ExportRoomRequest {
            room_id: room_id.into(),
            format: self.format.to_string(),
            view: self.view.clone(),
            theme: self.theme.to_string(),
            ..Default::default()
        };
        let file = client.export_file(&request).await?;
        drop(progress);
        crate::output::warn(&file.warnings);
        crate::file::write(&self.path, &file.content)?;
        show::note(&format!("Wrote {}", self.path.display()));
        Ok(())
    }
}
