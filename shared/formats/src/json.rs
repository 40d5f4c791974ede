//! Our own format: a room in proto3 JSON.

use std::collections::HashMap;

use charrette_diagram::quote;
use charrette_proto::{
    canvas::v1::Room,
    diagram::v1::{Edge, Group, Node},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{ImportError, draft::Draft};

/// The contents alone. A room's id, version, owner and times would change every export.
pub fn write(room: &Room) -> Result<String, serde_json::Error> {
    #[derive(serde::Serialize)]
    struct Contents<'a, R> {
        title: &'a str,
        nodes: &'a [Node],
        edges: &'a [Edge],
        groups: &'a [Group],
        records: R,
    }
    let Room { title, nodes, edges, groups, records, .. } = room;
    Ok(serde_json::to_string_pretty(&Contents { title, nodes, edges, groups, records })? + "\n")
}

pub fn read(text: &str) -> Result<Draft, ImportError> {
    let mut draft = Draft::default();
    let room: Room = match serde_json::from_str(text) {
        Err(error) if is_unknown_field(&error) || is_null(&error) => {
            read_known_fields(text, &mut draft)
        }
        read => read,
    }
    .map_err(ImportError::json)?;
    let Room { title, nodes, edges, groups, records, .. } = room;
    draft.room = Room { title, nodes, edges, groups, records, ..Room::default() };
    Ok(draft)
}

/// Reads a file from a later release or another program, which may write `null` for "not set".
fn read_known_fields(text: &str, draft: &mut Draft) -> Result<Room, serde_json::Error> {
    fn items<'a>(room: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
        room.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
    }
    let mut room: Value = serde_json::from_str(text)?;
    keep_known::<Room>([&mut room], draft);
    keep_known::<Node>(items(&mut room, "nodes"), draft);
    keep_known::<Edge>(items(&mut room, "edges"), draft);
    keep_known::<Group>(items(&mut room, "groups"), draft);
    serde_json::from_value(room)
}

fn keep_known<'a, T: DeserializeOwned>(
    objects: impl IntoIterator<Item = &'a mut Value>,
    draft: &mut Draft,
) {
    let mut known = HashMap::new();
    for object in objects.into_iter().filter_map(Value::as_object_mut) {
        object.retain(|_, value| !value.is_null());
        object.retain(|field, _| {
            *known.entry(field.clone()).or_insert_with(|| {
                let alone = serde_json::from_value::<T>(json!({ field: null }));
                let unknown = alone.is_err_and(|error| is_unknown_field(&error));
                if unknown {
                    draft.warn(format!("The unknown field {} was left out.", quote(field)));
                }
                !unknown
            })
        });
    }
}

fn is_unknown_field(error: &serde_json::Error) -> bool {
    error.to_string().starts_with("unknown field")
}

fn is_null(error: &serde_json::Error) -> bool {
    error.to_string().starts_with("invalid type: null")
}
