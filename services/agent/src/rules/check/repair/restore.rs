//! Puts back into a repair's graph what was sound in the first attempt.

use std::{collections::HashSet, mem::discriminant};

use charrette_diagram::{change::joined_label, names::key};
use charrette_proto::design::v1::{
    Component, Connection, Edit, End, Plan, edit::Action, end::Target,
};
use itertools::Itertools;

use super::{counterpart, identities, identity, name_of};
use crate::{
    designer::draft,
    rules::check::{Checked, Checker, Problem, islands::leads_to},
};

/// A repair's graph, made whole.
pub struct Restored {
    pub graph: draft::Graph,
    /// The repair's graph as it came, after clean-up.
    pub attempt: Plan,
    pub missing_components: usize,
    pub warnings: Vec<String>,
}

impl Checker<'_> {
    pub(super) fn restore(&self, first: &Checked, mut graph: draft::Graph) -> Restored {
        let sound = self.room.recall(&first.plan).graph;
        // A repair with no components gives only what it adds, so it has left nothing out.
        let only_adds = graph.components.is_empty();
        if only_adds {
            graph.components.clone_from(&sound.components);
        }
        let check = |graph: &draft::Graph| {
            self.clean(draft::Plan { graph: graph.clone(), ..Default::default() })
        };
        let mut warnings = Vec::new();

        let edited = check(&graph).edits;
        for (edit, drafted) in first.plan.edits.iter().zip(sound.edits) {
            match edited.iter().find(|new| takes_place_of(new, edit)) {
                None => graph.edits.push(drafted),
                Some(new) if same_action(new, edit) => {}
                Some(_) => {
                    warnings.push(format!("The repair dropped the edit “{}”.", edit.description));
                }
            }
        }
        let attempt = check(&graph);

        let mut missing_components = 0;
        for (planned, drafted) in first.plan.components.iter().zip(sound.components) {
            let now = counterpart(planned, &first.plan, &attempt).map(|now| key(&now.name));
            match graph.components.iter_mut().find(|it| Some(key(&it.name)) == now) {
                Some(component) => fill_gaps(component, drafted),
                None if now.is_some() => {}
                None if is_review_error(planned, first) => {
                    warnings.push(format!("The repair dropped {}.", planned.name));
                }
                None => {
                    // By name, since the repair may have given its id to another component.
                    graph.components.push(draft::Component { id: String::new(), ..drafted });
                    missing_components += 1;
                }
            }
        }
        for group in sound.groups {
            if graph.groups.iter().all(|new| key(&new.name) != key(&group.name)) {
                graph.groups.push(group);
            }
        }

        let (dropped, kept) = self.lost_links(first, &attempt, sound.connections);
        let names = |links: &[Lost<'_>]| {
            links
                .iter()
                .map(|(it, _)| format!("{} to {}", name_of(&it.from), name_of(&it.to)))
                .join(", ")
        };
        if !dropped.is_empty() {
            warnings.push(format!("The repair dropped these connections: {}.", names(&dropped)));
        }
        if !kept.is_empty() && !only_adds {
            warnings.push(format!(
                "The repair left out these connections, which were put back: {}.",
                names(&kept)
            ));
        }
        graph.connections.extend(kept.into_iter().map(|(_, drafted)| drafted));
        Restored { graph, attempt, missing_components, warnings }
    }

    /// The first attempt's connections that `attempt` lacks: those that may go, and the others.
    ///
    /// One may go if it could have been attached to the wrong component, if a review's error was
    /// about it, or if an end of it was over the connection limit and the repair leads the same way
    /// by other links.
    fn lost_links<'a>(
        &self,
        first: &'a Checked,
        attempt: &Plan,
        sound: Vec<draft::Connection>,
    ) -> (Vec<Lost<'a>>, Vec<Lost<'a>>) {
        let planned = (attempt.connections.iter())
            .into_group_map_by(|it| identities((&it.from, &it.to), attempt, attempt));
        let first_counts = (first.plan.connections.iter())
            .counts_by(|it| identities((&it.from, &it.to), &first.plan, attempt));
        let drawn = self.room.graph.room().edges.iter().map(|it| (&*it.source, &*it.target));
        let links = planned.keys().copied().chain(drawn).into_group_map();
        let (confused, overloaded) = self.suspects(first);

        // The links that code added for flows come last. They were never the designer's.
        let added =
            first.problems.iter().filter(|it| matches!(it, Problem::MissingLink { .. })).count();
        let own = first.plan.connections.iter().zip(sound).dropping_back(added);
        let (mut dropped, mut kept) = (Vec::new(), Vec::new());
        for (link, drafted) in own {
            let (from, to) = identities((&link.from, &link.to), &first.plan, attempt);
            let now = planned.get(&(from, to)).map_or(&[][..], Vec::as_slice);
            if is_kept(link, first_counts.get(&(from, to)).is_some_and(|count| *count > 1), now) {
                continue;
            }
            let touches = |names: &HashSet<String>| {
                [&link.from, &link.to].into_iter().any(|end| names.contains(&key(name_of(end))))
            };
            let may_go = touches(&confused)
                || is_in_review_error(link, first)
                || (touches(&overloaded) && leads_to(&links, from, to));
            let end = |end: &Option<End>, drafted: String| match end
                .as_ref()
                .and_then(|it| it.target.as_ref())
            {
                Some(Target::ComponentId(_)) => {
                    identity(end.as_ref(), &first.plan, attempt).to_owned()
                }
                Some(Target::NodeId(_)) | None => drafted,
            };
            let (from, to) = (end(&link.from, drafted.from), end(&link.to, drafted.to));
            let list = if may_go { &mut dropped } else { &mut kept };
            list.push((link, draft::Connection { from, to, ..drafted }));
        }
        (dropped, kept)
    }

    /// The keys of the names that stood for two components, and of those over the connection limit.
    fn suspects(&self, first: &Checked) -> (HashSet<String>, HashSet<String>) {
        let (mut confused, mut overloaded) = (HashSet::new(), HashSet::new());
        for problem in &first.problems {
            match problem {
                Problem::AlreadyOnCanvas { name, .. } | Problem::DuplicateName { name } => {
                    confused.insert(key(name));
                }
                Problem::DuplicateId { id, .. } => {
                    let holders =
                        first.draft.graph.components.iter().filter(|it| it.id.trim() == id);
                    confused.extend(holders.map(|holder| key(&holder.name)));
                    let existing = self.room.refs.resolve(id);
                    confused.extend(existing.map(|index| key(&self.room.component(index).label)));
                }
                Problem::TooManyConnections { name, .. } => drop(overloaded.insert(key(name))),
                _ => {}
            }
        }
        (confused, overloaded)
    }
}

