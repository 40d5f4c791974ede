//! `charrette convert`: import, lay out and export, with no server.

pub mod folder;

use std::{path::PathBuf, str::FromStr};

use charrette_formats::{ExportFormat, ExportOptions, ImportFormat, UnknownFormat};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    output::{Output, ThemeArg},
    source,
    view::{DirectionArg, ViewArgs},
};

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

    #[command(flatten)]
    view: ViewArgs,

    #[command(flatten)]
    direction: DirectionArg,

    #[command(flatten)]
    page: source::PageArg,

    /// The name to record in the origin of what is read [default: the format's]
    #[arg(long, env = "CHARRETTE_SOURCE", value_name = "NAME")]
    source: Option<String>,

    /// The file to write, or for `adr` a folder to get a file for each decision [default: standard output]
    #[arg(short, long, env = "CHARRETTE_OUT", value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    picture: ThemeArg,
}

/// Parses a format's name, and lists the names in the help.
pub fn one_of<F>(names: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = F>
where
    F: FromStr<Err = UnknownFormat> + Clone + Send + Sync + 'static,
{
    names.into().try_map(|name| name.parse())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let output = Output::choose(args.to, args.out.as_deref())?;
    let mut room = source::import(
        &args.files,
        &args.page.options(args.from),
        &args.source.unwrap_or_default(),
    )?;
    args.direction.apply(&mut room);
    let options = ExportOptions { view: args.view.into(), theme: args.picture.theme };
    let exported = output.export(&mut room, &options)?;
    if let Some(out) = args.out.as_deref().filter(|out| folder::is_meant(out))
        && let Some(files) = charrette_formats::export_files(&room, output.format, &options.view)?
    {
        return folder::write(out, &files);
    }
    output.write(&exported)
}
