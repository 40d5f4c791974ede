//! The links in a component's configuration, such as a queue's URL in an environment variable.

use std::collections::{HashSet, VecDeque};

use charrette_catalogue::terraform::{Rule, words};
use charrette_proto::diagram::v1::Kind;

use super::{Claim, Instance, Reason, is_store, kind};
use crate::terraform::{
    graph::{Graph, Id, Mention},
    source::is_unknown,
    spelling::Spelling,
    value::{Map, Value},
};

pub(super) fn claim<'a>(
    graph: &Graph<'a>,
    instance: &Instance<'a, '_>,
    claims: &mut Vec<Claim<'a>>,
) {
    let rule = instance.resource.rule;
    let named = named(graph, &instance.arguments.select(&rule.settings));
    let mut pending: VecDeque<_> = named.into_iter().map(|it| (it, is_unknown(rule))).collect();
    let mut seen = HashSet::new();
    while let Some((Mention { id, place }, is_vague)) = pending.pop_front() {
        let target = graph.resource(id).rule;
        if target.identity || !seen.insert((id, place.is_some(), is_vague)) {
            continue;
        }
        if !graph.budget.spend(instance.owners.len() + graph.parts(id).len()) {
            return;
        }
        let (users, used) = (instance.owners.to_vec(), graph.components(id));
        let is_vague = is_vague || used.len() > 1;
        let (held, is_one_of_many) = held(graph, id);
        let is_held_vague = is_vague || is_one_of_many || place.is_none();
        pending.extend(held.into_iter().map(|it| (it, is_held_vague)));

        let (from, to, reason, label) = match place {
            _ if target.subscription => (used, users, Reason::Consumes, "delivers"),
            Some(_) => (users, used, Reason::Setting, ""),
            None => (users, used, Reason::Name, ""),
        };
        let place = place.unwrap_or(&instance.resource.place);
        claims.push(Claim { from, to, reason, is_vague, label, is_async: false, place });
    }
}

/// What a secret or a template passes on, and whether it is a vault with several secrets.
fn held<'a>(graph: &Graph<'a>, id: Id) -> (Vec<Mention<'a>>, bool) {
    let all = graph.parts(id).iter().chain([&id]).map(|&id| graph.resource(id));
    let holders: Vec<_> = all.filter(|it| !it.rule.holds.is_empty()).collect();
    let held = holders.iter().flat_map(|it| named(graph, &it.select(&it.rule.holds)));
    (held.collect(), graph.resource(id).rule.holds.is_empty() && holders.len() > 1)
}

/// The resources that settings name, apart from those that list callers.
fn named<'a>(graph: &Graph<'a>, values: &[Value]) -> Vec<Mention<'a>> {
    let mut mentions = Vec::new();
    let mut pending: Vec<_> = values.iter().rev().cloned().collect();
    while let Some(value) = pending.pop().filter(|it| graph.budget.spend(it.size())) {
        match value.decoded().unwrap_or(value) {
            Value::Text(text) => mentions.extend(graph.mentions_in(&text, &may_be_named)),
            Value::List(list) => pending.extend(list.items.iter().rev().cloned()),
            Value::Map(map) => pending.extend(outbound(&map.items).rev().cloned()),
            _ => {}
        }
    }
    mentions
}

/// The values of a map of variables, or of a block such as `{ name = "URL", value = … }`.
fn outbound(map: &Map) -> impl DoubleEndedIterator<Item = &Value> {
    let is_skipped = matches!(map.get("name"), Some(Value::Text(name)) if is_inbound(name));
    // A container's name is its own. Beside a `key`, or alone, a name is a secret's.
    let has_own_name = map.len() > 1 && !map.contains_key("key");
    let is_own = move |key: &str, value: &Value| {
        key == "image" || key == "name" && has_own_name && value.is_known()
    };
    let kept =
        map.iter().filter(move |(key, it)| !(is_skipped || is_inbound(key) || is_own(key, it)));
    kept.map(|(_, value)| value)
}

fn is_inbound(name: &str) -> bool {
    let mut own = name.split(|c: char| !c.is_alphanumeric());
    own.any(|own| words().inbound.iter().any(|word| word.eq_ignore_ascii_case(own)))
}

/// A service's name is too common a word to count, unless it is used as a host.
fn may_be_named(rule: &Rule, spelling: Spelling) -> bool {
    let is_addressed_by_name = is_store(rule)
        || rule.subscription
        || !rule.holds.is_empty()
        || matches!(kind(rule), Kind::Function | Kind::Secrets | Kind::Job | Kind::Worker);
    !rule.identity && (spelling == Spelling::Host || is_addressed_by_name)
}
