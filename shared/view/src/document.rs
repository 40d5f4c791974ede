//! The flows, decisions and prose that still make sense in a smaller room.

use std::collections::{HashMap, HashSet};

use charrette_proto::canvas::v1::{Bundle, Room};
use charrette_proto::design::v1::view::Subject;

/// What each node and edge of the whole room is shown as, if it is shown.
fn stand_ins(room: &Room, bundles: &[Bundle]) -> HashMap<String, String> {
    let own = room.nodes.iter().map(|node| &node.id).chain(room.edges.iter().map(|edge| &edge.id));
    let bundled = bundles.iter().flat_map(|it| it.members.iter().map(|member| (member, &it.id)));
    own.map(|id| (id, id)).chain(bundled).map(|(id, shown)| (id.clone(), shown.clone())).collect()
}

/// Narrows the document to what `room` now draws. `inner_edges` are inside collapsed groups.
pub fn narrow(
    room: &mut Room,
    subject: Option<&Subject>,
    bundles: &[Bundle],
    inner_edges: &HashSet<String>,
    neighbours: &[String],
) {
    let mut shown = stand_ins(room, bundles);
    room.flows.retain_mut(|flow| {
        let is_wanted = match subject {
            Some(Subject::Flow(id)) => flow.id == *id,
            _ => (flow.steps.iter())
                .all(|step| shown.contains_key(&step.edge) || inner_edges.contains(&step.edge)),
        };
        flow.steps
            .retain_mut(|step| shown.get(&step.edge).map(|id| step.edge.clone_from(id)).is_some());
        is_wanted && !flow.steps.is_empty()
    });

    let is_whole_system = matches!(subject, None | Some(Subject::Overview(_)));
    let neighbours: HashSet<_> = neighbours.iter().collect();
    shown.retain(|_, id| !neighbours.contains(id));
    room.decisions.retain_mut(|decision| {
        let (is_general, mut seen) = (decision.nodes.is_empty(), HashSet::new());
        let about = decision.nodes.iter().filter_map(|id| shown.get(id));
        decision.nodes = about.filter(|id| seen.insert(*id)).cloned().collect();
        if is_general { is_whole_system } else { !decision.nodes.is_empty() }
    });
    let kept: HashSet<_> = room.decisions.iter().map(|decision| decision.id.clone()).collect();
    for decision in room.decisions.iter_mut().filter(|it| !it.superseded_by.is_empty()) {
        if !kept.contains(&decision.superseded_by) {
            decision.superseded_by.clear();
            decision.set_status(charrette_proto::design::v1::DecisionStatus::Superseded);
        }
    }
    if !is_whole_system {
        room.sections.clear();
        room.records.clear();
    }
}
