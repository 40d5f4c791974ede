//! The designers' interface, and the designer that asks a language model.

pub mod model;

pub use charrette_designer::*;
