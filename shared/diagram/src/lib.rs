//! The room model: its look, its limits and how it changes.

pub mod names;
