//! Import and export of rooms in other tools' formats.
//!
//! Neither direction opens a file or address that a diagram names, or has a layout of its own.
//! Both block, so call them off an async runtime. The formats are listed in `table.rs`.

mod adr;
mod builder;
mod changes;
mod deadline;
mod deployment;
mod detect;
mod drawio;
mod error;
mod excalidraw;
mod export;
mod format;
mod html;
mod import;
mod json;
mod kicker;
mod lazy;
mod liveblocks;
mod loose;
mod markdown;
mod mermaid;
mod names;
mod nesting;
mod options;
mod origin;
mod parts;
mod picture;
mod reactflow;
mod sniff;
mod source;
mod spec;
mod system;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod yaml;

pub use builder::Imported;
pub use changes::export_changes;
pub use charrette_diagram::{look::Theme, quantity};
pub use error::{ExportError, ImportError, SourceError};
pub use export::{ExportOptions, Exported, export, export_files, export_with};
pub use format::{ExportedFile, UnknownFormat};
pub use import::{
    import, import_named, import_scan, import_scan_for_update, import_source, import_source_with,
    import_with,
};
pub use markdown::fit_table_rows;
pub use options::{ImportOptions, Pages};
pub use source::{MAX_IMPORT_BYTES, Source};
pub use table::{ExportFormat, ImportFormat};
