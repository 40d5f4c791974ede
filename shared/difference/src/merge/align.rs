//! Giving the other room's elements the ids that they have, or will have, in this one.

use std::collections::{BTreeMap, HashMap, HashSet};

use charrette_diagram::{delta, ids, names};
use charrette_proto::canvas::v1::{Alias, Room};
use charrette_proto::design::v1::view::Subject;

use super::Start;
use super::lists::{Item, by_id};
use crate::ids::Ids;
use crate::matching::{Matching, Pairs};

/// The base and the other room, in which one id now means one thing.
pub struct Aligned {
    pub base: Room,
    pub theirs: Room,
    /// The ids of `theirs` that were replaced.
    pub aliases: Vec<Alias>,
}

/// From an id in the other room to the id in this one.
type Renaming = BTreeMap<String, String>;

impl Aligned {
    pub fn new(ours: &Room, from: &Room, start: Start) -> Self {
        let (base, known) = match start {
            Start::Shared { room, aliases } => {
                let known = aliases.iter().map(|it| (it.from_id.clone(), it.id.clone())).collect();
                let known = unique(room, known, Ids::of_all([ours, room, from]));
                (renamed(room, &known), known)
            }
            Start::Given { room, aliases } => (
                room.clone(),
                aliases.iter().map(|it| (it.id.clone(), it.from_id.clone())).collect(),
            ),
            Start::Unrelated => Default::default(),
        };
        let known = unique(from, known, Ids::of_all([ours, &base, from]));
        let theirs = renamed(from, &known);
        let new = additions(&base, ours, &theirs, Ids::of_all([ours, &base, from, &theirs]));
        let theirs = renamed(&theirs, &new);

        let aliases = (ids::all(from).zip(ids::all(&theirs)).filter(|(old, new)| old != new))
            .map(|(from_id, id)| Alias { from_id: from_id.into(), id: id.into() })
            .collect();
        let base = match start {
            Start::Shared { .. } | Start::Given { .. } => base,
            Start::Unrelated => replaced_part(ours, &theirs),
        };
        Self { base, theirs, aliases }
    }

    /// Whether the other room has changed since the base.
    pub fn has_news(&self) -> bool {
        let mut change = delta::diff(&self.base, &self.theirs);
        change.adoptions.clear();
        !delta::is_empty(&change)
    }
}

/// The renaming, and a free id for each element of `room` that would then share one.
fn unique(room: &Room, mut renaming: Renaming, mut free: Ids) -> Renaming {
    let mut used = HashSet::new();
    let (aliased, others): (Vec<_>, Vec<_>) =
        ids::all(room).partition(|id| renaming.contains_key(*id));
    for id in aliased.into_iter().chain(others) {
        if !used.insert(renaming.get(id).map_or(id, String::as_str).to_owned()) {
            renaming.insert(id.to_owned(), free.claim(id));
        }
    }
    renaming
}

/// What both sides have added is one thing if it matches, as in a comparison. Any other addition
/// of theirs whose id is taken gets another.
fn additions(base: &Room, ours: &Room, theirs: &Room, free: Ids) -> Renaming {
    let Matching { nodes, edges, groups, flows, decisions, sections, .. } =
        Matching::new(ours, theirs);
    let views = Pairs::new(&ours.views, &theirs.views)
        .by(|it| Some(&it.id))
        .by(|it| Some(names::key(&it.title)));
    let taken = ids::all(base).chain(ids::all(ours)).collect();
    let mut additions = Additions { taken, free, renaming: Renaming::new() };
    additions.pair(&base.nodes, &nodes);
    additions.pair(&base.edges, &edges);
    additions.pair(&base.groups, &groups);
    additions.pair(&base.flows, &flows);
    additions.pair(&base.decisions, &decisions);
    additions.pair(&base.sections, &sections);
    additions.pair(&base.views, &views);
    additions.renaming
}

struct Additions<'a> {
    taken: HashSet<&'a str>,
    free: Ids,
    renaming: Renaming,
}

impl Additions<'_> {
    fn pair<T: Item>(&mut self, base: &[T], pairs: &Pairs<T>) {
        let base: HashMap<_, _> = by_id(base);
        let is_new = |item: &&T| !base.contains_key(item.id());
        for (ours, theirs) in pairs.iter().filter(|(_, theirs)| is_new(theirs)) {
            let id = match ours.filter(is_new) {
                Some(ours) => ours.id().to_owned(),
                None if self.taken.contains(theirs.id()) => self.free.claim(theirs.id()),
                None => continue,
            };
            self.renaming.insert(theirs.id().to_owned(), id);
        }
    }
}

fn renamed(room: &Room, renaming: &Renaming) -> Room {
    let mut room = room.clone();
    ids::replace(&mut room, |candidate| renaming.get(candidate.id).cloned());
    let flows = room.flows.iter_mut().map(|flow| &mut flow.id);
    let decisions = room.decisions.iter_mut().flat_map(|it| [&mut it.id, &mut it.superseded_by]);
    let sections = room.sections.iter_mut().map(|section| &mut section.id);
    let views = room.views.iter_mut().flat_map(|view| {
        let flow = match &mut view.subject {
            Some(Subject::Flow(id)) => Some(id),
            _ => None,
        };
        flow.into_iter().chain([&mut view.id])
    });
    for id in flows.chain(decisions).chain(sections).chain(views) {
        if let Some(new) = renaming.get(id) {
            id.clone_from(new);
        }
    }
    room
}

/// The base for an unrelated room. What is in it becomes as they have it, and the rest stays.
fn replaced_part(ours: &Room, theirs: &Room) -> Room {
    let shared: HashSet<_> = ids::all(theirs).collect();
    let mut base = Room { records: Vec::new(), omissions: Vec::new(), ..ours.clone() };
    base.decisions.retain(|it| shared.contains(it.id()));
    base.sections.retain(|it| shared.contains(it.id()));
    base.views.retain(|it| shared.contains(it.id()));
    base
}
