//! `charrette diff`: what changed from one design to another. Files need no server.

mod rooms;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use charrette_formats::ExportFormat;
use charrette_layout::Automatic;
use charrette_proto::canvas::v1::{Action, Difference};
use clap::builder::BoolishValueParser;

use crate::{
    file,
    output::{self, ThemeArg},
    server::ServerArgs,
    source, terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The older design: a file in any format that is read, a folder to scan, - for standard input, or a room's id or link
    old: PathBuf,

    /// The newer design
    new: PathBuf,

    /// Take both as rooms, which may then be named by their titles
    #[arg(long, env = "CHARRETTE_DIFF_ROOMS", value_parser = BoolishValueParser::new())]
    rooms: bool,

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

    #[command(flatten, next_help_heading = "With a room")]
    server: ServerArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let stdin = Path::new("-");
    ensure!(args.old != stdin || args.new != stdin, "OLD and NEW cannot both be standard input");
    let has_room = [&args.old, &args.new].into_iter().any(|it| rooms::name(args, it).is_some());
    let (old, new, sides) = if has_room {
        let [old, new] = rooms::read(args)?;
        (old.0, new.0, Some([old.1, new.1]))
    } else {
        for path in [&args.old, &args.new] {
            source::check_is_no_title(path, "to name rooms by their titles, pass --rooms")?;
        }
        (source::design(&args.old, &args.page)?, source::design(&args.new, &args.page)?, None)
    };
    if let Some(out) = &args.out {
        let format =
            ExportFormat::from_path(out).context("the extension of --out names no format")?;
        let exported =
            charrette_formats::export_changes(&old, &new, format, args.picture.theme, &Automatic)?;
        output::warn(&exported.warnings);
        file::write(out, &exported.content)?;
    }

    let difference = charrette_difference::compare(&old, &new);
    if let Some(sides) = &sides {
        rooms::print(args, [&old, &new], sides, &difference)?;
    } else if args.json {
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
