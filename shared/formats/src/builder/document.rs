//! Making a file's flows, decisions, sections and views fit its graph.

use std::collections::{HashMap, HashSet};

use charrette_diagram::{count, limits, quote, views};
use charrette_proto::{
    canvas::v1::Room,
    design::v1::{DecisionStatus, view::Subject},
};

/// Leaves out the steps, components and successors that are not in the room. Returns the warnings.
pub fn drop_dangling_references(room: &mut Room) -> Vec<String> {
    let mut warnings = Vec::new();
    let edges: HashSet<_> =
        room.edges.iter().map(|it| &it.id).filter(|id| !id.is_empty()).collect();
    room.flows.retain_mut(|flow| {
        let (before, title) = (flow.steps.len(), quote(&flow.title));
        flow.steps.retain(|step| edges.contains(&step.edge));
        if flow.steps.is_empty() && before > 0 {
            warnings.push(format!("The flow {title} was left out: its links are missing."));
            return false;
        }
        if flow.steps.len() < before {
            let steps = count(before - flow.steps.len(), "step");
            warnings.push(format!("The flow {title} lost {steps} over a missing link."));
        }
        true
    });

    let nodes: HashSet<_> =
        room.nodes.iter().map(|it| &it.id).filter(|id| !id.is_empty()).collect();
    let decisions: HashSet<_> = room.decisions.iter().map(|it| it.id.clone()).collect();
    for decision in &mut room.decisions {
        let mut missing: Vec<_> = decision.nodes.extract_if(.., |id| !nodes.contains(id)).collect();
        if !decision.superseded_by.is_empty() && !decisions.contains(&decision.superseded_by) {
            missing.push(std::mem::take(&mut decision.superseded_by));
            decision.set_status(DecisionStatus::Superseded);
        }
        if let Some(first) = missing.first() {
            let (title, first) = (quote(&decision.title), quote(first));
            let more = if missing.len() > 1 {
                format!(" and {} more", missing.len() - 1)
            } else {
                String::new()
            };
            warnings
                .push(format!("The decision {title} no longer names the missing {first}{more}."));
        }
    }
    drop_dangling_views(room, &mut warnings);
    warnings
}

fn drop_dangling_views(room: &mut Room, warnings: &mut Vec<String>) {
    let nodes: HashSet<_> = room.nodes.iter().map(|it| &it.id).collect();
    let groups: HashSet<_> = room.groups.iter().map(|it| &it.id).collect();
    let flows: HashSet<_> = room.flows.iter().map(|it| &it.id).collect();
    let has = |ids: &HashSet<&String>, id: &String| !id.is_empty() && ids.contains(id);
    room.views.retain_mut(|view| {
        let title = quote(&view.title);
        let has_subject = match &view.subject {
            Some(Subject::Group(id)) => has(&groups, id),
            Some(Subject::Around(id)) => has(&nodes, id),
            Some(Subject::Flow(id)) => has(&flows, id),
            Some(Subject::Overview(_)) | None => true,
        };
        let missing = view.collapsed.extract_if(.., |id| !has(&groups, id)).count();
        if !has_subject {
            warnings.push(format!("The view {title} was left out: what it shows is missing."));
        } else if missing > 0 {
            let groups = count(missing, "missing group");
            warnings.push(format!("The view {title} no longer collapses {groups}."));
        }
        has_subject
    });
}

/// Keeps the file's ids where a room allows them and nothing else has them.
pub fn assign_ids(room: &mut Room) {
    let mut taken: HashSet<_> = (room.nodes.iter().map(|it| it.id.clone()))
        .chain(room.groups.iter().map(|it| it.id.clone()))
        .chain(room.edges.iter().map(|it| it.id.clone()))
        .collect();
    let old_ids: Vec<_> = room.decisions.iter().map(|it| it.id.clone()).collect();
    let old_flow_ids: Vec<_> = room.flows.iter().map(|it| it.id.clone()).collect();
    let mut unfit: Vec<_> = (room.decisions.iter_mut().map(|it| (&mut it.id, 'd')))
        .chain(room.flows.iter_mut().map(|it| (&mut it.id, 'f')))
        .chain(room.sections.iter_mut().map(|it| (&mut it.id, 's')))
        .chain(room.views.iter_mut().map(|it| (&mut it.id, 'v')))
        .collect();
    unfit.retain(|(id, _)| limits::check_id("an id", id).is_err() || !taken.insert((*id).clone()));
    let mut numbers = 1_usize..;
    for (id, prefix) in unfit {
        let mut fresh = numbers.by_ref().map(|number| format!("{prefix}{number}"));
        *id = fresh.find(|id| !taken.contains(id)).unwrap_or_default();
    }

    // Of two flows or decisions with one id, a reference means the first.
    let flow_ids: HashMap<_, _> = old_flow_ids.iter().zip(&room.flows).rev().collect();
    for id in room.views.iter_mut().filter_map(views::flow_mut) {
        if let Some(flow) = flow_ids.get(id) {
            id.clone_from(&flow.id);
        }
    }
    let ids = old_ids.into_iter().zip(room.decisions.iter().map(|it| it.id.clone()));
    let new_ids: HashMap<_, _> = ids.rev().filter(|(old, _)| !old.is_empty()).collect();
    for decision in &mut room.decisions {
        if let Some(new) = new_ids.get(&decision.superseded_by) {
            decision.superseded_by.clone_from(new);
        }
    }
}
