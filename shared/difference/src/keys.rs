//! Following a scan's keys where they have changed, so that what refers to them stays true.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use charrette_diagram::origin::{identify, identity, is_scanned};
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::{Node, Origin};

use crate::matching::Matching;
use crate::scanned::split_key;

const ARROW: &str = " -> ";

/// For a source and an old key, the new key.
type Moves<'a> = HashMap<(&'a str, &'a str), String>;

/// `room`, with the keys that `read` now uses in its origins and omissions.
pub fn follow<'a>(room: &'a Room, read: &Room) -> Cow<'a, Room> {
    let moves = moves(room, read);
    if moves.is_empty() {
        return Cow::Borrowed(room);
    }
    let node_key = |source: &str, key: &str| {
        moves.get(&(source, key)).cloned().unwrap_or_else(|| key.to_owned())
    };
    let link_key = |source: &str, key: &str| {
        key.split(ARROW).map(|end| node_key(source, end)).collect::<Vec<_>>().join(ARROW)
    };
    let mut room = room.clone();
    for origin in room.nodes.iter_mut().flat_map(|node| &mut node.origin) {
        origin.key = node_key(&origin.source, &origin.key);
    }
    for origin in room.edges.iter_mut().flat_map(|edge| &mut edge.origin) {
        origin.key = link_key(&origin.source, &origin.key);
        for end in origin.last_read.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]) {
            *end = node_key(&origin.source, end);
        }
    }
    for it in &mut room.omissions {
        it.key =
            if it.link { link_key(&it.source, &it.key) } else { node_key(&it.source, &it.key) };
    }
    identify(&mut room.omissions);
    Cow::Owned(room)
}

fn moves<'a>(room: &'a Room, read: &'a Room) -> Moves<'a> {
    let matching = Matching::of_reading(room, read);
    let pairs: Vec<_> = (matching.nodes.both())
        .filter_map(|(old, new)| Some((identity(scanned(old))?, identity(scanned(new))?)))
        .filter(|((old_source, _), (new_source, _))| old_source == new_source)
        .collect();
    let kept: HashSet<_> = pairs.iter().filter(|(old, new)| old == new).map(|it| it.0).collect();
    let moved = || pairs.iter().filter(|(old, _)| !kept.contains(old));
    let mut moves: Moves = moved().map(|&(old, (_, new))| (old, new.to_owned())).collect();

    // What has gone must not seem to be there because its key has passed on. Repeats start at 2.
    let taken: HashSet<_> = moved().map(|&(_, new)| new).collect();
    let gone = matching.nodes.removed().filter_map(|node| identity(scanned(node)));
    for old in gone.filter(|old| taken.contains(old)) {
        moves.entry(old).or_insert_with(|| format!("{} #0", old.1));
    }
    for (old, new) in omitted(room, read, &matching) {
        moves.entry(old).or_insert_with(|| new.to_owned());
    }
    moves
}

/// Each omitted component whose key has gone, with the key of the one undrawn component that fits it.
fn omitted<'a>(
    room: &'a Room,
    read: &'a Room,
    matching: &Matching<'a>,
) -> Vec<((&'a str, &'a str), &'a str)> {
    let present: HashSet<_> = read.nodes.iter().filter_map(|it| identity(scanned(it))).collect();
    let known_files: HashSet<_> =
        room.nodes.iter().filter_map(scanned).map(|it| &it.file).collect();
    // Each is listed under its scope, and under `None` for a key that had no scope.
    let mut undrawn = HashMap::<_, Vec<_>>::new();
    for origin in matching.nodes.added().filter_map(scanned) {
        let (scope, name) = split_key(&origin.key);
        for scope in [Some(scope), None] {
            undrawn.entry((&*origin.source, scope, name.clone())).or_default().push(origin);
        }
    }
    undrawn.retain(|_, fitting| {
        if fitting.len() > 1 {
            fitting.retain(|it| known_files.contains(&it.file));
        }
        fitting.len() == 1
    });
    let successor = |(source, key): (&'a str, &'a str)| {
        let (scope, name) = split_key(key);
        let fitting = |scope| undrawn.get(&(source, scope, name.clone()));
        let found = match scope {
            "" => fitting(None),
            scope => fitting(Some(scope)).or_else(|| fitting(Some(""))),
        };
        Some(((source, key), &*found?.first()?.key))
    };
    let keys = room.omissions.iter().filter(|it| !it.link).map(|it| (&*it.source, &*it.key));
    keys.filter(|key| !present.contains(key)).filter_map(successor).collect()
}

fn scanned(node: &Node) -> Option<&Origin> {
    node.origin.as_ref().filter(|origin| is_scanned(origin))
}
