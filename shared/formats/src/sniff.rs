//! What readers use to recognise their own files.

use serde::de::DeserializeOwned;

use crate::error::ImportError;

/// How sure a reader is that a file is in its format. Among equals, the table's order decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    No,
    /// The file has something that other formats may have too, such as a `services` key.
    Likely,
    Certain,
}

impl Match {
    /// This match if the condition holds, and none otherwise.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::No }
    }
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The fields of a JSON file that `T` lists. `None` if the file is not a JSON object.
pub fn json_outline<T: DeserializeOwned>(text: &str) -> Result<Option<T>, ImportError> {
    is_json(text).then(|| serde_json::from_str(text).map_err(ImportError::json)).transpose()
}
