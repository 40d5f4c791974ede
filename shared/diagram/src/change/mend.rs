//! Mending the flows, decisions and views that used something which a change took away.

mod views;

use std::collections::{HashMap, HashSet};
use std::iter;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{DecisionRecord, FlowStep};
use charrette_proto::diagram::v1::Edge;

use super::warnings::Warnings;
use crate::document::{Stale, each_stale, first_stale};
use crate::lists::{Entry, Item};
use crate::wording::{ends_of, name_of};
use crate::{Error, limits, quote};

/// What a change has taken away, and what took its place.
#[derive(Clone, Debug, Default)]
pub(super) struct Losses {
    /// The node that each merged node went into.
    survivors: HashMap<String, String>,
    /// The edge that each folded edge went into.
    folds: HashMap<String, String>,
    edges: HashMap<String, Edge>,
}

impl Losses {
    pub fn merged(&mut self, id: &str, survivor: &str) {
        // The survivor's id may have been merged away and then added again.
        self.survivors.remove(survivor);
        self.survivors.insert(id.to_owned(), survivor.to_owned());
    }

    pub fn folded(&mut self, edge: Edge, into: &str) {
        self.folds.remove(into);
        self.folds.insert(edge.id.clone(), into.to_owned());
        self.removed(edge);
    }

    pub fn removed(&mut self, edge: Edge) {
        self.edges.insert(edge.id.clone(), edge);
    }

    /// The node that `id` has been merged into, or `id` itself.
    pub fn survivor_of<'a>(&'a self, id: &'a str) -> &'a str {
        chain(&self.survivors, id).last().unwrap_or(id)
    }
}

/// A room whose document has caught up with a change.
pub(super) struct Mended {
    pub room: Room,
    pub warnings: Warnings,
    pub losses: Losses,
}

impl Mended {
    /// The first of the stale texts: more than anyone would mend at once.
    pub fn stale_prose(&self, before: &Room) -> Vec<Stale> {
        first_stale(before, &self.room, &|id| self.losses.survivors.contains_key(id))
    }

    /// The room, if it is within the limits, with the warnings and one more for each stale text.
    pub fn checked(self, before: &Room) -> Result<(Room, Warnings), Error> {
        let Self { room, mut warnings, losses } = self;
        limits::check_capacity(&room)?;
        let was_merged = |id: &str| losses.survivors.contains_key(id);
        each_stale(before, &room, &was_merged, |stale| warnings.push(stale.to_string()));
        Ok((room, warnings))
    }
}

/// `id`, what it went into, what that went into, and so on.
fn chain<'a>(next: &'a HashMap<String, String>, id: &'a str) -> impl Iterator<Item = &'a str> {
    iter::successors(Some(id), |id| next.get(*id).map(String::as_str))
}

/// Leaves no step on a missing edge, no decision on a missing node or successor, and no view of
/// what is gone. Warns of each thing that the document lost, or that now means something else.
pub(super) fn mend(before: &Room, room: &mut Room, losses: &Losses, warnings: &mut Warnings) {
    if !room.flows.is_empty() {
        mend_flows(before, room, losses, warnings);
    }
    if !room.views.is_empty() {
        views::mend(before, room, losses, warnings);
    }
    let nodes: HashSet<_> = room.nodes.iter().map(Item::id).collect();
    let decisions: HashSet<_> = room.decisions.iter().map(|it| it.id.clone()).collect();
    for decision in &mut room.decisions {
        for id in mend_subjects(decision, &nodes, losses) {
            let (title, name) = (quote(&decision.title), quote(name_of(before, &id)));
            warnings
                .push(format!("The decision {title} is no longer about {name}, which is gone."));
        }
        if !decisions.contains(&decision.superseded_by) || decision.superseded_by == decision.id {
            decision.superseded_by.clear();
        }
    }
}

