//! A room beside what a scan or an import has just read: what is new, and what has gone.
//!
//! An update and a check both start here, so that a check passes after an update.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use charrette_diagram::graph::is_async;
use charrette_diagram::origin::{identity, values_of_edge, values_of_node};
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Arrow, Edge, Evidence, Node, Omission, Origin};

use crate::labels::Labels;
use crate::matching::Matching;
use crate::sources;

/// Only a Room's own JSON is read without origins.
const UNNAMED_SOURCE: &str = "json";

pub struct Reading<'a> {
    pub room: &'a Room,
    pub read: &'a Room,
    /// The room is the older side.
    pub matching: Matching<'a>,
    /// Of `read`: what the room lacks, and nobody took out.
    pub new_nodes: Vec<&'a Node>,
    pub new_edges: Vec<&'a Edge>,
    /// Of the room: what matches nothing that was read.
    pub unseen_nodes: Vec<&'a Node>,
    pub unseen_edges: Vec<&'a Edge>,
    sources: HashSet<&'a str>,
    /// The identities in `read`, each with whether it is a link's.
    present: HashSet<(bool, (&'a str, &'a str))>,
}

impl<'a> Reading<'a> {
    /// `room` has [today's keys](crate::keys::follow), and `read` has origins. It speaks for their
    /// sources, so an empty one takes nothing away.
    pub fn new(room: &'a Room, read: &'a Room) -> Self {
        let mut matching = Matching::of_reading(room, read);
        let omissions: HashMap<_, _> =
            room.omissions.iter().map(|it| ((it.link, (&*it.source, &*it.key)), it)).collect();
        let equivalents = sources::equivalents(room, read);
        let shared: HashMap<_, _> = (room.omissions.iter())
            .filter(|it| equivalents.contains(&*it.source))
            .map(|it| ((it.link, &*it.key), it))
            .collect();
        let omission = |link, origin: &'a Option<Origin>| -> Option<&'a Omission> {
            let (source, key) = identity(origin.as_ref())?;
            omissions.get(&(link, (source, key))).or(shared.get(&(link, key))).copied()
        };

        let nodes: HashSet<_> = room.nodes.iter().map(|node| &node.id).collect();
        let (mut new_nodes, mut removed, mut survivors) =
            (Vec::new(), HashSet::new(), HashSet::new());
        for node in matching.nodes.added().collect::<Vec<_>>() {
            match omission(false, &node.origin) {
                None => new_nodes.push(node),
                Some(Omission { into, .. }) if nodes.contains(into) => {
                    matching.stand_in(into, &node.id);
                    survivors.insert(into.as_str());
                }
                Some(_) => _ = removed.insert(&node.id),
            }
        }
        matching.pair_edges();

        let present: HashSet<_> = (read.nodes.iter().map(|node| (false, &node.origin)))
            .chain(read.edges.iter().map(|edge| (true, &edge.origin)))
            .filter_map(|(link, origin)| Some((link, identity(origin.as_ref())?)))
            .collect();
        let sources: HashSet<_> = present.iter().map(|&(_, (source, _))| source).collect();

        let mut links = Links::new(room, &matching, &survivors, &sources);
        let new_edges = (matching.edges.added())
            .filter(|edge| !removed.contains(&edge.source) && !removed.contains(&edge.target))
            .filter(|edge| links.lack(edge, omission(true, &edge.origin).is_some()))
            .collect();

        Self {
            room,
            read,
            new_nodes,
            new_edges,
            unseen_nodes: matching
                .nodes
                .removed()
                .filter(|it| !survivors.contains(&*it.id))
                .collect(),
            unseen_edges: matching
                .edges
                .removed()
                .filter(|it| !links.seen.contains(&*it.id))
                .collect(),
            sources,
            present,
            matching,
        }
    }

    /// Whether an element with this origin came from a source that was read, which now lacks it.
    pub fn has_gone(&self, link: bool, origin: &Option<Origin>) -> bool {
        identity(origin.as_ref()).is_some_and(|identity| {
            self.sources.contains(identity.0) && !self.present.contains(&(link, identity))
        })
    }

