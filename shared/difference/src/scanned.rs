//! What tells a scanned component from others when its key cannot.
//!
//! A scan's keys depend on the rest of the repository. `db` becomes `shop/db` beside `blog/db`, and
//! `api` becomes `api-service` when a manifest deploys it too.

use std::collections::{BTreeSet, HashMap, HashSet};

use charrette_diagram::origin::{identity, last_scanned};
use charrette_proto::canvas::v1::Room;
use charrette_proto::diagram::v1::Node;
use charrette_scan::loose_name;

/// With fewer components, a common first word may be chance.
const MIN_SHARING_PREFIX: usize = 3;

/// A component as it was last read, whatever people have done to it since.
pub struct Scanned<'a> {
    /// Its source and its name.
    pub name: (&'a str, &'a str),
    /// The same, in the spelling that several ways to deploy it share.
    pub loose_name: (&'a str, String),
    /// The same, without a first word that many share, such as a Helm release's name.
    pub short_name: (&'a str, String),
    pub file: &'a str,
    pub technology: &'a str,
    /// It names the image.
    pub responsibility: &'a str,
    /// The names of the components that it has a link with.
    pub neighbours: BTreeSet<&'a str>,
}

/// The scanned components of a room, by id.
pub fn components(room: &Room) -> HashMap<&str, Scanned<'_>> {
    let mut all: HashMap<_, _> =
        room.nodes.iter().filter_map(|node| Some((&*node.id, component(node)?))).collect();
    for edge in room.edges.iter().filter(|edge| edge.origin.is_some()) {
        for (own, other) in [(&*edge.source, &*edge.target), (&*edge.target, &*edge.source)] {
            let other = all.get(other).map(|it| it.name.1);
            all.entry(own).and_modify(|it| it.neighbours.extend(other));
        }
    }
    let mut prefixes = HashMap::<_, usize>::new();
    for (prefix, _) in all.values().filter_map(|it| it.name.1.split_once('-')) {
        *prefixes.entry(prefix).or_default() += 1;
    }
    for it in all.values_mut() {
        if let Some((prefix, rest)) = it.name.1.split_once('-')
            && prefixes[prefix] >= MIN_SHARING_PREFIX
        {
            it.short_name.1 = loose_name(rest);
        }
    }
    all
}

fn component(node: &Node) -> Option<Scanned<'_>> {
    let origin = node.origin.as_ref()?;
    let last = last_scanned(Some(origin))?;
    let loose_name = (&*origin.source, loose_name(&last.label));
    Some(Scanned {
        name: (&origin.source, &last.label),
        short_name: loose_name.clone(),
        loose_name,
        file: &origin.file,
        technology: &last.technology,
        responsibility: &last.responsibility,
        neighbours: BTreeSet::new(),
    })
}

/// Tests whether a component of `read` only seems to be one of `room`, and is its omitted namesake.
///
/// With `shop/db` omitted and `blog/db` drawn, `db` is the shop's once the blog has gone.
pub fn is_omitted_namesake<'a>(room: &'a Room, read: &'a Room) -> impl Fn(&Node, &Node) -> bool {
    let present: HashSet<_> =
        read.nodes.iter().filter_map(|node| identity(node.origin.as_ref())).collect();
    // One whose key is still scoped in `read` is accounted for.
    let omitted: HashSet<_> = (room.omissions.iter())
        .filter(|it| !it.link)
        .filter(|it| !(it.key.contains('/') && present.contains(&(&it.source, &it.key))))
        .map(|it| (&*it.source, split_key(&it.key).1))
        .collect();
    move |old, new| {
        let [old_key, new_key] = [old, new].map(|it| it.origin.as_ref().map_or("", |it| &it.key));
        let has_lost_scope = old_key.contains('/') && !new_key.contains('/');
        has_lost_scope
            && component(old).zip(component(new)).is_some_and(|(old, new)| {
                (old.file, old.technology) != (new.file, new.technology)
                    && omitted.contains(&old.loose_name)
            })
    }
}

/// The scope and the loose name in a key such as `shop/db`.
pub fn split_key(key: &str) -> (&str, String) {
    let (scope, name) = key.rsplit_once('/').unwrap_or(("", key));
    (scope, loose_name(name))
}
