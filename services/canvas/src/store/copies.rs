//! Where a copy came from, and what a room has adopted.

use charrette_proto::canvas::v1::{Adoption, Change, CopiedFrom, MemberRole, Room, RoomInfo};
use charrette_runtime::offload;
use charrette_store::Transaction;
use prost::Message;

use super::Store;
use crate::error::Result;

impl Store {
    /// What a room was copied from, whoever asks. `None` if it is no copy, or is gone.
    pub async fn copied_from(&self, room_id: &str) -> Result<Option<CopiedFrom>> {
        let row =
            sqlx::query_as("SELECT copied_from, copied_version FROM canvas_rooms WHERE id = $1")
                .bind(room_id)
                .fetch_optional(self.database.reader())
                .await?;
        Ok(row.and_then(|(room_id, version)| original(room_id, version)))
    }

    /// The other room as it was adopted. `None` if the entry came into the room with an import.
    pub async fn adopted(&self, room_id: &str, adoption: &Adoption) -> Result<Option<Room>> {
        let body: Option<Vec<u8>> = sqlx::query_scalar(
            "SELECT body FROM canvas_adopted WHERE room_id = $1 AND version = $2 AND from_id = $3",
        )
        .bind(room_id)
        .bind(adoption.version)
        .bind(&adoption.from)
        .fetch_optional(self.database.reader())
        .await?;
        let Some(body) = body else { return Ok(None) };
        Ok(Some(offload::if_large(body.len(), move || Room::decode(body.as_slice())).await??))
    }
}

pub(super) fn original(room_id: String, version: i64) -> Option<CopiedFrom> {
    (!room_id.is_empty()).then_some(CopiedFrom { room_id, version })
}

/// Gives a copy the members of its original. The copy has its own owner.
pub(super) async fn add_members(
    transaction: &mut Transaction,
    copy: &RoomInfo,
    original_id: &str,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO canvas_members (room_id, member, role, invited) \
         SELECT $1, member, CASE WHEN role > $4 THEN $4 ELSE role END, invited \
         FROM canvas_members WHERE room_id = $2 AND member <> $3",
    )
    .bind(&copy.id)
    .bind(original_id)
    .bind(&copy.owner)
    .bind(MemberRole::Editor as i64)
    .execute(&mut **transaction)
    .await?;
    Ok(())
}

pub(super) async fn add_adopted(
    transaction: &mut Transaction,
    change: &Change,
    from: &str,
    body: Vec<u8>,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO canvas_adopted (room_id, version, from_id, body) VALUES ($1, $2, $3, $4)",
    )
    .bind(&change.room_id)
    .bind(change.version)
    .bind(from)
    .bind(body)
    .execute(&mut **transaction)
    .await?;
    Ok(())
}
