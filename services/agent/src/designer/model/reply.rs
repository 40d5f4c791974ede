//! Reads a model's JSON into a draft.

use jiter::{JsonValue, PartialMode};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Reads a whole reply that fits its step's forgiving schema.
pub fn read<T: DeserializeOwned>(json: &str) -> anyhow::Result<T> {
    let mut reply = parse(json, PartialMode::Off)?;
    let flows = reply.get_mut("flows").and_then(Value::as_array_mut);
    for sentence in flows.into_iter().flatten().filter(|flow| flow.is_string()) {
        *sentence = json!({ "title": sentence.take() });
    }
    Ok(serde_json::from_value(reply)?)
}

/// `json` without its nulls, so that a field that is null counts as left out.
pub fn parse(json: &str, mode: PartialMode) -> Result<Value, jiter::JsonError> {
    let parsed = JsonValue::parse_with_config(json.as_bytes(), false, mode)?;
    Ok(value(&parsed).unwrap_or_default())
}

fn value(json: &JsonValue<'_>) -> Option<Value> {
    match json {
        JsonValue::Str(text) => Some(text.as_ref().into()),
        JsonValue::Bool(flag) => Some((*flag).into()),
        JsonValue::Int(number) => Some((*number).into()),
        // A schema takes 3.0 for an integer, and serde does not.
        JsonValue::Float(number) if f64::from(*number as u32) == *number => {
            Some((*number as u32).into())
        }
        JsonValue::Float(number) => serde_json::Number::from_f64(*number).map(Value::Number),
        JsonValue::Array(items) => Some(items.iter().filter_map(value).collect()),
        JsonValue::Object(fields) => {
            Some(fields.iter().filter_map(|(name, field)| Some((&**name, value(field)?))).collect())
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use charrette_designer::draft;

    use super::*;

    #[test]
    fn numbers_and_flags_are_kept_and_a_sentence_is_a_flow() {
        let plan: draft::Plan = read(
            r#"{"components": [{"name": "API", "replicas": 3.0, "role": null}],
                "flows": ["API calls DB", {"title": "Pay", "perSecond": 0.5,
                    "steps": [{"from": "a", "to": "b", "reply": true, "times": 2, "bytes": 1e12}]}]}"#,
        )
        .unwrap();

        assert_eq!(plan.graph.components[0].replicas, 3);
        let [sentence, pay] = &plan.document.flows[..] else { panic!("two flows") };
        assert_eq!((&*sentence.title, sentence.steps.len()), ("API calls DB", 0));
        let step = &pay.steps[0];
        assert_eq!((pay.per_second, step.reply, step.times, step.bytes), (0.5, true, 2., 1e12));
    }
}
