//! Chooses between a first attempt and its repair.
//!
//! What was sound in the first attempt is put back before the two are compared, so a repair gains
//! nothing by leaving it out.

mod losses;
mod restore;

use charrette_diagram::{document::same_title, names::key};
use charrette_proto::design::v1::{Component, End, Plan, end::Target};

use super::{Checked, Checker};
use crate::{designer::draft, text::mentions};

impl Checker<'_> {
    /// The repaired plan, if it has fewer problems than the `first` attempt.
    ///
    /// A planned component that it lacks counts as a problem, and is put back if it wins anyway.
    pub fn improve(&self, first: &Checked, repair: draft::Repair) -> Option<Checked> {
        let draft::Repair { graph, document } = repair;
        if !self.allow_edits && !graph.edits.is_empty() {
            return None;
        }
        let (mut draft, mut cuts) = (first.draft.clone(), first.cuts.clone());
        let mut missing = 0;
        if graph != draft::Graph::default() {
            let restored = self.restore(first, graph);
            // Trimming it would take out what the first attempt kept.
            if restored.graph.components.len() > self.lengths.components
                || restored.graph.connections.len() > self.lengths.connections
            {
                return None;
            }
            name_ends(&mut draft.document, first, &restored.attempt);
            (draft.graph, missing) = (restored.graph, restored.missing_components);
            cuts.extend(restored.warnings);
        }
        overlay(&mut draft.document, document);

        let mut repaired = self.check(draft);
        if repaired.problems.len() + missing >= first.problems.len() {
            return None;
        }
        cuts.extend(losses::warnings(first, &repaired));
        repaired.cuts.splice(..0, cuts);
        Some(repaired)
    }
}

/// Makes the first attempt's document name new components by name, since a repair may renumber.
fn name_ends(document: &mut draft::Document, first: &Checked, repaired: &Plan) {
    let steps = document.flows.iter_mut().flat_map(|flow| &mut flow.steps);
    let ends = steps.flat_map(|step| [&mut step.from, &mut step.to]);
    for end in ends.chain(document.decisions.iter_mut().flat_map(|it| &mut it.nodes)) {
        let mut drafted = first.draft.graph.components.iter();
        if let Some(component) = drafted.find(|it| !it.id.is_empty() && key(&it.id) == key(end)) {
            end.clone_from(&component.name);
        }
        let planned = first.plan.components.iter().find(|it| key(&it.name) == key(end));
        if let Some(now) = planned.and_then(|it| counterpart(it, &first.plan, repaired)) {
            end.clone_from(&now.name);
        }
    }
}

/// Puts each part of a repair in place of the one with its title, or adds it. An empty part does
/// not count, so a repair cannot empty the document.
fn overlay(document: &mut draft::Document, repair: draft::Document) {
    fn put<T>(parts: &mut Vec<T>, new: impl Iterator<Item = T>, title: impl Fn(&T) -> &str) {
        for part in new {
            match parts.iter_mut().find(|old| same_title(title(old), title(&part))) {
                Some(old) => *old = part,
                None => parts.push(part),
            }
        }
    }
    let draft::Document { flows, decisions, sections } = repair;
    let flows = flows.into_iter().filter(|flow| !flow.steps.is_empty());
    put(&mut document.flows, flows, |flow| &flow.title);
    let decisions = decisions.into_iter().filter(|decision| !decision.choice.trim().is_empty());
    put(&mut document.decisions, decisions, |decision| &decision.title);
    let sections = sections.into_iter().filter(|section| !section.text.trim().is_empty());
    put(&mut document.sections, sections, |section| &section.title);
}

/// What became of a planned component: it kept its name, or kept its id under a fresh name that
/// only adds or drops words. An id alone proves nothing, since models renumber.
fn counterpart<'a>(planned: &Component, first: &Plan, repaired: &'a Plan) -> Option<&'a Component> {
    let same_name = |a: &Component, b: &Component| key(&a.name) == key(&b.name);
    let is_fresh = |new: &Component| !first.components.iter().any(|old| same_name(old, new));
    let is_similar = |new: &Component| {
        let (old, new) = (key(&planned.name), key(&new.name));
        mentions(&old, &new) || mentions(&new, &old)
    };
    let components = || repaired.components.iter();
    (components().find(|new| same_name(new, planned))).or_else(|| {
        components().find(|new| new.id == planned.id && is_fresh(new) && is_similar(new))
    })
}

/// What tells an end of `plan` apart in `repaired`: a node's id, or a new component's name there.
fn identity<'a>(end: Option<&'a End>, plan: &'a Plan, repaired: &'a Plan) -> &'a str {
    match end.and_then(|end| end.target.as_ref()) {
        Some(Target::NodeId(id)) => id,
        Some(Target::ComponentId(id)) => {
            let planned = plan.components.iter().find(|component| component.id == *id);
            planned.map_or("", |it| &counterpart(it, plan, repaired).unwrap_or(it).name)
        }
        None => "",
    }
}

/// The [`identity`] of both ends of a connection or a step.
fn identities<'a>(
    (from, to): (&'a Option<End>, &'a Option<End>),
    plan: &'a Plan,
    repaired: &'a Plan,
) -> (&'a str, &'a str) {
    (identity(from.as_ref(), plan, repaired), identity(to.as_ref(), plan, repaired))
}

fn name_of(end: &Option<End>) -> &str {
    end.as_ref().map_or("", |end| &end.name)
}
