//! The files of a scan, in memory.

use std::{borrow::Cow, collections::BTreeMap, ops::Bound};

use memchr::memmem;

use crate::{
    text::{Undecodable, decode_lossy, without_nul},
    warning::Warning,
};

/// Files by path, in the order in which they were added. A path is never opened.
#[derive(Clone, Debug, Default)]
pub struct Files<'a> {
    by_path: BTreeMap<String, &'a [u8]>,
    /// The paths that readers look through. The others are read only if a file names them.
    listed: Vec<String>,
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
        let mut all = Self::default();
        for (path, content) in files {
            let path = join("", path.as_ref());
            if all.by_path.insert(path.clone(), content).is_none() {
                all.listed.push(path);
            }
        }
        all
    }
}

impl Files<'_> {
    pub fn iter(&self) -> impl Iterator<Item = File<'_>> {
        self.listed.iter().filter_map(|path| self.get(path))
    }

    /// The file at a path as [`join`] writes it.
    pub fn get(&self, path: &str) -> Option<File<'_>> {
        self.by_path.get_key_value(path).map(|(path, content)| File { path, content })
    }

    /// The file that a path names from a folder.
    pub(crate) fn find(&self, folder: &str, relative: &str) -> Option<File<'_>> {
        self.get(&join(folder, relative)).filter(|_| !relative.is_empty())
    }

    /// The files in a folder, at any depth.
    pub(crate) fn under(&self, folder: &str) -> impl Iterator<Item = File<'_>> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let after = self.by_path.range::<str, _>((Bound::Included(&*start), Bound::Unbounded));
        let inside = after.take_while(move |(path, _)| path.starts_with(&start));
        inside.map(|(path, content)| File { path, content })
    }

    /// Whether a path is a file's, or a folder's that holds one.
    pub(crate) fn has(&self, path: &str) -> bool {
        self.get(path).is_some() || self.under(path).next().is_some()
    }

    /// The same files, of which [`iter`](Self::iter) gives only some.
    pub(crate) fn listing(&self, is_listed: impl Fn(&str) -> bool) -> Self {
        let listed = self.listed.iter().filter(|path| is_listed(path)).cloned().collect();
        Self { by_path: self.by_path.clone(), listed }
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

    /// Whether it has one of these extensions, or none, as standard input has.
    pub(crate) fn may_be(self, extensions: &[&str]) -> bool {
        self.extension().is_empty() || self.has_extension(extensions)
    }

    pub(crate) fn has_extension(self, extensions: &[&str]) -> bool {
        extensions.iter().any(|it| it.eq_ignore_ascii_case(self.extension()))
    }

    pub(crate) fn contains(self, text: &str) -> bool {
        memmem::find(&self.utf8(), text.as_bytes()).is_some()
    }

    /// Whether a line of YAML starts with this key.
    pub(crate) fn has_top_key(self, key: &str) -> bool {
        let content = self.utf8();
        memmem::find_iter(&content, key.as_bytes()).any(|at| {
            let (before, after) = (&content[..at], &content[at + key.len()..]);
            matches!(before, [] | [.., b'\n' | b'\r'] | [0xef, 0xbb, 0xbf])
                && matches!(after, [b':', ..] | [b' ', b':', ..])
        })
    }

    /// Most files of a repository are passed over, so only UTF-16 is decoded to be searched.
    fn utf8(self) -> Cow<'a, [u8]> {
        match self.content {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, ..] => {
                decode_lossy(self.content).0.into_bytes().into()
            }
            content => content.into(),
        }
    }

    /// Its text, with `\n` for every line end. Hosts and names are ASCII, so a byte of another
    /// encoding is replaced.
    pub fn text(self) -> Result<String, Warning> {
        without_nul(decode_lossy(self.content).0).map_err(|fault| {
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
