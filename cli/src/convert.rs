//! `charrette convert`: import, lay out and export, with no server.

mod folder;

use std::{
    fs,
    io::{self, IsTerminal, Write},
    path::PathBuf,
    str::FromStr,
};

use anyhow::Context;
use charrette_formats::{ExportFormat, ImportFormat, UnknownFormat};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::source;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The diagram to read, or - for standard input. Several files are read as one design
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The format to write [default: the one that the extension of --out names]
    #[arg(long, env = "CHARRETTE_TO", value_name = "FORMAT", required_unless_present = "out")]
    #[arg(value_parser = one_of::<ExportFormat>(ExportFormat::ALL.map(ExportFormat::name)))]
    to: Option<ExportFormat>,

    /// The format to read [default: the one that the content shows]
    #[arg(long, env = "CHARRETTE_FROM", value_name = "FORMAT")]
    #[arg(value_parser = one_of::<ImportFormat>(ImportFormat::ALL.map(ImportFormat::name)))]
    from: Option<ImportFormat>,

    /// The flow that `sequence` draws, as flow:TITLE [default: the first]
    #[arg(long, env = "CHARRETTE_VIEW", value_name = "VIEW")]
    view: Option<String>,

    /// The name to record in the origin of what is read [default: the format's]
    #[arg(long, env = "CHARRETTE_SOURCE", value_name = "NAME")]
    source: Option<String>,

    /// The file to write, or for `adr` a folder to get a file for each decision [default: standard output]
    #[arg(long, env = "CHARRETTE_OUT", value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Parses a format's name, and lists the names in the help.
pub fn one_of<F>(names: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = F>
where
    F: FromStr<Err = UnknownFormat> + Clone + Send + Sync + 'static,
{
    names.into().try_map(|name| name.parse())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let format = args.to.or_else(|| ExportFormat::from_path(args.out.as_deref()?));
    let format = format.context("the extension of --out names no format; choose one with --to")?;
    if format == ExportFormat::Png && args.out.is_none() && io::stdout().is_terminal() {
        anyhow::bail!("a PNG cannot be shown in a terminal; name a file with --out");
    }

    let mut room = source::import(&args.files, args.from, &args.source.unwrap_or_default())?;
    if format.needs_layout() {
        charrette_layout::settle(&mut room, &charrette_layout::Hints::default());
    }
    let exported = charrette_formats::export_view(&room, format, &args.view.unwrap_or_default())?;
    if let Some(out) = args.out.as_deref().filter(|out| folder::is_meant(out))
        && let Some(files) = charrette_formats::export_files(&room, format)?
    {
        return folder::write(out, &files);
    }
    match args.out {
        Some(out) => {
            fs::write(&out, exported).with_context(|| format!("cannot write {}", out.display()))
        }
        None => Ok(io::stdout().write_all(&exported)?),
    }
}
