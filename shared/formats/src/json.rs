//! Our own format: a room in proto3 JSON.

use std::collections::HashMap;

use charrette_diagram::quote;
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{Brief, Decision, DesignRecord},
    diagram::v1::{Box, Edge, Group, Node, Point},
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
            read_known_fields(text, &mut draft)?
        }
        read => read.map_err(ImportError::json)?,
    };
    let Room { title, nodes, edges, groups, records, .. } = room;
    draft.room = Room { title, nodes, edges, groups, records, ..Room::default() };
    Ok(draft)
}

/// Reads a file from a later release or another program, which may write `null` for "not set".
fn read_known_fields(text: &str, draft: &mut Draft) -> Result<Room, ImportError> {
    let mut room: Value = serde_json::from_str(text).map_err(ImportError::json)?;
    keep_known::<Room>([&mut room], draft);
    keep_known::<Node>(under([&mut room], "nodes"), draft);
    keep_known::<Group>(under([&mut room], "groups"), draft);
    keep_known::<Edge>(under([&mut room], "edges"), draft);
    keep_known::<Point>(under(under([&mut room], "edges"), "points"), draft);
    keep_known::<Box>(under(under([&mut room], "edges"), "labelBox"), draft);
    keep_known::<DesignRecord>(under([&mut room], "records"), draft);
    keep_known::<Brief>(under(under([&mut room], "records"), "brief"), draft);
    keep_known::<Decision>(under(under([&mut room], "records"), "decisions"), draft);
    // The lines are lost by now, so a fault is named by its path, as in `nodes[3].label`.
    serde_path_to_error::deserialize(room).map_err(ImportError::new)
}

/// The value of a field in each object, or its items if it is a list.
fn under<'a>(
    objects: impl IntoIterator<Item = &'a mut Value>,
    field: &str,
) -> impl Iterator<Item = &'a mut Value> {
    let values = objects.into_iter().filter_map(move |object| object.get_mut(field));
    values.flat_map(|value| match value {
        Value::Array(items) => items.as_mut_slice(),
        single => std::slice::from_mut(single),
    })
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
