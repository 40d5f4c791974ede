//! `charrette scan --update` and `--room`: bringing a diagram up to date with a scan.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use charrette_formats::ExportFormat;
use charrette_layout::Automatic;
use charrette_proto::canvas::v1::{Change, Difference};
use clap::builder::BoolishValueParser;

use super::{reading::Scan, warn};
use crate::{
    diff, file, import,
    server::{Server, ServerArgs},
    source, terminal,
};

#[derive(Debug, clap::Args)]
#[group(id = "updating")]
#[command(group = clap::ArgGroup::new("diagram").conflicts_with_all(["to", "out", "view", "hide", "collapse"]))]
pub struct Args {
    /// Bring this Room JSON file up to date, and keep what people have done to it
    #[arg(long, env = "CHARRETTE_UPDATE", value_name = "FILE", group = "diagram")]
    update: Option<PathBuf>,

    /// Bring this room up to date in the same way. The files themselves are not sent
    #[arg(long, env = "CHARRETTE_SCAN_ROOM", value_name = "ROOM", group = "diagram")]
    room: Option<String>,

    /// List what --update or --room would change, and change nothing
    #[arg(long, env = "CHARRETTE_DRY_RUN", requires = "diagram")]
    #[arg(value_parser = BoolishValueParser::new())]
    dry_run: bool,

    #[command(flatten, next_help_heading = "With --room")]
    server: ServerArgs,
}

impl Args {
    pub fn is_given(&self) -> bool {
        self.update.is_some() || self.room.is_some()
    }

    pub fn run(&self, dir: &Path, source: &str) -> anyhow::Result<()> {
        let scan = Scan::of_system(dir, source)?;
        let Some(path) = &self.update else {
            return self.server.run(async |server| self.update_room(server, scan).await);
        };
        self.update_file(path, scan)
    }

    fn report(&self, change: &Change, difference: &Difference) {
        diff::print_changes(difference);
        change.warnings.iter().for_each(|warning| warn(warning));
        terminal::say(&terminal::one_line(&import::summary(change, difference, self.dry_run)));
    }

    fn update_file(&self, path: &Path, scan: Scan) -> anyhow::Result<()> {
        ensure!(
            path.is_file(),
            "{} is not a file; the first scan writes one with --out",
            path.display()
        );
        let room = source::room_file(path)?;
        let outcome =
            charrette_difference::update(&room, &scan.beside(&room).room, Vec::new(), &Automatic)
                .with_context(|| format!("cannot update {}", path.display()))?;
        if outcome.room.version != room.version && !self.dry_run {
            file::write(path, &charrette_formats::export(&outcome.room, ExportFormat::Json)?)?;
        }
        self.report(&outcome.change, &charrette_difference::compare(&room, &outcome.room));
        Ok(())
    }

    async fn update_room(&self, server: &Server, scan: Scan) -> anyhow::Result<()> {
        let client = server.client()?;
        let room_id = client.find_room(self.room.as_deref().unwrap_or_default()).await?;
        let read = scan.beside(&client.room(&room_id).await?).room;
        let (change, difference) =
            import::send(&client, &room_id, &read, true, self.dry_run).await?;
        self.report(&change, &difference);
        Ok(())
    }
}
