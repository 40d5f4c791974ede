//! Chooses between a first attempt and its repair.

use charrette_diagram::names::key;
use charrette_proto::design::v1::{Component, Edit, End, Plan, end::Target};

use super::{Checked, Checker};
use crate::{designer::draft, limits, text::mentions};

impl Checker<'_> {
    /// The repaired graph, if it has fewer problems than the `first` attempt.
    ///
    /// A planned component that it lacks counts as a problem, and is put back if it wins anyway.
    pub fn improve(&self, first: &Checked, repair: draft::Graph) -> Option<Checked> {
        if repair.is_empty() || (!self.allow_edits && !repair.edits.is_empty()) {
            return None;
        }
        let sound = self.sound_draft(first);
        let mut repaired = self.check_with_forgotten_edits(repair, first, sound.edits);
        let is_missing = |planned: &&Component| counterpart(planned, first, &repaired).is_none();
        let missing: Vec<_> = first.components.iter().filter(is_missing).collect();
        if repaired.problems.len() + missing.len() >= first.problems.len()
            || repaired.draft.components.len() + missing.len() > limits::COMPONENTS
        {
            return None;
        }

        if !missing.is_empty() {
            let mut whole = repaired.draft.clone();
            // By name, since the repair may have given their ids to other components.
            let lost = |name: &str| missing.iter().any(|component| component.name == name);
            let components = sound.components.into_iter().filter(|component| lost(&component.name));
            whole
                .components
                .extend(components.map(|c| draft::Component { id: String::new(), ..c }));
            for (typed, drafted) in first.connections.iter().zip(sound.connections) {
                let (Some(from), Some(to)) = (&typed.from, &typed.to) else { continue };
                if lost(&from.name) || lost(&to.name) {
                    whole.connections.push(draft::Connection {
                        from: name_now(from, first, &repaired).unwrap_or(drafted.from),
                        to: name_now(to, first, &repaired).unwrap_or(drafted.to),
                        ..drafted
                    });
                }
            }
            repaired = self.check(whole);
        }
        repaired.cuts.splice(..0, first.cuts.iter().cloned());
        Some(repaired)
    }

    /// Checks a repair, with the first attempt's sound edits to components that it does not edit.
    fn check_with_forgotten_edits(
        &self,
        repair: draft::Graph,
        first: &Checked,
        sound_edits: Vec<draft::Edit>,
    ) -> Checked {
        let repaired = self.check(repair);
        let is_forgotten = |edit: &Edit| repaired.edits.iter().all(|it| it.target != edit.target);
        let edits = first.edits.iter().zip(sound_edits);
        let mut whole = repaired.draft.clone();
        whole.edits.extend(edits.filter(|(edit, _)| is_forgotten(edit)).map(|(_, draft)| draft));
        if whole.edits.len() == repaired.draft.edits.len() { repaired } else { self.check(whole) }
    }

    /// What clean-up kept of an attempt, as a draft.
    fn sound_draft(&self, checked: &Checked) -> draft::Graph {
        let plan = Plan {
            components: checked.components.clone(),
            connections: checked.connections.clone(),
            edits: checked.edits.clone(),
            ..Default::default()
        };
        self.room.recall(&plan).graph
    }
}

/// What became of a planned component: it kept its name, or kept its id under a fresh name that
/// only adds or drops words. An id alone proves nothing, since models renumber.
fn counterpart<'a>(
    planned: &Component,
    first: &Checked,
    repaired: &'a Checked,
) -> Option<&'a Component> {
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

/// The name that a new component of the first attempt has in the repaired graph.
fn name_now(end: &End, first: &Checked, repaired: &Checked) -> Option<String> {
    let Some(Target::ComponentId(id)) = &end.target else { return None };
    let planned = first.components.iter().find(|component| component.id == *id)?;
    Some(counterpart(planned, first, repaired).unwrap_or(planned).name.clone())
}
