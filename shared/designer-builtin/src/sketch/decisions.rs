//! Keeps a sketch's decisions true as its components change.

use charrette_designer::draft::{Action, Decision, Plan};
use charrette_diagram::document::{mentions, rewrite, same_title};
use itertools::Itertools;

use super::{Id, Sketch};

const AFTER_REMOVAL: &str = "The earlier choice needed a component that was removed";

/// Takes a plan's edits of a drawn component out of it, with the decisions that they brought.
pub(crate) fn take_back(plan: &mut Plan, reference: &String) {
    let count = plan.graph.edits.len();
    plan.graph.edits.retain(|edit| edit.target != *reference && edit.value != *reference);
    if plan.graph.edits.len() < count {
        // Those that another removal needs are made again.
        let decisions = &mut plan.document.decisions;
        decisions.retain(|it| it.rationale != AFTER_REMOVAL && !it.nodes.contains(reference));
    }
}

impl Sketch {
    /// Records a decision about these nodes, replacing any planned one with the same title.
    pub fn decide(&mut self, decision: Decision, about: impl IntoIterator<Item = Id>) {
        let nodes = about.into_iter().map(|id| self.reference(id)).collect();
        let decision = Decision { nodes, ..decision };
        match self.decisions.iter_mut().find(|earlier| earlier.title == decision.title) {
            Some(earlier) => *earlier = decision,
            None => self.decisions.push(decision),
        }
    }

    /// Drops the decisions that chose a node or were about it alone, or passes them to its heir.
    pub(super) fn withdraw_from_decisions(&mut self, id: Id, heir: Option<Id>) {
        let (names, name) = (self.names(), self.name(id).to_owned());
        let (reference, heir) = (self.reference(id), heir.map(|heir| self.reference(heir)));
        self.decisions.retain_mut(|decision| {
            let was_about_it = decision.nodes.contains(&reference);
            let nodes = decision.nodes.drain(..);
            let nodes =
                nodes.filter_map(|it| if it == reference { heir.clone() } else { Some(it) });
            decision.nodes = nodes.unique().collect();
            let is_orphan = was_about_it && decision.nodes.is_empty();
            !is_orphan && !mentions(&decision.choice, &name, names.iter().map(String::as_str))
        });
    }

    /// Supersedes the room's decisions that chose a removed node, or were only about removed ones.
    pub fn supersede_for_removals(&mut self, recorded: &[Decision]) {
        let removals = self.edits.iter().filter(|edit| edit.action == Action::Remove);
        let targets = removals.map(|edit| &edit.target).collect_vec();
        let removed = self.nodes.iter().map(|node| &node.component);
        let removed = removed.filter(|it| targets.contains(&&it.id)).collect_vec();
        let names = self.names();
        for old in recorded {
            let chose = |name: &str| mentions(&old.choice, name, names.iter().map(String::as_str));
            let nodes = old.nodes.iter().filter(|it| !targets.contains(it)).cloned().collect_vec();
            let is_void = removed.iter().any(|it| chose(&it.name))
                || (nodes.is_empty() && !old.nodes.is_empty());
            let is_decided = self.decisions.iter().any(|new| {
                same_title(&new.title, &old.title) || same_title(&new.supersedes, &old.title)
            });
            if is_void && !is_decided {
                self.decisions.push(Decision {
                    title: old.title.clone(),
                    choice: "Left open".into(),
                    rationale: AFTER_REMOVAL.into(),
                    nodes,
                    ..Decision::default()
                });
            }
        }
    }

    /// Writes a node's new name wherever the plan's prose has its present one.
    pub(super) fn rename_in_prose(&mut self, id: Id, new: &str) {
        let (names, old) = (self.names(), self.name(id).to_owned());
        let decisions =
            self.decisions.iter_mut().flat_map(|it| [&mut it.choice, &mut it.rationale]);
        let flows = self.flows.iter_mut().flat_map(|flow| {
            flow.steps.iter_mut().map(|step| &mut step.text).chain([&mut flow.title])
        });
        let sections = self.sections.iter_mut().map(|section| &mut section.text);
        for text in decisions.chain(flows).chain(sections) {
            *text = rewrite(text, &old, new, names.iter().map(String::as_str));
        }
    }

    fn names(&self) -> Vec<String> {
        self.ids().map(|id| self.name(id).to_owned()).collect()
    }
}
