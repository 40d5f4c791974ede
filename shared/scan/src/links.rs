//! Who calls whom, and on what evidence.
//!
//! A host in a workload's own settings is direct evidence. A host in settings that several share,
//! an order of starting and a network policy are weak. Two that agree are direct.

use std::collections::{HashMap, HashSet};

use charrette_catalogue::is_broker;
use charrette_diagram::quote;
use charrette_proto::diagram::v1::{Delivery, Evidence, Kind};
use indexmap::IndexMap;

use crate::{
    classify::{is_application, is_store},
    context::{Context, ITEM_BYTES, Result},
    deployment::{Deployment, Setting, Workload},
    hosts::{Caller, Hosts},
    mentions, namesakes,
    system::{Component, Link, Place},
};

/// Every application calls the service that a setting with such a word names.
const PLATFORM_WORDS: [&str; 4] = ["eureka", "discovery", "consul", "config"];

/// With more stores of one kind than this, shared settings list those of the whole system.
const MAX_SHARED_STORES: usize = 2;

/// Which of Compose's `depends_on` become links.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StartOrder {
    All,
    /// Not one to a job, from a store to telemetry, or from a service that names those that it
    /// calls to another's callee. A store's name gives a link too.
    Likely,
}

struct Found<'a> {
    label: &'a str,
    evidence: Evidence,
    place: &'a Place,
}

/// A setting of one component that names another.
struct Mention<'a> {
    from: usize,
    to: usize,
    setting: &'a Setting,
}

/// Links by the indexes of their ends.
type Links<'a> = IndexMap<(usize, usize), Found<'a>>;

/// `ids` has the component of each workload of each deployment.
pub fn find(
    deployments: &[Deployment],
    components: &[Component],
    ids: &[Vec<usize>],
    start_order: StartOrder,
    cx: &mut Context,
) -> Result<Vec<Link>> {
    let hosts = Hosts::of(deployments, ids);
    let (mut links, mut needs, mut mentions) = (Links::new(), Links::new(), Vec::new());
    for (index, (deployment, ids)) in deployments.iter().zip(ids).enumerate() {
        for call in &deployment.calls {
            let found = Found { label: &call.label, evidence: call.evidence, place: &call.place };
            add(&mut links, (ids[call.from], ids[call.to]), found);
        }
        for (workload, &from) in deployment.workloads.iter().zip(ids) {
            let caller = Caller { deployment: index, namespace: &workload.namespace };
            add_needs(workload, from, caller, &hosts, &mut needs, cx)?;
            for setting in &workload.settings {
                for host in mentions::hosts(&setting.name, &setting.value) {
                    let targets = hosts.resolve(host, caller, cx)?;
                    cx.spend((ITEM_BYTES + setting.name.len()) * targets.len())?;
                    mentions.extend(targets.into_iter().map(|to| Mention { from, to, setting }));
                }
            }
        }
    }
    let suggested: HashSet<_> = links.keys().chain(needs.keys()).copied().collect();
    let named = weigh(&mentions, &suggested, components);

    let is_telemetry = |id: usize| components[id].kind == Kind::Observability;
    let callers: HashSet<_> =
        named.keys().filter(|(_, to)| !is_telemetry(*to)).map(|(from, _)| *from).collect();
    let called: HashSet<_> = named.keys().map(|(_, to)| *to).collect();
    needs.retain(|(from, to), need| {
        let kind = components[*to].kind;
        let is_served = called.contains(to) && is_application(kind);
        let only_waits = kind == Kind::Job
            || callers.contains(from) && is_served
            || is_store(components[*from].kind) && is_telemetry(*to);
        start_order == StartOrder::All || need.evidence == Evidence::Direct || !only_waits
    });
    named.into_iter().chain(needs).for_each(|(ends, found)| add(&mut links, ends, found));
    if start_order == StartOrder::Likely {
        let is_user = |id: usize| !is_telemetry(id) && components[id].kind != Kind::Job;
        let used: HashSet<_> = links.keys().filter(|it| is_user(it.0)).map(|it| it.1).collect();
        for (from, to) in namesakes::owners(components).filter(|(_, to)| !used.contains(to)) {
            let place = &components[to].place;
            add(&mut links, (from, to), Found { label: "", evidence: Evidence::Weak, place });
        }
    }

    // A trace shows which way messages go, where a setting only names the broker.
    let is_consumer = |from: usize, to: usize| {
        is_broker(components[to].kind) && !is_broker(components[from].kind)
    };
    let reversed: HashSet<_> = links
        .iter()
        .filter(|(_, it)| !it.label.is_empty())
        .map(|((from, to), _)| (*to, *from))
        .collect();
    links.retain(|&(from, to), it| {
        !(it.label.is_empty() && is_consumer(from, to) && reversed.contains(&(from, to)))
    });
    let key_bytes =
        |(from, to): &(usize, usize)| components[*from].key.len() + components[*to].key.len();
    cx.spend(links.keys().map(key_bytes).sum())?;
    links.sort_by(|(one, _), _, (other, _), _| one.cmp(other));
    Ok(links
        .into_iter()
        .map(|((from, to), found)| link(&components[from], &components[to], &found))
        .collect())
}

