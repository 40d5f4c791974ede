//! Checks a plan's decisions and prose, and its edits that drop a flow or a section.

use charrette_diagram::{
    change::NotDrawn,
    document::{is_accepted, same_title},
    names::key,
    quote,
};
use charrette_proto::design::v1::{
    Decision, DecisionRecord, Edit, End, PlannedSection,
    edit::{self, drop::Part},
};
use itertools::Itertools;

use super::{Problem, edits::distinct, problem::EditFault, validation::Validation};
use crate::{
    designer::draft::{self, Action},
    limits::chars,
    text::clip,
};

/// For prose that was given no title.
const UNTITLED: &str = "Notes";

impl<'a> Validation<'a> {
    /// A repair cannot reword a summary or an assumption, so what is stale in them is only noted.
    pub fn add_remarks(&mut self, draft: &draft::Plan) {
        self.plan.title = self.label(&draft.title);
        self.plan.summary = self.prose(&draft.summary, chars::PARAGRAPH);
        self.plan.assumptions = self.lines(&draft.assumptions, chars::SENTENCE);
        if let Err(cause) = self.drawing.write_remarks(&self.plan, &mut self.notes) {
            self.notes.push(format!("The summary and assumptions do not fit the room: {cause}."));
        }
        for problem in self.stale_prose() {
            if !self.problems.contains(&problem) {
                self.notes.extend(problem.warning());
            }
        }
    }

    /// Whether the plan may replace a part of the room's document. If not, the user is told.
    pub fn may_replace(&mut self, part: &str, title: &str, written_by_plan: &str) -> bool {
        let may = self.allow_edits || !written_by_plan.is_empty();
        if !may {
            self.wants_edits = true;
            self.notes.push(format!(
                "The {part} {} stays as it is: a person wrote it, and edits are not allowed.",
                quote(title)
            ));
        }
        may
    }

    /// Whether writing a part changed the drawing. The user is told if it could not be written.
    pub fn changed(&mut self, written: Result<bool, NotDrawn>, part: &str, title: &str) -> bool {
        written.unwrap_or_else(|cause| {
            self.notes.push(format!("The {part} {} was left out: {cause}.", quote(title)));
            false
        })
    }

    pub fn flag_stale_prose(&mut self) {
        self.problems.extend(self.stale_prose());
    }

    fn stale_prose(&self) -> Vec<Problem> {
        // Only an edit takes anything away.
        if self.edits.is_empty() {
            return Vec::new();
        }
        self.drawing.stale_prose().into_iter().map(Problem::StaleProse).collect()
    }

    pub fn add_decisions(&mut self, decisions: &[draft::Decision]) {
        for draft in decisions.iter().dedup() {
            let choice = self.line(&draft.choice, chars::SENTENCE);
            let title = self.line(&draft.title, chars::SENTENCE);
            let title = if title.is_empty() { choice.clone() } else { title };
            let rationale = self.line(&draft.rationale, chars::PARAGRAPH);
            if title.is_empty() {
                if !rationale.is_empty() {
                    self.notes.push("A decision with no title and no choice was left out.".into());
                }
            } else if self.plan.decisions.iter().any(|earlier| same_title(&earlier.title, &title)) {
                self.notes.push(format!("A second decision on {} was left out.", quote(&title)));
            } else {
                let decision = Decision {
                    alternatives: self.lines(&draft.alternatives, chars::SENTENCE),
                    nodes: self.subjects(&title, &draft.nodes),
                    supersedes: self.superseded(&title, &draft.supersedes),
                    title,
                    choice,
                    rationale,
                };
                // A decision that the room already has may still supersede another.
                let supersedes_another = self.accepted().any(|old| {
                    old.id == decision.supersedes && !same_title(&old.title, &decision.title)
                });
                let added = self.drawing.add_decision(&decision, None, &mut self.notes);
                if self.changed(
                    added.map(|is_new| is_new || supersedes_another),
                    "decision",
                    &decision.title,
                ) {
                    self.plan.decisions.push(decision);
                }
            }
        }
    }

    fn accepted(&self) -> impl Iterator<Item = &'a DecisionRecord> + use<'a> {
        let decisions = self.room.graph.room().decisions.iter();
        decisions.filter(|decision| is_accepted(decision))
    }

    /// The components that a decision is about, but for those that the plan removes.
    fn subjects(&mut self, title: &str, nodes: &[String]) -> Vec<End> {
        let named = nodes.iter().filter(|node| !node.trim().is_empty());
        let (known, unknown): (Vec<_>, Vec<_>) = named
            .map(|node| self.resolve(node).ok_or_else(|| self.describe(node)))
            .partition_result();
        if !unknown.is_empty() {
            let (title, unknown) = (quote(title), clip(&unknown.join(", "), chars::PARAGRAPH));
            self.notes.push(format!(
                "The decision {title} is not linked to what does not exist: {unknown}."
            ));
        }
        let present = known.into_iter().unique().filter(|index| !self.is_removed(*index));
        present.map(|index| self.end(index)).collect()
    }

