//! `charrette import`: put files, or the system in a folder, in a room, with no conversation.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use charrette_client::Client;
use charrette_diagram::titles;
use charrette_formats::{ExportFormat, ImportFormat, Imported};
use charrette_proto::canvas::v1::{
    Change, CreateRoomRequest, Difference, ElementChange, Room, ScanFilesRequest, SourceFile,
    source_file::Body,
};
use charrette_runtime::id;
use clap::builder::BoolishValueParser;
use serde::Serialize;

use crate::{
    convert::one_of,
    diff, output,
    scan::reading::Scan,
    server::{Server, ServerArgs},
    source::{self, PageArg},
    summary::RoomSummary,
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files to read as one design, - for standard input, or one folder to scan
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Add to this room, named by its id, link or title [default: a new room]
    #[arg(long, env = "CHARRETTE_IMPORT_ROOM", value_name = "ROOM")]
    room: Option<String>,

    /// The title of the new room [default: the diagram's own, or the file's name]
    #[arg(long, env = "CHARRETTE_IMPORT_TITLE", value_name = "TITLE", conflicts_with = "room")]
    title: Option<String>,

    /// Update what --room has from this source, and draw nothing twice
    #[arg(long, env = "CHARRETTE_SYNC", requires = "room")]
    #[arg(value_parser = BoolishValueParser::new())]
    sync: bool,

    /// List what would change in --room, and change nothing
    #[arg(long, env = "CHARRETTE_DRY_RUN", requires = "room")]
    #[arg(value_parser = BoolishValueParser::new())]
    dry_run: bool,

    /// The format to read [default: the one that the content shows]
    #[arg(long, env = "CHARRETTE_FROM", value_name = "FORMAT")]
    #[arg(value_parser = one_of::<ImportFormat>(ImportFormat::ALL.map(ImportFormat::name)))]
    from: Option<ImportFormat>,

    #[command(flatten)]
    page: PageArg,

    /// The name to record in the origin of what is read [default: the format's, or scan]
    #[arg(long, env = "CHARRETTE_SOURCE", value_name = "NAME")]
    source: Option<String>,

    /// Print the room's id and link, and what changed, as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[serde(flatten)]
    pub room: RoomSummary,
    /// Empty if nothing was stored.
    pub change_id: String,
    pub summary: String,
    pub changes: Vec<ElementChange>,
    pub warnings: Vec<String>,
}

enum Design {
    Files(Imported),
    Folder(Scan),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // The files are read first, so that a bad one leaves no empty room.
    let design = args.read()?;
    args.server.run(async |server: &Server| {
        let client = server.client()?;
        let room = match &args.room {
            Some(name) => client.room(&client.find_room(name).await?).await?,
            None => client.create_room(&args.new_room(&design)).await?,
        };
        let (design, warnings) = design.for_room(&room, args.sync);
        let sent = send(&client, &room.id, &design, args.sync, args.dry_run).await;
        if sent.is_err() && args.room.is_none() {
            // The import's failure is the one to report.
            client.delete_room(&room.id).await.ok();
        }
        let (change, difference) = sent?;
        output::warn(&change.warnings);

        let summary = summary(&change, &difference, args.dry_run);
        if args.json {
            return terminal::json(&Report {
                room: RoomSummary::of(&client.room(&room.id).await?, server),
                change_id: change.id,
                summary,
                changes: difference.changes,
                warnings: [warnings, change.warnings].concat(),
            });
        }
        if args.sync || args.dry_run {
            diff::print_changes(&difference);
        }
        terminal::say(&format!("{}\n{}", terminal::one_line(&summary), server.link(&room.id)));
        Ok(())
    })
}

impl Args {
    fn read(&self) -> anyhow::Result<Design> {
        let source = self.source.as_deref().unwrap_or_default();
        let Some(folder) = self.files.iter().find(|path| path.is_dir()) else {
            let options = self.page.options(self.from);
            return Ok(Design::Files(source::imported(&self.files, &options, source)?));
        };
        ensure!(self.files.len() == 1, "{} is a folder: import it by itself", folder.display());
        let scan = Scan::read(folder, source)?;
        ensure!(!scan.room.nodes.is_empty(), "{} has no components to import", folder.display());
        Ok(Design::Folder(scan))
    }

    fn new_room(&self, design: &Design) -> CreateRoomRequest {
        let (Design::Files(Imported { room, .. }) | Design::Folder(Scan { room, .. })) = design;
        let own = Some(room.title.clone()).filter(|title| !title.is_empty());
        let title = self.title.clone().or(own).or_else(|| name_of(self.files.first()?));
        CreateRoomRequest {
            title: title.unwrap_or_default(),
            request_id: id::new(),
            ..Default::default()
        }
    }
}

impl Design {
    /// The design to send, and the warnings of reading it, which have been printed.
    fn for_room(self, room: &Room, sync: bool) -> (Room, Vec<String>) {
        match self {
            Self::Files(Imported { room, warnings }) => (room, warnings),
            Self::Folder(scan) if sync => {
                let reading = scan.beside(room);
                (reading.room, reading.warnings)
            }
            Self::Folder(Scan { room, warnings, .. }) => (room, warnings),
        }
    }
}

/// A folder's name, or a file's up to its first dot, as in `shop.drawio.png`.
fn name_of(path: &Path) -> Option<String> {
    let path = path.canonicalize().ok()?;
    let name = if path.is_dir() { path.file_name() } else { path.file_prefix() };
    Some(titles::for_room(&terminal::one_line(&name?.to_string_lossy())))
}

/// Adds a design to a room, or updates the room from it. The files that it was read from stay
/// here, and with them the value of every variable.
pub async fn send(
    client: &Client,
    room_id: &str,
    design: &Room,
    sync: bool,
    dry_run: bool,
) -> anyhow::Result<(Change, Difference)> {
    let body = Body::Content(charrette_formats::export(design, ExportFormat::Json)?);
    let request = ScanFilesRequest {
        room_id: room_id.into(),
        files: vec![SourceFile { path: "design.json".into(), body: Some(body) }],
        sync,
        dry_run,
        request_id: id::new(),
        ..ScanFilesRequest::default()
    };
    let response = client.scan_files(&request).await.context("cannot change the room")?;
    Ok((response.change.unwrap_or_default(), response.difference.unwrap_or_default()))
}

/// What an import or an update did, or would do, as a sentence.
pub fn summary(change: &Change, difference: &Difference, dry_run: bool) -> String {
    match dry_run {
        true => format!("{} This was a dry run, so nothing was written.", difference.summary),
        false => change.summary.clone(),
    }
}
