//! Trims, validates and cleans a drafted graph.
//!
//! Validating and cleaning are one pass, so they cannot disagree: each step keeps what is sound
//! and notes a problem for what is not.

mod components;
mod connections;
mod edits;
mod problem;
mod repair;
#[cfg(test)]
mod tests;
mod trim;
mod working;

use charrette_proto::design::v1::{Component, Connection, Edit};
pub use problem::Problem;
use working::Working;

use crate::{designer::draft, room::RoomView};

/// What graphs are checked against.
#[derive(Clone, Copy, Debug)]
pub struct Checker<'a> {
    pub room: &'a RoomView<'a>,
    pub max_connections: usize,
    pub allow_edits: bool,
}

/// A graph that is safe to draw, and what was wrong with its draft.
#[derive(Debug, Default)]
pub struct Checked {
    /// The draft after trimming.
    pub draft: draft::Graph,
    pub components: Vec<Component>,
    pub connections: Vec<Connection>,
    pub edits: Vec<Edit>,
    pub problems: Vec<Problem>,
    /// What trimming left out, in words. These are not problems: no repair could bring it back.
    pub cuts: Vec<String>,
}

impl Checker<'_> {
    pub fn check(&self, mut draft: draft::Graph) -> Checked {
        let cuts = trim::trim(&mut draft, self.room);
        let edits = if self.allow_edits { &draft.edits[..] } else { &[] };

        let mut working = Working::new(self.room);
        // Removing and renaming free names that new components may take, and the other edits may
        // name new components.
        working.remove_and_rename(edits);
        working.add_components(&draft.components);
        working.rearrange(edits);
        working.add_connections(&draft.connections, self.max_connections);

        let Working { components, connections, edits, problems, .. } = working;
        let edits = edits.into_values().collect();
        Checked { draft, components, connections, edits, problems, cuts }
    }
}
