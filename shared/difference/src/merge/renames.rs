//! Carrying each side's renames into all three rooms before they are merged.
//!
//! A rename rewords the prose that used the old name. Left as it is, that would conflict with the
//! other side's edits of the same prose, and their new prose would keep the old name.

use std::borrow::Cow;
use std::collections::HashMap;

use charrette_diagram::Error;
use charrette_diagram::change::{self, NoLayout};
use charrette_proto::canvas::v1::Room;

use super::fields::Three;
use super::lists::{Item, by_id};

/// The base, ours and theirs, with every name that only one side changed.
pub fn follow(rooms: Three<&Room>) -> Result<[Cow<'_, Room>; 3], Error> {
    let Three { base, theirs, .. } = rooms.map(|room| by_id(&room.nodes));
    let names: HashMap<_, _> = (rooms.ours.nodes.iter())
        .filter_map(|ours| {
            let (base, theirs) = (*base.get(ours.id())?, *theirs.get(ours.id())?);
            let labels = Three { base, ours, theirs }.map(|node| node.label.as_str());
            (!labels.is_conflict()).then(|| (ours.id(), labels.pick()))
        })
        .collect();
    let Three { base, ours, theirs } = rooms.map(|room| renamed(room, &names));
    Ok([base?, ours?, theirs?])
}

fn renamed<'a>(room: &'a Room, names: &HashMap<&str, &str>) -> Result<Cow<'a, Room>, Error> {
    let mut revised = Cow::Borrowed(room);
    for (place, node) in room.nodes.iter().enumerate() {
        if let Some(&name) = names.get(node.id()).filter(|name| **name != node.label) {
            name.clone_into(&mut revised.to_mut().nodes[place].label);
        }
    }
    let Cow::Owned(revised) = revised else { return Ok(revised) };
    Ok(Cow::Owned(change::revise(room, revised, Vec::new(), &NoLayout)?.room))
}
