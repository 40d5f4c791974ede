//! What the readers of one scan share: its files, its warnings and its budget.

use charrette_diagram::limits::{MAX_NODES, MAX_ROOM_BYTES};
use indexmap::IndexSet;

use crate::{
    absent::Absent,
    files::{File, Files},
    system::Place,
    warning::Warning,
};

/// Aliases, `extends`, variables and overlays all copy, so a small file can ask for any amount of
/// work. Every step that the size of the files does not bound is paid for from this.
const BUDGET_BYTES: usize = 128 << 20;
/// The memory that a stored item takes besides its text.
pub const ITEM_BYTES: usize = 128;

/// The scan is over its budget, and stops.
#[derive(Debug, thiserror::Error)]
#[error(
    "the files expand to far more than a room can hold, with its limit of {MAX_NODES} nodes and its limit of {} MiB",
    MAX_ROOM_BYTES >> 20
)]
pub struct TooLarge;

pub type Result<T> = std::result::Result<T, TooLarge>;

pub struct Context<'a> {
    pub files: &'a Files<'a>,
    pub warnings: IndexSet<Warning>,
    pub absent: Absent,
    bytes_left: usize,
}

impl<'a> Context<'a> {
    pub fn new(files: &'a Files<'a>) -> Self {
        Self {
            files,
            warnings: IndexSet::new(),
            absent: Absent::default(),
            bytes_left: BUDGET_BYTES,
        }
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(TooLarge)?;
        Ok(())
    }

    /// The file at a path that another file names. A missing one may only be ignored by Git, so it
    /// is remembered.
    pub fn named_file(&mut self, path: &str) -> Option<File<'a>> {
        let file = self.files.get(path).filter(|_| !path.is_empty());
        if file.is_none() {
            self.absent.insert(path);
        }
        file
    }

    pub fn warn(&mut self, place: &Place, message: impl Into<String>) {
        self.warnings.insert(Warning::at(place.clone(), message));
    }

    /// Reports a fault that keeps a whole file from being read.
    pub fn reject(&mut self, place: &Place, cause: impl ToString) {
        self.warnings.insert(Warning::unreadable(&place.file, place.line as usize, cause));
    }

    /// A file's text, which is paid for. It is empty, after a warning, if the file is not text.
    pub fn text(&mut self, file: File) -> Result<String> {
        self.spend(ITEM_BYTES + file.content.len())?;
        Ok(file.text().unwrap_or_else(|warning| {
            self.warnings.insert(warning);
            String::new()
        }))
    }
}
