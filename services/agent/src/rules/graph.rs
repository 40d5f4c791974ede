//! Trims, validates and cleans a drafted graph.
//!
//! Validating and cleaning are one pass, so they cannot disagree: each step keeps what is sound
//! and notes a problem for what is not. What is kept is drawn into a copy of the room at once, so
//! later steps are checked against what the canvas will really hold.

#[cfg(test)]
mod agreement_tests;
mod components;
mod connections;
mod edits;
mod problem;
mod repair;
#[cfg(test)]
mod tests;
mod trim;
mod validation;

use charrette_proto::design::v1::{Component, Connection, Edit};
pub use problem::Problem;
use validation::Validation;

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

        let mut validation = Validation::new(self.room);
        // Removing and renaming free names that new components may take, and the other edits may
        // name new components.
        validation.remove_and_rename(edits);
        validation.add_components(&draft.components);
        validation.rearrange(edits);
        validation.add_connections(&draft.connections, self.max_connections);

        let Validation { components, connections, edits, problems, .. } = validation;
        let edits = edits.into_values().collect();
        Checked { draft, components, connections, edits, problems, cuts }
    }
}
