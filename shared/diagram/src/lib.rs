//! The room model: its look, its limits and how it changes.

pub mod look;
pub mod names;
pub mod text;
