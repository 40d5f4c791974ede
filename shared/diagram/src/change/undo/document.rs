//! Keeping the flows, decisions and views sound when others have worked on them since a change.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::{Change, Room};
use charrette_proto::design::v1::view::Subject;
use charrette_proto::design::v1::{DecisionRecord, Flow, View};

use super::additions;
use super::later::LaterChanges;
use crate::change::warnings::Warnings;
use crate::document::is_accepted;
use crate::limits::MAX_LABEL_CHARS;
use crate::lists::{self, Delta, Entry, Item};
use crate::{names, quote};

/// The ids that other people's steps and views rest on, with the ends of the added edges among them.
/// What `change` itself made a flow or a view use does not count.
pub(super) fn used_by_others(
    room: &Room,
    change: &Change,
    later: &LaterChanges,
) -> HashSet<String> {
    let (own_flows, own_views) = (written(&change.flows), written(&change.views));
    let mut used = HashSet::new();
    for flow in room.flows.iter().filter(|flow| later.edited_by_others(&flow.id)) {
        let own: HashSet<_> =
            own_flows.get(flow.id()).into_iter().flat_map(|it| edges(it)).collect();
        used.extend(edges(flow).filter(|edge| !own.contains(edge)));
    }
    for view in room.views.iter().filter(|view| later.edited_by_others(&view.id)) {
        let own = own_views.get(view.id()).and_then(|it| subject(it));
        used.extend(subject(view).filter(|id| Some(*id) != own));
    }
    let added = additions(&change.edges);
    let edges =
        room.edges.iter().filter(|it| added.contains_key(it.id()) && used.contains(it.id()));
    let ends = edges.flat_map(|edge| [&*edge.source, &*edge.target]);
    ends.chain(used.iter().copied()).map(str::to_owned).collect()
}

/// Leaves a flow its steps and a view its subject if the old ones are gone, since mending would
/// remove it whole. `room` is the room before the undo. Returns whether it left any.
pub(super) fn keep_grounded(room: &Room, after: &mut Room, warnings: &mut Warnings) -> bool {
    let earlier = warnings.len();
    let ids: HashSet<_> = lists::ids(after).map(str::to_owned).collect();
    let has_link = |flow: &Flow| edges(flow).any(|edge| ids.contains(edge));
    let flows = by_id(&room.flows);
    for flow in after.flows.iter_mut().filter(|it| !it.steps.is_empty() && !has_link(it)) {
        let Some(now) = flows.get(flow.id()).filter(|now| has_link(now)) else { continue };
        flow.steps.clone_from(&now.steps);
        warnings.push(format!("Left the steps of {}: its old connections are gone.", now.name()));
    }
    let has_subject = |view: &View| subject(view).is_none_or(|id| ids.contains(id));
    let views = by_id(&room.views);
    for view in after.views.iter_mut().filter(|it| !has_subject(it)) {
        let Some(now) = views.get(view.id()).filter(|now| has_subject(now)) else { continue };
        view.subject.clone_from(&now.subject);
        warnings.push(format!("Left what {} shows: what it showed is gone.", now.name()));
    }
    warnings.len() > earlier
}

/// A view is asked for by its title, so one whose old title has been taken gets a number.
pub(super) fn keep_titles_apart(room: &Room, after: &mut Room, warnings: &mut Warnings) {
    let before = by_id(&room.views);
    let (unchanged, retitled): (Vec<_>, Vec<_>) = (after.views.iter_mut())
        .partition(|view| before.get(view.id()).is_some_and(|it| it.title == view.title));
    let mut taken: HashSet<_> = unchanged.iter().map(|view| names::key(&view.title)).collect();
    for view in retitled {
        let old = view.title.clone();
        let mut number = 1;
        while !taken.insert(names::key(&view.title)) {
            number += 1;
            let suffix = format!(" {number}");
            view.title =
                old.chars().take(MAX_LABEL_CHARS - suffix.len()).chain(suffix.chars()).collect();
        }
        if view.title != old {
            let (old, new) = (quote(&old), quote(&view.title));
            warnings.push(format!("The view {old} is back as {new}: its title has been taken."));
        }
    }
}

/// Warns of each decision that holds again beside another of its title. People must choose.
pub(super) fn warn_of_rivals(room: &Room, after: &Room, warnings: &mut Warnings) {
    let held: HashSet<_> = holding(room).map(Item::id).collect();
    let (standing, revived): (Vec<_>, Vec<_>) =
        holding(after).partition(|it| held.contains(it.id()));
    let standing: HashMap<_, _> =
        standing.into_iter().map(|it| (names::key(&it.title), it)).collect();
    for decision in revived {
        let Some(rival) = standing.get(&names::key(&decision.title)) else { continue };
        let [title, choice, other] =
            [&decision.title, &decision.choice, &rival.choice].map(|it| quote(it));
        warnings.push(format!("Two decisions called {title} now hold: {choice} and {other}."));
    }
}

fn holding(room: &Room) -> impl Iterator<Item = &DecisionRecord> {
    room.decisions.iter().filter(|it| is_accepted(it))
}

fn edges(flow: &Flow) -> impl Iterator<Item = &str> {
    flow.steps.iter().map(|step| step.edge.as_str())
}

fn subject(view: &View) -> Option<&str> {
    match view.subject.as_ref()? {
        Subject::Around(id) | Subject::Group(id) | Subject::Flow(id) => Some(id),
        Subject::Overview(_) => None,
    }
}

fn by_id<T: Item>(items: &[T]) -> HashMap<&str, &T> {
    items.iter().map(|item| (item.id(), item)).collect()
}

/// What a change added or updated, as it left it.
fn written<D: Delta>(deltas: &[D]) -> HashMap<&str, &D::Item> {
    deltas.iter().filter_map(|delta| delta.step().to).map(|item| (item.id(), item)).collect()
}
