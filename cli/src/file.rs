//! Writing a file so that nobody ever sees half of it.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, ensure};

/// Replaces the file in one step. It keeps its permissions, and a link to it stays a link.
pub fn write(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    replace(path, content).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses a path that no file can be written at, before work is done for it.
pub fn check_place(path: &Path) -> anyhow::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let name = path.display();
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: its folder does not exist");
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    Ok(())
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    // A new file or a device has no contents to lose.
    if !path.is_file() {
        return fs::write(path, content);
    }
    let path = path.canonicalize()?;
    // A rename would replace even a file that may not be written.
    let permissions = fs::File::options().append(true).open(&path)?.metadata()?.permissions();
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(content)?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(&path).map(drop)?)
}
