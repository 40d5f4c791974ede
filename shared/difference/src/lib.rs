//! Comparing rooms, and keeping one true to its source.
//!
//! [`Matching`] says which elements of two rooms are the same thing. [`compare`] lists how the two
//! differ, and [`overlay`] draws both as one. For a room and what a scan or an import has just read,
//! [`check`] reports where they disagree and [`update`] mends it. [`Merge`] brings one room's work
//! into another. All are pure functions.

mod check;
mod compare;
mod frames;
mod ids;
mod keys;
mod labels;
mod matching;
mod merge;
mod overlay;
mod reading;
mod scanned;
mod sources;
#[cfg(test)]
mod tests;
mod unread;
mod update;

pub use check::{Finding, Status, check};
pub use compare::compare;
pub use matching::{Matching, Pairs};
pub use merge::{Merge, Reasons, Start, Verdict};
pub use overlay::{Overlay, overlay};
pub use sources::scanned_sources;
pub use unread::{Unread, assume_unchanged};
pub use update::{has_hand_edits, update};
