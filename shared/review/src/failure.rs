//! What stops when a part fails, and which parts the most depends on.

use std::collections::HashSet;
use std::iter;

use charrette_proto::design::v1::Impact;
use charrette_proto::diagram::v1::Kind;
use itertools::Itertools;

use crate::Error;
use crate::design::{Design, Part, Trace, strongly_connected};

/// The fields of a `Review` that answer "what if this fails?".
pub struct Failure {
    pub broken_flows: Vec<String>,
    pub delayed_flows: Vec<String>,
    pub stopped: Vec<String>,
    pub dependents: Vec<String>,
}

/// What a failure of the component or group with this id or name does.
pub fn without(design: &Design<'_>, name: &str) -> Result<Failure, Error> {
    let failed = failed_ids(design, name)?;
    let is_broken = |trace: &&Trace<'_>| trace.needed.iter().any(|id| failed.contains(id));
    let (broken, running): (Vec<_>, Vec<_>) = design.flows.iter().partition(is_broken);
    let delayed = running.iter().filter(|trace| trace.later.iter().any(|id| failed.contains(id)));

    let (halted, busy) = (used_by(&broken), used_by(&running));
    let is_stopped = |id: &str| failed.contains(id) || (halted.contains(id) && !busy.contains(id));
    let room = design.graph.room();
    let nodes = design.parts.iter().map(|part| &part.node.id).filter(|id| is_stopped(id));
    let edges = room.edges.iter().filter(|edge| {
        is_stopped(&edge.id) || failed.contains(&*edge.source) || failed.contains(&*edge.target)
    });
    Ok(Failure {
        broken_flows: broken.iter().map(|trace| trace.flow.id.clone()).collect(),
        delayed_flows: delayed.map(|trace| trace.flow.id.clone()).collect(),
        stopped: nodes.chain(edges.map(|edge| &edge.id)).cloned().collect(),
        dependents: dependents(design, &failed),
    })
}

/// A component's id, or a group's with those of everything inside it.
fn failed_ids<'a>(design: &Design<'a>, name: &str) -> Result<HashSet<&'a str>, Error> {
    let graph = &design.graph;
    if graph.group(name).is_none()
        && let Some(part) = design.find(name)?
    {
        return Ok(HashSet::from([part.node.id.as_str()]));
    }
    let group = graph.group(name).or_else(|| graph.group_named(name));
    let group = group.ok_or_else(|| Error::unknown_part(graph.room(), name))?;
    let mut failed = HashSet::from([group.id.as_str()]);
    for part in &design.parts {
        if let Some(depth) = graph.groups_around(part.node).position(|it| it.id == group.id) {
            failed.insert(&part.node.id);
            failed.extend(graph.groups_around(part.node).take(depth).map(|it| it.id.as_str()));
        }
    }
    Ok(failed)
}

/// The ids of the components and links that the flows run over.
fn used_by<'a>(flows: &[&Trace<'a>]) -> HashSet<&'a str> {
    let edges = flows.iter().flat_map(|trace| &trace.steps).map(|step| step.edge);
    edges.flat_map(|edge| [&edge.id, &edge.source, &edge.target]).map(String::as_str).collect()
}

/// The parts that wait on a part: its callers, and whatever publishes to it if it is a broker.
fn waiting_on(design: &Design<'_>, part: &Part<'_>) -> Vec<usize> {
    let links = design.links_to(part).filter(|link| link.is_call || part.is_broker());
    links.map(|link| link.from).collect()
}

fn dependents(design: &Design<'_>, failed: &HashSet<&str>) -> Vec<String> {
    let is_failed = |part: &&Part<'_>| failed.contains(part.node.id.as_str());
    let mut waiting: Vec<_> = design.parts.iter().filter(is_failed).map(|it| it.index).collect();
    let mut reached = vec![false; design.parts.len()];
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut reached[index], true) {
            waiting.extend(waiting_on(design, &design.parts[index]));
        }
    }
    let others = design.parts.iter().filter(|part| reached[part.index] && !is_failed(part));
    others.map(|part| part.node.id.clone()).collect()
}

/// The components that anything depends on, but for clients. The most critical comes first.
pub fn ranking(design: &Design<'_>) -> Vec<Impact> {
    let counts = dependent_counts(design).into_iter();
    let mut impacts: Vec<_> =
        counts.map(|dependent_count| Impact { dependent_count, ..Impact::default() }).collect();
    for trace in &design.flows {
        for index in trace.needed.iter().filter_map(|id| design.graph.index_of(id)) {
            impacts[index].broken_flow_count += 1;
            impacts[index].broken_per_second += trace.flow.per_second();
        }
        for index in trace.later.iter().filter_map(|id| design.graph.index_of(id)) {
            impacts[index].delayed_flow_count += 1;
        }
    }
    let ranked = iter::zip(&design.parts, impacts)
        .filter(|(part, impact)| part.kind != Kind::Client && *impact != Impact::default())
        .map(|(part, impact)| Impact { id: part.node.id.clone(), ..impact });
    let by_impact = |a: &Impact, b: &Impact| {
        (b.broken_flow_count.cmp(&a.broken_flow_count))
            .then(b.broken_per_second.total_cmp(&a.broken_per_second))
            .then(b.dependent_count.cmp(&a.dependent_count))
            .then(b.delayed_flow_count.cmp(&a.delayed_flow_count))
    };
    ranked.sorted_by(by_impact).collect()
}

/// How many parts wait on each part. Sets of bits are passed along the links, since a search from
/// every part would take quadratic time.
fn dependent_counts(design: &Design<'_>) -> Vec<u32> {
    const BITS: usize = u64::BITS as usize;
    let waiting: Vec<_> = design.parts.iter().map(|part| waiting_on(design, part)).collect();
    let mut reached: Vec<Vec<u64>> = vec![Vec::new(); waiting.len()];
    for cycle in strongly_connected(&waiting).into_iter().rev() {
        let mut bits = vec![0; waiting.len().div_ceil(BITS)];
        for &member in &cycle {
            bits[member / BITS] |= 1 << (member % BITS);
            for &other in &waiting[member] {
                iter::zip(&mut bits, &reached[other]).for_each(|(own, theirs)| *own |= theirs);
            }
        }
        cycle.iter().for_each(|&member| reached[member].clone_from(&bits));
    }
    // Each set has its own part too.
    reached.iter().map(|bits| bits.iter().map(|it| it.count_ones()).sum::<u32>() - 1).collect()
}
