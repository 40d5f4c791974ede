//! Where a diagram and its files disagree.

use std::collections::HashSet;

use charrette_diagram::graph::is_component;
use charrette_diagram::origin::identity;
use charrette_proto::canvas::v1::{Room, Subject};
use charrette_proto::diagram::v1::{Evidence, Omission, Origin};

use crate::keys;
use crate::labels::{Labels, Name, capitalised};
use crate::reading::{Reading, with_origins};

/// One component or link on which a diagram and its files do not agree.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub status: Status,
    pub subject: Subject,
    /// Its label, or a link's ends, as in `API -> Orders`.
    pub name: String,
    /// The finding as a sentence for people.
    pub message: String,
    /// Where it is, or was last read. Empty if it never was.
    pub file: String,
    /// From 1, or 0 when unknown.
    pub line: u32,
    /// For what is missing, the entry that says it was left out on purpose. A link to a missing
    /// component needs none.
    pub omission: Option<Omission>,
}

/// How a diagram and its files disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The files state it, and the diagram lacks it.
    Missing,
    /// The files stated it, and no longer do.
    Gone,
    /// The files only suggest it, and the diagram lacks it.
    Suggested,
    /// The diagram has it, the files do not show it, and they never stated it.
    Unconfirmed,
}

impl Status {
    /// Whether it is direct evidence that the diagram is out of date.
    pub fn is_drift(self) -> bool {
        matches!(self, Self::Missing | Self::Gone)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Gone => "gone",
            Self::Suggested => "suggested",
            Self::Unconfirmed => "unconfirmed",
        }
    }
}

/// Compares `room` with `read`, as [`update`](crate::update) takes them. Drift comes first.
///
/// What people renamed, moved, merged or removed is no finding, and nor is a hand-drawn component:
/// most diagrams show people and other systems that no file deploys.
pub fn check(room: &Room, read: &Room) -> Vec<Finding> {
    let read = with_origins(read);
    let room = &*keys::follow(room, &read);
    let reading = Reading::new(room, &read);
    let (room_labels, read_labels) = (Labels::of(room), Labels::of(&read));
    let is_weak = |origin: &Origin| origin.evidence() == Evidence::Weak;
    let is_lost = |link, origin: &Option<Origin>| {
        reading.has_gone(link, origin) && origin.iter().all(|it| !it.hand_drawn && !is_weak(it))
    };

    let (mut findings, mut doubtful) = (Vec::new(), HashSet::new());
    for node in reading.new_nodes.iter().filter(|node| is_component(node)) {
        let is_doubtful = node.origin.as_ref().is_some_and(is_weak);
        doubtful.extend(is_doubtful.then_some(&node.id));
        let finding = finding(lacking(is_doubtful), Name::of_node(node), &node.origin);
        let omission = omission(false, &node.origin).filter(|_| !is_doubtful);
        findings.push(Finding { omission, ..finding });
    }
    for edge in &reading.new_edges {
        let is_doubtful = edge.origin.as_ref().is_some_and(is_weak)
            || [&edge.source, &edge.target].iter().any(|end| doubtful.contains(end));
        let has_ends =
            [&edge.source, &edge.target].iter().all(|end| reading.matching.old_id(end).is_some());
        let finding = finding(lacking(is_doubtful), read_labels.name(edge), &edge.origin);
        let omission = omission(true, &edge.origin).filter(|_| !is_doubtful && has_ends);
        findings.push(Finding { omission, ..finding });
    }
    for node in
        reading.unseen_nodes.iter().filter(|it| is_component(it) && is_lost(false, &it.origin))
    {
        findings.push(finding(Status::Gone, Name::of_node(node), &node.origin));
    }
    for edge in &reading.unseen_edges {
        let status = if is_lost(true, &edge.origin) { Status::Gone } else { Status::Unconfirmed };
        findings.push(finding(status, room_labels.name(edge), &edge.origin));
    }
    findings.sort_by_key(|finding| finding.status);
    findings
}

fn lacking(is_doubtful: bool) -> Status {
    if is_doubtful { Status::Suggested } else { Status::Missing }
}

fn finding(status: Status, name: Name, origin: &Option<Origin>) -> Finding {
    let Name { subject, plain, phrase } = name;
    let message = capitalised(match status {
        Status::Missing => format!("the diagram lacks {phrase}."),
        Status::Gone => format!("the files no longer have {phrase}."),
        Status::Suggested => format!("the files suggest {phrase}, which the diagram lacks."),
        Status::Unconfirmed => format!("no file shows {phrase}."),
    });
    let (file, line) = origin.as_ref().map(|it| (it.file.clone(), it.line)).unwrap_or_default();
    Finding { status, subject, name: plain, message, file, line, omission: None }
}

fn omission(link: bool, origin: &Option<Origin>) -> Option<Omission> {
    let (source, key) = identity(origin.as_ref())?;
    Some(Omission { source: source.into(), key: key.into(), link, ..Omission::default() })
}
