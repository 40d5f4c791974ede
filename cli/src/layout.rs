//! `charrette layout`: places and routes a room with no server.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use charrette_formats::{ExportFormat, ImportFormat, Imported};
use charrette_layout::Hints;

use crate::{source, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A room as JSON, or - for standard input
    file: PathBuf,

    /// Lay everything out afresh. Otherwise a node that has a position keeps it
    #[arg(long, env = "CHARRETTE_TIDY")]
    tidy: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let Imported { mut room, warnings } =
        read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    for warning in warnings {
        eprintln!("warning: {}", terminal::one_line(&warning));
    }
    if args.tidy {
        charrette_layout::tidy(&mut room);
    } else {
        charrette_layout::settle(&mut room, &Hints::default());
    }
    io::stdout().write_all(&charrette_formats::export(&room, ExportFormat::Json)?)?;
    Ok(())
}

fn read(file: &Path) -> anyhow::Result<Imported> {
    Ok(charrette_formats::import(&source::read(file)?, Some(ImportFormat::Json))?)
}
