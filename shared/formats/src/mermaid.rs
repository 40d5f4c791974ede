//! Mermaid flowcharts and sequence diagrams. The grammar for reading is `merman-core`'s.

mod caption;
mod chart;
mod comments;
mod cost;
mod front_matter;
mod ids;
mod label;
mod pairs;
mod read;
mod repair;
pub mod sequence;
mod write;

use charrette_diagram::look;
use charrette_proto::diagram::v1::Role;
pub use chart::sniff;
pub use read::read;
pub use write::{write, write_captioned};

/// The class that marks a note. Mermaid's own text shape needs version 11.3.
const NOTE_CLASS: &str = "note";

/// The class that carries a role's colours, and so the role itself.
fn role_class(role: Role) -> String {
    look::role(role).name.to_lowercase()
}
