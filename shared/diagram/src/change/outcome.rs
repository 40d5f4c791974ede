//! What every way of changing a room takes and gives.

use std::collections::BTreeMap;

use charrette_proto::canvas::v1::{Change, ChangeKind, Room};

use super::warnings::Warnings;
use crate::{Error, delta, limits};

/// Gives a room its geometry. The rules here decide what is in a room, never where.
pub trait Layout {
    /// Lays the whole room out again.
    fn tidy(&self, room: &mut Room);

    /// Places what has no position and routes what has no route, and moves nothing else.
    ///
    /// `beside` maps a node's id to the id of the node that it should sit beside.
    fn settle(&self, room: &mut Room, beside: BTreeMap<String, String>);
}

/// Places nothing, for a caller that wants only to know what would be in the room.
#[derive(Clone, Copy, Debug)]
pub struct NoLayout;

impl Layout for NoLayout {
    fn tidy(&self, _: &mut Room) {}
    fn settle(&self, _: &mut Room, _: BTreeMap<String, String>) {}
}

/// A change that is ready to store, and the room after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The room at the change's version.
    pub room: Room,
    /// The change, without its id, room, author and time.
    pub change: Change,
    /// The name that a plan gave the system, or empty. Titles are not versioned, so it is for the
    /// caller to give it to a room that no person has named, and to set `Change.room_title`.
    pub plan_title: String,
}

impl Outcome {
    pub(super) fn new(
        before: &Room,
        mut room: Room,
        kind: ChangeKind,
        warnings: Warnings,
    ) -> Result<Self, Error> {
        limits::check_capacity(&room)?;
        let warnings = warnings.into_list();
        let change = Change { kind: kind.into(), warnings, ..delta::diff(before, &room) };
        room.version = change.version;
        Ok(Self { room, change, plan_title: String::new() })
    }
}
