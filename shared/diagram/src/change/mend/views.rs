//! Mending the saved views that named something which a change took away.

use std::collections::HashSet;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::view::Subject;

use super::{Losses, chain};
use crate::change::warnings::Warnings;
use crate::lists::{Entry, Item};
use crate::wording::name_of;
use crate::{count, quote};

/// A view follows a merged component, forgets a collapsed group, and goes with its subject.
pub(super) fn mend(before: &Room, room: &mut Room, losses: &Losses, warnings: &mut Warnings) {
    let nodes: HashSet<_> = room.nodes.iter().map(Item::id).collect();
    let groups: HashSet<_> = room.groups.iter().map(Item::id).collect();
    let name = |id: &str| quote(name_of(before, id));
    room.views.retain_mut(|view| {
        let title = quote(&view.title);
        let lost = match &mut view.subject {
            Some(Subject::Around(id)) if !nodes.contains(id.as_str()) => {
                let survivor = chain(&losses.survivors, id).find_map(|id| nodes.get(id));
                match survivor {
                    Some(&survivor) => {
                        let (old, new) = (name(id), name(survivor));
                        warnings
                            .push(format!("The view {title} now shows {new}, in place of {old}."));
                        survivor.clone_into(id);
                        None
                    }
                    None => Some(name(id)),
                }
            }
            Some(Subject::Group(id)) if !groups.contains(id.as_str()) => {
                Some(format!("the group {}", name(id)))
            }
            Some(Subject::Flow(id)) if !room.flows.iter().any(|flow| flow.id == *id) => {
                let flow = before.flows.iter().find(|flow| flow.id == *id);
                Some(flow.map_or_else(|| "its flow".to_owned(), Entry::name))
            }
            _ => None,
        };
        if let Some(lost) = lost {
            warnings.push(format!("Removed the view {title}: {lost} is gone."));
            return false;
        }
        let gone: Vec<_> = view.collapsed.extract_if(.., |id| !groups.contains(&**id)).collect();
        let gone = match &gone[..] {
            [] => return true,
            [id] => format!("{}, which is", name(id)),
            several => format!("{} that are", count(several.len(), "group")),
        };
        warnings.push(format!("The view {title} no longer collapses {gone} gone."));
        true
    });
}