/// Points a decision at the survivors of its nodes, and returns those that have none.
fn mend_subjects(
    decision: &mut DecisionRecord,
    nodes: &HashSet<&str>,
    losses: &Losses,
) -> Vec<String> {
    let (mut lost, mut seen) = (Vec::new(), HashSet::new());
    for id in std::mem::take(&mut decision.nodes) {
        let now = chain(&losses.survivors, &id).find(|id| nodes.contains(id)).map(str::to_owned);
        match now {
            Some(now) if seen.insert(now.clone()) => decision.nodes.push(now),
            Some(_) => {}
            None => lost.push(id),
        }
    }
    lost
}

fn mend_flows(before: &Room, room: &mut Room, losses: &Losses, warnings: &mut Warnings) {
    let mut flows = std::mem::take(&mut room.flows);
    let links = Links::new(before, room, losses);
    flows.retain_mut(|flow| {
        let (title, had_steps) = (quote(&flow.title), !flow.steps.is_empty());
        let (mut number, mut of_steps) = (0, Vec::new());
        flow.steps.retain_mut(|step| {
            number += 1;
            let is_kept = links.reattach(step);
            if !is_kept {
                let old =
                    links.old.get(step.edge.as_str()).copied().or(losses.edges.get(&step.edge));
                let ends =
                    old.map(|edge| format!(" {}", ends_of(before, edge))).unwrap_or_default();
                of_steps.push(format!(
                    "Removed step {number} of the flow {title}: the connection{ends} is gone."
                ));
            } else if let Some(edge) = links.redirected(&step.edge) {
                let ends = ends_of(room, edge);
                of_steps.push(format!(
                    "Step {number} of the flow {title} now uses a connection {ends}."
                ));
            }
            is_kept
        });
        let is_emptied = had_steps && flow.steps.is_empty();
        if is_emptied {
            warnings
                .push(format!("Removed {}: every connection that it used is gone.", flow.name()));
        } else {
            warnings.extend(of_steps);
        }
        !is_emptied
    });
    room.flows = flows;
}

/// The edges before and after a change.
struct Links<'a> {
    old: HashMap<&'a str, &'a Edge>,
    now: HashMap<&'a str, &'a Edge>,
    /// The edges that the change added, by their ends.
    added: HashMap<(&'a str, &'a str), Vec<&'a Edge>>,
    losses: &'a Losses,
}

impl<'a> Links<'a> {
    fn new(before: &'a Room, room: &'a Room, losses: &'a Losses) -> Self {
        let by_id = |room: &'a Room| room.edges.iter().map(|edge| (edge.id(), edge)).collect();
        let (old, now): (HashMap<_, _>, _) = (by_id(before), by_id(room));
        let mut added: HashMap<_, Vec<_>> = HashMap::new();
        for edge in room.edges.iter().filter(|edge| !old.contains_key(edge.id())) {
            added.entry((&*edge.source, &*edge.target)).or_default().push(edge);
        }
        Self { old, now, added, losses }
    }

    /// Moves a step whose edge is gone to the edge that it was folded into, or to one that the
    /// change drew between the same ends. False if there is neither.
    fn reattach(&self, step: &mut FlowStep) -> bool {
        let folded = chain(&self.losses.folds, &step.edge).find_map(|id| self.now.get(id));
        let redrawn = || {
            let lost = self.losses.edges.get(&step.edge)?;
            let (source, target) = self.ends_now(lost);
            let likest = |ends| {
                self.added.get(&ends)?.iter().min_by_key(|edge| edge.delivery != lost.delivery)
            };
            let same_way = likest((source, target)).map(|edge| (edge, false));
            same_way.or_else(|| Some((likest((target, source))?, true)))
        };
        let Some((edge, is_reversed)) = folded.map(|edge| (edge, false)).or_else(redrawn) else {
            return false;
        };
        step.edge.clone_from(&edge.id);
        step.reply ^= is_reversed;
        true
    }

    /// The edge, if the change gave it other ends than a merge would.
    fn redirected(&self, id: &str) -> Option<&'a Edge> {
        let (old, now) = (self.old.get(id)?, *self.now.get(id)?);
        (self.ends_now(old) != self.ends_now(now)).then_some(now)
    }

    fn ends_now(&self, edge: &'a Edge) -> (&'a str, &'a str) {
        (self.losses.survivor_of(&edge.source), self.losses.survivor_of(&edge.target))
    }
}
