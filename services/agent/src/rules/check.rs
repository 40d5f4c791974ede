//! Trims, validates and cleans a drafted plan.
//!
//! Validating and cleaning are one pass, so they cannot disagree: each step keeps what is sound
//! and notes a problem for what is not. What is kept is drawn into a copy of the room at once, so
//! later steps are checked against what the canvas will really hold.

#[cfg(test)]
mod agreement_tests;
mod components;
#[cfg(test)]
mod connection_tests;
mod connections;
mod document;
#[cfg(test)]
mod document_tests;
#[cfg(test)]
mod edit_tests;
mod edits;
#[cfg(test)]
mod flow_tests;
mod flows;
mod groups;
mod islands;
mod problem;
mod repair;
#[cfg(test)]
mod repair_tests;
mod review;
#[cfg(test)]
mod review_tests;
#[cfg(test)]
mod tests;
mod trim;
mod validation;

use charrette_proto::design::v1::Plan;
pub use components::kind_named;
pub use problem::Problem;
pub use trim::Lengths;
use validation::Validation;

use crate::{designer::draft, room::RoomView};

/// What drafts are checked against.
#[derive(Clone, Copy, Debug)]
pub struct Checker<'a> {
    pub room: &'a RoomView<'a>,
    pub max_connections: Option<usize>,
    pub lengths: Lengths,
    pub allow_edits: bool,
    /// The user's words, if a review's errors that they did not ask for are to be repaired.
    pub request: Option<&'a str>,
}

/// A plan that is safe to draw, and what was wrong with its draft.
#[derive(Debug, Default)]
pub struct Checked {
    /// The draft after trimming.
    pub draft: draft::Plan,
    /// Without its warnings.
    pub plan: Plan,
    /// What a repair could put right.
    pub problems: Vec<Problem>,
    /// What clean-up changed that is not worth a repair, or that no repair could put right.
    pub notes: Vec<String>,
    /// What trimming or a repair took out of `draft`.
    pub cuts: Vec<String>,
    /// The titles of the flows that lost every step. One of the `notes` tells of each.
    pub lost_flows: Vec<String>,
    /// Something was left out because edits are not allowed.
    pub wants_edits: bool,
}

impl Checked {
    /// Everything that the user should be told.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let is_noted = |problem: &Problem| matches!(problem, Problem::BadStep { flow, .. } if self.lost_flows.contains(flow));
        let problems =
            self.problems.iter().filter(move |it| !is_noted(it)).filter_map(Problem::warning);
        self.cuts.iter().chain(&self.notes).cloned().chain(problems)
    }
}

impl Checker<'_> {
    pub fn check(&self, mut draft: draft::Plan) -> Checked {
        let cuts = self.trim(&mut draft);
        let mut validation = self.validate(&draft);
        validation.review(self.request);
        let Validation { plan, problems, notes, lost_flows, wants_edits, .. } = validation;
        Checked { draft, plan, problems, notes, cuts, lost_flows, wants_edits }
    }

    /// Only what would be drawn, with no review.
    pub fn clean(&self, mut draft: draft::Plan) -> Plan {
        self.trim(&mut draft);
        self.validate(&draft).plan
    }

    /// Returns what was cut.
    fn trim(&self, draft: &mut draft::Plan) -> Vec<String> {
        let cuts = trim::trim(draft, self.lengths, self.room);
        edits::put_kinds_after_technologies(&mut draft.graph.edits);
        cuts
    }

    fn validate(&self, draft: &draft::Plan) -> Validation<'_> {
        let draft::Plan { graph, document, .. } = draft;
        let edits = if self.allow_edits { &graph.edits[..] } else { &[] };

        let mut validation = Validation::new(self.room, self.allow_edits);
        validation.add_groups(&graph.groups);
        // Removing and renaming free names that new components may take, and the other edits may
        // name new components.
        validation.remove_and_rename(edits);
        validation.add_components(&graph.components);
        validation.rearrange(edits);
        validation.flag_empty_groups();
        validation.add_connections(&graph.connections);
        // A flow may add a link, so links are judged after it.
        validation.add_flows(&document.flows);
        if let Some(limit) = self.max_connections {
            validation.flag_overloaded(limit);
        }
        validation.flag_islands();
        validation.note_stranded();
        validation.add_decisions(&document.decisions);
        validation.add_sections(&document.sections);
        validation.drop_parts(edits);
        validation.flag_stale_prose();
        validation.add_remarks(draft);
        validation.plan.edits = std::mem::take(&mut validation.edits).into_values().collect();
        validation
    }
}
