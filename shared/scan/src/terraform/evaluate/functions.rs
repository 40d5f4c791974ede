//! The built-in functions that decide what is deployed or build names.

use crate::terraform::{
    limits::{BYTES_PER_STEP, MAX_VALUE_SIZE},
    value::{Map, Value},
};

const MAX_TEXT_BYTES: usize = MAX_VALUE_SIZE * BYTES_PER_STEP;

/// None if the function is another, or if its result cannot be known.
pub fn apply(name: &str, arguments: &[Value]) -> Option<Value> {
    match (name, arguments) {
        ("jsonencode", [text @ Value::Text(_)]) => Some(text.to_json().to_string().into()),
        ("jsondecode", [text]) => Some(text.decoded().unwrap_or_else(|| text.clone())),
        // An encoded value is more use as it was. A template's file is not read, only its variables.
        (
            "jsonencode" | "yamlencode" | "base64encode" | "sensitive" | "nonsensitive" | "tolist"
            | "toset" | "tomap" | "tostring" | "tonumber" | "tobool" | "distinct" | "sort",
            [value],
        )
        | ("templatefile", [_, value]) => Some(value.clone()),
        ("try", _) => first(arguments, |it| *it != Value::Missing),
        ("coalesce", _) => first(arguments, |it| *it != Value::Missing && !is_blank(it)),
        ("coalescelist", _) => first(arguments, |it| it.elements().next().is_some()),
        _ => collection(name, arguments).or_else(|| text(name, arguments)),
    }
}

/// The first argument that is usable. After an unknown one, any later one may be the result.
fn first(arguments: &[Value], is_usable: fn(&Value) -> bool) -> Option<Value> {
    let usable: Vec<_> = arguments.iter().filter(|it| is_usable(it)).cloned().collect();
    match &usable[..] {
        [] => Some(Value::Missing),
        [first, rest @ ..] if first.is_known() || rest.iter().all(is_blank) => Some(first.clone()),
        _ => Some(Value::derived_from(&usable)),
    }
}

fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Null) || matches!(value, Value::Text(text) if text.is_empty())
}

fn collection(name: &str, arguments: &[Value]) -> Option<Value> {
    Some(match (name, arguments) {
        ("length", [Value::List(list)]) => Value::Number(list.items.len() as f64),
        ("length", [Value::Map(map)]) => Value::Number(map.items.len() as f64),
        ("length", [text @ Value::Text(_)]) if text.is_known() => {
            Value::Number(text.render().chars().count() as f64)
        }
        ("concat" | "setunion", _) => arguments.iter().flat_map(Value::elements).collect(),
        ("flatten", [list]) => Value::from_iter(flattened(list)),
        ("compact", [list]) => list.elements().filter(|it| !is_blank(it)).collect(),
        ("one", [list]) => list.elements().next().unwrap_or(Value::Null),
        ("values", [map]) => map.elements().collect(),
        ("keys", [map @ Value::Map(_)]) => map.entries().into_iter().map(|(key, _)| key).collect(),
        ("merge", _) => map(arguments.iter().flat_map(Value::entries)),
        ("zipmap", [keys @ Value::List(_), values @ Value::List(_)]) => {
            map(keys.elements().zip(values.elements()))
        }
        ("contains", [Value::List(list), item])
            if item.is_known() && list.items.iter().all(Value::is_known) =>
        {
            Value::Bool(list.items.contains(item))
        }
        _ => return None,
    })
}

fn map(entries: impl Iterator<Item = (Value, Value)>) -> Value {
    let keyed = entries.enumerate().map(|(index, (key, value))| {
        // Unknown keys may all differ.
        let suffix = if key.is_known() { String::new() } else { index.to_string() };
        (format!("{}{suffix}", key.render()).into(), value)
    });
    Map::from_iter(keyed).into()
}

fn flattened(value: &Value) -> Vec<Value> {
    match value {
        Value::List(list) => list.items.iter().flat_map(flattened).collect(),
        _ => vec![value.clone()],
    }
}

fn text(name: &str, arguments: &[Value]) -> Option<Value> {
    let rendered: Vec<_> = arguments.iter().map(Value::render).collect();
    let texts: Vec<&str> = rendered.iter().map(|it| &**it).collect();
    let is_known = arguments.iter().all(Value::is_known);
    let fits = |times: usize, text: &str| times.saturating_mul(text.len()) <= MAX_TEXT_BYTES;
    Some(match (name, &texts[..]) {
        ("lower", [text]) => text.to_lowercase().into(),
        ("upper", [text]) => text.to_uppercase().into(),
        ("trimspace" | "chomp", [text]) => text.trim().into(),
        ("trimprefix", [text, prefix]) => text.strip_prefix(prefix).unwrap_or(text).into(),
        ("trimsuffix", [text, suffix]) => text.strip_suffix(suffix).unwrap_or(text).into(),
        ("startswith", [text, prefix]) if is_known => Value::Bool(text.starts_with(prefix)),
        ("endswith", [text, suffix]) if is_known => Value::Bool(text.ends_with(suffix)),
        ("split", [separator, text]) if is_known => {
            text.split(separator).map(Value::from).collect()
        }
        // Between slashes is a regular expression.
        ("replace", [text, from, to])
            if (from.len() == 1 || !from.starts_with('/'))
                && fits(text.matches(from).count(), to) =>
        {
            text.replace(from, to).into()
        }
        ("join", [separator, _]) => {
            let items: Vec<_> =
                arguments[1].elements().map(|it| it.render().into_owned()).collect();
            fits(items.len(), separator).then(|| items.join(separator))?.into()
        }
        ("format", [pattern, values @ ..]) => {
            let mut parts = pattern.split('%');
            let mut result = parts.next()?.to_owned();
            let mut values = values.iter();
            for part in parts {
                result.extend([values.next()?, part.strip_prefix(['s', 'd', 'v'])?]);
            }
            values.next().is_none().then_some(result)?.into()
        }
        _ => return None,
    })
}
