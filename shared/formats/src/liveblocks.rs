//! A Liveblocks room's storage document, as `@liveblocks/react-flow` keeps a diagram in it.
//!
//! The root's key `flow` has the maps `nodes` and `edges`, of React Flow's nodes and edges by id.
//! In the typed form, each live value is wrapped as `{"liveblocksType": …, "data": …}`.

mod read;
mod write;

pub use read::{read, sniff};
pub use write::write;
