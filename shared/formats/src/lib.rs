//! Import and export of rooms in other tools' formats.
//!
//! Neither direction opens a file or address that a diagram names, or lays anything out.
//! Both block, so call them off an async runtime. The formats are listed in `table.rs`.

mod builder;
mod compose;
mod deadline;
mod detect;
mod drawio;
mod error;
mod export;
mod format;
mod html;
mod import;
mod json;
mod markdown;
mod mermaid;
mod nesting;
mod reactflow;
mod sniff;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod yaml;

pub use builder::Imported;
pub use error::{ExportError, ImportError, SourceError};
pub use export::export;
pub use format::UnknownFormat;
pub use import::{import, import_source};
pub use source::{MAX_IMPORT_BYTES, Source};
pub use table::{ExportFormat, ImportFormat};
