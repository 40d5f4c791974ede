//! Leaving every node and group in a group that exists, and no group inside itself.

use std::collections::{HashMap, HashSet};
use std::iter;

use charrette_diagram::limits::MAX_GROUP_DEPTH;
use charrette_diagram::quote;
use charrette_proto::canvas::v1::Room;

use crate::labels::Labels;
use crate::merge::fields::Three;

/// The id of each node and group, with that of the group around it.
pub fn parents(room: &Room) -> impl Iterator<Item = (&str, &str)> {
    let nodes = room.nodes.iter().map(|node| (&*node.id, &*node.group));
    nodes.chain(room.groups.iter().map(|group| (&*group.id, &*group.parent)))
}

/// `kept` are the elements that stay although the other room removed them.
pub fn mend(
    rooms: Three<&Room>,
    kept: &HashSet<&str>,
    merged: &mut Room,
    warnings: &mut Vec<String>,
) {
    let Three { ours, theirs, .. } = rooms.map(|room| parents(room).collect::<HashMap<_, _>>());
    let groups: HashSet<_> = merged.groups.iter().map(|group| group.id.clone()).collect();
    let labels = Labels::of(rooms.theirs);

    let nodes = merged.nodes.iter_mut().map(|node| (&node.id, &node.label, &mut node.group));
    let nested = merged.groups.iter_mut().map(|group| (&group.id, &group.label, &mut group.parent));
    for (id, label, parent) in nodes.chain(nested) {
        let our_parent = ours.get(id.as_str()).copied();
        if let Some(our_parent) = our_parent.filter(|it| kept.contains(it)) {
            our_parent.clone_into(parent);
        }
        if parent.is_empty() || groups.contains(parent) {
            continue;
        }
        let side = if our_parent == Some(parent.as_str()) { &ours } else { &theirs };
        if !ours.contains_key(parent.as_str()) {
            let (name, group) = (quote(label), labels.get(parent));
            warnings.push(format!("Put {name} outside \"{group}\": this room removed that group."));
        }
        let mut around = iter::successors(side.get(parent.as_str()), |id| side.get(*id));
        *parent = around.find(|id| groups.contains(**id)).map_or("", |id| id).to_owned();
    }
    break_cycles(&ours, merged, warnings);
}

/// Takes back their nesting of a group where, with ours, it makes a ring or too many levels.
fn break_cycles(ours: &HashMap<&str, &str>, merged: &mut Room, warnings: &mut Vec<String>) {
    let places: HashMap<_, _> = merged.groups.iter().map(|it| it.id.clone()).zip(0..).collect();
    let mut is_settled = false;
    while !is_settled {
        is_settled = true;
        for start in 0..merged.groups.len() {
            let groups = &merged.groups;
            let outwards = |&place: &usize| places.get(&groups[place].parent).copied();
            let chain: Vec<_> =
                iter::successors(Some(start), outwards).take(MAX_GROUP_DEPTH + 1).collect();
            if chain.len() <= MAX_GROUP_DEPTH {
                continue;
            }
            // Our own nesting is valid, so one link of the chain is not ours.
            let Some(place) = chain.into_iter().rev().find(|&place| {
                let group = &groups[place];
                !group.parent.is_empty() && ours.get(&*group.id) != Some(&&*group.parent)
            }) else {
                continue;
            };
            let group = &mut merged.groups[place];
            let our_parent = ours.get(&*group.id).filter(|id| places.contains_key(**id));
            group.parent = our_parent.map_or("", |id| id).to_owned();
            warnings.push(format!(
                "Did not nest the group {} as the other room does: with this room's nesting, it \
                 would be inside itself or too deep.",
                quote(&group.label)
            ));
            is_settled = false;
        }
    }
}
