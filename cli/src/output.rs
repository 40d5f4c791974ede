//! Where a command writes a design, and in which format.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use charrette_formats::{ExportFormat, ExportOptions, Exported, Theme};
use charrette_proto::canvas::v1::Room;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{file, terminal};

/// The option of every command that writes a picture.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct ThemeArg {
    /// The colours of an SVG or PNG picture
    #[arg(long, env = "CHARRETTE_THEME", value_name = "THEME", default_value_t)]
    #[arg(value_parser = PossibleValuesParser::new(Theme::ALL.map(Theme::name)).try_map(|name| name.parse::<Theme>()))]
    pub theme: Theme,
}

pub struct Output<'a> {
    pub format: ExportFormat,
    /// `None` for standard output.
    pub file: Option<&'a Path>,
}

impl<'a> Output<'a> {
    /// The format is that of `--to`, else the one that the extension of `--out` names, else JSON.
    pub fn choose(to: Option<ExportFormat>, file: Option<&'a Path>) -> anyhow::Result<Self> {
        let format = to
            .or_else(|| file.map_or(Some(ExportFormat::Json), ExportFormat::from_path))
            .context("the extension of --out names no format; choose one with --to")?;
        ensure!(
            format != ExportFormat::Png || file.is_some() || !io::stdout().is_terminal(),
            "a PNG cannot be shown in a terminal; name a file with --out"
        );
        Ok(Self { format, file })
    }

    /// Exports the room, first placing what has no position if the format needs one. Of a view, only
    /// what it shows is laid out.
    pub fn export(&self, room: &mut Room, options: &ExportOptions) -> anyhow::Result<Exported> {
        if self.format.needs_layout() && options.view.is_empty() {
            charrette_layout::settle(room, &charrette_layout::Hints::default());
        }
        Ok(charrette_formats::export_with(
            room,
            self.format,
            options,
            &charrette_layout::Automatic,
        )?)
    }

    pub fn write(&self, Exported { content, warnings }: &Exported) -> anyhow::Result<()> {
        warn(warnings);
        match self.file {
            Some(path) => file::write(path, content),
            None => Ok(io::stdout().write_all(content)?),
        }
    }
}

/// Prints what an export cannot show to standard error.
pub fn warn(warnings: &[String]) {
    for warning in warnings {
        eprintln!("warning: {}", terminal::one_line(warning));
    }
}
