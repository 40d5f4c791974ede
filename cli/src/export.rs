//! `charrette export`: write a room as files, with no conversation.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use charrette_client::Client;
use charrette_formats::{ExportFormat, Exported, ExportedFile};
use charrette_proto::canvas::v1::{ExportRoomRequest, File, Room};
use charrette_view::Request;
use clap::builder::BoolishValueParser;
use serde::Serialize;

use crate::{
    convert::{folder, one_of},
    file,
    output::{Output, ThemeArg},
    server::{Server, ServerArgs},
    summary::RoomSummary,
    terminal,
    view::ViewArgs,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The room's id, link or title
    room: String,

    /// A file to write, in the format that its extension names. It may be repeated [default: standard output]
    #[arg(short, long, env = "CHARRETTE_OUT", value_name = "FILE")]
    out: Vec<PathBuf>,

    /// The format of standard output, or of an --out whose extension names none [default: json]
    #[arg(long, env = "CHARRETTE_TO", value_name = "FORMAT")]
    #[arg(value_parser = one_of::<ExportFormat>(ExportFormat::ALL.map(ExportFormat::name)))]
    to: Option<ExportFormat>,

    #[command(flatten)]
    view: ViewArgs,

    #[command(flatten)]
    picture: ThemeArg,

    /// Write the room as it was at this version [default: the latest]
    #[arg(long, env = "CHARRETTE_EXPORT_AT", value_name = "VERSION")]
    at: Option<i64>,

    /// Show what has changed since this version
    #[arg(long, env = "CHARRETTE_EXPORT_SINCE", value_name = "VERSION")]
    since: Option<i64>,

    /// Print the room's id and link, and the files that were written, as JSON
    #[arg(long, env = "CHARRETTE_JSON", requires = "out")]
    #[arg(value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    room: RoomSummary,
    files: Vec<Written>,
}

#[derive(Serialize)]
struct Written {
    path: String,
    format: &'static str,
    warnings: Vec<String>,
}

enum Contents<'a> {
    File(Exported),
    Folder(&'a Path, Vec<ExportedFile>),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let outputs = args.outputs()?;
    // Every export is made before any is written, so a refusal leaves no mix of old and new files.
    let (room, contents) = args.server.run(async |server: &Server| {
        let client = server.client()?;
        let room = client.room_at(&client.find_room(&args.room).await?, args.at).await?;
        let mut contents = Vec::new();
        for output in &outputs {
            contents.push(args.export(&client, &room, output).await?);
        }
        Ok((RoomSummary::of(&room, server), contents))
    })?;

    let mut files = Vec::new();
    for (output, contents) in outputs.iter().zip(contents) {
        let warnings = match contents {
            Contents::File(exported) => output.write(&exported).map(|()| exported.warnings)?,
            Contents::Folder(path, files) => folder::write(path, &files).map(|()| Vec::new())?,
        };
        if let Some(path) = output.file.map(|path| path.display().to_string()) {
            eprintln!("Wrote {}", terminal::printable(&path));
            files.push(Written { path, format: output.format.name(), warnings });
        }
    }
    if args.json { terminal::json(&Report { room, files }) } else { Ok(()) }
}

impl Args {
    fn outputs(&self) -> anyhow::Result<Vec<Output<'_>>> {
        if self.out.is_empty() {
            return Ok(vec![Output::choose(self.to, None)?]);
        }
        let outputs = self.out.iter().map(|path| {
            // With one file `--to` decides, as in `convert`.
            let named = ExportFormat::from_path(path).filter(|_| self.out.len() > 1);
            let output = Output::choose(named.or(self.to), Some(path));
            let output = output.with_context(|| format!("cannot write {}", path.display()))?;
            if output.format != ExportFormat::Adr || !folder::is_meant(path) {
                file::check_place(path)?;
            }
            Ok(output)
        });
        outputs.collect()
    }

    async fn export<'a>(
        &self,
        client: &Client,
        room: &Room,
        output: &Output<'a>,
    ) -> anyhow::Result<Contents<'a>> {
        let view = Request::from(self.view.clone());
        if let Some(path) = output.file.filter(|path| folder::is_meant(path))
            && let Some(files) = charrette_formats::export_files(room, output.format, &view)?
        {
            ensure!(self.since.is_none(), "a folder of {} cannot show changes", output.format);
            folder::check(path, &files)?;
            return Ok(Contents::Folder(path, files));
        }
        let Request { view, hide, collapse } = view;
        let request = ExportRoomRequest {
            room_id: room.id.clone(),
            format: output.format.to_string(),
            version: Some(room.version),
            since: self.since,
            view,
            hide,
            collapse,
            theme: self.picture.theme.to_string(),
            against: String::new(),
        };
        let exported = client.export_file(&request).await;
        let File { content, warnings, .. } =
            exported.with_context(|| format!("cannot export {}", output.format))?;
        Ok(Contents::File(Exported { content, warnings }))
    }
}
