//! Reading the files of a folder that a scan may need.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use ignore::WalkBuilder;

use crate::{
    compose, examples,
    files::{File, Files, join},
    system::Place,
    wanted::{is_skipped_folder, is_unused_json, is_wanted},
    warning::Warning,
};

/// Files and folders that are not ignored, of any type.
const MAX_ENTRIES: usize = 1_000_000;
const MAX_FILE_BYTES: u64 = 32 << 20;
/// Of the files that are kept.
const MAX_BYTES: usize = 256 << 20;
/// How deep an ignored file is looked for, to explain an empty result.
const MAX_IGNORED_DEPTH: usize = 4;
/// Enough of a file to tell what it is.
const START_BYTES: u64 = 4096;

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
    let mut walk = Walk { root, tried: HashSet::new(), folder: Folder::default() };
    let entries = walker(&walk.root).ignore(true).git_ignore(true).require_git(false).build();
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
                } else if entry.path_is_symlink() && walk.leads_to_outside_folder(entry.path()) {
                    let warning = "It was left out: it is a link to a folder outside this one.";
                    walk.folder.warnings.push(Warning::at(Place::new(&path, 0), warning));
                }
            }
            Err(error) => {
                let cause = error.to_string().replace(&format!("{}/", walk.root.display()), "");
                walk.folder.warnings.push(Warning::new(format!("A folder was left out: {cause}.")));
            }
        }
    }
    // These hold secrets, so they are nearly always ignored, but Compose reads them.
    let mut env_files = compose::env_files(&walk.folder.files());
    env_files.retain(|path| !path.starts_with('/') && !path.starts_with(".."));
    for path in env_files {
        if !walk.tried.contains(&path) && walk.root.join(&path).is_file() {
            walk.read(path)?;
        }
    }
    if !walk.folder.files().iter().any(examples::deploys) {
        walk.warn_of_ignored();
    }
    Ok(walk.folder)
}

fn walker(root: &Path) -> WalkBuilder {
    let mut builder = WalkBuilder::new(root);
    builder
        .standard_filters(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| !is_skipped_folder(entry.file_name()));
    builder
}

struct Walk {
    root: PathBuf,
    tried: HashSet<String>,
    folder: Folder,
}

impl Walk {
    fn relative(&self, path: &Path) -> String {
        join("", &path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy())
    }

    /// Names the first ignored file that deploys something, going by its name. It is not opened.
    fn warn_of_ignored(&mut self) {
        let entries = walker(&self.root).max_depth(Some(MAX_IGNORED_DEPTH)).build();
        let mut paths = entries.take(MAX_ENTRIES).flatten().map(|it| self.relative(it.path()));
        let is_missed = |path: &String| {
            !self.tried.contains(path) && examples::deploys(File { path, content: &[] })
        };
        if let Some(path) = paths.find(is_missed) {
            let warning = "It was left out: a .gitignore or .ignore file lists it.";
            self.folder.warnings.push(Warning::at(Place::new(&path, 0), warning));
        }
    }

    fn leads_to_outside_folder(&self, link: &Path) -> bool {
        link.canonicalize().is_ok_and(|real| real.is_dir() && !real.starts_with(&self.root))
    }

    fn read(&mut self, path: String) -> Result<(), WalkError> {
        self.tried.insert(path.clone());
        match self.content(&path) {
            Ok(None) => {}
            Ok(Some(content)) => {
                self.folder.bytes += content.len();
                self.folder.contents.insert(path, content);
            }
            Err(cause) => self.folder.warnings.push(Warning::unreadable(&path, 0, cause)),
        }
        if self.folder.bytes > MAX_BYTES { Err(WalkError::TooLarge) } else { Ok(()) }
    }

    fn content(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        let real = self.root.join(path).canonicalize()?;
        if !real.starts_with(&self.root) {
            return Err(io::Error::other("it is a link to something outside the folder"));
        }
        // Opening a named pipe would wait for a writer.
        let metadata = real.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let (mut file, mut content) = (fs::File::open(real)?, Vec::new());
        (&mut file).take(START_BYTES).read_to_end(&mut content)?;
        if is_unused_json(path, &content) {
            return Ok(None);
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("it is over {} MiB", MAX_FILE_BYTES >> 20)));
        }
        file.take(MAX_FILE_BYTES).read_to_end(&mut content)?;
        content.shrink_to_fit();
        Ok(Some(content))
    }
}
