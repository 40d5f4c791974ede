//! Kustomize's two kinds of patch.

use crate::yaml::{Entries, Node, Value};

/// A path may not make a tree deeper than the readers' recursion is meant for.
const MAX_STEPS: usize = 16;

/// A strategic merge: mappings merge, and so do lists whose items have names.
pub fn merge(base: &Node, patch: &Node) -> Node {
    let is_deleted = |node: &Node| node.text_at("$patch") == "delete";
    match (&base.value, &patch.value) {
        (Value::Map(_), Value::Map(_)) if patch.text_at("$patch") != "replace" => {
            let mut entries = base.to_entries();
            for (key, change) in patch.entries() {
                let merged =
                    entries.get(key).map_or_else(|| change.clone(), |it| merge(it, change));
                entries.insert(key.clone(), merged);
            }
            entries.retain(|_, it| !matches!(it.value, Value::Null) && !is_deleted(it));
            base.with(entries)
        }
        (Value::List(_), Value::List(_)) => match (by_name(base), by_name(patch)) {
            (Some(own), Some(changes)) => {
                let merged = merge(&base.with(own), &patch.with(changes));
                base.with(merged.entries().iter().map(|(_, item)| item.clone()).collect::<Vec<_>>())
            }
            _ => patch.clone(),
        },
        _ => patch.clone(),
    }
}

fn by_name(list: &Node) -> Option<Entries> {
    list.items()
        .iter()
        .map(|item| Some((item.get("name")?.as_text()?.clone(), item.clone())))
        .collect()
}

/// One `add`, `replace` or `remove` of a JSON patch. `None` if it is another, or does not apply.
pub fn operate(base: &Node, operation: &Node) -> Option<Node> {
    let steps = operation.text_at("path").split('/').skip(1).take(MAX_STEPS + 1);
    let steps: Vec<_> = steps.map(|step| step.replace("~1", "/").replace("~0", "~")).collect();
    let verb = operation.text_at("op");
    let is_known = matches!(verb, "add" | "replace" | "remove") && steps.len() <= MAX_STEPS;
    is_known.then(|| change(base, &steps, verb, operation.get("value")))?
}

fn change(node: &Node, steps: &[String], verb: &str, value: Option<&Node>) -> Option<Node> {
    let (step, rest) = steps.split_first()?;
    if let Value::List(items) = &node.value {
        let mut items = items.to_vec();
        let index = if step == "-" { items.len() } else { step.parse().ok()? };
        match (rest, verb) {
            ([], "add") if index <= items.len() => items.insert(index, value?.clone()),
            ([], "remove") if index < items.len() => _ = items.remove(index),
            ([], _) => *items.get_mut(index)? = value?.clone(),
            _ => *items.get_mut(index)? = change(items.get(index)?, rest, verb, value)?,
        }
        return Some(node.with(items));
    }
    let mut entries = node.to_entries();
    match (rest, verb) {
        ([], "remove") => entries.shift_remove(step.as_str()),
        ([], _) => entries.insert(step.as_str().into(), value?.clone()),
        _ => entries.insert(step.as_str().into(), change(node.get(step)?, rest, verb, value)?),
    };
    Some(node.with(entries))
}

/// A patch that merges `value` at a path.
pub fn at(path: &[&str], value: &Node) -> Node {
    let wrap = |inner: Node, key: &&str| value.with(Entries::from([((*key).into(), inner)]));
    path.iter().rev().fold(value.clone(), wrap)
}
