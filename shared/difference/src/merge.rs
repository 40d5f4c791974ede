//! Bringing another room's work into a room: a three-way merge.
//!
//! The three are `ours`, the room that changes; `theirs`, the room that is adopted; and `base`,
//! what both started from. What only theirs changed is taken. In a conflict ours wins, since the
//! other room still has its own value, and a warning says so.

mod align;
mod decision;
mod document;
mod drawing;
mod fields;
mod lists;
mod places;
mod renames;

use std::borrow::Cow;

use charrette_diagram::change::{self, Layout, Outcome};
use charrette_diagram::limits::{self, MAX_ADOPTIONS};
use charrette_diagram::{Error, delta, quote};
use charrette_proto::canvas::v1::{Adoption, Alias, Change, ChangeKind, Room};
use charrette_proto::time::Timestamp;

use self::align::Aligned;
pub use self::decision::Reasons;
use self::fields::Three;
use self::places::Placing;
use crate::compare;

/// What two rooms last had in common.
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    /// The other room as it was when it was copied, or last adopted with these `aliases`.
    Shared { room: &'a Room, aliases: &'a [Alias] },
    /// This room as it was when the other adopted it, with these `aliases`.
    Given { room: &'a Room, aliases: &'a [Alias] },
    /// Nothing, so nobody can tell an addition on one side from a removal on the other. The other
    /// room's diagram and flows replace the room's. The rest of its document is added.
    Unrelated,
}

/// What to do with the other room's work.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// Merge it, and record no decision.
    Merge,
    /// Merge it, and record that it was chosen.
    Adopt(Reasons),
    /// Leave it, and record that it was turned down.
    Reject(Reasons),
}

/// Another room, ready to be merged into one.
#[derive(Clone, Copy, Debug)]
pub struct Merge<'a> {
    /// The title of the room that it is merged into.
    pub into_title: &'a str,
    /// The other room: valid, and with its id, title and version.
    pub from: &'a Room,
    pub start: Start<'a>,
    pub verdict: &'a Verdict,
    /// The time of the decision.
    pub now: Option<Timestamp>,
}

impl Merge<'_> {
    /// The room with the other's work in it. Its `adoptions` say how far that work now goes: the
    /// caller keeps `from`, to be the [`Start`] of the next merge while that entry stands.
    ///
    /// If there is nothing to do, the outcome is `room` itself, at its own version, and a change
    /// with no deltas.
    pub fn apply(&self, room: &Room, layout: &impl Layout) -> Result<Outcome, Error> {
        let name = quote(&self.from.title);
        let aligned = Aligned::new(room, self.from, self.start);
        let is_news = aligned.has_news() || matches!(self.start, Start::Unrelated);
        let mut outcome = match self.verdict {
            Verdict::Merge | Verdict::Adopt(_) if is_news => self.merge(room, aligned, layout)?,
            _ => unchanged(room),
        };

        let was_adopted = room.adoptions.iter().any(|earlier| earlier.from == self.from.id);
        if was_adopted && matches!(self.verdict, Verdict::Reject(_)) {
            outcome.change.warnings.push(format!(
                "What this room adopted from {name} earlier is still here. Undo that adoption to \
                 take it out."
            ));
        }

        let mut brought = compare(room, &outcome.room);
        let decided = decision::record(self, &brought, &mut outcome.room);
        limits::validate(&outcome.room)?;
        let (warnings, described) = (outcome.change.warnings, outcome.change.summary);
        outcome.room.version = room.version;
        let mut change =
            Change { kind: ChangeKind::Adopt.into(), warnings, ..delta::diff(room, &outcome.room) };
        if delta::is_empty(&change) {
            change.version = room.version;
        }
        change.summary = match self.verdict {
            Verdict::Reject(_) if decided => format!("Decided against {name}."),
            Verdict::Reject(_) => format!("Already decided against {name}."),
            _ if !brought.changes.is_empty() => {
                brought.summary[..1].make_ascii_lowercase();
                format!("Adopted {name}: {}", brought.summary)
            }
            _ if is_news => format!("Adopted {name}. {described}"),
            _ if decided => format!("Decided for {name}, whose work is already here."),
            _ => format!("Nothing new to adopt from {name}."),
        };
        outcome.room.version = change.version;
        Ok(Outcome { change, ..outcome })
    }

    fn merge(&self, room: &Room, aligned: Aligned, layout: &impl Layout) -> Result<Outcome, Error> {
        let Aligned { base, theirs, aliases } = aligned;
        let mut warnings = Vec::new();
        if matches!(self.start, Start::Unrelated) {
            warnings.push(format!(
                "{} shares no history with this room, so its diagram and flows replace this \
                 room's. Decisions, sections and views that only this room has are kept.",
                quote(&self.from.title)
            ));
        }
        let [base, ours, theirs]: [Cow<Room>; 3] =
            renames::follow(Three { base: &base, ours: room, theirs: &theirs })?;
        let rooms = Three { base: &*base, ours: &*ours, theirs: &*theirs };

        let mut merged = room.clone();
        drawing::merge(rooms, &mut merged, &mut warnings);
        document::merge(rooms, &mut merged, &mut warnings);
        self.remember(&mut merged, aliases, &mut warnings);
        let placing = Placing { ours: room, theirs: &theirs, merged: merged.clone(), layout };
        change::revise(room, merged, warnings, &placing)
    }

    fn remember(&self, room: &mut Room, aliases: Vec<Alias>, warnings: &mut Vec<String>) {
        let Room { id, version, .. } = self.from;
        let adoption = Adoption {
            from: id.clone(),
            from_version: *version,
            version: room.version + 1,
            aliases,
        };
        match room.adoptions.iter_mut().find(|earlier| earlier.from == *id) {
            Some(earlier) => *earlier = adoption,
            None => room.adoptions.push(adoption),
        }
        if room.adoptions.len() > MAX_ADOPTIONS {
            room.adoptions.remove(0);
            warnings.push(format!(
                "Forgot the oldest adoption: a room remembers {MAX_ADOPTIONS}. Adopting that room \
                 again may bring back what was removed here."
            ));
        }
    }
}

fn unchanged(room: &Room) -> Outcome {
    Outcome { room: room.clone(), change: Change::default(), plan_title: String::new() }
}
