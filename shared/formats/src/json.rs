//! Our own format: a room in proto3 JSON.

use charrette_diagram::quote;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::DesignRecord,
    diagram::v1::{Edge, Group, Node},
    json::{self, Unknown},
};
use serde::Deserialize;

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

/// The contents alone. A room's id, version, owner and times would change every export.
pub fn write(room: &Room) -> Result<String, serde_json::Error> {
    #[derive(serde::Serialize)]
    struct Contents<'a> {
        title: &'a str,
        nodes: &'a [Node],
        edges: &'a [Edge],
        groups: &'a [Group],
        records: &'a [DesignRecord],
    }
    // Every field is named, so that a new one does not compile until it is written or left out.
    let Room {
        title,
        nodes,
        edges,
        groups,
        records,
        id: _,
        version: _,
        external_id: _,
        owner: _,
        role: _,
        created_at: _,
        updated_at: _,
    } = room;
    Ok(serde_json::to_string_pretty(&Contents { title, nodes, edges, groups, records })? + "\n")
}

/// A file from a later release or another program may have unknown fields, which give warnings.
pub fn read(text: &str) -> Result<RoomBuilder, ImportError> {
    let mut builder = RoomBuilder::default();
    let room: Room = json::read(text, Unknown::DropFields, |field| {
        builder.warn(format!("The unknown field {} was left out.", quote(field)));
    })
    .map_err(ImportError::json)?;
    builder.room = Room {
        id: String::new(),
        version: 0,
        external_id: String::new(),
        owner: String::new(),
        role: 0,
        created_at: None,
        updated_at: None,
        ..room
    };
    Ok(builder)
}
