//! Which components a designer is shown when it cannot be shown all.

use charrette_diagram::{graph::Graph, names::key};
use charrette_proto::design::v1::{Plan, end::Target};
use itertools::Itertools;

use crate::{
    limits::chars,
    text::{clip, mentions},
};

/// What the conversation is about.
#[derive(Debug, Default)]
pub struct Focus<'a> {
    /// The user's words in this turn.
    pub now: Vec<&'a str>,
    /// The user's words in recent turns.
    pub earlier: Vec<&'a str>,
    pub undrawn_plan: Option<&'a Plan>,
}

const NAMED_NOW: u8 = 0;
const IN_PLAN: u8 = 1;
const NAMED_EARLIER: u8 = 3;
/// Added to a named component's rank to give its neighbours'.
const NEIGHBOUR: u8 = 2;
const OTHER: u8 = u8::MAX;

impl Focus<'_> {
    /// A rank for each component. Lower is listed sooner.
    pub(super) fn rank(&self, graph: &Graph<'_>) -> Vec<u8> {
        // Each of up to 2,000 names is looked for, so only the start of older messages is searched.
        let earlier = self.earlier.iter().map(|text| clip(text, chars::PARAGRAPH)).join(" | ");
        let (now, earlier) = (key(&self.now.join(" | ")), key(&earlier));
        let rank_of = |label: &str| match &key(label) {
            name if mentions(&now, name) => NAMED_NOW,
            name if mentions(&earlier, name) => NAMED_EARLIER,
            _ => OTHER,
        };
        let named: Vec<u8> = graph.components().iter().map(|node| rank_of(&node.label)).collect();

        let mut ranks = named.clone();
        let mut raise = |index: usize, rank: u8| ranks[index] = ranks[index].min(rank);
        for (index, rank) in named.iter().enumerate() {
            for neighbour in graph.neighbours(index) {
                raise(neighbour, rank.saturating_add(NEIGHBOUR));
            }
        }
        let planned = self.undrawn_plan.into_iter().flat_map(node_ids);
        for index in planned.filter_map(|id| graph.index_of(id)) {
            raise(index, IN_PLAN);
        }
        ranks
    }
}

/// The nodes that a plan links to or edits.
fn node_ids(plan: &Plan) -> impl Iterator<Item = &str> {
    let ends = plan.connections.iter().flat_map(|link| [&link.from, &link.to]).flatten();
    let linked = ends.filter_map(|end| match &end.target {
        Some(Target::NodeId(id)) => Some(id.as_str()),
        Some(Target::ComponentId(_)) | None => None,
    });
    linked.chain(plan.edits.iter().filter_map(|edit| Some(edit.target.as_ref()?.id.as_str())))
}
