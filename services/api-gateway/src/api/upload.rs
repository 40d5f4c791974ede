//! Reads files to import or scan. A large body needs access to the room, and a slot.

use axum::body::Body;
use bytes::Bytes;
use charrette_auth::User;
use charrette_proto::{
    Reason,
    canvas::v1::{GetAccessRequest, MemberRole},
};
use charrette_runtime::{
    call::as_user,
    shares::{UPLOAD_BYTES, UploadSlot},
    status,
};
use http::HeaderMap;
use tonic::Code;

use super::body;
use crate::{error::ApiResult, gateway::Gateway};

const MAX_FILE_BYTES: usize = 32 << 20;

/// The file, and the slot to keep for as long as it is in memory.
pub async fn read(
    gateway: &Gateway,
    user: &User,
    room_id: &str,
    needed: MemberRole,
    headers: &HeaderMap,
    file: Body,
) -> ApiResult<(Bytes, Option<UploadSlot>)> {
    // One that says it is over the limit is refused unread.
    let needs_slot = body::declared_length(headers)
        .is_none_or(|length| (UPLOAD_BYTES + 1..=MAX_FILE_BYTES).contains(&length));
    let mut slot = None;
    if needs_slot {
        match take_slot(gateway, user, room_id, needed).await {
            Ok(taken) => slot = Some(taken),
            Err(refusal) => {
                body::discard_unread(headers, file);
                return Err(refusal.into());
            }
        }
    }
    Ok((body::read(headers, file, MAX_FILE_BYTES).await?, slot))
}

async fn take_slot(
    gateway: &Gateway,
    user: &User,
    room_id: &str,
    needed: MemberRole,
) -> tonic::Result<UploadSlot> {
    let request = as_user(user, GetAccessRequest { room_id: room_id.into() });
    let access = gateway.canvas.clone().get_access(request).await?.into_inner();
    if access.role() < needed {
        let message = "only the room's editors may do this";
        return Err(status::new(Code::PermissionDenied, Reason::Forbidden, message));
    }
    // With sign-in off everyone is one user, who may have every slot.
    gateway.upload_slots.take(gateway.auth.sign_in().then_some(user)).await
}
