//! A room's document: its flows, decisions and sections, and the names that its prose uses.

pub(crate) mod decisions;
mod derive;
mod prose;
pub(crate) mod sections;
mod sentences;
mod stale;
#[cfg(test)]
mod tests;
mod title;

pub use self::decisions::{is_accepted, supersede};
pub use self::derive::derive;
pub(crate) use self::prose::Names;
pub use self::prose::{mentions, rewrite};
pub use self::sections::{ASSUMPTIONS, FLOWS, OVERVIEW};
pub(crate) use self::sentences::sentence_ends;
pub use self::stale::{Gone, Part, Stale, stale_prose};
pub(crate) use self::stale::{each_stale, first_stale};
pub use self::title::{Titled, same_title, title_key, titled};
