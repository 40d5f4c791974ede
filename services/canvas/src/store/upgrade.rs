//! Reads the first stored format as if it had had a document.
//!
//! In that format a room's decisions and sections follow from its records. Nothing is rewritten:
//! version 0.1.0 may still be writing the room. Later formats store the document, so what a person
//! deletes from it is never derived again.

use charrette_diagram::{delta, document};
use charrette_proto::canvas::v1::{Change, Room};
use charrette_proto::design::v1::DesignRecord;

/// A snapshot with its document.
pub fn room(room: Room) -> Room {
    let Room { records, flows, decisions, sections, .. } = document_of(room.records);
    Room { records, flows, decisions, sections, ..room }
}

/// Adds what a change did to the document. Takes the records before it, and returns those after.
pub fn change(change: &mut Change, records: Vec<DesignRecord>) -> Vec<DesignRecord> {
    let before = document_of(records);
    let mut after = before.clone();
    delta::replay(&mut after, change);
    let after = document_of(after.records);

    let Change { flows, decisions, sections, .. } = delta::diff(&before, &after);
    (change.flows, change.decisions, change.sections) = (flows, decisions, sections);
    after.records
}

/// A room that has only these records, and the document that follows from them.
fn document_of(records: Vec<DesignRecord>) -> Room {
    let mut room = Room { records, ..Room::default() };
    document::derive(&mut room);
    room
}
