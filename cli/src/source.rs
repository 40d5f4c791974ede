//! The diagram that a command is given: files, or `-` for standard input.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use charrette_formats::{
    ExportFormat, ImportFormat, ImportOptions, Imported, MAX_IMPORT_BYTES, Source,
};
use charrette_proto::canvas::v1::Room;

use crate::{output, scan};

/// Extensions of files that are read but never written.
const IMPORT_ONLY: [&str; 4] = ["yaml", "yml", "tf", "xml"];

/// The `--page` flag of the commands that read a diagram.
#[derive(Debug, Default, clap::Args)]
pub struct PageArg {
    /// The page of a draw.io file, by name or by number from 1 [default: the first with a diagram]
    #[arg(long, env = "CHARRETTE_PAGE", value_name = "PAGE")]
    page: Option<String>,
}

impl PageArg {
    /// Empty if none was chosen.
    pub fn name(&self) -> &str {
        self.page.as_deref().unwrap_or_default()
    }

    pub fn options(&self, format: Option<ImportFormat>) -> ImportOptions {
        ImportOptions { format, page: self.name().to_owned() }
    }
}

/// Reads one byte more than can be imported, so that an endless input is refused too.
pub fn read(file: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut content = Vec::new();
    input.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut content)?;
    Ok(content)
}

/// The room that the files describe. Warnings go to standard error.
///
/// `source` is the name that origins give, or empty for the format's.
pub fn import(files: &[PathBuf], options: &ImportOptions, source: &str) -> anyhow::Result<Room> {
    Ok(imported(files, options, source)?.room)
}

/// The same, with the warnings that it has printed.
pub fn imported(
    files: &[PathBuf],
    options: &ImportOptions,
    source: &str,
) -> anyhow::Result<Imported> {
    let mut source = Source::named(source);
    for file in files {
        let name = file.display().to_string();
        source.add(&name, read(file).with_context(|| format!("cannot read {name}"))?)?;
    }
    let imported = charrette_formats::import_source_with(&source, options)?;
    output::warn(&imported.warnings);
    Ok(imported)
}

/// The room in a file of any format, or the one that a scan of a folder finds.
pub fn design(path: &Path, page: &PageArg) -> anyhow::Result<Room> {
    if path.is_dir() {
        scan::room(path, "")
    } else {
        import(&[path.to_owned()], &page.options(None), "")
    }
}

/// Other commands take a room's title, so a name that is no file and has no extension may be one.
pub fn check_is_no_title(path: &Path, advice: &str) -> anyhow::Result<()> {
    let is_file = path.exists() || path.extension().is_some() || path == Path::new("-");
    ensure!(is_file, "there is no file {}; {advice}", path.display());
    Ok(())
}

/// The room in a file that will be written again.
pub fn room_file(path: &Path) -> anyhow::Result<Room> {
    ensure!(
        may_be_room_json(path) && path != Path::new("-") && !path.is_dir(),
        "only a Room JSON file can be changed in place; `charrette convert` makes one from {}",
        path.display()
    );
    import(&[path.to_owned()], &Some(ImportFormat::Json).into(), "")
}

/// Whether a file's name leaves open that it is Room JSON.
pub fn may_be_room_json(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    !IMPORT_ONLY.iter().any(|other| extension.eq_ignore_ascii_case(other))
        && ExportFormat::from_path(path).is_none_or(|format| format == ExportFormat::Json)
}