    /// Whether the room holds no trace of these sources.
    pub fn is_first(&self) -> bool {
        let nodes = self.room.nodes.iter().flat_map(|node| &node.origin).map(|it| &it.source);
        let mut sources = nodes.chain(self.room.omissions.iter().map(|it| &it.source));
        !sources.any(|source| self.sources.contains(source.as_str()))
    }
}

/// An end of a link that was read: an element of the room, or one that is new to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum End<'a> {
    Drawn(&'a str),
    New(&'a str),
}

/// Finds the links that a room shows without having a partner for them.
struct Links<'a, 'm> {
    matching: &'m Matching<'a>,
    survivors: &'m HashSet<&'a str>,
    /// An edge of the room for each pair of ends, or `None` for one that is about to be added.
    between: HashMap<[End<'a>; 2], Option<&'a Edge>>,
    /// The room's edges from elsewhere that may be read either way, with their ends swapped.
    backwards: HashMap<[End<'a>; 2], &'a Edge>,
    /// The ids of the room's edges that stand for such a link.
    seen: HashSet<&'a str>,
}

impl<'a, 'm> Links<'a, 'm> {
    fn new(
        room: &'a Room,
        matching: &'m Matching<'a>,
        survivors: &'m HashSet<&'a str>,
        sources: &HashSet<&str>,
    ) -> Self {
        let ends = |edge: &'a Edge| [End::Drawn(&edge.source), End::Drawn(&edge.target)];
        // A file says who connects to a queue, and people draw the way that messages go.
        let is_reversible = |edge: &&Edge| {
            edge.origin.as_ref().is_none_or(|it| it.hand_drawn || !sources.contains(&*it.source))
                && (is_async(edge) || matches!(edge.arrow(), Arrow::Both | Arrow::None))
        };
        let swapped = |edge| {
            let [source, target] = ends(edge);
            ([target, source], edge)
        };
        // Of several, the one with a partner is the one that is sure to stay.
        let edges = matching.edges.removed().chain(matching.edges.both().map(|(old, _)| old));
        Self {
            matching,
            survivors,
            between: edges.map(|edge| (ends(edge), Some(edge))).collect(),
            backwards: room.edges.iter().filter(is_reversible).map(swapped).collect(),
            seen: HashSet::new(),
        }
    }

    /// Whether the room needs this link, which has no partner in it.
    fn lack(&mut self, edge: &'a Edge, is_omitted: bool) -> bool {
        let end = |id: &'a str| self.matching.old_id(id).map_or(End::New(id), End::Drawn);
        let ends = [end(&edge.source), end(&edge.target)];
        let is_merged = |end: &End| matches!(end, End::Drawn(id) if self.survivors.contains(id));
        // A merge makes one link of those that would repeat, and none of those inside it.
        if ends.iter().any(is_merged) {
            if let Some(drawn) = self.between.get(&ends) {
                self.seen.extend(drawn.map(|drawn| &*drawn.id));
                return false;
            }
            if ends[0] == ends[1] && edge.source != edge.target {
                return false;
            }
        }
        if let Some(drawn) = self.backwards.get(&ends) {
            self.seen.insert(&drawn.id);
            return false;
        }
        if !is_omitted {
            self.between.entry(ends).or_default();
        }
        !is_omitted
    }
}

/// `read`, with an origin for each node and edge that has none.
pub fn with_origins(read: &Room) -> Cow<'_, Room> {
    if read.nodes.iter().all(|it| it.origin.is_some())
        && read.edges.iter().all(|it| it.origin.is_some())
    {
        return Cow::Borrowed(read);
    }
    let origin = |key: &str, last_read| Origin {
        key: key.to_owned(),
        source: UNNAMED_SOURCE.to_owned(),
        evidence: Evidence::Direct.into(),
        last_read: Some(last_read),
        ..Origin::default()
    };
    let (labels, mut read) = (Labels::of(read), read.clone());
    for node in read.nodes.iter_mut().filter(|node| node.origin.is_none()) {
        node.origin = Some(origin(&node.id, values_of_node(node, labels.whole(&node.group))));
    }
    for edge in read.edges.iter_mut().filter(|edge| edge.origin.is_none()) {
        edge.origin = Some(origin(&edge.id, values_of_edge(edge)));
    }
    Cow::Owned(read)
}
