//! `charrette layout`: places and routes a room with no server.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use charrette_formats::{ExportFormat, ImportFormat, Imported, MAX_IMPORT_BYTES};
use charrette_layout::Hints;

use crate::terminal;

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
        eprintln!("charrette: {}", terminal::one_line(&warning));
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
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    // One byte too many is enough for the import to refuse the file by name.
    let mut bytes = Vec::new();
    source.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(charrette_formats::import(&bytes, Some(ImportFormat::Json))?)
}
