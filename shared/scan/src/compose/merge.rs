//! Laying one definition of a service over another, by Compose's rules.

use crate::yaml::{Entries, Node, Tag, Value};

/// Settings that may be a list or a mapping, and are merged by name.
const NAMED: [&str; 4] = ["environment", "depends_on", "networks", "labels"];
/// Lists that replace an earlier one, where others add to it.
const REPLACED: [&str; 2] = ["command", "entrypoint"];

/// The service with its [`NAMED`] settings and its `build` as mappings.
pub fn normalise(service: &Node) -> Node {
    let mut settings = service.to_entries();
    for (key, setting) in &mut settings {
        let is_mapping = matches!(setting.value, Value::Map(_) | Value::Null);
        if NAMED.contains(&&**key) && !is_mapping {
            let entry = |item: &Node| match item.text().split_once('=') {
                Some((name, value)) => (name.into(), item.with(value)),
                None => (item.text().into(), item.with(Value::Null)),
            };
            *setting = setting.with(setting.items().iter().map(entry).collect::<Entries>());
        } else if &**key == "build" && !is_mapping {
            *setting = setting.with(Entries::from([("context".into(), setting.clone())]));
        }
    }
    service.with(settings)
}

/// `over` laid on `base`. The result keeps the place of what came first.
pub fn merge(base: &Node, over: &Node) -> Node {
    match (&base.value, &over.value) {
        _ if over.tag != Tag::None => over.clone(),
        (Value::Map(_), Value::Map(_)) => {
            let mut entries = base.to_entries();
            for (key, change) in over.entries() {
                let earlier = entries.get(key).filter(|_| !REPLACED.contains(&&**key));
                let merged = earlier.map_or_else(|| change.clone(), |it| merge(it, change));
                entries.insert(key.clone(), merged);
            }
            entries.retain(|_, value| value.tag != Tag::Reset);
            base.with(entries)
        }
        (Value::List(first), Value::List(second)) => base.with([&**first, &**second].concat()),
        (Value::Map(_) | Value::List(_), Value::Null) => base.clone(),
        _ => over.clone(),
    }
}
