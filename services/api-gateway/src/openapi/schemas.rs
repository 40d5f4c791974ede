//! JSON Schemas for the proto3 JSON of messages.

use std::collections::BTreeMap;

use itertools::Itertools;
use prost_reflect::{EnumDescriptor, FieldDescriptor, FileDescriptor, Kind, MessageDescriptor};
use serde_json::{Map, Value, json};

/// The named schemas that have been linked to so far.
#[derive(Debug, Default)]
pub struct Schemas(BTreeMap<String, Value>);

impl Schemas {
    pub fn into_json(self) -> Value {
        self.0.into_iter().collect()
    }

    pub fn message(&mut self, message: &MessageDescriptor) -> Value {
        if message.full_name() == "google.protobuf.Timestamp" {
            return json!({"type": "string", "format": "date-time"});
        }
        let name = short_name(message.full_name(), message.package_name());
        if !self.0.contains_key(name) {
            // A placeholder ends the recursion for a message that contains itself.
            self.0.insert(name.into(), Value::Null);
            let schema = self.object(message, message.fields());
            self.0.insert(name.into(), schema);
        }
        link(name)
    }

    /// An object with some of a message's `fields`.
    pub fn object(
        &mut self,
        message: &MessageDescriptor,
        fields: impl Iterator<Item = FieldDescriptor>,
    ) -> Value {
        let properties: Map<_, _> =
            fields.map(|field| (field.json_name().to_owned(), self.field(&field))).collect();
        let mut description = comment(&message.parent_file(), message.path());
        for oneof in message.oneofs().filter(|oneof| !oneof.is_synthetic()) {
            let names = oneof.fields().map(|field| format!("`{}`", field.json_name())).join(", ");
            description += &format!(" At most one of {names} is set.");
        }
        described(json!({"type": "object", "properties": properties}), description)
    }

    pub fn field(&mut self, field: &FieldDescriptor) -> Value {
        let one = match field.kind() {
            Kind::Message(message) => self.message(&message),
            Kind::Enum(values) => self.enumeration(&values),
            Kind::String => json!({"type": "string"}),
            Kind::Bytes => json!({"type": "string", "contentEncoding": "base64"}),
            Kind::Bool => json!({"type": "boolean"}),
            Kind::Double | Kind::Float => json!({"type": "number"}),
            Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => json!({"type": "integer"}),
            Kind::Uint32 | Kind::Fixed32 => json!({"type": "integer", "minimum": 0}),
            Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 | Kind::Uint64 | Kind::Fixed64 => {
                json!({"type": "string", "format": "int64"})
            }
        };
        let schema = if field.is_list() { json!({"type": "array", "items": one}) } else { one };
        described(schema, comment(&field.parent_file(), field.path()))
    }

    fn enumeration(&mut self, values: &EnumDescriptor) -> Value {
        let name = short_name(values.full_name(), values.package_name());
        self.0.entry(name.into()).or_insert_with(|| {
            let names: Value = values.values().map(|value| value.name().to_owned()).collect();
            let schema = json!({"type": "string", "enum": names});
            described(schema, comment(&values.parent_file(), values.path()))
        });
        link(name)
    }
}

pub fn link(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// The comment above the element at `path` in a contract, on one line.
pub fn comment(file: &FileDescriptor, path: &[i32]) -> String {
    let source = file.file_descriptor_proto().source_code_info.as_ref();
    let location =
        source.and_then(|source| source.location.iter().find(|location| location.path == path));
    location
        .map(|location| location.leading_comments().split_whitespace().join(" "))
        .unwrap_or_default()
}

fn described(mut schema: Value, description: String) -> Value {
    if !description.is_empty() {
        schema["description"] = description.into();
    }
    schema
}

/// `Room`, or `Edit.Move` for a nested message.
fn short_name<'a>(full_name: &'a str, package: &str) -> &'a str {
    full_name.strip_prefix(package).unwrap_or(full_name).trim_start_matches('.')
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn no_two_packages_use_one_short_name() {
        let pool = charrette_proto::descriptors();
        let name = |full_name: &str, package: &str| short_name(full_name, package).to_owned();
        let messages = pool.all_messages().map(|it| name(it.full_name(), it.package_name()));
        let enums = pool.all_enums().map(|it| name(it.full_name(), it.package_name()));
        assert_eq!(messages.chain(enums).duplicates().collect_vec(), [""; 0]);
    }
}
