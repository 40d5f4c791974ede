//! Writing an export as the files of a folder that may hold other people's files too.

use std::{
    fs,
    io::ErrorKind,
    path::{self, Path},
};

use anyhow::Context;
use charrette_formats::ExportedFile;

use crate::terminal;

/// Whether a path is a folder, or is new and looks like one.
pub fn is_meant(out: &Path) -> bool {
    let looks_like_one =
        out.extension().is_none() || out.to_string_lossy().ends_with(path::is_separator);
    out.is_dir() || (!out.exists() && looks_like_one)
}

/// Refuses a folder in which anything but an earlier export is in the way.
pub fn check(folder: &Path, files: &[ExportedFile]) -> anyhow::Result<()> {
    anyhow::ensure!(
        !files.is_empty(),
        "the design has no decisions, so there are no files to write"
    );
    for file in files {
        let path = folder.join(&file.name);
        let is_free =
            is_free(&path, file).with_context(|| format!("cannot read {}", path.display()))?;
        anyhow::ensure!(
            is_free,
            "{} is not from an earlier export, so nothing was written; move it, or choose another folder",
            path.display()
        );
    }
    Ok(())
}

/// Replaces only what an earlier export wrote, and writes nothing if another file is in the way.
pub fn write(folder: &Path, files: &[ExportedFile]) -> anyhow::Result<()> {
    check(folder, files)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for file in files {
        let path = folder.join(&file.name);
        fs::write(&path, &file.content)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    warn_of_other_numbered_files(folder, files)
}

fn is_free(path: &Path, file: &ExportedFile) -> std::io::Result<bool> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
        Err(error) => Err(error),
        Ok(found) if !found.is_file() => Ok(false),
        // Git may have changed the line ends.
        Ok(_) => Ok(String::from_utf8_lossy(&fs::read(path)?)
            .replace("\r\n", "\n")
            .starts_with(file.signature)),
    }
}

/// A renamed or deleted decision leaves its old file behind, with a number that another may have now.
fn warn_of_other_numbered_files(folder: &Path, files: &[ExportedFile]) -> anyhow::Result<()> {
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?
    {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_numbered = name.starts_with(|c: char| c.is_ascii_digit()) && name.ends_with(".md");
        if is_numbered && files.iter().all(|file| file.name != name) {
            let name = terminal::one_line(&name);
            eprintln!("warning: {name} is not part of this export, and was left as it is");
        }
    }
    Ok(())
}
