//! Resolving a plan against the room as it is now.

mod drawing;
mod order;

use charrette_proto::canvas::v1::{ChangeKind, Room};
use charrette_proto::design::v1::{Brief, Component, Connection, DesignRecord, Edit, Plan};

use self::drawing::name_of;
pub use self::drawing::{Drawing, NotDrawn};
use super::{Layout, Outcome, summary};
use crate::limits::{self, CheckEntry};
use crate::{Error, quote};

/// How much of a plan took effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Components added.
    pub nodes: u32,
    /// Connections added.
    pub edges: u32,
    /// Edits applied.
    pub edits: u32,
}

/// Draws a plan: its edits first, then its additions. What no longer applies becomes a warning.
///
/// New ids are derived from the plan's, so the same plan and room always give the same outcome.
pub fn apply_plan(
    room: &Room,
    plan: &Plan,
    brief: Option<&Brief>,
    layout: &impl Layout,
) -> Result<(Outcome, Tally), Error> {
    let record = DesignRecord {
        plan_id: plan.id.clone(),
        brief: brief.cloned(),
        summary: plan.summary.clone(),
        flows: plan.flows.clone(),
        decisions: plan.decisions.clone(),
        assumptions: plan.assumptions.clone(),
    };
    record.check()?;
    if plan.components.len() + plan.connections.len() + plan.edits.len() > limits::MAX_OPS {
        let cause = format!("the plan is over the limit of {} entries", limits::MAX_OPS);
        return Err(Error::Invalid(cause));
    }

    let mut run = Run {
        drawing: Drawing::new(room, &plan.id),
        warnings: Vec::new(),
        tally: Tally::default(),
    };
    let (early, late) = order::split(&plan.edits);
    early.into_iter().try_for_each(|edit| run.edit(edit))?;
    plan.components.iter().try_for_each(|component| run.add_component(component))?;
    late.into_iter().try_for_each(|edit| run.edit(edit))?;
    plan.connections.iter().try_for_each(|connection| run.add_connection(connection))?;

    let Run { mut drawing, warnings, tally } = run;
    if tally.edits > 0 {
        drawing.remove_emptied_groups()?;
    }
    let (tidy, beside) = (drawing.wants_tidy(), drawing.beside());
    let mut after = drawing.finish()?;
    after.records.retain(|earlier| earlier.plan_id != plan.id);
    after.records.push(record);
    if tidy {
        layout.tidy(&mut after);
    } else {
        layout.settle(&mut after, beside);
    }

    let mut outcome = Outcome::new(room, after, ChangeKind::Plan, warnings)?;
    outcome.change.plan_id.clone_from(&plan.id);
    outcome.change.summary = summary::describe(&outcome.change, tidy);
    Ok((outcome, tally))
}

/// A plan being drawn: each step is counted, becomes a warning, or refuses the plan.
struct Run<'a> {
    drawing: Drawing<'a>,
    warnings: Vec<String>,
    tally: Tally,
}

impl Run<'_> {
    fn edit(&mut self, edit: &Edit) -> Result<(), Error> {
        match self.drawing.edit(edit) {
            Ok(()) => self.tally.edits += 1,
            Err(NotDrawn::Skipped(reason)) => {
                let what = match edit.description.trim().trim_end_matches('.') {
                    "" => "an edit".to_owned(),
                    description => format!("the edit {}", quote(description)),
                };
                self.warnings.push(format!("Skipped {what}: {reason}."));
            }
            Err(NotDrawn::Refused(error)) => return Err(error.at("an edit")),
        }
        Ok(())
    }

    fn add_component(&mut self, component: &Component) -> Result<(), Error> {
        match self.drawing.add_component(component) {
            Ok(_) => self.tally.nodes += 1,
            Err(NotDrawn::Skipped(reason)) => {
                self.warnings.push(format!("{reason}, so it was not drawn again."));
            }
            Err(NotDrawn::Refused(error)) => {
                return Err(error.at(&format!("component {}", quote(&component.name))));
            }
        }
        Ok(())
    }

    fn add_connection(&mut self, connection: &Connection) -> Result<(), Error> {
        let what = || {
            let (from, to) = (name_of(connection.from.as_ref()), name_of(connection.to.as_ref()));
            format!("the connection from {from} to {to}")
        };
        match self.drawing.add_connection(connection) {
            Ok(()) => self.tally.edges += 1,
            Err(NotDrawn::Skipped(reason)) => {
                self.warnings.push(format!("Skipped {}: {reason}.", what()));
            }
            Err(NotDrawn::Refused(error)) => return Err(error.at(&what())),
        }
        Ok(())
    }
}
