//! Which elements of two rooms are the same thing: by origin, then id, then name.

use std::collections::HashMap;
use std::hash::Hash;

use charrette_diagram::document::{is_accepted, title_key};
use charrette_diagram::graph::is_note;
use charrette_diagram::origin::{identity, is_scanned};
use charrette_diagram::{names, technology};
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{DecisionRecord, Flow, Section};
use charrette_proto::diagram::v1::{Edge, Group, Node};

use crate::scanned::{self, Scanned};

/// The elements of an older and a newer room, paired list by list.
#[derive(Clone, Debug)]
pub struct Matching<'a> {
    pub nodes: Pairs<'a, Node>,
    pub edges: Pairs<'a, Edge>,
    pub groups: Pairs<'a, Group>,
    pub flows: Pairs<'a, Flow>,
    pub decisions: Pairs<'a, DecisionRecord>,
    pub sections: Pairs<'a, Section>,
    old_ids: HashMap<&'a str, &'a str>,
}

impl<'a> Matching<'a> {
    pub fn new(old: &'a Room, new: &'a Room) -> Self {
        let mut matching = Self::without_edges(old, new, pair_nodes(old, new, |_, _| true));
        matching.pair_edges();
        matching
    }

    /// A room and what was just read, with their links not yet paired.
    pub(crate) fn of_reading(room: &'a Room, read: &'a Room) -> Self {
        // Two sources may use one id, such as Mermaid's `A`, for different things.
        let mut nodes = pair_nodes(room, read, |old, _| old.origin.is_none());
        nodes.unpair(scanned::is_omitted_namesake(room, read));
        Self::without_edges(room, read, nodes)
    }

    fn without_edges(old: &'a Room, new: &'a Room, nodes: Pairs<'a, Node>) -> Self {
        let groups =
            Pairs::new(&old.groups, &new.groups).by(|it| Some(&it.id)).by(|it| name(&it.label));
        let old_ids = (nodes.both().map(|(old, new)| (&*new.id, &*old.id)))
            .chain(groups.both().map(|(old, new)| (&*new.id, &*old.id)))
            .collect();
        Self {
            nodes,
            groups,
            old_ids,
            edges: Pairs::new(&old.edges, &new.edges),
            flows: Pairs::new(&old.flows, &new.flows)
                .by(|it| Some(&it.id))
                .by(|it| Some(title_key(&it.title))),
            decisions: Pairs::new(&old.decisions, &new.decisions)
                .by(|it| Some(&it.id))
                .by(|it| Some((title_key(&it.title), &it.choice)))
                .by(|it| Some((title_key(&it.title), is_accepted(it)))),
            sections: Pairs::new(&old.sections, &new.sections)
                .by(|it| Some(&it.id))
                .by(|it| Some(title_key(&it.title))),
        }
    }

    /// The id that a node, edge or group of the newer room has in the older.
    pub fn old_id(&self, new_id: &str) -> Option<&'a str> {
        self.old_ids.get(new_id).copied()
    }

    /// Lets a node of the older room stand for one of the newer as the end of its links.
    pub(crate) fn stand_in(&mut self, old_id: &'a str, new_id: &'a str) {
        self.old_ids.insert(new_id, old_id);
    }

    /// A link's name is its ends. Many formats number their links, so an id alone proves nothing.
    pub(crate) fn pair_edges(&mut self) {
        let old_ids = &self.old_ids;
        let ends = |side, edge: &'a Edge| {
            let end = |id: &'a String| match side {
                Side::Old => Some(id.as_str()),
                Side::New => old_ids.get(id.as_str()).copied(),
            };
            Some((end(&edge.source)?, end(&edge.target)?))
        };
        let origin = |edge: &'a Edge| identity(edge.origin.as_ref());
        let place = |edge: &'a Edge| {
            edge.origin.as_ref().filter(|it| is_scanned(it)).map(|it| (&it.source, &it.file))
        };
        let keeps_an_end = |old: &Edge, new: &Edge| {
            let ends = [(&old.source, &new.source), (&old.target, &new.target)];
            old.origin.is_none()
                && new.origin.is_none()
                && ends.iter().any(|(old, new)| old_ids.get(new.as_str()) == Some(&old.as_str()))
        };
        let edges = &mut self.edges;
        edges.pair(|side, it| Some((origin(it)?, ends(side, it)?)), |_, _| true);
        // A key that has changed may have passed to a link in another file.
        edges.pair(|_, it| Some((origin(it)?, place(it)?)), |_, _| true);
        edges.pair(|side, it| Some((place(it)?, ends(side, it)?)), |_, _| true);
        edges.pair(|_, it| origin(it), |_, _| true);
        edges.pair(|side, it| Some((&it.id, &it.label, ends(side, it)?)), |_, _| true);
        edges.pair(|side, it| Some((names::key(&it.label), ends(side, it)?)), |_, _| true);
        edges.pair(|side, it| Some((&it.id, ends(side, it)?)), |_, _| true);
        edges.pair(ends, |_, _| true);
        edges.pair(|_, it| Some(&it.id), keeps_an_end);
        self.old_ids.extend(self.edges.both().map(|(old, new)| (&*new.id, &*old.id)));
    }
}

