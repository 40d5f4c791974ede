//! What views are called, and what they name. `charrette-view` works out what they show.

mod directory;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::Flow;
use charrette_proto::design::v1::View;
use charrette_proto::design::v1::view::Subject;
use charrette_proto::diagram::v1::{Group, Node};
use indexmap::IndexSet;

pub use self::directory::Directory;
use crate::Error;
use crate::graph::is_component;

/// The names of the views that every room has, for an error's text.
pub const FORMS: &str = "`overview`, `group:LABEL`, `around:LABEL` or `flow:TITLE`";

/// The subject that a name in one of the [`FORMS`] stands for, with its label as it was typed.
pub fn parse(name: &str) -> Option<Subject> {
    let Some((form, label)) = name.split_once(':') else {
        return name.trim().eq_ignore_ascii_case("overview").then_some(Subject::Overview(true));
    };
    let label = label.trim().to_owned();
    match form.trim().to_ascii_lowercase().as_str() {
        "group" => Some(Subject::Group(label)),
        "around" => Some(Subject::Around(label)),
        "flow" => Some(Subject::Flow(label)),
        _ => None,
    }
}

/// The parts of a room that a view may name.
#[derive(Debug)]
pub struct Parts<'a> {
    pub components: Directory<'a>,
    pub groups: Directory<'a>,
    pub flows: Directory<'a>,
}

impl<'a> Parts<'a> {
    pub fn of(room: &'a Room) -> Self {
        Self::new(room.nodes.iter(), room.groups.iter(), room.flows.iter())
    }

    pub(crate) fn new(
        nodes: impl Iterator<Item = &'a Node>,
        groups: impl Iterator<Item = &'a Group>,
        flows: impl Iterator<Item = &'a Flow>,
    ) -> Self {
        let components = nodes.filter(|node| is_component(node));
        Self {
            components: Directory::new("component", components.map(|it| (&*it.id, &*it.label))),
            groups: Directory::new("group", groups.map(|it| (&*it.id, &*it.label))),
            flows: Directory::new("flow", flows.map(|it| (&*it.id, &*it.title))),
        }
    }

    /// Replaces a view's labels with ids, and lists each kind and group once.
    pub fn resolve(&self, view: &mut View) -> Result<(), Error> {
        view.subject.take_if(|subject| *subject == Subject::Overview(false));
        match &mut view.subject {
            Some(Subject::Group(name)) => *name = self.groups.find(name)?.into(),
            Some(Subject::Around(name)) => *name = self.components.find(name)?.into(),
            Some(Subject::Flow(name)) => *name = self.flows.find(name)?.into(),
            Some(Subject::Overview(_)) | None => {}
        }
        let collapsed: Result<IndexSet<_>, _> =
            view.collapsed.iter().map(|name| self.groups.find(name)).collect();
        view.collapsed = collapsed?.into_iter().map(str::to_owned).collect();
        view.hidden = view.hidden.drain(..).collect::<IndexSet<_>>().into_iter().collect();
        Ok(())
    }
}

/// Every id of a node or group that a view holds.
pub fn elements_mut(view: &mut View) -> impl Iterator<Item = &mut String> {
    let subject = match &mut view.subject {
        Some(Subject::Group(id) | Subject::Around(id)) => Some(id),
        Some(Subject::Overview(_) | Subject::Flow(_)) | None => None,
    };
    subject.into_iter().chain(&mut view.collapsed)
}

/// The id of the flow that a view shows, if it shows one.
pub fn flow_mut(view: &mut View) -> Option<&mut String> {
    if let Some(Subject::Flow(id)) = &mut view.subject { Some(id) } else { None }
}
