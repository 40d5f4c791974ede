//! A flow, followed step by step to find who waits for whom.

use charrette_diagram::graph::{Element, Graph, is_async};
use charrette_proto::design::v1::{Flow, FlowStep};
use charrette_proto::diagram::v1::Edge;
use indexmap::IndexSet;

use super::Part;

/// Parts are given by id here, since a step may end on a group.
#[derive(Debug)]
pub struct Trace<'a> {
    pub flow: &'a Flow,
    pub steps: Vec<Step<'a>>,
    /// The flow stops without one of these: its start, what synchronous steps reach from there,
    /// and what those publish to.
    pub needed: IndexSet<&'a str>,
    /// The rest of what it reaches. Without one of these, it is only delayed.
    pub later: IndexSet<&'a str>,
}

#[derive(Debug)]
pub struct Step<'a> {
    pub step: &'a FlowStep,
    pub edge: &'a Edge,
    /// It is a call that the flow's start waits for.
    pub is_awaited: bool,
}

impl Step<'_> {
    /// How often it happens for each start of its flow.
    pub fn times(&self) -> f64 {
        self.step.times.unwrap_or(1.0)
    }
}

impl<'a> Trace<'a> {
    pub fn new(flow: &'a Flow, graph: &Graph<'a>, parts: &[Part<'a>]) -> Self {
        let mut trace =
            Self { flow, steps: Vec::new(), needed: IndexSet::new(), later: IndexSet::new() };
        let part = |id: &str| graph.index_of(id).map(|index| &parts[index]);
        let mut waiting = IndexSet::new();
        for step in &flow.steps {
            let Some(Element::Link(link)) = graph.get(&step.edge) else { continue };
            let edge = graph.links()[link].edge;
            let (source, target) = (edge.source.as_str(), edge.target.as_str());
            let (from, to) = if step.reply { (target, source) } else { (source, target) };
            if trace.steps.is_empty() {
                waiting.insert(from);
                trace.needed.insert(from);
            }
            let sender = part(from);
            let mut groups = sender.into_iter().flat_map(|it| graph.groups_around(it.node));
            let is_waiting = waiting.contains(from) || groups.any(|it| waiting.contains(&*it.id));
            // A broker keeps a message until its consumer is back.
            let is_needed = is_waiting && !sender.is_some_and(Part::is_broker);
            if is_needed {
                trace.needed.extend([from, to]);
            }
            let is_awaited = is_needed && !is_async(edge);
            if is_awaited {
                waiting.insert(to);
            }
            trace.later.extend([from, to]);
            trace.steps.push(Step { step, edge, is_awaited });
        }
        trace.later.retain(|id| !trace.needed.contains(id));
        trace
    }

    /// The steps that are requests or messages, and not replies.
    pub fn forward_steps(&self) -> impl Iterator<Item = &Step<'a>> {
        self.steps.iter().filter(|it| !it.step.reply)
    }
}
