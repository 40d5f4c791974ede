//! Mermaid. Flowcharts, architecture and C4 diagrams are read; flowcharts and sequences are written.

mod architecture;
mod brackets;
mod c4;
mod caption;
mod chart;
mod comments;
mod cost;
mod flowchart;
mod front_matter;
mod icon;
mod ids;
mod junctions;
mod label;
mod pairs;
mod parser;
mod punctuation;
mod repair;
pub mod sequence;
mod write;

use charrette_diagram::look;
use charrette_proto::diagram::v1::Role;
pub use chart::sniff;
pub use write::{write, write_captioned};

use self::chart::Syntax;
use crate::{ImportError, builder::RoomBuilder, deadline::Deadline};

/// The class that marks a note. Mermaid's own text shape needs version 11.3.
const NOTE_CLASS: &str = "note";

pub fn read(text: &str, deadline: Deadline) -> Result<RoomBuilder, ImportError> {
    let mut builder = RoomBuilder::default();
    let chart = chart::find(text, &mut builder)?;
    match chart.syntax {
        Syntax::Flowchart => flowchart::read(chart, deadline, &mut builder)?,
        Syntax::Architecture => architecture::read(&chart.source, deadline, &mut builder)?,
        Syntax::C4 => c4::read(&chart.source, deadline, &mut builder)?,
    }
    Ok(builder)
}

/// The class that carries a role's colours, and so the role itself.
fn role_class(role: Role) -> String {
    look::role(role).name.to_lowercase()
}
