//! The only files that `import_design` may read.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use charrette_diagram::quote;
use charrette_formats::MAX_IMPORT_BYTES;
use charrette_proto::canvas::v1::Room;
use itertools::Itertools;

use crate::failure::{Failure, Result};

/// Scans a folder for an update of `room`. `source` may be empty. It may block.
pub type Scanner =
    fn(folder: &Path, source: &str, room: &Room) -> std::result::Result<Scanned, String>;

/// The design that a scan found. It is sent in place of the files, which may hold secrets.
#[derive(Debug)]
pub struct Scanned {
    pub room: Room,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct WorkingFolder {
    root: PathBuf,
    pub(crate) scan: Scanner,
}

/// A file or folder inside the working folder.
#[derive(Debug)]
pub struct Entry {
    /// With every link followed.
    pub real: PathBuf,
    /// From the working folder, with `/` between its parts. Empty for the folder itself.
    pub relative: String,
}

impl WorkingFolder {
    pub fn new(root: &Path, scan: Scanner) -> io::Result<Self> {
        Ok(Self { root: root.canonicalize()?, scan })
    }

    pub(crate) fn find(&self, path: &str) -> Result<Entry> {
        // One answer for what is missing and what is outside, so it tells nothing of the latter.
        let refusal = || {
            Failure::new(format!(
                "{} is not a file or folder inside the working folder, {}, or is a link that leads \
                 out of it. Give a path inside it, or send the file's contents as `text`.",
                quote(path),
                self.root.display(),
            ))
        };
        let real = self.root.join(path).canonicalize().map_err(|_| refusal())?;
        let inside = real.strip_prefix(&self.root).map_err(|_| refusal())?;
        // Opening a named pipe would wait for a writer.
        if !real.is_file() && !real.is_dir() {
            return Err(refusal());
        }
        let relative = inside.iter().map(|part| part.to_string_lossy()).join("/");
        Ok(Entry { real, relative })
    }
}

impl Entry {
    pub fn read(&self) -> Result<Vec<u8>> {
        let mut content = Vec::new();
        File::open(&self.real)
            .and_then(|file| file.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut content))
            .map_err(|cause| Failure::new(format!("The file cannot be read: {cause}.")))?;
        Ok(content)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::{fs, os::unix::fs::symlink};

    use super::*;

    #[test]
    fn a_path_is_found_only_inside_the_folder_wherever_its_links_lead() {
        let outer = tempfile::tempdir().unwrap();
        let root = outer.path().join("repo");
        fs::create_dir_all(root.join("docs")).unwrap();
        fs::create_dir(outer.path().join("repo-2")).unwrap();
        for file in ["repo/docs/a.mmd", "repo-2/b.mmd"] {
            fs::write(outer.path().join(file), "").unwrap();
        }
        for (link, target) in [("in", "docs/a.mmd"), ("out", "../repo-2/b.mmd"), ("up", "..")] {
            symlink(target, root.join(link)).unwrap();
        }
        let folder = WorkingFolder::new(&root, |_, _, _| Err(String::new())).unwrap();

        let absolute = root.join("docs/a.mmd");
        for path in ["docs/a.mmd", "./docs/../docs/a.mmd", "in", absolute.to_str().unwrap()] {
            assert_eq!(folder.find(path).unwrap().relative, "docs/a.mmd");
        }
        assert_eq!(folder.find(".").unwrap().relative, "");
        let sibling = outer.path().join("repo-2/b.mmd");
        for path in ["..", "out", "up", "up/repo-2/b.mmd", "absent", sibling.to_str().unwrap()] {
            assert!(folder.find(path).is_err(), "{path}");
        }
    }
}