/// The names of the components of each error that a review found in the first attempt.
fn review_errors(first: &Checked) -> impl Iterator<Item = &[String]> {
    first.problems.iter().filter_map(|problem| match problem {
        Problem::ReviewError { names, .. } => Some(names.as_slice()),
        _ => None,
    })
}

/// Whether a component is all that an error is about, as a queue that nothing reads is.
fn is_review_error(component: &Component, first: &Checked) -> bool {
    review_errors(first).any(|names| names == [component.name.as_str()])
}

/// Whether a link joins two components of one error, or ends on an error's only component.
fn is_in_review_error(link: &Connection, first: &Checked) -> bool {
    review_errors(first).any(|names| {
        let ends = [&link.from, &link.to].map(name_of);
        names.iter().filter(|name| ends.contains(&name.as_str())).count() >= names.len().min(2)
    })
}

/// A connection of the first attempt, and its draft in the repair's names.
type Lost<'a> = (&'a Connection, draft::Connection);

/// Whether one of a repair's connections between the same ends stands for `link`. A repair may
/// change a lone link's delivery or reword it, but not keep half of a pair or of a joined label.
fn is_kept(link: &Connection, is_one_of_two: bool, now: &[&Connection]) -> bool {
    now.iter().any(|new| {
        let is_half = !new.label.is_empty()
            && joined_label(&link.label, &new.label).is_none()
            && joined_label(&new.label, &link.label).is_some();
        !is_half && (!is_one_of_two || new.delivery == link.delivery)
    })
}

/// Gives a repaired component the fields that the repair did not repeat.
fn fill_gaps(component: &mut draft::Component, first: draft::Component) {
    if component.kind.is_empty() && component.role.is_none() {
        (component.kind, component.role) = (first.kind, first.role);
    }
    for (field, first) in [
        (&mut component.technology, first.technology),
        (&mut component.responsibility, first.responsibility),
        (&mut component.group, first.group),
    ] {
        if field.is_empty() {
            *field = first;
        }
    }
    if component.replicas == 0 {
        component.replicas = first.replicas;
    }
}

fn same_action(one: &Edit, other: &Edit) -> bool {
    one.action.as_ref().map(discriminant) == other.action.as_ref().map(discriminant)
}

/// Whether a repair's edit settles what an edit of the first attempt was about.
fn takes_place_of(new: &Edit, old: &Edit) -> bool {
    let target = |end: &Option<End>| end.as_ref().and_then(|end| end.target.clone());
    new.target == old.target
        && match (&new.action, &old.action) {
            (Some(Action::Disconnect(new)), Some(Action::Disconnect(old))) => {
                target(&new.other) == target(&old.other)
            }
            (Some(Action::Relabel(new)), Some(Action::Relabel(old))) => {
                target(&new.to) == target(&old.to)
            }
            (Some(Action::Drop(new)), Some(Action::Drop(old))) => new == old,
            (Some(Action::Remove(_) | Action::Merge(_)), _)
            | (_, Some(Action::Remove(_) | Action::Merge(_))) => true,
            _ => same_action(new, old),
        }
}
