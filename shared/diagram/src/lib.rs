//! The room model: its graph, its look, its limits and how it changes.

pub mod change;
pub mod delta;
pub mod document;
mod error;
mod fields;
pub mod graph;
pub mod ids;
pub mod limits;
mod lists;
pub mod look;
pub mod names;
pub mod origin;
pub mod quantity;
pub mod subjects;
pub mod technology;
pub mod text;
pub mod titles;
pub mod views;
mod wording;

pub use error::Error;
pub use wording::{count, quote};
