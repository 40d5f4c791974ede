//! Sharing the undrawn plan as a copy of the room.

use charrette_auth::User;
use charrette_proto::{
    canvas::v1::CopyWithPlanRequest,
    session::v1::{CreateAlternativeRequest, CreateAlternativeResponse},
};

use super::Sessions;
use crate::{error::Result, rules::Refusal};

pub async fn create(
    service: &Sessions,
    user: User,
    request: CreateAlternativeRequest,
) -> Result<CreateAlternativeResponse> {
    let CreateAlternativeRequest { session_id, plan_id, title, copy_members, request_id } = request;
    let (session, _) = service.authorize(&user, &session_id).await?;
    let waiting = session.conversation.undrawn_plan;
    let refusal = if waiting.is_some() { Refusal::StalePlan } else { Refusal::NoPlan };
    // The canvas is asked even with no plan: a repeat gets its copy after the plan has gone.
    let copy = CopyWithPlanRequest {
        room_id: session.room_id,
        plan: waiting.filter(|plan| plan_id.is_empty() || plan.id == plan_id),
        brief: Some(session.conversation.brief.unwrap_or_default()),
        title,
        copy_members,
        request_id,
        plan_source: format!("{session_id}/{plan_id}"),
    };
    let room = service.rooms.copy_with_plan(&user, copy).await?.ok_or(refusal)?;
    Ok(CreateAlternativeResponse { room: Some(room) })
}