/// `same_id` says whether two nodes that share an id are the same node.
fn pair_nodes<'a>(
    old: &'a Room,
    new: &'a Room,
    same_id: fn(&Node, &Node) -> bool,
) -> Pairs<'a, Node> {
    let origin = |node: &'a Node| identity(node.origin.as_ref());
    let named = |node: &Node, label: &str| Some((is_note(node), name(label)?));
    let scanned = [old, new].map(scanned::components);
    let file = |node: &'a Node| node.origin.as_ref().filter(|it| is_scanned(it)).map(|it| &it.file);
    // A file that was imported twice leaves two nodes with one origin. A name in the same file counts
    // for more than a key in another, since a name clash can pass a key to a new component.
    let mut pairs = Pairs::new(&old.nodes, &new.nodes)
        .by(|it| Some((origin(it)?, file(it)?, &it.id)))
        .by(|it| Some((origin(it)?, file(it)?)))
        .by_likeness(&scanned, |it| (it.name, it.file))
        .by(|it| Some((origin(it)?, &it.id)))
        .by(origin)
        .by_likeness(&scanned, |it| it.name)
        .by_likeness(&scanned, |it| &it.loose_name)
        .by_likeness(&scanned, |it| &it.short_name);
    pairs.pair(|_, it| Some(&it.id), same_id);
    pairs.by(|it| named(it, &it.label)).by(|it| named(it, technology::bare_label(it))).by(|it| {
        let last_read = it.origin.as_ref().and_then(|origin| origin.last_read.as_ref());
        named(it, last_read.map_or(&it.label, |read| &read.label))
    })
}

/// The form in which labels match. People put spaces where files cannot, as in "Cart Service".
fn name(label: &str) -> Option<String> {
    Some(names::key(label).replace(' ', "")).filter(|name| !name.is_empty())
}

#[derive(Clone, Copy)]
enum Side {
    Old,
    New,
}

/// Two lists, in which each item has at most one partner in the other.
#[derive(Clone, Debug)]
pub struct Pairs<'a, T> {
    old: &'a [T],
    new: &'a [T],
    is_kept: Vec<bool>,
    /// For each of `new`, the index of its partner in `old`.
    partners: Vec<Option<usize>>,
}

impl Pairs<'_, Node> {
    /// Pairs the scanned components that have equal keys, the most alike first.
    fn by_likeness<'s, K: Eq + Hash>(
        mut self,
        scanned: &'s [HashMap<&str, Scanned<'s>>; 2],
        key: impl Fn(&'s Scanned<'s>) -> K,
    ) -> Self {
        // Each bit asks for one more likeness, and a higher bit for one that says more.
        for wanted in (0..8).rev() {
            let key = |side: Side, node: &Node| {
                let it = scanned[side as usize].get(&*node.id)?;
                Some((
                    key(it),
                    (wanted & 4 != 0).then_some(it.technology),
                    (wanted & 2 != 0).then_some(&it.neighbours),
                    (wanted & 1 != 0).then_some(it.responsibility),
                ))
            };
            self.pair(key, |_, _| true);
        }
        self
    }
}

impl<'a, T> Pairs<'a, T> {
    /// Each item of the newer list in order, with its partner if it has one.
    pub fn iter(&self) -> impl Iterator<Item = (Option<&'a T>, &'a T)> {
        self.partners.iter().map(|&index| Some(&self.old[index?])).zip(self.new)
    }

    /// The items that are in both, the older first.
    pub fn both(&self) -> impl Iterator<Item = (&'a T, &'a T)> {
        self.iter().filter_map(|(old, new)| Some((old?, new)))
    }

    /// The items that only the newer list has.
    pub fn added(&self) -> impl Iterator<Item = &'a T> {
        self.iter().filter_map(|(old, new)| old.is_none().then_some(new))
    }

    /// The items that only the older list has.
    pub fn removed(&self) -> impl Iterator<Item = &'a T> {
        self.old.iter().zip(&self.is_kept).filter_map(|(old, is_kept)| (!is_kept).then_some(old))
    }

    pub(crate) fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old, new, is_kept: vec![false; old.len()], partners: vec![None; new.len()] }
    }

    fn unpair(&mut self, is_wrong: impl Fn(&T, &T) -> bool) {
        for (new, partner) in self.new.iter().zip(&mut self.partners) {
            if let Some(index) = partner.take_if(|index| is_wrong(&self.old[*index], new)) {
                self.is_kept[index] = false;
            }
        }
    }

    pub(crate) fn by<K: Eq + Hash>(mut self, key: impl Fn(&'a T) -> Option<K>) -> Self {
        self.pair(|_, item| key(item), |_, _| true);
        self
    }

    /// Pairs, in order, the items with no partner yet that have equal keys and that `agree`.
    fn pair<K: Eq + Hash>(
        &mut self,
        key: impl Fn(Side, &'a T) -> Option<K>,
        agree: impl Fn(&T, &T) -> bool,
    ) {
        let mut waiting: HashMap<K, Vec<usize>> = HashMap::new();
        for (index, old) in self.old.iter().enumerate().rev() {
            if !self.is_kept[index]
                && let Some(key) = key(Side::Old, old)
            {
                waiting.entry(key).or_default().push(index);
            }
        }
        for (new, partner) in self.new.iter().zip(&mut self.partners) {
            if partner.is_none()
                && let Some(indices) = key(Side::New, new).and_then(|key| waiting.get_mut(&key))
                && let Some(index) = indices.pop_if(|index| agree(&self.old[*index], new))
            {
                (*partner, self.is_kept[index]) = (Some(index), true);
            }
        }
    }
}
