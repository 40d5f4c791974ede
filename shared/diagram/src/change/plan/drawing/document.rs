//! A plan's flows, decisions and sections.

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::edit::drop::Part;
use charrette_proto::design::v1::{
    Decision, DecisionRecord, Flow, FlowStep, Plan, PlannedFlow, PlannedSection, PlannedStep,
    Section,
};
use charrette_proto::time::Timestamp;

use super::{Drawing, NotDrawn, name_of};
use crate::document::{ASSUMPTIONS, FLOWS, OVERVIEW, decisions, is_accepted, sections, titled};
use crate::graph::{carrier, joins};
use crate::lists::Item;
use crate::{Error, count, quote};

impl Drawing<'_> {
    /// Adds a flow, or replaces the one with its title. Returns whether that changed anything.
    ///
    /// A step with no link is left out, with one of the `warnings`. The flow is skipped if no step
    /// is left, or if a person has written under its title since the plan was made.
    pub fn write_flow(
        &mut self,
        planned: &PlannedFlow,
        warnings: &mut Vec<String>,
    ) -> Result<bool, NotDrawn> {
        let PlannedFlow { title, per_second, steps: planned_steps, replaces } = planned;
        let flows = &self.editor.flows;
        let old = titled(flows.iter(), title)
            .or_else(|| flows.get(&titled(&self.edited().flows, title)?.id));
        let id = old.map(|old| old.id.clone()).unwrap_or_default();
        let (mut steps, mut skipped) = (Vec::new(), Vec::new());
        for (step, number) in planned_steps.iter().zip(1..) {
            match self.step(step) {
                Ok(step) => steps.push(step),
                Err(reason) => skipped.push((number, reason)),
            }
        }
        if steps.is_empty() {
            let reason = skipped.into_iter().next().map(|(_, reason)| reason);
            return Err(reason.unwrap_or_else(|| NotDrawn::Skipped("it has no steps".into())));
        }
        warnings.extend(skipped.iter().map(|(number, reason)| {
            format!("Skipped step {number} of the flow {}: {reason}.", quote(title))
        }));
        if old.is_some_and(|old| (old.per_second, &old.steps) == (*per_second, &steps)) {
            return Ok(false);
        }
        guard(&self.before.flows, &id, replaces.as_ref(), |flow| &flow.plan_id)?;
        let (title, plan_id) = (title.trim().to_owned(), self.plan_id.clone());
        self.editor.set_flow(Flow { id, title, per_second: *per_second, steps, plan_id })?;
        Ok(true)
    }

    /// Adds a section, or replaces the one with its title. Returns whether that changed anything.
    /// It is skipped if a person has written under its title since the plan was made.
    pub fn write_section(&mut self, planned: &PlannedSection) -> Result<bool, NotDrawn> {
        let PlannedSection { title, text, replaces } = planned;
        let sections = &self.editor.sections;
        let old = titled(sections.iter(), title)
            .or_else(|| sections.get(&titled(&self.edited().sections, title)?.id));
        if old.is_some_and(|old| old.text == *text) {
            return Ok(false);
        }
        let id = old.map(|old| old.id.clone()).unwrap_or_default();
        guard(&self.before.sections, &id, replaces.as_ref(), |section| &section.plan_id)?;
        let (title, plan_id) = (title.trim().to_owned(), self.plan_id.clone());
        self.editor.set_section(Section { id, title, text: text.clone(), plan_id })?;
        Ok(true)
    }

    /// Adds a decision, which supersedes those with its title and the one that it names. Returns
    /// false if it is blank or the room already has it. A node that is gone is left out, with one
    /// of the `warnings`.
    pub fn add_decision(
        &mut self,
        planned: &Decision,
        now: Option<Timestamp>,
        warnings: &mut Vec<String>,
    ) -> Result<bool, NotDrawn> {
        let Some(mut new) = decisions::accepted(planned) else { return Ok(false) };
        for end in &planned.nodes {
            match self.resolve(Some(end)) {
                Ok(id) => new.nodes.push(id),
                Err(reason) => {
                    let title = quote(&new.title);
                    warnings.push(format!("The decision {title} has lost a component: {reason}."));
                }
            }
        }
        let repeated =
            self.editor.decisions.iter().find(|old| decisions::repeats(&new, old)).cloned();
        let is_new = repeated.is_none();
        let new = repeated.unwrap_or_else(|| DecisionRecord { id: self.editor.new_id('d'), ..new });
        let accepted = self.edited().decisions.iter().filter(|old| is_accepted(old));
        let namesake = titled(accepted, &new.title).map(|old| old.id.clone()).unwrap_or_default();
        let also = [planned.supersedes.as_str(), &namesake];
        decisions::supersede(self.editor.decisions.iter_mut(), &new, &also);
        self.editor.set_decision(new, now)?;
        Ok(is_new)
    }

    /// Writes a plan's summary, its flows that have no steps and its assumptions into their sections.
    pub fn write_remarks(&mut self, plan: &Plan, warnings: &mut Vec<String>) -> Result<(), Error> {
        self.write_overview(&plan.summary)?;
        // Each planned flow has its own sentence first.
        let sentences = plan.flows.get(plan.planned_flows.len()..).unwrap_or_default();
        self.list_under(FLOWS, sentences, warnings)?;
        self.list_under(ASSUMPTIONS, &plan.assumptions, warnings)
    }

    /// Makes the summary of the room's first plan its overview, unless it has one. An overview
    /// that this plan added opens the document.
    fn write_overview(&mut self, summary: &str) -> Result<(), Error> {
        let is_first = self.before.records.is_empty() && !summary.trim().is_empty();
        if is_first
            && titled(self.editor.sections.iter().chain(&self.before.sections), OVERVIEW).is_none()
        {
            self.editor
                .set_section(Section { text: summary.to_owned(), ..self.new_section(OVERVIEW) })?;
        }
        let id = titled(self.editor.sections.iter(), OVERVIEW).map(|section| section.id.clone());
        if let Some(id) = id.filter(|id| self.before.sections.iter().all(|old| old.id != *id)) {
            self.editor.sections.move_to_front(&id);
        }
        Ok(())
    }

    /// Adds the items that it lacks to the section with this title. What a person wrote stays theirs.
    fn list_under(
        &mut self,
        title: &str,
        items: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<(), Error> {
        let old = titled(self.editor.sections.iter(), title).cloned();
        let old = old.unwrap_or_else(|| self.new_section(title));
        let mut section = old.clone();
        let left_out = sections::append_items(&mut section.text, items);
        if left_out > 0 {
            let (items, title) = (count(left_out, "item"), quote(title));
            warnings.push(format!("Left {items} out of the section {title}: it is full."));
        }
        if section == old {
            return Ok(());
        }
        if !section.plan_id.is_empty() {
            section.plan_id.clone_from(&self.plan_id);
        }
        self.editor.set_section(section)
    }

    pub(super) fn drop_part(&mut self, part: &Part) -> Result<(), NotDrawn> {
        let removed = match part {
            Part::Flow(flow) => {
                guard(&self.before.flows, &flow.id, Some(flow), |flow| &flow.plan_id)?;
                self.editor.remove_flow(&flow.id)
            }
            Part::Section(section) => {
                guard(&self.before.sections, &section.id, Some(section), |it| &it.plan_id)?;
                self.editor.remove_section(&section.id)
            }
        };
        removed.map_err(|_| NotDrawn::Skipped("it is no longer in the document".into()))
    }

    /// A plan that renames a component may know a part by the title that the rename gives it.
    fn edited(&self) -> &Room {
        self.edited.get_or_init(|| self.room())
    }

    fn new_section(&self, title: &str) -> Section {
        Section { title: title.to_owned(), plan_id: self.plan_id.clone(), ..Section::default() }
    }

    /// A step over the link that runs the way it says, or else over one that runs the other way.
    fn step(&self, planned: &PlannedStep) -> Result<FlowStep, NotDrawn> {
        let PlannedStep { from, to, reply, text, times, bytes } = planned;
        let (sender, receiver) = (self.resolve(from.as_ref())?, self.resolve(to.as_ref())?);
        let source = if *reply { &receiver } else { &sender };
        let links = self.edges().filter(|edge| joins(edge, &sender, &receiver));
        let (its_way, other_way): (Vec<_>, Vec<_>) = links.partition(|edge| edge.source == *source);
        let edge = carrier(its_way, text, *reply).or_else(|| carrier(other_way, text, !reply));
        let Some(edge) = edge else {
            let (from, to) = (name_of(from.as_ref()), name_of(to.as_ref()));
            return Err(NotDrawn::Skipped(format!("no connection joins {from} and {to}")));
        };
        let reply = if sender == receiver { *reply } else { edge.source != sender };
        Ok(FlowStep {
            edge: edge.id.clone(),
            reply,
            text: text.clone(),
            times: *times,
            bytes: *bytes,
        })
    }
}

/// Skips a write to the part `id` if a person wrote it, and it is not what the plan's maker saw.
fn guard<T: Item>(
    parts: &[T],
    id: &str,
    seen: Option<&T>,
    plan_id: fn(&T) -> &String,
) -> Result<(), NotDrawn> {
    match parts.iter().find(|part| part.id() == id) {
        Some(part) if plan_id(part).is_empty() && seen != Some(part) => {
            Err(NotDrawn::Skipped("a person has written it since the plan was made".into()))
        }
        _ => Ok(()),
    }
}
