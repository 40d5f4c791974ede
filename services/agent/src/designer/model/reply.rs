//! Reads a model's JSON into a draft.

use jiter::{JsonValue, PartialMode};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads a whole reply that fits its step's forgiving schema.
pub fn read<T: DeserializeOwned>(json: &str) -> anyhow::Result<T> {
    Ok(serde_json::from_value(parse(json, PartialMode::Off)?)?)
}

/// The texts in `json`, in their lists and objects. Drafts hold nothing else, so a field that is
/// null counts as left out.
pub fn parse(json: &str, mode: PartialMode) -> Result<Value, jiter::JsonError> {
    let parsed = JsonValue::parse_with_config(json.as_bytes(), false, mode)?;
    Ok(texts(&parsed).unwrap_or_default())
}

fn texts(json: &JsonValue<'_>) -> Option<Value> {
    match json {
        JsonValue::Str(text) => Some(text.as_ref().into()),
        JsonValue::Array(items) => Some(items.iter().filter_map(texts).collect()),
        JsonValue::Object(fields) => {
            Some(fields.iter().filter_map(|(name, field)| Some((&**name, texts(field)?))).collect())
        }
        _ => None,
    }
}
