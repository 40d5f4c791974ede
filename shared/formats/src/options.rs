//! The choices that an import offers.

use crate::table::ImportFormat;

/// How to read a file. The default leaves every choice to its content.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    pub format: Option<ImportFormat>,
    /// The page of a draw.io file, by its name or its number from 1. Empty means the first that
    /// holds a diagram.
    pub page: String,
}

impl From<Option<ImportFormat>> for ImportOptions {
    fn from(format: Option<ImportFormat>) -> Self {
        Self { format, ..Self::default() }
    }
}

/// The pages of a file that has several. For any other file it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pages {
    pub names: Vec<String>,
    /// The number of the one that was read, from 1.
    pub read: u32,
}
