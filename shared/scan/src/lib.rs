//! The running system that a repository's deployment files describe.
//!
//! [`scan`] is pure: it reads [`Files`] that are in memory. [`walk`] fills them from a folder.
//! Nothing is run, and no variable's value reaches the result.

mod files;
mod system;
mod text;
mod walk;
mod warning;

pub use files::{File, Files, join, parent};
pub use system::{Component, Link, Place, System};
pub use text::{Undecodable, decode, line_at};
pub use walk::{Folder, WalkError, walk};
pub use warning::Warning;

/// Each reader picks its own files. Where two find one component, the earlier describes it.
const READERS: &[fn(&Files) -> System] = &[];

/// The components that the files deploy, and who calls whom.
///
/// It never fails: a file that cannot be read is a warning, and the rest is drawn.
pub fn scan(files: &Files) -> System {
    let mut system = System::default();
    for read in READERS {
        system.merge(read(files));
    }
    system
}
