//! The files to import, and their text.

use charrette_scan::Undecodable;
pub use charrette_scan::line_at;

use crate::{
    drawio,
    error::{ImportError, SourceError},
};

/// The largest file that is read, also after unpacking, and the most for the files of a source.
pub const MAX_IMPORT_BYTES: usize = 32 << 20;

/// Named files, in order, that are read as one design.
#[derive(Clone, Debug, Default)]
pub struct Source {
    files: Vec<File>,
    bytes: usize,
    name: String,
}

#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub content: Vec<u8>,
}

/// A file as a reader gets it.
pub struct TextFile<'a> {
    pub name: &'a str,
    pub text: String,
}

impl Source {
    /// A source with no files yet. Its name goes into the origin of what is read from it.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Adds a file, unless that takes the source over [`MAX_IMPORT_BYTES`].
    ///
    /// The name is shown in errors, warnings and origins, and is never opened.
    pub fn add(&mut self, name: &str, content: Vec<u8>) -> Result<(), SourceError> {
        if self.bytes + content.len() > MAX_IMPORT_BYTES {
            let what = if self.files.is_empty() { "file is" } else { "files together are" };
            let cause = format!("the {what} over {} MiB", MAX_IMPORT_BYTES >> 20);
            return Err(ImportError::new(cause).in_file(name));
        }
        self.bytes += content.len();
        self.files.push(File { name: name.to_owned(), content });
        Ok(())
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn files(&self) -> &[File] {
        &self.files
    }
}

/// Decodes UTF-8 or UTF-16, without its byte order mark and with `\n` for every line end.
///
/// The text of a PNG is the diagram that it carries.
pub fn decode(bytes: &[u8]) -> Result<String, ImportError> {
    if bytes.len() > MAX_IMPORT_BYTES {
        return Err(ImportError::new(format!("the file is over {} MiB", MAX_IMPORT_BYTES >> 20)));
    }
    let text =
        charrette_scan::decode(&drawio::unwrap_png(bytes)?).map_err(|fault| match fault {
            Undecodable::Encoding { line } => {
                ImportError::at(line, format!("{fault}; if it is a diagram, save it as UTF-8"))
            }
            Undecodable::Nul { line } => ImportError::at(line, fault),
        })?;
    if text.trim().is_empty() {
        return Err(ImportError::new("the file is empty"));
    }
    Ok(without_fence(&text).unwrap_or(text))
}

/// The contents of a file that is one fenced block of data, as copied from a chat or a README.
fn without_fence(text: &str) -> Option<String> {
    let (fence, rest) = text.trim_start().split_once('\n')?;
    let contents =
        rest.trim_end().strip_suffix("```").filter(|contents| !contents.contains("\n```"))?;
    let is_data =
        matches!(fence.trim_end().strip_prefix("```")?, "" | "json" | "yaml" | "yml" | "xml");
    // Blank lines replace the opening fence, so that errors name the right line.
    is_data.then(|| "\n".repeat(line_at(text, text.len() - rest.len()) - 1) + contents)
}

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(crate) use pattern;
