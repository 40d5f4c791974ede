//! The document of a room that version 0.1.0 stored, which has only records.

use std::collections::HashSet;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{DecisionRecord, DesignRecord, Section};
use sha2::{Digest, Sha256};

use super::decisions;
use super::sections::{ASSUMPTIONS, FLOWS, OVERVIEW, append_items};
use crate::lists;

/// Fills the decisions and sections of a room from its records, unless it has a document.
///
/// A room whose document a person has emptied looks the same, so call this only for a room that is
/// known to be older than these lists. An id depends only on the record or the title that it comes
/// from, so it is the same at every version of the room. Records have no time, so neither do these
/// decisions.
pub fn derive(room: &mut Room) {
    if !(room.flows.is_empty() && room.decisions.is_empty() && room.sections.is_empty()) {
        return;
    }
    let mut taken: HashSet<_> = lists::ids(room).map(str::to_owned).collect();
    room.decisions = decisions_of(&room.records, &mut taken);

    let records = &room.records;
    let overview = records.iter().find(|record| !record.summary.trim().is_empty());
    let sections = [
        (OVERVIEW, overview.map(|record| (record.summary.clone(), record))),
        (FLOWS, list(records, |record| &record.flows)),
        (ASSUMPTIONS, list(records, |record| &record.assumptions)),
    ];
    for (title, written) in sections {
        let Some((text, record)) = written else { continue };
        let id = stable_id('s', title, &mut taken);
        room.sections.push(Section {
            id,
            title: title.into(),
            text,
            plan_id: record.plan_id.clone(),
        });
    }
}

fn decisions_of(records: &[DesignRecord], taken: &mut HashSet<String>) -> Vec<DecisionRecord> {
    let mut all: Vec<DecisionRecord> = Vec::new();
    for record in records {
        for (index, decision) in record.decisions.iter().enumerate() {
            let Some(mut new) = decisions::accepted(decision) else { continue };
            if !all.iter().any(|old| decisions::repeats(&new, old)) {
                new.id = stable_id('d', &format!("{index} {}", record.plan_id), taken);
                decisions::supersede(all.iter_mut(), &new, &[]);
                all.push(new);
            }
        }
    }
    all
}

/// The records' items as one list, and the last record that added to it.
fn list(
    records: &[DesignRecord],
    items: fn(&DesignRecord) -> &Vec<String>,
) -> Option<(String, &DesignRecord)> {
    let (mut text, mut last) = (String::new(), None);
    for record in records {
        let length = text.len();
        // What does not fit is still in the record.
        append_items(&mut text, items(record));
        if text.len() > length {
            last = Some(record);
        }
    }
    Some((text, last?))
}

fn stable_id(prefix: char, seed: &str, taken: &mut HashSet<String>) -> String {
    let mut digest = Sha256::digest(seed);
    loop {
        let tag: String = digest[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        let id = format!("{prefix}-{tag}");
        if taken.insert(id.clone()) {
            return id;
        }
        digest = Sha256::digest(digest);
    }
}
