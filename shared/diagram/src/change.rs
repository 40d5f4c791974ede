//! The ways in which a room changes: ops, a plan, an import, a revision, an undo and a restore.
//!
//! Each takes a room and gives the room that follows, with the `Change` between them. Each is
//! a pure function, so the caller can run it outside a transaction, and again if it loses a race.

mod defaults;
mod editor;
mod geometry;
mod import;
mod mend;
mod merge;
mod omit;
mod ops;
mod outcome;
mod plan;
mod rename;
mod restore;
mod revise;
mod summary;
mod table;
mod undo;
mod warnings;

#[cfg(test)]
mod tests;

pub use self::defaults::{fill_edge, fill_node};
pub use self::import::import;
pub use self::merge::{joined_label, merge_edges};
pub use self::ops::{apply_ops, apply_ops_at};
pub use self::outcome::{Layout, NoLayout, Outcome};
pub use self::plan::{Drawing, NotDrawn, Tally, apply_plan, apply_plan_at};
pub use self::restore::restore;
pub use self::revise::revise;
pub use self::undo::{Mark, Skipped, Undo};