/// Keeps the first evidence for a link, unless later evidence is stronger.
fn add<'a>(links: &mut Links<'a>, (from, to): (usize, usize), found: Found<'a>) {
    let is_better =
        |first: &Found| first.evidence == Evidence::Weak && found.evidence == Evidence::Direct;
    if from != to && links.get(&(from, to)).is_none_or(is_better) {
        links.insert((from, to), found);
    }
}

fn add_needs<'a>(
    workload: &'a Workload,
    from: usize,
    caller: Caller,
    hosts: &Hosts,
    needs: &mut Links<'a>,
    cx: &mut Context,
) -> Result<()> {
    for need in &workload.needs {
        let targets = hosts.resolve(&need.service, caller, cx)?;
        if targets.is_empty() {
            let (from, to) = (quote(&workload.name), quote(&need.service));
            cx.warn(&need.place, format!("A link from {from} to the missing {to} was left out."));
        }
        for to in targets {
            add(
                needs,
                (from, to),
                Found { label: "", evidence: need.evidence, place: &need.place },
            );
        }
    }
    Ok(())
}

/// The links that the mentions stand for. `suggested` are those with other evidence.
fn weigh<'a>(
    mentions: &[Mention<'a>],
    suggested: &HashSet<(usize, usize)>,
    components: &[Component],
) -> Links<'a> {
    let identity = |it: &Mention<'a>| (&it.setting.place, &it.setting.name, it.to);
    let mut users = HashMap::<_, HashSet<_>>::new();
    mentions.iter().for_each(|it| _ = users.entry(identity(it)).or_default().insert(it.from));
    let is_shared =
        |it: &Mention<'a>| users.get(&identity(it)).is_some_and(|users| users.len() > 1);
    let mut stores = HashMap::<_, HashSet<_>>::new();
    for it in mentions.iter().filter(|it| is_store(components[it.to].kind) && is_shared(it)) {
        stores.entry((it.from, components[it.to].kind)).or_default().insert(it.to);
    }
    stores.retain(|_, all| all.len() > MAX_SHARED_STORES);
    let has_all_stores: HashSet<_> = stores.into_keys().map(|(from, _)| from).collect();
    let is_platform = |it: &Mention| {
        let (name, kind) = (it.setting.name.to_ascii_lowercase(), components[it.to].kind);
        if is_store(kind) {
            return !has_all_stores.contains(&it.from);
        }
        !is_application(kind) || PLATFORM_WORDS.iter().any(|word| name.contains(word))
    };
    // Shared settings are a mere directory to a component that they list, and to one for which
    // other evidence picks out some of them.
    let has_directory: HashSet<_> = (mentions.iter().filter(|it| is_shared(it)))
        .filter(|it| it.from == it.to || !is_platform(it) && suggested.contains(&(it.from, it.to)))
        .map(|it| it.from)
        .chain(has_all_stores.iter().copied())
        .collect();

    let mut links = Links::new();
    for mention @ &Mention { from, to, setting } in mentions {
        let evidence = if is_store(components[from].kind) && is_shared(mention) {
            continue;
        } else if suggested.contains(&(from, to)) {
            Evidence::Direct
        } else if is_shared(mention) && has_directory.contains(&from) && !is_platform(mention) {
            continue;
        } else if is_shared(mention) || mentions::is_handed_on(&setting.name, &setting.value) {
            Evidence::Weak
        } else {
            setting.evidence
        };
        add(&mut links, (from, to), Found { label: "", evidence, place: &setting.place });
    }
    links
}

fn link(from: &Component, to: &Component, found: &Found) -> Link {
    let is_async = is_broker(to.kind) || is_broker(from.kind) && !found.label.is_empty();
    Link {
        from: from.key.clone(),
        to: to.key.clone(),
        label: found.label.to_owned(),
        delivery: if is_async { Delivery::Async } else { Delivery::Sync },
        evidence: found.evidence,
        place: found.place.clone(),
    }
}
