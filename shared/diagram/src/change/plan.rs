//! Resolving a plan against the room as it is now.

mod drawing;
mod order;

use charrette_proto::canvas::v1::{ChangeKind, Room};
use charrette_proto::design::v1::{Brief, Component, Connection, DesignRecord, Edit, Plan};
use charrette_proto::time::Timestamp;

use self::drawing::name_of;
pub use self::drawing::{Drawing, NotDrawn};
use super::warnings::Warnings;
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
    /// Flows added or replaced.
    pub flows: u32,
    /// Sections of the plan's own that were added or replaced.
    pub sections: u32,
}

/// [`apply_plan_at`] for a caller with no clock. The plan's decisions get no time.
pub fn apply_plan(
    room: &Room,
    plan: &Plan,
    brief: Option<&Brief>,
    layout: &impl Layout,
) -> Result<(Outcome, Tally), Error> {
    apply_plan_at(room, plan, brief, None, layout)
}

/// Draws a plan: its groups, its edits, its additions and then its document, whose decisions are
/// made `now`. What no longer applies becomes a warning.
///
/// New ids are derived from the plan's, so the same plan and room always give the same outcome.
pub fn apply_plan_at(
    room: &Room,
    plan: &Plan,
    brief: Option<&Brief>,
    now: Option<Timestamp>,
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
    check_size(plan)?;

    let mut run = Run {
        drawing: Drawing::new(room, &plan.id),
        warnings: Vec::new(),
        tally: Tally::default(),
    };
    for group in &plan.groups {
        let nested = run.drawing.add_group(group);
        run.report(nested, || {
            format!("putting {} in {}", quote(&group.name), quote(&group.parent))
        })?;
    }
    let (early, late) = order::split(&plan.edits);
    early.into_iter().try_for_each(|edit| run.edit(edit))?;
    plan.components.iter().try_for_each(|component| run.add_component(component))?;
    late.into_iter().try_for_each(|edit| run.edit(edit))?;
    plan.connections.iter().try_for_each(|connection| run.add_connection(connection))?;
    run.write_document(plan, now)?;

    let Run { mut drawing, mut warnings, tally } = run;
    warnings.extend(drawing.remove_empty_groups()?);
    let (tidy, beside) = (drawing.wants_tidy(), drawing.beside());
    let (mut after, mended) = drawing.finish()?;
    let mut warnings = Warnings::from(warnings);
    warnings.append(mended);
    after.records.retain(|earlier| earlier.plan_id != plan.id);
    after.records.push(record);
    if tidy {
        layout.tidy(&mut after);
    } else {
        layout.settle(&mut after, beside);
    }

    let mut outcome = Outcome::new(room, after, ChangeKind::Plan, warnings)?;
    outcome.change.plan_id.clone_from(&plan.id);
    outcome.change.summary = summary::describe(&outcome.room, &outcome.change, tidy);
    outcome.plan_title = plan.title.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok((outcome, tally))
}

fn check_size(plan: &Plan) -> Result<(), Error> {
    limits::check_text("the plan's title", &plan.title, limits::MAX_LABEL_CHARS)?;
    let steps = plan.planned_flows.iter().map(|flow| flow.steps.len()).sum();
    let sizes = [
        (
            "entries",
            plan.components.len() + plan.connections.len() + plan.edits.len(),
            limits::MAX_OPS,
        ),
        ("groups", plan.groups.len(), limits::MAX_GROUPS),
        ("flows", plan.planned_flows.len(), limits::MAX_FLOWS),
        ("steps", steps, limits::MAX_OPS),
        ("decisions", plan.decisions.len(), limits::MAX_DECISIONS),
        ("sections", plan.sections.len(), limits::MAX_SECTIONS),
    ];
    match sizes.into_iter().find(|(_, size, max)| size > max) {
        Some((things, _, max)) => {
            Err(Error::Invalid(format!("the plan is over the limit of {max} {things}")))
        }
        None => Ok(()),
    }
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
        let added = self.drawing.add_connection(connection);
        self.tally.edges += u32::from(self.report(added, what)?.is_some());
        Ok(())
    }

    fn write_document(&mut self, plan: &Plan, now: Option<Timestamp>) -> Result<(), Error> {
        for flow in &plan.planned_flows {
            let written = self.drawing.write_flow(flow, &mut self.warnings);
            let changed = self.report(written, || format!("the flow {}", quote(&flow.title)))?;
            self.tally.flows += u32::from(changed == Some(true));
        }
        for decision in &plan.decisions {
            let added = self.drawing.add_decision(decision, now, &mut self.warnings);
            self.report(added, || format!("the decision {}", quote(&decision.title)))?;
        }
        for section in &plan.sections {
            let written = self.drawing.write_section(section);
            let changed =
                self.report(written, || format!("the section {}", quote(&section.title)))?;
            self.tally.sections += u32::from(changed == Some(true));
        }
        self.drawing.write_remarks(plan, &mut self.warnings)
    }

    /// What a step gave, or `None` after a warning if it was skipped.
    fn report<T>(
        &mut self,
        step: Result<T, NotDrawn>,
        what: impl Fn() -> String,
    ) -> Result<Option<T>, Error> {
        match step {
            Ok(value) => Ok(Some(value)),
            Err(NotDrawn::Skipped(reason)) => {
                self.warnings.push(format!("Skipped {}: {reason}.", what()));
                Ok(None)
            }
            Err(NotDrawn::Refused(error)) => Err(error.at(&what())),
        }
    }
}
