//! Each step's two schemas, generated from its draft type: a strict one that every provider can
//! follow, and a forgiving one that a reply must fit.

use std::sync::LazyLock;

use charrette_designer::draft;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value, json};

/// The fields without which a reply means nothing, wherever they occur.
const ESSENTIAL: [&str; 6] = ["decision", "question", "name", "from", "to", "action"];
const GRAPH_LISTS: [&str; 3] = ["components", "connections", "edits"];
const DOCUMENT_LISTS: [&str; 3] = ["flows", "decisions", "sections"];

pub static ANALYZE: LazyLock<Schemas> =
    LazyLock::new(|| Schemas::of::<draft::Analysis>(Vec::new()));

/// A plan has one of a graph's lists, or else only fields that a plan has. Otherwise
/// `{"nodes": […]}` would pass for a plan with nothing to draw.
pub static PLAN: LazyLock<Schemas> = LazyLock::new(|| {
    let with_a_list = GRAPH_LISTS.map(|list| json!({ "required": [list] }));
    let prose = [["title", "summary", "assumptions"], DOCUMENT_LISTS].concat();
    let prose_alone = json!({"propertyNames": {"enum": prose}, "minProperties": 1});
    Schemas::of::<draft::Plan>(with_a_list.into_iter().chain([prose_alone]).collect())
});

/// A repair must have at least one list that is not empty.
pub static REPAIR: LazyLock<Schemas> = LazyLock::new(|| {
    let filled = |list: &str| json!({"required": [list], "properties": {list: {"type": "array", "minItems": 1}}});
    Schemas::of::<draft::Repair>(
        GRAPH_LISTS.into_iter().chain(DOCUMENT_LISTS).map(filled).collect(),
    )
});

/// A step's schemas, as JSON text.
#[derive(Debug)]
pub struct Schemas {
    pub portable: String,
    pub accept: String,
}

impl Schemas {
    /// The schemas of `T`. If `shapes` are given, a reply must also have one of them.
    fn of<T: JsonSchema>(shapes: Vec<Value>) -> Self {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        let generated = settings.into_generator().into_root_schema_for::<T>().to_value();
        let mut accept = forgiving(&generated, false);
        if let Some(flow) = accept.pointer_mut("/properties/flows/items") {
            flow["type"] = json!(["object", "string"]);
        }
        if !shapes.is_empty() {
            accept["anyOf"] = shapes.into();
        }
        Self { portable: portable(&generated).to_string(), accept: accept.to_string() }
    }
}

fn portable(schema: &Value) -> Value {
    let mut out = json!({ "type": schema["type"] });
    // The comment of a struct or an enum is for programmers, and tells a model nothing new.
    let is_named_type = schema["type"] == "object" || schema.get("enum").is_some();
    if let Some(description) = schema["description"].as_str().filter(|_| !is_named_type) {
        out["description"] = description.replace('\n', " ").into();
    }
    if let Some(values) = schema.get("enum") {
        out["enum"] = values.clone();
    }
    if let Some(items) = schema.get("items") {
        out["items"] = portable(items);
    }
    if let Some(properties) = schema["properties"].as_object() {
        let mut asked = properties.clone();
        asked.retain(|_, property| property["x-asked"] != false);
        // Only the catalogue's kinds are offered, and any word is accepted.
        if let Some(kind) = asked.get_mut("kind") {
            kind["enum"] = charrette_catalogue::kinds().iter().map(|kind| &*kind.id).collect();
        }
        out["properties"] = map_properties(&asked, |_, property| portable(property));
        out["required"] = asked.keys().cloned().collect();
        out["additionalProperties"] = false.into();
    }
    out
}

fn forgiving(schema: &Value, nullable: bool) -> Value {
    let kind = &schema["type"];
    let mut out = json!({ "type": if nullable { json!([kind, "null"]) } else { kind.clone() } });
    if let Some(values) = schema["enum"].as_array() {
        out["enum"] = values.iter().cloned().chain(nullable.then_some(Value::Null)).collect();
    }
    if kind == "integer" {
        (out["minimum"], out["maximum"]) = (0.into(), u32::MAX.into());
    }
    if let Some(items) = schema.get("items") {
        out["items"] = forgiving(items, false);
    }
    if let Some(properties) = schema["properties"].as_object() {
        let is_essential = |name: &str| ESSENTIAL.contains(&name);
        out["properties"] = map_properties(properties, |name, p| forgiving(p, !is_essential(name)));
        out["required"] = properties.keys().filter(|name| is_essential(name)).cloned().collect();
    }
    out
}

