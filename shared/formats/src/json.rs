//! Our own format: a room in proto3 JSON.

use charrette_diagram::{document, origin, quote};
use charrette_proto::{
    canvas::v1::{Adoption, CopiedFrom, Room},
    count::Limits,
    design::v1::{DecisionRecord, DesignRecord, Flow, Section, View},
    diagram::v1::{Direction, Edge, Group, Node, Omission},
    json::{self, Unknown},
};
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    ImportError,
    builder::RoomBuilder,
    sniff::{Match, json_outline},
};

pub fn sniff(text: &str) -> Result<Match, ImportError> {
    #[derive(Deserialize)]
    struct Outline {
        nodes: Option<Vec<AnyObject>>,
    }
    #[derive(Deserialize)]
    struct AnyObject {}

    Ok(Match::Likely.when(json_outline::<Outline>(text)?.is_some_and(|it| it.nodes.is_some())))
}

/// Refuses JSON of any format that has more parts than a room has use for.
pub fn check_size(text: &str) -> Result<(), ImportError> {
    let counted = Limits::FILE.check_json(text.as_bytes());
    counted.map_err(|refusal| ImportError::new(format!("the JSON is {refusal}")))
}

/// The contents alone. A room's id, version, owner and times would change every export.
///
/// A copy also says which it is and what it was copied from, so that its file can be merged there.
pub fn write(room: &Room) -> Result<String, serde_json::Error> {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Contents<'a> {
        #[serde(skip_serializing_if = "str::is_empty")]
        id: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        copied_from: Option<&'a CopiedFrom>,
        title: &'a str,
        nodes: &'a [Node],
        edges: &'a [Edge],
        groups: &'a [Group],
        records: &'a [DesignRecord],
        // Written even when empty, which tells the file from one that had no such lists.
        flows: &'a [Flow],
        decisions: &'a [DecisionRecord],
        sections: &'a [Section],
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        omissions: &'a [Omission],
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        views: &'a [View],
        #[serde(skip_serializing_if = "Option::is_none")]
        direction: Option<Direction>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        adoptions: &'a [Adoption],
    }
    // Every field is named, so that a new one does not compile until it is written or left out.
    let Room {
        title,
        nodes,
        edges,
        groups,
        records,
        flows,
        decisions,
        sections,
        omissions,
        views,
        direction,
        adoptions,
        copied_from,
        id,
        version: _,
        external_id: _,
        owner: _,
        role: _,
        created_at: _,
        updated_at: _,
    } = room;
    let direction = (*direction != 0).then(|| room.direction());
    let contents = Contents {
        id: if copied_from.is_some() { id } else { "" },
        copied_from: copied_from.as_ref(),
        title,
        nodes,
        edges,
        groups,
        records,
        flows,
        decisions,
        sections,
        omissions,
        views,
        direction,
        adoptions,
    };
    Ok(serde_json::to_string_pretty(&contents)? + "\n")
}

/// A file from a later release or another program may have unknown fields, which give warnings.
pub fn read(text: &str) -> Result<RoomBuilder, ImportError> {
    check_size(text)?;
    let mut builder = RoomBuilder::default();
    let room: Room = json::read(text, Unknown::DropFields, |field| {
        builder.warn(format!("The unknown field {} was left out.", quote(field)));
    })
    .map_err(ImportError::json)?;
    builder.room = Room {
        id: if room.copied_from.is_some() { room.id } else { String::new() },
        version: 0,
        external_id: String::new(),
        owner: String::new(),
        role: 0,
        created_at: None,
        updated_at: None,
        ..room
    };
    origin::identify(&mut builder.room.omissions);
    if !builder.room.records.is_empty() && !has_lists(text) {
        document::derive(&mut builder.room);
    }
    Ok(builder)
}

/// Version 0.1.0 had no flows, decisions or sections: it kept all of that in its records.
fn has_lists(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Outline {
        flows: Option<IgnoredAny>,
        decisions: Option<IgnoredAny>,
        sections: Option<IgnoredAny>,
    }
    serde_json::from_str(text).is_ok_and(|Outline { flows, decisions, sections }| {
        flows.or(decisions).or(sections).is_some()
    })
}
