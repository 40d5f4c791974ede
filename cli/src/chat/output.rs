//! A file that the room is written to.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use charrette_client::Client;
use charrette_formats::ExportFormat;

use super::{progress::Progress, show};

#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    format: ExportFormat,
}

impl Output {
    /// Refuses a name that says no format, or a folder that does not exist.
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        let format = ExportFormat::from_path(path).with_context(|| {
            let endings = ExportFormat::ALL.map(ExportFormat::extension).join(", .");
            format!("cannot tell the format of {}: end its name in .{endings}", path.display())
        })?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(
            folder.is_none_or(Path::is_dir),
            "cannot write {}: its folder does not exist",
            path.display()
        );
        Ok(Self { path: path.into(), format })
    }

    pub async fn write(&self, client: &Client, room_id: &str) -> anyhow::Result<()> {
        let progress = Progress::start("Exporting");
        let contents = client.export(room_id, self.format.name()).await?;
        drop(progress);
        let name = self.path.display();
        let written = tokio::fs::write(&self.path, contents).await;
        written.with_context(|| format!("cannot write {name}"))?;
        show::note(&format!("Wrote {name}"));
        Ok(())
    }
}
