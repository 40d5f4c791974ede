//! `charrette layout`: places and routes a room with no server.

use std::{
    io::{self, Write},
    path::PathBuf,
    slice,
};

use charrette_formats::{ExportFormat, ImportFormat};
use charrette_layout::Hints;

use crate::{source, view::DirectionArg};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file that can be imported, or - for a room as JSON on standard input
    file: PathBuf,

    #[command(flatten)]
    page: source::PageArg,

    /// Lay everything out afresh. Otherwise a node that has a position keeps it
    #[arg(long, env = "CHARRETTE_TIDY")]
    tidy: bool,

    #[command(flatten)]
    direction: DirectionArg,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let is_room = source::may_be_room_json(&args.file) && args.page.name().is_empty();
    let options = args.page.options(is_room.then_some(ImportFormat::Json));
    let mut room = source::import(slice::from_ref(&args.file), &options, "")?;
    args.direction.apply(&mut room);
    if args.tidy {
        charrette_layout::tidy(&mut room);
    } else {
        charrette_layout::settle(&mut room, &Hints::default());
    }
    io::stdout().write_all(&charrette_formats::export(&room, ExportFormat::Json)?)?;
    Ok(())
}
