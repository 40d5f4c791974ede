//! A caller's schema, compiled once, and the check of an answer against it.

use std::{borrow::Cow, sync::Arc};

use jsonschema::Validator;
use serde_json::{Value, value::RawValue};

use crate::{
    extract::{self, Unreadable},
    failure::{Cause, Failure},
    style::RequestStyle,
};

const CACHED_SCHEMAS: usize = 64;
const PROBLEMS_NAMED: usize = 5;

/// Why a schema cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("`{field}` is not a usable JSON Schema: {reason}")]
pub(crate) struct InvalidSchema {
    pub field: &'static str,
    reason: String,
}

#[derive(Debug)]
pub(crate) struct Schema {
    /// What providers are sent, already serialised.
    pub json: Box<RawValue>,
    tree: Value,
    /// The schema that answers must fit, or null if it is `tree`.
    accepted: Value,
    accepts: Validator,
}

/// Compiled schemas by their text. Callers use the same few for every call.
#[derive(Debug)]
pub(crate) struct SchemaCache(quick_cache::sync::Cache<(String, String), Arc<Schema>>);

impl SchemaCache {
    pub fn new() -> Self {
        Self(quick_cache::sync::Cache::new(CACHED_SCHEMAS))
    }

    pub fn get(&self, asked: String, accepted: String) -> Result<Arc<Schema>, InvalidSchema> {
        let key = (asked, accepted);
        if let Some(schema) = self.0.get(&key) {
            return Ok(schema);
        }
        let schema = Arc::new(Schema::compile(&key.0, &key.1)?);
        self.0.insert(key, Arc::clone(&schema));
        Ok(schema)
    }
}

impl Schema {
    /// Providers are `asked` for one schema; answers must fit `accepted`, if it is not empty.
    pub fn compile(asked: &str, accepted: &str) -> Result<Self, InvalidSchema> {
        let invalid =
            |field, reason: &dyn ToString| InvalidSchema { field, reason: reason.to_string() };
        let parse = |field, text| {
            serde_json::from_str::<Value>(text).map_err(|error| invalid(field, &error))
        };
        let compile = |field, tree: &Value| {
            jsonschema::validator_for(tree).map_err(|error| invalid(field, &error))
        };

        let tree = parse("schema_json", asked)?;
        if tree["type"] != "object" {
            return Err(invalid("schema_json", &"its `type` must be `object`"));
        }
        let (accepts, accepted) = match accepted {
            "" => (compile("schema_json", &tree)?, Value::Null),
            text => {
                let accepted = parse("accept_schema_json", text)?;
                (compile("accept_schema_json", &accepted)?, accepted)
            }
        };
        let json = serde_json::value::to_raw_value(&tree)
            .map_err(|error| invalid("schema_json", &error))?;
        Ok(Self { json, tree, accepted, accepts })
    }

    /// The schema for the server to enforce on a model with this style.
    pub fn enforced(&self, style: &RequestStyle) -> Cow<'_, RawValue> {
        if style.max_items.is_none() && style.max_length.is_none() {
            return Cow::Borrowed(&self.json);
        }
        let mut tree = self.tree.clone();
        add_size_limits(&mut tree, &self.accepted, style);
        serde_json::value::to_raw_value(&tree).map_or(Cow::Borrowed(&self.json), Cow::Owned)
    }

    /// The checked JSON in a finished reply. A failure's detail is fit to show to the model, and
    /// quotes no value, since it is also logged.
    pub fn read(&self, text: &str, thoughts: &str) -> Result<String, Failure> {
        let found = if text.trim().is_empty() && !thoughts.trim().is_empty() {
            extract::object_in_thoughts(thoughts)
        } else {
            extract::object(text, |value| self.shares_a_property_with(value))
        };
        let mut value = found.map_err(|why| match why {
            Unreadable::OnlyThinking => Cause::Truncated.because(why.to_string()),
            _ => Cause::Mismatch.because(why.to_string()),
        })?;
        normalise(&mut value, &self.tree);
        // An answer may have fields that were not asked for.
        normalise(&mut value, &self.accepted);
        if self.accepts.is_valid(&value) {
            return serde_json::to_string(&value)
                .map_err(|error| Cause::Mismatch.because(error.to_string()));
        }
        let problems = self.accepts.iter_errors(&value).take(PROBLEMS_NAMED);
        let problems =
            problems.map(|error| format!("at ${}: {}", error.instance_path(), error.masked()));
        Err(Cause::Mismatch.because(problems.collect::<Vec<_>>().join("; ")))
    }

    fn shares_a_property_with(&self, value: &Value) -> bool {
        let properties = self.tree["properties"].as_object();
        properties.is_none_or(|properties| properties.keys().any(|name| value.get(name).is_some()))
    }
}

