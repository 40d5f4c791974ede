//! Every field and list in the proto descriptors is updated, undone, summarised and limited.
//!
//! The values come from `every-field.json`.

use charrette_proto::DESCRIPTORS;
use prost::Message;
use prost_reflect::{
    DescriptorPool, DynamicMessage, FieldDescriptor, MessageDescriptor, ReflectMessage,
    Value as Reflected,
};

use super::*;
use crate::change::{import, summary};
use crate::delta;

/// Fields that say where an element is drawn, and not what it is.
const GEOMETRY: [&str; 6] = ["x", "y", "width", "height", "sourceSide", "targetSide"];
/// Fields that no update can set.
const NOT_UPDATABLE: [&str; 2] = ["points", "labelBox"];

fn sample() -> Room {
    serde_json::from_str(include_str!("../../../every-field.json")).unwrap()
}

fn descriptor(name: &str) -> MessageDescriptor {
    let pool = DescriptorPool::decode(DESCRIPTORS).unwrap();
    pool.get_message_by_name(&format!("charrette.{name}")).unwrap()
}

fn reflect(name: &str, message: &impl Message) -> DynamicMessage {
    DynamicMessage::decode(descriptor(name), message.encode_to_vec().as_slice()).unwrap()
}

fn room_lists() -> Vec<FieldDescriptor> {
    descriptor("canvas.v1.Room").fields().filter(FieldDescriptor::is_list).collect()
}

/// For each scalar in a field's value, its path and the value with that scalar over any limit.
/// Only the first item of a list is visited, and it must have every field set, or one of a oneof.
fn spoilt_values(value: &Reflected) -> Vec<(String, Reflected)> {
    let scalar = |value| vec![(String::new(), value)];
    match value {
        Reflected::String(_) => scalar(Reflected::String("x".repeat(100_000))),
        Reflected::EnumNumber(_) => scalar(Reflected::EnumNumber(999)),
        Reflected::F64(_) => scalar(Reflected::F64(f64::NAN)),
        Reflected::U32(_) => scalar(Reflected::U32(u32::MAX)),
        Reflected::I32(_) => scalar(Reflected::I32(i32::MAX)),
        Reflected::I64(_) => scalar(Reflected::I64(i64::MAX)),
        Reflected::Bool(_) => Vec::new(),
        Reflected::List(items) => {
            let with_first = |first| Reflected::List([&[first], &items[1..]].concat());
            let spoilt = spoilt_values(&items[0]).into_iter();
            spoilt.map(|(path, first)| (path, with_first(first))).collect()
        }
        Reflected::Message(message) => {
            let fields: Vec<_> = message.descriptor().fields().collect();
            let spoilt = fields.iter().flat_map(|field| spoil_field(message, field));
            spoilt.map(|(path, message)| (path, Reflected::Message(message))).collect()
        }
        other => panic!("add a value that is over the limit for {other:?}"),
    }
}

fn spoil_field(message: &DynamicMessage, field: &FieldDescriptor) -> Vec<(String, DynamicMessage)> {
    let is_in_oneof = field
        .containing_oneof()
        .is_some_and(|oneof| oneof.fields().any(|it| message.has_field(&it)));
    assert!(
        message.has_field(field) || is_in_oneof,
        "set {} in every-field.json",
        field.full_name()
    );
    let with_value = |(path, value): (String, Reflected)| {
        let mut message = message.clone();
        message.set_field(field, value);
        (format!(".{}{path}", field.name()), message)
    };
    spoilt_values(&message.get_field(field)).into_iter().map(with_value).collect()
}

#[test]
fn every_field_of_every_list_has_a_limit() {
    limits::validate(&sample()).unwrap();
    let room = reflect("canvas.v1.Room", &sample());
    for (path, spoilt) in room_lists().iter().flat_map(|list| spoil_field(&room, list)) {
        let checked = limits::validate(&spoilt.transcode_to().unwrap());
        assert!(checked.is_err(), "room{path} has no limit");
    }
}

#[test]
fn every_field_is_updated_summarised_and_undone() {
    for (element, list) in [("Node", "nodes"), ("Edge", "edges"), ("Group", "groups")] {
        let items = |room: &Room| json!(room)[list].as_array().unwrap().clone();
        let last = |history: &History| items(&history.room).pop().unwrap();
        // The last item is given each value of the first in turn.
        let (values, original) = (items(&sample()).remove(0), items(&sample()).pop().unwrap());
        let update = |field: &str| json!([{format!("update{element}"): {"id": original["id"], field: values[field]}}]);

        let fields: Vec<_> = descriptor(&format!("diagram.v1.{element}")).fields().collect();
        let fields = fields.iter().map(FieldDescriptor::json_name);
        let fields: Vec<_> = fields.filter(|f| *f != "id" && !NOT_UPDATABLE.contains(f)).collect();
        let content = || fields.iter().copied().filter(|field| !GEOMETRY.contains(field));
        for &field in &fields {
            let name = format!("{element}.{field}");
            assert_ne!(values[field], original[field], "vary {name} in every-field.json");
            let mut history = History { room: sample(), log: Vec::new() };

            let change = history.edit(ANA, update(field));
            assert_eq!(last(&history)[field], values[field], "{name} is not updated");
            let verbs = ["Edited", "Renamed", "Regrouped"];
            let is_edit = verbs.iter().any(|verb| change.summary.starts_with(verb));
            assert_eq!(is_edit, !GEOMETRY.contains(&field), "{name}: {}", change.summary);

            // After a later edit, the undo cannot simply put the whole element back.
            let other = if field == "label" { content().next_back().unwrap() } else { "label" };
            history.edit(BOB, update(other));
            history.undo(ANA, &change);
            assert_eq!(last(&history)[field], original[field], "{name} is not undone");
            assert_eq!(last(&history)[other], values[other], "undoing {name} took {other} too");
        }
    }
}

#[test]
fn every_list_is_imported_summarised_replayed_and_undone() {
    let mut history = History::default();
    let outcome = import(&history.room, sample(), Vec::new(), "seed", &Row).unwrap();
    let change = history.commit(ANA, outcome);
    let imported = history.room.clone();

    let reflected = reflect("canvas.v1.Change", &change);
    for list in room_lists() {
        let name = list.name();
        let length = |room: Value| room[list.json_name()].as_array().unwrap().len();
        assert_eq!(length(json!(imported)), length(json!(sample())), "{name} is not imported");
        let mut alone = DynamicMessage::new(reflected.descriptor());
        alone.set_field_by_name(name, reflected.get_field_by_name(name).unwrap().into_owned());
        let summary = summary::describe(&Room::default(), &alone.transcode_to().unwrap(), false);
        assert_ne!(
            summary,
            summary::describe(&Room::default(), &Change::default(), false),
            "{name} has no summary"
        );
    }

    let mut replayed = Room::default();
    delta::replay(&mut replayed, &change);
    assert_eq!(replayed, imported);
    let undo = history.undo(ANA, &change);
    assert_eq!(history.contents(), Room::default());
    history.undo(ANA, &undo);
    assert_eq!(history.contents(), Room { version: 0, ..imported });
}
