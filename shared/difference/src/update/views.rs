//! Adding a source's saved views. As with its flows, none of the room's is ever replaced.

use std::collections::{HashMap, HashSet};

use charrette_diagram::{names, views};
use charrette_proto::canvas::v1::Room;

use super::additions::Additions;
use crate::ids::Ids;
use crate::reading::Reading;

/// Adds the views whose id and title are new to the room, and returns whether there were any.
///
/// `flow_ids` gives the room's id for a flow of the source.
pub fn add(
    reading: &Reading,
    additions: &Additions,
    room: &mut Room,
    flow_ids: &HashMap<String, String>,
) -> bool {
    let (mut ids, before) = (Ids::of(room), room.views.len());
    let titles: HashSet<_> = room.views.iter().map(|view| names::key(&view.title)).collect();
    let own: HashSet<_> = room.views.iter().map(|view| view.id.clone()).collect();
    for view in &reading.read.views {
        if own.contains(&view.id) || titles.contains(&names::key(&view.title)) {
            continue;
        }
        let mut view = view.clone();
        view.collapsed.retain(|id| additions.id(id).is_some());
        let mut is_whole = true;
        let mut replace = |id: &mut String, new: Option<String>| match new {
            Some(new) => *id = new,
            None => is_whole = false,
        };
        for id in views::elements_mut(&mut view) {
            let new = additions.id(id).map(str::to_owned);
            replace(id, new);
        }
        if let Some(id) = views::flow_mut(&mut view) {
            let new = flow_ids.get(id).cloned();
            replace(id, new);
        }
        // Its subject is something that a person took out of the room.
        if is_whole {
            view.id = ids.claim(&view.id);
            room.views.push(view);
        }
    }
    room.views.len() > before
}
