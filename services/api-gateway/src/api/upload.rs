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
use http::request::Parts;
use tonic::Code;

use super::body;
use crate::{error::ApiResult, gateway::Gateway};

pub const MAX_FILE_BYTES: usize = 32 << 20;

/// Marks a request that is made within another, which holds the user's upload slot for both.
#[derive(Clone, Copy, Debug)]
pub struct HasSlot;

/// The file, and the slot to keep for as long as it is in memory.
pub async fn read(
    gateway: &Gateway,
    user: &User,
    room_id: &str,
    needed: MemberRole,
    head: &Parts,
    file: Body,
) -> ApiResult<(Bytes, Option<UploadSlot>)> {
    let (headers, mut slot) = (&head.headers, None);
    if needs_slot(head) {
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

/// One that says it is over the limit needs none, as it is refused unread.
pub fn needs_slot(head: &Parts) -> bool {
    let is_upload = |length| (UPLOAD_BYTES + 1..=MAX_FILE_BYTES).contains(&length);
    head.extensions.get::<HasSlot>().is_none()
        && body::declared_length(&head.headers).is_none_or(is_upload)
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
    gateway.upload_slot(user).await
}
