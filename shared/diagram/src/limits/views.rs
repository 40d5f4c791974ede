//! The limits on a room's saved views.

use std::collections::HashSet;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::View;
use charrette_proto::design::v1::view::Subject;
use charrette_proto::diagram::v1::Kind;

use super::document::{check_length, check_title};
use super::values::{MAX_LABEL_CHARS, check_enum, check_text};
use super::{CheckEntry, MAX_GROUPS};
use crate::lists::{Entry, Item};
use crate::{Error, views};

/// The most saved views in a room, and the most that one change sets.
pub const MAX_VIEWS: usize = 200;
/// The most kinds that a view lists, repeats included.
pub const MAX_HIDDEN: usize = 100;

impl CheckEntry for View {
    fn check(&self) -> Result<(), Error> {
        let Self { id: _, title, subject, hidden, collapsed } = self;
        check_title(title)?;
        if views::parse(title).is_some() {
            let forms = views::FORMS;
            return Err(Error::Invalid(format!(
                "the title must not be {forms}: every room has those"
            )));
        }
        if let Some(Subject::Group(name) | Subject::Around(name) | Subject::Flow(name)) = subject {
            check_text("the subject", name, MAX_LABEL_CHARS)?;
        }
        check_length("hidden kinds", hidden.len(), MAX_HIDDEN)?;
        hidden.iter().try_for_each(|&kind| check_enum::<Kind>("kind", kind))?;
        if hidden.contains(&Kind::Unspecified.into()) {
            return Err(Error::Invalid("a hidden kind is unspecified".into()));
        }
        check_length("collapsed groups", collapsed.len(), MAX_GROUPS)?;
        collapsed.iter().try_for_each(|name| check_text("a collapsed group", name, MAX_LABEL_CHARS))
    }
}

/// Checks that every id in a view names something.
pub(super) fn check_references(room: &Room) -> Result<(), Error> {
    let groups: HashSet<_> = room.groups.iter().map(Item::id).collect();
    let check =
        |kind, id: &str, is_known| if is_known { Ok(()) } else { Err(Error::unknown(kind, id)) };
    let check_group = |id: &String| check("group", id, groups.contains(id.as_str()));
    room.views.iter().try_for_each(|view| {
        let subject = match &view.subject {
            Some(Subject::Group(id)) => check_group(id),
            Some(Subject::Around(id)) => {
                check("node", id, room.nodes.iter().any(|it| it.id == *id))
            }
            Some(Subject::Flow(id)) => check("flow", id, room.flows.iter().any(|it| it.id == *id)),
            Some(Subject::Overview(_)) | None => Ok(()),
        };
        let checked = subject.and_then(|()| view.collapsed.iter().try_for_each(check_group));
        checked.map_err(|error| error.at(&view.name()))
    })
}
