//! The files of a scan, in memory.

use indexmap::IndexMap;

use crate::{
    text::{Undecodable, decode},
    warning::Warning,
};

/// Files by path, in the order in which they were added. A path is never opened.
#[derive(Clone, Debug, Default)]
pub struct Files<'a> {
    by_path: IndexMap<String, &'a [u8]>,
}

/// One of the [`Files`].
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    /// With `/` between its parts. Empty for a file that has no name.
    pub path: &'a str,
    pub content: &'a [u8],
}

impl<'a, P: AsRef<str>> FromIterator<(P, &'a [u8])> for Files<'a> {
    /// A path that is given twice keeps its last content.
    fn from_iter<I: IntoIterator<Item = (P, &'a [u8])>>(files: I) -> Self {
        let files = files.into_iter().map(|(path, content)| (join("", path.as_ref()), content));
        Self { by_path: files.collect() }
    }
}

impl Files<'_> {
    pub fn iter(&self) -> impl Iterator<Item = File<'_>> {
        self.by_path.iter().map(|(path, content)| File { path, content })
    }

    /// The file at a path as [`join`] writes it.
    pub fn get(&self, path: &str) -> Option<File<'_>> {
        self.by_path.get_key_value(path).map(|(path, content)| File { path, content })
    }
}

impl<'a> File<'a> {
    /// The last part of its path.
    pub fn name(self) -> &'a str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// What follows the last dot of its name, or nothing.
    pub fn extension(self) -> &'a str {
        self.name().rsplit_once('.').map_or("", |(_, extension)| extension)
    }

    /// Its text, with `\n` for every line end.
    pub fn text(self) -> Result<String, Warning> {
        decode(self.content).map_err(|fault| {
            let (Undecodable::Encoding { line } | Undecodable::Nul { line }) = fault;
            Warning::unreadable(self.path, line, fault)
        })
    }
}

/// The folder that holds a path. It is empty at the top.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The path that `relative` names from a folder, with `.` and `..` resolved as far as they can be.
pub fn join(folder: &str, relative: &str) -> String {
    let folder = if relative.starts_with('/') { "" } else { folder };
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let root = if folder.starts_with('/') || relative.starts_with('/') { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}
