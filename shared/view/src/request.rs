//! From the names that a person typed to a view of ids.

use charrette_diagram::limits::{MAX_GROUPS, MAX_HIDDEN, MAX_LABEL_CHARS, check_text};
use charrette_diagram::views::{self, Directory, FORMS, Parts};
use charrette_diagram::{Error, quote};
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::View;

use crate::{kinds, title};

/// A label, and the longest form before it.
const MAX_NAME_CHARS: usize = MAX_LABEL_CHARS + "around: ".len();

/// A view, as a caller names it. The default is the whole room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// `overview`, `group:LABEL`, `around:LABEL`, `flow:TITLE`, a saved view's title, or empty.
    pub view: String,
    /// Kinds to leave out. An item may list several, with commas between them.
    pub hide: Vec<String>,
    /// The labels or ids of groups to draw as one box each.
    pub collapse: Vec<String>,
}

impl Request {
    /// The view with this name, and nothing more hidden or collapsed.
    pub fn named(view: &str) -> Self {
        Self { view: view.to_owned(), ..Self::default() }
    }

    /// Whether it asks for the room as it is.
    pub fn is_empty(&self) -> bool {
        self.view.trim().is_empty() && self.hide.is_empty() && self.collapse.is_empty()
    }

    /// Checks its limits, which hold whatever the room has.
    pub fn check(&self) -> Result<(), Error> {
        check_text("view", &self.view, MAX_NAME_CHARS)?;
        let lists = [("hide", &self.hide, MAX_HIDDEN), ("collapse", &self.collapse, MAX_GROUPS)];
        lists.into_iter().try_for_each(|(field, names, max)| {
            if names.len() > max {
                return Err(Error::Invalid(format!("{field} is over the limit of {max} names")));
            }
            names.iter().try_for_each(|name| check_text(field, name, MAX_LABEL_CHARS))
        })
    }
}

/// The request as a view that `setView` would take. An error lists what the room has.
pub fn resolve(room: &Room, request: &Request) -> Result<View, Error> {
    request.check()?;
    let mut view = match (request.view.trim(), views::parse(&request.view)) {
        ("", _) => View::default(),
        (_, Some(subject)) => View { subject: Some(subject), ..View::default() },
        (name, None) => saved(room, name)?,
    };
    for name in request.hide.iter().flat_map(|names| names.split(',')) {
        view.hidden.extend(kinds::named(name)?.into_iter().map(i32::from));
    }
    view.collapsed.extend_from_slice(&request.collapse);
    let parts = Parts::of(room);
    // A saved view's subject is an id already, and may since have become a note.
    let saved_subject = view.subject.take_if(|_| !view.id.is_empty());
    parts.resolve(&mut view)?;
    view.subject = saved_subject.or(view.subject);
    if view.id.is_empty() {
        view.title = title::of_view(&view, &parts);
    }
    Ok(view)
}

fn saved(room: &Room, name: &str) -> Result<View, Error> {
    let titles = room.views.iter().map(|view| (&*view.id, &*view.title));
    let directory = Directory::new("saved view", titles);
    let id = directory.find(name).map_err(|error| match error {
        Error::UnknownId(_) => Error::UnknownId(format!(
            "there is no view {}; a view is {FORMS}, or a saved one, and {}",
            quote(name),
            directory.list(name)
        )),
        ambiguous => ambiguous,
    })?;
    Ok(room.views.iter().find(|view| view.id == id).cloned().unwrap_or_default())
}
