//! `charrette diff`: what changed from one design to another, with no server.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use charrette_formats::ExportFormat;
use charrette_layout::Automatic;
use charrette_proto::canvas::v1::{Action, Difference};
use clap::builder::BoolishValueParser;

use crate::{
    file,
    output::{self, ThemeArg},
    source, terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The older design: a file in any format that is read, a folder to scan, or - for standard input
    old: PathBuf,

    /// The newer design
    new: PathBuf,

    #[command(flatten)]
    page: source::PageArg,

    /// Print the list as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    /// Also write a marked picture (.svg, .png) or the list (.md, .json, .mmd) to this file
    #[arg(short, long, env = "CHARRETTE_DIFF_OUT", value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    picture: ThemeArg,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let stdin = Path::new("-");
    ensure!(args.old != stdin || args.new != stdin, "OLD and NEW cannot both be standard input");
    let (old, new) =
        (source::design(&args.old, &args.page)?, source::design(&args.new, &args.page)?);
    if let Some(out) = &args.out {
        let format =
            ExportFormat::from_path(out).context("the extension of --out names no format")?;
        let exported =
            charrette_formats::export_changes(&old, &new, format, args.picture.theme, &Automatic)?;
        output::warn(&exported.warnings);
        file::write(out, &exported.content)?;
    }

    let difference = charrette_difference::compare(&old, &new);
    if args.json {
        terminal::say(&serde_json::to_string_pretty(&difference)?);
    } else {
        print_changes(&difference);
        terminal::say(&difference.summary);
    }
    ensure!(difference.changes.is_empty(), "the designs differ");
    Ok(())
}

/// Prints a line for each change, after its sign.
pub fn print_changes(difference: &Difference) {
    for change in &difference.changes {
        let sign = match change.action() {
            Action::Added => console::style('+').green(),
            Action::Removed => console::style('-').red(),
            Action::Changed | Action::Unspecified => console::style('~').magenta(),
        };
        terminal::say(&format!("{sign} {}", terminal::printable(&change.text)));
    }
}
