//! The room model: its look, its limits and how it changes.

pub mod change;
pub mod delta;
mod error;
pub mod limits;
pub mod look;
pub mod names;
pub mod text;
mod wording;

pub use error::Error;
pub use wording::{count, quote};
