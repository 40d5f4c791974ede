//! Edits to a room's flows, decisions and sections.

use std::iter;

use charrette_proto::design::v1::{DecisionRecord, Flow, Section};
use charrette_proto::time::Timestamp;

use super::Editor;
use crate::change::defaults;
use crate::limits::CheckEntry;
use crate::{Error, quote};

impl Editor {
    /// Replaces the flow with this id, or adds it.
    pub fn set_flow(&mut self, mut flow: Flow) -> Result<(), Error> {
        if !self.flows.contains(&flow.id) {
            self.claim_id(&mut flow.id, 'f')?;
        }
        flow.check()?;
        if let Some(step) = flow.steps.iter().find(|step| !self.edges.contains(&step.edge)) {
            return Err(Error::unknown("edge", &step.edge));
        }
        self.flows.put(flow);
        Ok(())
    }

    pub fn remove_flow(&mut self, id: &str) -> Result<(), Error> {
        self.flows.remove(id).map(drop).ok_or_else(|| Error::unknown("flow", id))
    }

    /// Replaces the section with this id, or adds it.
    pub fn set_section(&mut self, mut section: Section) -> Result<(), Error> {
        if !self.sections.contains(&section.id) {
            self.claim_id(&mut section.id, 's')?;
        }
        section.check()?;
        self.sections.put(section);
        Ok(())
    }

    pub fn remove_section(&mut self, id: &str) -> Result<(), Error> {
        self.sections.remove(id).map(drop).ok_or_else(|| Error::unknown("section", id))
    }

    /// Replaces the decision with this id, or adds it. With no time of its own, it keeps the time
    /// of the one that it replaces, or is made `now`.
    pub fn set_decision(
        &mut self,
        mut decision: DecisionRecord,
        now: Option<Timestamp>,
    ) -> Result<(), Error> {
        let time = match self.decisions.get(&decision.id) {
            Some(old) => old.decided_at,
            None => self.claim_id(&mut decision.id, 'd').map(|_| now)?,
        };
        decision.decided_at = decision.decided_at.or(time);
        decision.check()?;
        defaults::fill_decision(&mut decision);
        decision.nodes.iter().try_for_each(|id| self.node(id).map(drop))?;
        self.check_successor(&decision)?;
        self.decisions.put(decision);
        Ok(())
    }

    /// Those that it superseded pass to its own successor, if it has one.
    pub fn remove_decision(&mut self, id: &str) -> Result<(), Error> {
        let removed = self.decisions.remove(id).ok_or_else(|| Error::unknown("decision", id))?;
        for earlier in self.decisions.iter_mut().filter(|earlier| earlier.superseded_by == id) {
            earlier.superseded_by.clone_from(&removed.superseded_by);
        }
        Ok(())
    }

    fn check_successor(&self, decision: &DecisionRecord) -> Result<(), Error> {
        let first = &decision.superseded_by;
        if first.is_empty() {
            return Ok(());
        }
        let next = |id: &&String| self.decisions.get(id).map(|later| &later.superseded_by);
        let mut successors = iter::successors(Some(first), next).take(self.decisions.slots() + 1);
        if successors.any(|id| *id == decision.id) {
            let title = quote(&decision.title);
            return Err(Error::Invalid(format!("the decision {title} would supersede itself")));
        }
        if self.decisions.contains(first) { Ok(()) } else { Err(Error::unknown("decision", first)) }
    }
}
