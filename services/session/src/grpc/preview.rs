//! Where the undrawn plan would land.

use charrette_auth::User;
use charrette_proto::{
    canvas::v1::{ApplyPlanRequest, Change},
    session::v1::{GetPreviewRequest, GetPreviewResponse, Preview},
};

use super::Sessions;
use crate::{error::Result, rules::Refusal};

pub async fn get(
    service: &Sessions,
    user: User,
    request: GetPreviewRequest,
) -> Result<GetPreviewResponse> {
    let (session, _) = service.authorize(&user, &request.session_id).await?;
    let plan = session.conversation.undrawn_plan.ok_or(Refusal::NoPlan)?;
    let plan_id = plan.id.clone();
    let dry_run = ApplyPlanRequest {
        room_id: session.room_id,
        plan: Some(plan),
        dry_run: true,
        ..ApplyPlanRequest::default()
    };
    let change = service.rooms.apply_plan(&user, dry_run).await?.change.unwrap_or_default();
    Ok(GetPreviewResponse { preview: Some(preview(plan_id, change)) })
}

fn preview(plan_id: String, change: Change) -> Preview {
    let nodes = Effects::of(change.nodes.into_iter().map(|it| (it.before, it.after)));
    let edges = Effects::of(change.edges.into_iter().map(|it| (it.before, it.after)));
    let groups = Effects::of(change.groups.into_iter().map(|it| (it.before, it.after)));
    let flows = Effects::of(change.flows.iter().cloned().map(|it| (it.before, it.after)));
    let sections = Effects::of(change.sections.iter().cloned().map(|it| (it.before, it.after)));
    Preview {
        plan_id,
        // A change carries the version that it would give the room.
        room_version: change.version - 1,
        nodes: nodes.added,
        edges: edges.added,
        groups: groups.added,
        updated_nodes: nodes.updated,
        updated_edges: edges.updated,
        updated_groups: groups.updated,
        removed_node_ids: nodes.removed.into_iter().map(|node| node.id).collect(),
        removed_edge_ids: edges.removed.into_iter().map(|edge| edge.id).collect(),
        removed_group_ids: groups.removed.into_iter().map(|group| group.id).collect(),
        warnings: change.warnings,
        flows: change.flows.into_iter().filter_map(|delta| delta.after).collect(),
        decisions: change.decisions.into_iter().filter_map(|delta| delta.after).collect(),
        sections: change.sections.into_iter().filter_map(|delta| delta.after).collect(),
        removed_flow_ids: flows.removed.into_iter().map(|flow| flow.id).collect(),
        removed_section_ids: sections.removed.into_iter().map(|section| section.id).collect(),
    }
}

#[derive(Default)]
struct Effects<T> {
    added: Vec<T>,
    updated: Vec<T>,
    removed: Vec<T>,
}

impl<T: Default> Effects<T> {
    fn of(deltas: impl Iterator<Item = (Option<T>, Option<T>)>) -> Self {
        let mut effects = Self::default();
        for delta in deltas {
            match delta {
                (None, after) => effects.added.extend(after),
                (Some(_), Some(after)) => effects.updated.push(after),
                (Some(before), None) => effects.removed.push(before),
            }
        }
        effects
    }
}
