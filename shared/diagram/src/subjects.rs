//! The parts of a room that a comment can be about.

use charrette_proto::canvas::v1::{Comment, Room, SubjectKind};

use crate::wording::{link_name, quote};

/// One such part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject<'a> {
    /// What sort of part it is.
    pub kind: SubjectKind,
    /// Its id in the room.
    pub id: &'a str,
    /// Its label or title. A link is named by its ends.
    pub name: String,
}

/// The part with this id, if the room has it.
pub fn with_id<'a>(room: &'a Room, id: &str) -> Option<Subject<'a>> {
    let Some(edge) = room.edges.iter().find(|edge| edge.id == id) else {
        return titled(room).find(|subject| subject.id == id);
    };
    Some(Subject { kind: SubjectKind::Link, id: &edge.id, name: link_name(room, edge) })
}

/// The parts that have a name of their own, which is all but links.
pub fn titled(room: &Room) -> impl Iterator<Item = Subject<'_>> {
    (room.nodes.iter().map(|it| (SubjectKind::Component, &it.id, &it.label)))
        .chain(room.groups.iter().map(|it| (SubjectKind::Group, &it.id, &it.label)))
        .chain(room.flows.iter().map(|it| (SubjectKind::Flow, &it.id, &it.title)))
        .chain(room.decisions.iter().map(|it| (SubjectKind::Decision, &it.id, &it.title)))
        .chain(room.sections.iter().map(|it| (SubjectKind::Section, &it.id, &it.title)))
        .map(|(kind, id, name)| Subject { kind, id, name: name.clone() })
}

/// What people call a kind.
pub fn noun(kind: SubjectKind) -> &'static str {
    match kind {
        SubjectKind::Room => "room",
        SubjectKind::Component => "component",
        SubjectKind::Link => "link",
        SubjectKind::Group => "group",
        SubjectKind::Flow => "flow",
        SubjectKind::Decision => "decision",
        SubjectKind::Section => "section",
        SubjectKind::Unspecified => "part",
    }
}

/// What a comment is about as the room is now, such as `the component "API" (since removed)`.
pub fn describe(room: &Room, comment: &Comment) -> String {
    match with_id(room, &comment.on) {
        Some(subject) => phrase(subject.kind, &subject.name),
        None if comment.on.is_empty() => phrase(SubjectKind::Room, ""),
        None => format!("{} (since removed)", phrase(comment.on_kind(), &comment.on_name)),
    }
}

/// Such as `the flow "Pay"`.
pub fn phrase(kind: SubjectKind, name: &str) -> String {
    match kind {
        SubjectKind::Room => "the room".into(),
        SubjectKind::Link => format!("the link {name}"),
        _ => format!("the {} {}", noun(kind), quote(name)),
    }
}
