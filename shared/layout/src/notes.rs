//! Keeps notes by what they annotate, their subjects, through a fresh layout.

use crate::dimensions::{LABEL_LEAD, NOTE_GAP, gaps};
use crate::geometry::{Rect, Span};
use crate::scene::{Body, Scene};

/// A note this close to a node is about it, even if a frame runs between them.
const NEXT_TO_A_NODE: f64 = 72.0;
/// A note further than this from everything is about the whole room.
const NEXT_TO_ANYTHING: f64 = 240.0;

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub body: usize,
    pub subject: usize,
    gap: f64,
    /// It is in the same group as its node, whose cell then has space for it. Any other note is in
    /// no group, and takes the nearest free place once the rest is drawn.
    pub shares_a_cell: bool,
}

/// Pairs each placed note with the node or group that it stands next to. One in a group looks only
/// at that group's own nodes.
pub fn neighbours(scene: &Scene) -> impl Iterator<Item = [usize; 2]> {
    let placed = || scene.bodies.iter().enumerate().filter(|(_, body)| body.placed);
    placed().filter(|(_, body)| body.is_note()).filter_map(move |(index, note)| {
        let subjects = placed().filter(|&(other, body)| match other < scene.node_count {
            true => !body.is_note() && note.parent.is_none_or(|_| body.parent == note.parent),
            false => note.parent.is_none() && !body.rect.overlaps(note.rect),
        });
        let rank = |(other, body): (usize, &Body)| {
            let distance = body.rect.distance(note.rect);
            (other >= scene.node_count || distance > NEXT_TO_A_NODE, distance as u64, other)
        };
        let (_, distance, subject) = subjects.map(rank).min()?;
        (distance as f64 <= NEXT_TO_ANYTHING).then_some([index, subject])
    })
}

/// The notes that are linked to one thing, or to nothing and are hinted `beside` one. A note that is
/// linked to several is laid out among them like any node.
pub fn find(scene: &Scene, beside: &[[usize; 2]]) -> Vec<Note> {
    let usual_gap = gaps(scene.flow)[scene.flow.across()];
    let note = |body: usize| {
        let mut links = scene.links.iter().filter(|link| link.ends.contains(&body));
        let (subject, gap) = match (links.next(), links.next()) {
            (None, _) => (beside.iter().find(|pair| pair[0] == body)?[1], NOTE_GAP),
            (Some(link), None) => {
                let label = link.label.map(|size| size[scene.flow.across()] + LABEL_LEAD);
                (link.ends[usize::from(link.ends[0] == body)], label.unwrap_or(usual_gap))
            }
            (Some(_), Some(_)) => return None,
        };
        let (group, other) = (scene.bodies[body].parent, &scene.bodies[subject]);
        let shares_a_cell = subject < scene.node_count && other.parent == group;
        let can_follow = !other.is_note() && (shares_a_cell || group.is_none());
        can_follow.then_some(Note { body, subject, gap, shares_a_cell })
    };
    (0..scene.node_count).filter(|&body| scene.bodies[body].is_note()).filter_map(note).collect()
}

/// The places of the notes that share the cell of a node at `rect`: after it, across the flow.
pub fn in_cell(scene: &Scene, node: usize, rect: Rect) -> impl Iterator<Item = (usize, Rect)> {
    let (flow, across) = (scene.flow, scene.flow.across());
    let notes = scene.notes.iter().filter(move |note| note.shares_a_cell && note.subject == node);
    notes.scan(rect[across].high, move |end, note| {
        let size = scene.bodies[note.body].size;
        let span = Span { low: *end + note.gap, high: *end + note.gap + size[across] };
        *end = span.high;
        Some((note.body, flow.rect(Span::around(rect[flow].centre(), size[flow] / 2.0), span)))
    })
}