fn map_properties(properties: &Map<String, Value>, f: impl Fn(&str, &Value) -> Value) -> Value {
    properties.iter().map(|(name, property)| (name.clone(), f(name, property))).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::reply::read, *};

    fn parse(schema: &str) -> Value {
        serde_json::from_str(schema).unwrap()
    }

    fn assert_portable(schema: &Value) {
        let allowed = [
            "type",
            "description",
            "enum",
            "items",
            "properties",
            "required",
            "additionalProperties",
        ];
        assert!(
            schema.as_object().unwrap().keys().all(|key| allowed.contains(&&**key)),
            "{schema}"
        );
        assert!(schema["type"].is_string(), "{schema}");
        schema.get("items").into_iter().for_each(assert_portable);
        if let Some(properties) = schema["properties"].as_object() {
            assert_eq!(schema["required"], properties.keys().cloned().collect::<Value>());
            assert_eq!(schema["additionalProperties"], false);
            properties.values().for_each(assert_portable);
        }
    }

    #[test]
    fn schemas_are_portable_and_list_fields_in_the_order_of_writing() {
        for (schemas, fields) in [
            (&ANALYZE, "brief decision reply questions"),
            (
                &PLAN,
                "title summary components connections groups edits flows decisions sections assumptions",
            ),
            (&REPAIR, "components connections groups edits flows decisions sections"),
        ] {
            let schema = parse(&schemas.portable);
            assert_portable(&schema);
            assert_eq!(schema["required"], fields.split(' ').collect::<Value>());
        }
    }

    #[test]
    fn gaps_are_forgiven_and_other_shapes_are_not() {
        for (schemas, reply, fits) in [
            (&ANALYZE, json!({"decision": "reply"}), true),
            (&ANALYZE, json!({"decision": "ask", "brief": null, "questions": null, "x": 1}), true),
            (&ANALYZE, json!({"decision": "dance"}), false),
            (&ANALYZE, json!({"decision": null}), false),
            (&ANALYZE, json!({"answer": "hello"}), false),
            (&PLAN, json!({"components": [{"name": "API", "role": null}], "edits": null}), true),
            (&PLAN, json!({"summary": "Nothing to add."}), true),
            (&PLAN, json!({"summary": "A shop.", "nodes": [{"label": "API"}]}), false),
            (&PLAN, json!({"components": [{"label": "API"}]}), false),
            (&PLAN, json!({"connections": [{"source": "a", "target": "b"}]}), false),
            (&PLAN, json!({"components": [{"name": "DB", "kind": "Data store"}]}), true),
            (&PLAN, json!({"components": [{"name": "DB", "role": "store"}]}), false),
            (&PLAN, json!({"components": [{"name": "DB", "replicas": 2.0}]}), true),
            (&PLAN, json!({"components": [{"name": "DB", "replicas": -1}]}), false),
            (&PLAN, json!({"sections": [{"title": "Risks", "text": "None."}]}), true),
            (&PLAN, json!({"edits": [], "flows": ["A calls B", {"title": "Pay"}]}), true),
            (&PLAN, json!({}), false),
            (&PLAN, json!([]), false),
            (&REPAIR, json!({"sections": [{"title": "Risks", "text": "None."}]}), true),
            (&REPAIR, json!({"edits": [{"action": "tidy"}]}), true),
            (&REPAIR, json!({"components": [], "connections": null, "edits": []}), false),
            (&REPAIR, json!({}), false),
        ] {
            assert_eq!(jsonschema::is_valid(&parse(&schemas.accept), &reply), fits, "{reply}");
            let is_read = match reply.get("decision") {
                Some(_) => read::<draft::Analysis>(&reply.to_string()).is_ok(),
                None => read::<draft::Plan>(&reply.to_string()).is_ok(),
            };
            assert!(is_read || !fits, "{reply}");
        }
    }
}
