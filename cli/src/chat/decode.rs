//! Reads the JSON of a server that may be of a later release than this one.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, Kind, MessageDescriptor};
use serde::{
    Deserializer,
    de::{DeserializeOwned, Visitor},
    forward_to_deserialize_any,
};
use serde_json::Value;

static CONTRACTS: LazyLock<DescriptorPool> =
    LazyLock::new(|| DescriptorPool::decode(charrette_proto::DESCRIPTORS).unwrap_or_default());

/// Reads a message, and passes over the fields and enum values that its contract does not have.
/// The generated parsers refuse them, which is right for a request but not for an answer.
pub fn message<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(json).or_else(|_| T::deserialize(Pruning(serde_json::from_slice(json)?)))
}

/// JSON that is pruned to the message that it is read as: a generated parser gives its full name.
struct Pruning(Value);

impl<'de> Deserializer<'de> for Pruning {
    type Error = serde_json::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        if let Some(message) = CONTRACTS.get_message_by_name(name) {
            prune(&mut self.0, &message);
        }
        self.0.deserialize_struct(name, fields, visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> serde_json::Result<V::Value> {
        self.0.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

fn prune(json: &mut Value, message: &MessageDescriptor) {
    let Value::Object(fields) = json else { return };
    fields.retain(|name, value| {
        let field = message.get_field_by_json_name(name);
        field.is_some_and(|field| field.is_map() || keep(value, &field.kind()))
    });
}

/// Prunes a field's value, and says whether any of it is known.
fn keep(value: &mut Value, kind: &Kind) -> bool {
    match (value, kind) {
        (Value::String(name), Kind::Enum(known)) => return known.get_value_by_name(name).is_some(),
        (Value::Array(items), _) => items.retain_mut(|item| keep(item, kind)),
        (value, Kind::Message(message)) => prune(value, message),
        _ => {}
    }
    true
}

#[cfg(test)]
mod tests {
    use charrette_proto::session::v1::Turn;
    use serde_json::json;

    use super::*;

    fn turn(json: &Value) -> serde_json::Result<Turn> {
        message(json.to_string().as_bytes())
    }

    #[test]
    fn what_a_later_release_adds_is_passed_over_and_the_rest_is_kept() {
        let later = json!({"id": "t", "cost": {"cents": 3}, "status": "TURN_STATUS_PAUSED", "reply": {
            "createdAt": "2026-01-02T03:04:05Z",
            "plan": {
                "components": [{"name": "API", "role": "ROLE_DATA", "icon": "cloud"}],
                "edits": [{"description": "Split API", "split": {"id": "n1"}}],
            },
        }});
        let known = json!({"id": "t", "reply": {
            "createdAt": "2026-01-02T03:04:05Z",
            "plan": {
                "components": [{"name": "API", "role": "ROLE_DATA"}],
                "edits": [{"description": "Split API"}],
            },
        }});
        assert_eq!(turn(&later).unwrap(), serde_json::from_value(known).unwrap());
    }

    #[test]
    fn a_known_field_of_the_wrong_type_is_still_refused() {
        assert!(turn(&json!({"id": 7, "cost": 3})).is_err());
    }
}