/// Adds the style's limits to every list and free string in `schema`, and to each integer the
/// range that is `accepted`, since a model that rambles also repeats digits.
fn add_size_limits(schema: &mut Value, accepted: &Value, style: &RequestStyle) {
    let (keyword, limit) = match schema["type"].as_str() {
        Some("array") => ("maxItems", style.max_items),
        Some("string") if schema["enum"].is_null() => ("maxLength", style.max_length),
        _ => ("", None),
    };
    if let Some(limit) = limit {
        schema[keyword] = limit.into();
    }
    if schema["type"] == "integer" {
        for bound in ["minimum", "maximum"].into_iter().filter(|it| accepted[it].is_number()) {
            schema[bound] = accepted[bound].clone();
        }
    }
    if let Some(items) = schema.get_mut("items") {
        add_size_limits(items, &accepted["items"], style);
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        for (name, property) in properties {
            add_size_limits(property, &accepted["properties"][name], style);
        }
    }
}

/// Restores the letter case of enum values, and drops NULs, which PostgreSQL cannot store.
fn normalise(value: &mut Value, schema: &Value) {
    match value {
        Value::Object(fields) => {
            let properties = &schema["properties"];
            fields.iter_mut().for_each(|(name, field)| normalise(field, &properties[name]));
        }
        Value::Array(items) => {
            let item_schema = &schema["items"];
            items.iter_mut().for_each(|item| normalise(item, item_schema));
        }
        Value::String(text) => {
            if text.contains('\0') {
                text.retain(|character| character != '\0');
            }
            let choices = schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let exact = choices.clone().find(|choice| choice == text);
            let in_any_case =
                choices.clone().find(|choice| choice.eq_ignore_ascii_case(text.trim()));
            if let Some(choice) = exact.or(in_any_case) {
                choice.clone_into(text);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use serde_json::json;
    use url::Url;

    use super::*;

    fn with_field(field: Value) -> Result<Schema, InvalidSchema> {
        Schema::compile(&json!({"type": "object", "properties": {"a": field}}).to_string(), "")
    }

    #[test]
    fn a_pattern_may_look_ahead() {
        let schema = with_field(json!({"pattern": "^(?!tmp)"})).unwrap();
        assert!(schema.read(r#"{"a": "orders"}"#, "").is_ok());
        assert!(schema.read(r#"{"a": "tmp-orders"}"#, "").is_err());
    }

    #[test]
    fn a_decimal_multiple_is_judged_without_rounding_error() {
        let schema = with_field(json!({"multipleOf": 0.01})).unwrap();
        assert!(schema.read(r#"{"a": 19.99}"#, "").is_ok());
        assert!(schema.read(r#"{"a": 19.995}"#, "").is_err());
    }

    #[test]
    fn a_mismatch_names_its_path_and_quotes_no_value() {
        let schema = with_field(json!({"items": {"type": "string", "pattern": "^x"}})).unwrap();
        let detail = schema.read(r#"{"a": ["x", "private"]}"#, "").unwrap_err().detail;
        assert!(detail.starts_with("at $/a/1: ") && detail.contains("^x"), "{detail}");
        assert!(!detail.contains("private"), "{detail}");
    }

    #[test]
    fn a_reference_is_never_loaded_from_a_file() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write!(file, "{}", json!({"type": "string"})).unwrap();
        let url = Url::from_file_path(file.path()).unwrap();
        assert!(with_field(json!({"$ref": url.as_str()})).is_err());
    }
}
