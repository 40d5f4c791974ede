//! What components are: their kinds, and the technologies that they are built with.
//!
//! A [`Kind`] is broad, such as a database. A [`Category`] is finer, such as a vector database, and
//! lists its [`Technology`]s. The facts are the files in `data/`, which are compiled in.

mod category;
mod data;
mod icon;
mod image;
mod infer;
mod kind;
mod name;
mod spelling;
mod stencil;
pub mod terraform;
#[cfg(test)]
mod tests;
mod traits;

pub use category::{Category, Technology, categories, category, technologies, technology};
pub use icon::{BrandColours, Icon, icon_of, icons};
pub use image::{Image, image};
pub use infer::{infer_kind, kind_of_kicker, kind_of_label, kind_of_technology};
pub use kind::{Kind, is_broker, is_store, kind, kind_of, kinds, shape_of_noun};
pub use stencil::{Stencil, sort_of, stencil, stencil_named};
pub use traits::{Traits, traits};
