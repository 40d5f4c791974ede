//! Standing in for the files that a scan could not read, so that a typo removes nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Edge, Node, Origin};
use charrette_scan::Absent;

use crate::ids::Ids;
use crate::keys;
use crate::reading::Reading;

/// The files that a scan could not read.
#[derive(Clone, Debug, Default)]
pub struct Unread {
    /// The path of each broken file, with its text if that is known.
    pub broken: BTreeMap<String, String>,
    pub absent: Absent,
}

impl Unread {
    /// The broken files, and the absent ones that `room` has something from.
    pub fn paths<'a>(&'a self, room: &'a Room) -> BTreeSet<&'a str> {
        let absent = files_of(room).into_iter().filter(|path| self.absent.contains(path));
        self.broken.keys().map(String::as_str).chain(absent).collect()
    }
}

/// Adds to `read` what `room` has from the `unread` files, and the links to it, as they are now.
///
/// An [`update`](crate::update) then leaves them as they are, and a [`check`](crate::check) finds
/// no fault with them.
pub fn assume_unchanged(room: &Room, read: &mut Room, unread: &Unread) {
    if unread.broken.is_empty() && unread.absent.is_empty() {
        return;
    }
    let room = &*keys::follow(room, read);
    let (files, named) = (unread_files(room, read, unread), named_in(room, unread));
    let is_unread =
        |origin: &Option<Origin>| origin.as_ref().is_some_and(|it| files.contains(&*it.file));
    let (reading, mut taken) = (Reading::new(room, read), Ids::of(read));
    let mut ids: HashMap<_, _> =
        reading.matching.nodes.both().map(|(own, read)| (&own.id, read.id.clone())).collect();

    let (mut nodes, mut assumed) = (Vec::new(), HashSet::new());
    for node in reading
        .matching
        .nodes
        .removed()
        .filter(|it| reading.has_gone(false, &it.origin))
        .filter(|it| is_unread(&it.origin) || name_of(it).is_some_and(|it| named.contains(it)))
    {
        let id = taken.claim(&node.id);
        ids.insert(&node.id, id.clone());
        assumed.insert(&node.id);
        nodes.push(Node { id, group: String::new(), ..node.clone() });
    }
    let is_assumed = |edge: &&&Edge| {
        reading.has_gone(true, &edge.origin)
            && (is_unread(&edge.origin)
                || assumed.contains(&edge.source)
                || assumed.contains(&edge.target))
    };
    let edges = reading.unseen_edges.iter().filter(is_assumed).filter_map(|&edge| {
        let (source, target) = (ids.get(&edge.source)?.clone(), ids.get(&edge.target)?.clone());
        Some(Edge { id: taken.claim(&edge.id), source, target, ..edge.clone() })
    });
    let edges: Vec<_> = edges.collect();
    read.nodes.extend(nodes);
    read.edges.extend(edges);
}

/// The unread files, and those of the room that have gone and may have moved to a broken one.
fn unread_files<'a>(room: &'a Room, read: &Room, unread: &'a Unread) -> HashSet<&'a str> {
    let name = |path: &'a str| path.rsplit('/').next().unwrap_or_default();
    let (known, present) = (files_of(room), files_of(read));
    let broken = unread.broken.keys().map(String::as_str);
    let new_names: HashSet<_> = broken.filter(|it| !known.contains(it)).map(name).collect();
    let moved =
        known.into_iter().filter(|it| !present.contains(it) && new_names.contains(name(it)));
    unread.paths(room).into_iter().chain(moved).collect()
}

fn files_of(room: &Room) -> HashSet<&str> {
    let nodes = room.nodes.iter().flat_map(|node| &node.origin);
    nodes.chain(room.edges.iter().flat_map(|edge| &edge.origin)).map(|it| &*it.file).collect()
}

/// The names of the room's components that a broken file has as a word. They may have moved there.
fn named_in<'a>(room: &'a Room, unread: &Unread) -> HashSet<&'a str> {
    let names: HashSet<_> = room.nodes.iter().filter_map(name_of).collect();
    let is_break = |c: char| !c.is_alphanumeric() && c != '-' && c != '_';
    let words = unread.broken.values().flat_map(|text| text.split(is_break));
    words.filter_map(|word| names.get(word).copied()).collect()
}

/// The `db` of the key `shop/db` or `aws_db_instance.db`.
fn name_of(node: &Node) -> Option<&str> {
    node.origin.as_ref()?.key.rsplit(['/', '.']).next().filter(|name| !name.is_empty())
}