    /// The id of the decision that one replaces: the one that it names, else the one with its title.
    fn superseded(&mut self, title: &str, named: &str) -> String {
        let named = named.trim();
        let find =
            |title: &str| self.accepted().find(|it| it.id == title || same_title(&it.title, title));
        let (by_name, by_title) = (find(named).filter(|_| !named.is_empty()), find(title));
        let is_recorded = |it: &DecisionRecord| it.id == named || same_title(&it.title, named);
        if !named.is_empty() && !self.room.graph.room().decisions.iter().any(is_recorded) {
            let (title, named) = (quote(title), quote(named));
            self.notes.push(format!(
                "The decision {title} cannot supersede {named}, which is not recorded."
            ));
        }
        by_name.or(by_title).map(|decision| decision.id.clone()).unwrap_or_default()
    }

    pub fn add_sections(&mut self, sections: &[draft::Section]) {
        // Two sections with one title are one section.
        let mut joined: Vec<(String, String)> = Vec::new();
        for section in sections.iter().dedup() {
            let title = self.line(&section.title, chars::SENTENCE);
            let title = if title.is_empty() { UNTITLED.to_owned() } else { title };
            match joined.iter_mut().find(|(earlier, _)| same_title(earlier, &title)) {
                Some((_, text)) => *text = format!("{text}\n\n{}", section.text),
                None => joined.push((title, section.text.clone())),
            }
        }
        joined.into_iter().for_each(|(title, text)| self.add_section(title, &text));
    }

    fn add_section(&mut self, title: String, drafted: &str) {
        let sections = &self.room.graph.room().sections;
        let replaces = sections.iter().find(|section| same_title(&section.title, &title));
        let whole = self.room.refs.prose(drafted, usize::MAX);
        if whole.is_empty() {
            self.notes.push(format!("The section {} has no text and was left out.", quote(&title)));
            return;
        }
        if let Some(old) = replaces
            && ([&whole, drafted.trim()].contains(&old.text.trim())
                || !self.may_replace("section", &old.title, &old.plan_id))
        {
            return;
        }
        let text = clip(&whole, chars::SECTION);
        if text != whole {
            let title = quote(&title);
            self.notes
                .push(format!("The section {title} was cut to {} characters.", chars::SECTION));
        }
        let section = PlannedSection { title, text, replaces: replaces.cloned() };
        let written = self.drawing.write_section(&section);
        if self.changed(written, "section", &section.title) {
            self.plan.sections.push(section);
        }
    }

    pub fn drop_parts(&mut self, edits: &[draft::Edit]) {
        for (place, edit) in distinct(edits).filter(|(_, edit)| edit.action == Action::Drop) {
            if let Err(fault) = self.drop_part(place, edit) {
                self.flag_edit(edit, fault);
            }
        }
    }

    /// `value` only has to say `flow` or `section` when one of each has the title.
    fn drop_part(&mut self, place: usize, edit: &draft::Edit) -> Result<(), EditFault> {
        let (room, has_title) =
            (self.room.graph.room(), |title: &str| same_title(title, &edit.target));
        let flow = room.flows.iter().find(|flow| has_title(&flow.title));
        let section = room.sections.iter().find(|section| has_title(&section.title));
        let (part, description, is_rewritten) = match (flow, section, key(&edit.value).as_str()) {
            (Some(flow), None, _) | (Some(flow), _, "flow") => (
                Part::Flow(flow.clone()),
                format!("Drop the flow “{}”", flow.title),
                self.plan.planned_flows.iter().any(|new| has_title(&new.title)),
            ),
            (None, Some(section), _) | (_, Some(section), "section") => (
                Part::Section(section.clone()),
                format!("Drop the section “{}”", section.title),
                self.plan.sections.iter().any(|new| has_title(&new.title)),
            ),
            (Some(_), Some(_), _) => return Err(EditFault::AmbiguousTitle),
            (None, None, _) => return Err(EditFault::UnknownTitle),
        };
        let action = Some(edit::Action::Drop(edit::Drop { part: Some(part) }));
        if !is_rewritten && self.edits.values().all(|earlier| earlier.action != action) {
            let edit = Edit { target: None, description, action };
            self.drawing.edit(&edit)?;
            self.edits.insert(place, edit);
        }
        Ok(())
    }
}
