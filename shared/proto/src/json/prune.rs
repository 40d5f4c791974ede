//! Copies JSON text, leaving out nulls and what a message's descriptor does not list.
//!
//! It goes from text to text, because a `serde_json::Value` can be twenty times the size of its text.

use std::fmt;

use prost_reflect::{Kind, MessageDescriptor};
use serde::{
    Deserializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

/// serde_json refuses deeper text, so it is copied as it is.
const MAX_DEPTH: usize = 128;

/// What to do with a field or an enum value that the contract does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// For a request, where it is probably a typing mistake.
    Refuse,
    /// For a file. An unknown enum value is still refused.
    DropFields,
    /// For the answer of a server that may be of a later release.
    DropFieldsAndValues,
}

pub fn copy(
    json: &RawValue,
    message: MessageDescriptor,
    unknown: Unknown,
    on_drop: &mut dyn FnMut(&str),
) -> serde_json::Result<String> {
    let mut pruner = Pruner { out: String::new(), depth: 0, unknown, on_drop };
    pruner.copy(json, &Kind::Message(message))?;
    Ok(pruner.out)
}

struct Pruner<'a> {
    out: String,
    depth: usize,
    unknown: Unknown,
    on_drop: &'a mut dyn FnMut(&str),
}

impl Pruner<'_> {
    /// A value of the wrong type is copied too, for the message's parser to refuse.
    fn copy(&mut self, value: &RawValue, kind: &Kind) -> serde_json::Result<()> {
        let text = value.get();
        let is_container = text.starts_with(['[', '{']);
        let is_prunable = matches!(kind, Kind::Message(_) | Kind::Enum(_));
        if is_container && is_prunable && self.depth < MAX_DEPTH {
            self.depth += 1;
            value.deserialize_any(Container { pruner: self, kind })?;
            self.depth -= 1;
        } else {
            self.out.push_str(text);
        }
        Ok(())
    }

    fn copy_field(
        &mut self,
        name: &str,
        value: &RawValue,
        message: Option<&MessageDescriptor>,
    ) -> serde_json::Result<()> {
        if value.get() == "null" {
            return Ok(());
        }
        let field = message.and_then(|message| {
            message.get_field_by_json_name(name).or_else(|| message.get_field_by_name(name))
        });
        if field.is_none() && self.unknown != Unknown::Refuse {
            (self.on_drop)(name);
            return Ok(());
        }
        // The keys of a map are data, not field names.
        let kind = field.filter(|field| !field.is_map()).map(|field| field.kind());
        if kind.as_ref().is_some_and(|kind| self.drops_value(value, kind)) {
            return Ok(());
        }
        self.separate();
        self.out.extend([&serde_json::to_string(name)?, ":"]);
        match kind {
            Some(kind) => self.copy(value, &kind)?,
            None => self.out.push_str(value.get()),
        }
        Ok(())
    }

    /// Whether the value is an unknown enum value that is to be dropped. Reports it if so.
    fn drops_value(&mut self, value: &RawValue, kind: &Kind) -> bool {
        if self.unknown == Unknown::DropFieldsAndValues
            && let Kind::Enum(known) = kind
            && let Ok(name) = serde_json::from_str::<String>(value.get())
            && known.get_value_by_name(&name).is_none()
        {
            (self.on_drop)(&name);
            return true;
        }
        false
    }

    /// Writes a comma, unless this is the first entry of its object or list.
    fn separate(&mut self) {
        if !self.out.ends_with(['[', '{']) {
            self.out.push(',');
        }
    }
}

/// Copies an object that is of `kind`, or a list whose items are.
struct Container<'a, 'b> {
    pruner: &'a mut Pruner<'b>,
    kind: &'a Kind,
}

impl<'de> Visitor<'de> for Container<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        self.pruner.out.push('{');
        while let Some((name, value)) = fields.next_entry::<String, &RawValue>()? {
            self.pruner.copy_field(&name, value, self.kind.as_message()).map_err(Error::custom)?;
        }
        self.pruner.out.push('}');
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.pruner.out.push('[');
        while let Some(item) = items.next_element::<&RawValue>()? {
            if !self.pruner.drops_value(item, self.kind) {
                self.pruner.separate();
                self.pruner.copy(item, self.kind).map_err(Error::custom)?;
            }
        }
        self.pruner.out.push(']');
        Ok(())
    }
}
