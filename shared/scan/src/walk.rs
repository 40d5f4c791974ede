//! Reading the files of a folder that a scan may need.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use ignore::WalkBuilder;

use crate::{
    files::{File, Files, join, parent},
    system::Place,
    warning::Warning,
};

/// Files and folders that are not ignored, of any type.
const MAX_ENTRIES: usize = 1_000_000;
const MAX_FILE_BYTES: u64 = 32 << 20;
/// Of the files that are kept.
const MAX_BYTES: usize = 256 << 20;
/// Other people's code and what tools write, whether or not an ignore file lists them.
const SKIPPED_FOLDERS: [&str; 7] =
    [".git", ".hg", ".terraform", ".terragrunt-cache", ".venv", "node_modules", "vendor"];

/// What a walk read.
#[derive(Debug, Default)]
pub struct Folder {
    /// By their paths inside the folder.
    contents: BTreeMap<String, Vec<u8>>,
    bytes: usize,
    /// What was passed over, and why.
    pub warnings: Vec<Warning>,
}

/// Why a folder cannot be scanned at all.
#[derive(Debug, thiserror::Error)]
pub enum WalkError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it holds over {MAX_ENTRIES} files; scan a folder inside it, or list some in .ignore")]
    TooManyFiles,
    #[error(
        "its deployment files are over {} MiB; scan a folder inside it, or list some in .ignore",
        MAX_BYTES >> 20
    )]
    TooLarge,
}

impl Folder {
    pub fn files(&self) -> Files<'_> {
        self.contents.iter().map(|(path, content)| (path, content.as_slice())).collect()
    }
}

/// Reads the files that a scan may need. It honours the `.gitignore` and `.ignore` files in the
/// folder, and opens nothing outside it.
pub fn walk(folder: &Path) -> Result<Folder, WalkError> {
    let root = folder.canonicalize()?;
    root.read_dir()?;
    let mut walk = Walk { root, folder: Folder::default() };
    let entries = WalkBuilder::new(&walk.root)
        .standard_filters(false)
        .ignore(true)
        .git_ignore(true)
        .require_git(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| !SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name))
        .build();
    for (count, entry) in entries.enumerate() {
        if count > MAX_ENTRIES {
            return Err(WalkError::TooManyFiles);
        }
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|it| it.is_dir()) => {}
            Ok(entry) => {
                let path = walk.relative(entry.path());
                if is_wanted(File { path: &path, content: &[] }) {
                    walk.read(path)?;
                }
            }
            Err(error) => {
                let cause = error.to_string().replace(&format!("{}/", walk.root.display()), "");
                walk.folder.warnings.push(Warning::new(format!("A folder was left out: {cause}.")));
            }
        }
    }
    // Compose reads these, and they are nearly always ignored.
    let paths = walk.folder.contents.keys().filter(|path| path.contains("compose"));
    for path in paths.map(|path| join(parent(path), ".env")).collect::<Vec<_>>() {
        if walk.root.join(&path).exists() {
            walk.read(path)?;
        }
    }
    Ok(walk.folder)
}

fn is_wanted(file: File) -> bool {
    matches!(file.extension(), "yaml" | "yml" | "tf" | "tfvars" | "env")
        || file.name().ends_with(".tf.json")
        || file.name().ends_with(".tfvars.json")
}

struct Walk {
    root: PathBuf,
    folder: Folder,
}

impl Walk {
    fn relative(&self, path: &Path) -> String {
        join("", &path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy())
    }

    fn read(&mut self, path: String) -> Result<(), WalkError> {
        match self.content(&path) {
            Ok(content) => {
                self.folder.bytes += content.len();
                self.folder.contents.insert(path, content);
            }
            Err(cause) => {
                let warning = format!("The file was left out: {cause}.");
                self.folder.warnings.push(Warning::at(Place::new(&path, 0), warning));
            }
        }
        if self.folder.bytes > MAX_BYTES { Err(WalkError::TooLarge) } else { Ok(()) }
    }

    fn content(&self, path: &str) -> io::Result<Vec<u8>> {
        let real = self.root.join(path).canonicalize()?;
        if !real.starts_with(&self.root) {
            return Err(io::Error::other("it is a link to something outside the folder"));
        }
        // Opening a named pipe would wait for a writer.
        let metadata = real.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("it is over {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let mut content = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(real)?.take(MAX_FILE_BYTES).read_to_end(&mut content)?;
        Ok(content)
    }
}
