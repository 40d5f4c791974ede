//! Adding a source's flows, decisions and sections. They have no origin, so none is ever replaced.

use std::collections::{HashMap, HashSet};

use charrette_diagram::{count, quote};
use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{DecisionRecord, Flow, FlowStep, Section};

use super::additions::Additions;
use crate::ids::Ids;
use crate::reading::Reading;

/// Returns the room's id for each flow of the source that it has.
pub fn add(
    reading: &Reading,
    additions: &Additions,
    room: &mut Room,
    warnings: &mut Vec<String>,
) -> HashMap<String, String> {
    let (matching, mut ids) = (&reading.matching, Ids::of(room));
    let id = |id: &String| additions.id(id).map(str::to_owned);

    let edges: HashSet<_> = room.edges.iter().map(|edge| &edge.id).collect();
    let mut flow_ids: HashMap<_, _> =
        matching.flows.both().map(|(old, new)| (new.id.clone(), old.id.clone())).collect();
    for flow in matching.flows.added() {
        let steps = flow.steps.iter().filter_map(|step| {
            Some(FlowStep { edge: id(&step.edge).filter(|id| edges.contains(id))?, ..step.clone() })
        });
        let steps: Vec<_> = steps.collect();
        if steps.len() < flow.steps.len() {
            let (lost, title) = (count(flow.steps.len() - steps.len(), "step"), quote(&flow.title));
            warnings.push(format!(
                "Left out {lost} of the flow {title}, over links that the room lacks."
            ));
            if steps.is_empty() {
                continue;
            }
        }
        let id = ids.claim(&flow.id);
        flow_ids.insert(flow.id.clone(), id.clone());
        room.flows.push(Flow { id, steps, ..flow.clone() });
    }

    let decision_ids: HashMap<_, _> = (matching.decisions.iter())
        .map(|(old, new)| (&new.id, old.map_or_else(|| ids.claim(&new.id), |old| old.id.clone())))
        .collect();
    let decision_id = |id| decision_ids.get(id).cloned().unwrap_or_default();
    room.decisions.extend(matching.decisions.added().map(|decision| DecisionRecord {
        id: decision_id(&decision.id),
        superseded_by: decision_id(&decision.superseded_by),
        nodes: decision.nodes.iter().filter_map(id).collect(),
        ..decision.clone()
    }));

    let sections = matching.sections.added();
    room.sections.extend(sections.map(|it| Section { id: ids.claim(&it.id), ..it.clone() }));

    let is_rewritten = matching.sections.both().filter(|(old, new)| old.text != new.text);
    warnings.extend(is_rewritten.map(|(old, _)| {
        format!("Kept the room's section {}, which differs from the file's.", quote(&old.title))
    }));
    flow_ids
}
