//! Why a file is refused.

/// A refusal to import. Its text names the cause and is fit to show to the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    /// The file is malformed, or built to exhaust the reader.
    #[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Unreadable {
        /// Counted from 1. Unknown when the fault is the whole file's.
        line: Option<usize>,
        cause: String,
    },
    /// The file was read, but a room cannot hold what it describes.
    #[error(transparent)]
    Room(#[from] charrette_diagram::Error),
}

impl ImportError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self::near(None, cause)
    }

    pub(crate) fn at(line: usize, cause: impl ToString) -> Self {
        Self::near(Some(line), cause)
    }

    pub(crate) fn near(line: Option<usize>, cause: impl ToString) -> Self {
        /// Parsers quote the input in their errors, however long it is.
        const MAX_CHARS: usize = 400;
        let cause = cause.to_string();
        let printable = cause.chars().map(|c| if c.is_control() { ' ' } else { c });
        Self::Unreadable { line, cause: printable.take(MAX_CHARS).collect() }
    }

    pub(crate) fn in_file(self, name: &str) -> SourceError {
        SourceError { file: Some(name.to_owned()), error: self }
    }

    /// Names the line of a fault in JSON, or else its path, as in `nodes[3].label`.
    pub(crate) fn json(error: impl Into<charrette_proto::json::Error>) -> Self {
        let error = error.into();
        match error.line {
            Some(line) => Self::at(line, error.cause),
            None => Self::new(error),
        }
    }
}

/// A refusal to import a source. Its text starts with the name of the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{error}", file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default())]
pub struct SourceError {
    /// `None` if the fault lies in several files together.
    pub file: Option<String>,
    pub error: ImportError,
}

impl From<ImportError> for SourceError {
    fn from(error: ImportError) -> Self {
        Self { file: None, error }
    }
}

/// A failure to export.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Picture(#[from] charrette_render::RenderError),
    #[error("the room cannot be written as JSON: {0}")]
    Json(#[from] serde_json::Error),
    /// The view is malformed, names nothing in the room, or does not suit the format.
    #[error("{0}")]
    View(String),
    #[error("the design has no flows, so there is no sequence to draw")]
    NoFlows,
    #[error(
        "the flows and decisions repeat over {limit_mib} MiB of labels, too much for a document"
    )]
    TooLarge { limit_mib: usize },
}
