//! `charrette scan`: draw the system that a folder's files describe, with no server.

pub mod update;

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use charrette_formats::{ExportFormat, Imported};
use charrette_proto::canvas::v1::Room;
use charrette_scan::Files;

use crate::{convert::one_of, file, source, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to scan, one file, or - for rendered manifests on standard input
    #[arg(default_value = ".", value_name = "DIR")]
    dir: PathBuf,

    /// The format to write [default: the one that the extension of --out names, or json]
    #[arg(long, env = "CHARRETTE_TO", value_name = "FORMAT")]
    #[arg(value_parser = one_of::<ExportFormat>(ExportFormat::ALL.map(ExportFormat::name)))]
    to: Option<ExportFormat>,

    /// The name to record in the origin of what is read [default: scan]
    #[arg(long, env = "CHARRETTE_SOURCE", value_name = "NAME")]
    source: Option<String>,

    /// The file to write [default: standard output]
    #[arg(long, env = "CHARRETTE_OUT", value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    update: update::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if args.update.is_given() {
        return args.update.run(&args.dir, &args.source.unwrap_or_default());
    }
    let format = match (args.to, &args.out) {
        (Some(format), _) => format,
        (None, Some(out)) => ExportFormat::from_path(out)
            .context("the extension of --out names no format; choose one with --to")?,
        (None, None) => ExportFormat::Json,
    };
    if format == ExportFormat::Png && args.out.is_none() && io::stdout().is_terminal() {
        anyhow::bail!("a PNG cannot be shown in a terminal; name a file with --out");
    }

    let mut room = room(&args.dir, &args.source.unwrap_or_default())?;
    if format.needs_layout() {
        charrette_layout::settle(&mut room, &charrette_layout::Hints::default());
    }
    let exported = charrette_formats::export(&room, format)?;
    match args.out {
        Some(out) => file::write(&out, &exported),
        None => Ok(io::stdout().write_all(&exported)?),
    }
}

/// The room that a folder, a file or standard input describes, not laid out. Warnings go to
/// standard error.
///
/// `source` is the name that origins give, or empty for `scan`.
pub fn room(path: &Path, source: &str) -> anyhow::Result<Room> {
    Ok(read(path, source)?.0)
}

/// The same, with the paths of the files that could not be read.
fn read(path: &Path, source: &str) -> anyhow::Result<(Room, Vec<String>)> {
    let cannot = || format!("cannot scan {}", path.display());
    let (Imported { room, warnings }, unread) = if path.is_dir() {
        let folder = charrette_scan::walk(path).with_context(cannot)?;
        charrette_formats::import_scan_for_update(&folder.files(), &folder.warnings, source)?
    } else {
        let content = source::read(path).with_context(cannot)?;
        let name = path.file_name().filter(|name| *name != "-").unwrap_or_default();
        let files = Files::from_iter([(name.to_string_lossy(), content.as_slice())]);
        charrette_formats::import_scan_for_update(&files, &[], source)?
    };
    for warning in warnings {
        eprintln!("warning: {}", terminal::one_line(&warning));
    }
    Ok((room, unread))
}
