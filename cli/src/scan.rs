//! `charrette scan`: draw the system that a folder's files describe, with no server.

pub mod reading;
mod update;

use std::path::{Path, PathBuf};

use charrette_difference::Matching;
use charrette_formats::{ExportFormat, ExportOptions, ImportFormat};
use charrette_proto::canvas::v1::Room;

use self::reading::Scan;
use crate::{
    convert::one_of,
    output::{Output, ThemeArg},
    source, terminal,
    view::ViewArgs,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to scan, one file, or - for rendered manifests on standard input
    #[arg(default_value = ".", value_name = "DIR")]
    dir: PathBuf,

    /// The format to write [default: the one that the extension of --out names, or json]
    #[arg(long, env = "CHARRETTE_TO", value_name = "FORMAT")]
    #[arg(value_parser = one_of::<ExportFormat>(ExportFormat::ALL.map(ExportFormat::name)))]
    to: Option<ExportFormat>,

    /// The name to record in the origin of what is read [default: the one that an updated diagram has, or scan]
    #[arg(long, env = "CHARRETTE_SOURCE", value_name = "NAME")]
    source: Option<String>,

    /// The file to write [default: standard output]
    #[arg(short, long, env = "CHARRETTE_OUT", value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    view: ViewArgs,

    #[command(flatten)]
    picture: ThemeArg,

    #[command(flatten)]
    update: update::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let source = args.source.unwrap_or_default();
    if args.update.is_given() {
        return args.update.run(&args.dir, &source);
    }
    let output = Output::choose(args.to, args.out.as_deref())?;
    let mut room = room(&args.dir, &source)?;
    let options = ExportOptions { view: args.view.into(), theme: args.picture.theme };
    let exported = output.export(&mut room, &options)?;
    let loses_edits = args.out.as_deref().filter(|out| holds_edits(out, &room));
    output.write(&exported)?;
    if let Some(out) = loses_edits {
        warn(&format!(
            "{} held edits made by hand, which are now replaced. --update in place of --out keeps them.",
            out.display()
        ));
    }
    Ok(())
}

/// The room that a folder, a file or standard input describes, not laid out. Warnings go to
/// standard error.
///
/// `source` is the name that origins give, or empty for `scan`.
pub fn room(path: &Path, source: &str) -> anyhow::Result<Room> {
    Ok(Scan::read(path, source)?.room)
}

/// Whether a file is Room JSON with something of a person's that the `fresh` scan lacks.
fn holds_edits(path: &Path, fresh: &Room) -> bool {
    if !path.is_file() || !source::may_be_room_json(path) {
        return false;
    }
    let content = source::read(path).unwrap_or_default();
    let Ok(old) = charrette_formats::import(&content, Some(ImportFormat::Json)) else {
        return false;
    };
    // Positions show a person's work only where the same design would be laid out again.
    let is_rearranged = || {
        charrette_difference::compare(&old.room, fresh).changes.is_empty()
            && Matching::new(&old.room, fresh)
                .nodes
                .both()
                .any(|(a, b)| b.x.is_some() && (a.x, a.y) != (b.x, b.y))
    };
    charrette_difference::has_hand_edits(&old.room) || is_rearranged()
}

fn warn(warning: &str) {
    eprintln!("warning: {}", terminal::one_line(warning));
}
