//! Going back to an earlier version, with a new change.

use charrette_proto::canvas::v1::{ChangeKind, Room};

use super::Outcome;
use super::warnings::Warnings;
use crate::{Error, delta};

/// Gives `room` the contents of `earlier`, geometry included. If it has them already, the change
/// is empty and the version stays.
pub fn restore(room: &Room, earlier: &Room) -> Result<Outcome, Error> {
    let version = earlier.version;
    let mut outcome =
        Outcome::new(room, earlier.clone(), ChangeKind::Restore, Warnings::default())?;
    let change = &mut outcome.change;
    change.restored_version = Some(version);
    if delta::is_empty(change) {
        change.summary = format!("The room is already as it was at version {version}.");
        (change.version, outcome.room.version) = (room.version, room.version);
    } else {
        change.summary = format!("Restored version {version}.");
    }
    Ok(outcome)
}
