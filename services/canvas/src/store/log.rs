//! Reading a room's log of changes, its snapshots, and the receipts that make a write happen once.

use std::ops::RangeInclusive;

use charrette_auth::User;
use charrette_diagram::change::Tally;
use charrette_diagram::delta;
use charrette_proto::canvas::v1::{Change, Room};
use charrette_proto::design::v1::DesignRecord;
use charrette_proto::stored_format;
use charrette_runtime::offload;
use prost::Message;

use super::{Store, read_count, upgrade};
use crate::error::{Error, Result};

/// One read of the log stops after the change that takes it past this many bytes.
const BATCH_BYTES: i64 = 1 << 20;
const BATCH_CHANGES: i64 = 256;

/// An encoded change or snapshot, and its format.
type Stored = (Vec<u8>, i64);

impl Store {
    /// The change that a user's request made, and the digest of that request.
    pub async fn request_receipt(
        &self,
        room_id: &str,
        user: &User,
        request_id: &str,
    ) -> Result<Option<(Change, Vec<u8>)>> {
        let row: Option<(Vec<u8>, i64, Vec<u8>)> = sqlx::query_as(
            "SELECT body, format, digest \
             FROM canvas_requests JOIN canvas_changes USING (room_id, version) \
             WHERE room_id = $1 AND author = $2 AND request_id = $3",
        )
        .bind(room_id)
        .bind(user.as_str())
        .bind(request_id)
        .fetch_optional(self.database.reader())
        .await?;
        let Some((body, format, digest)) = row else { return Ok(None) };
        Ok(self.read(room_id, vec![(body, format)]).await?.pop().map(|change| (change, digest)))
    }

    /// The change that drew a plan, and how much it drew.
    pub async fn plan_receipt(
        &self,
        room_id: &str,
        plan_id: &str,
    ) -> Result<Option<(Change, Tally)>> {
        let row: Option<(Vec<u8>, i64, i64, i64, i64)> = sqlx::query_as(
            "SELECT body, format, node_count, edge_count, edit_count \
             FROM canvas_plans JOIN canvas_changes USING (room_id, version) \
             WHERE room_id = $1 AND plan_id = $2",
        )
        .bind(room_id)
        .bind(plan_id)
        .fetch_optional(self.database.reader())
        .await?;
        let Some((body, format, nodes, edges, edits)) = row else { return Ok(None) };
        let [nodes, edges, edits] = [nodes, edges, edits].map(read_count);
        let change = self.read(room_id, vec![(body, format)]).await?.pop();
        Ok(change.map(|change| (change, Tally { nodes, edges, edits, ..Tally::default() })))
    }

    pub async fn change(&self, room_id: &str, change_id: &str) -> Result<Option<Change>> {
        let rows = sqlx::query_as(
            "SELECT body, format FROM canvas_changes WHERE room_id = $1 AND id = $2",
        )
        .bind(room_id)
        .bind(change_id)
        .fetch_all(self.database.reader())
        .await?;
        Ok(self.read(room_id, rows).await?.pop())
    }

    /// A batch of the changes in `versions`, from the oldest. The versions must exist.
    pub async fn oldest_changes(
        &self,
        room_id: &str,
        versions: RangeInclusive<i64>,
    ) -> Result<Vec<Change>> {
        self.read(room_id, self.oldest_rows(room_id, versions).await?).await
    }

    /// A batch of the changes in `versions`, from the newest. The versions must exist.
    pub async fn newest_changes(
        &self,
        room_id: &str,
        versions: RangeInclusive<i64>,
    ) -> Result<Vec<Change>> {
        let (first, last) = versions.into_inner();
        let sql = "SELECT body, format FROM canvas_changes WHERE room_id = $1 AND version BETWEEN \
            (SELECT MIN(version) FROM \
                (SELECT version, SUM(length(body)) OVER (ORDER BY version DESC) - length(body) \
                AS ahead \
                FROM canvas_changes WHERE room_id = $1 AND version BETWEEN $2 AND $3) AS sizes \
            WHERE ahead <= $4) AND $3 ORDER BY version";
        let rows = self.batch(sql, room_id, first.max(last - BATCH_CHANGES + 1), last).await?;
        Ok(self.read(room_id, rows).await?.into_iter().rev().collect())
    }

    /// The latest snapshot at or before `version`. Every room starts from an empty one.
    pub async fn snapshot(&self, room_id: &str, version: i64) -> Result<Room> {
        let row: Option<Stored> = sqlx::query_as(
            "SELECT body, format FROM canvas_snapshots WHERE room_id = $1 AND version <= $2 \
             ORDER BY version DESC LIMIT 1",
        )
        .bind(room_id)
        .bind(version)
        .fetch_optional(self.database.reader())
        .await?;
        let Some((body, format)) = row else { return Ok(Room::default()) };
        let room = offload::if_large(body.len(), move || Room::decode(body.as_slice())).await??;
        Ok(if format == stored_format::FIRST { upgrade::room(room) } else { room })
    }

    /// Decodes consecutive changes, oldest first, and gives those of the first format their
    /// document.
    async fn read(&self, room_id: &str, rows: Vec<Stored>) -> Result<Vec<Change>> {
        let mut changes = Vec::with_capacity(rows.len());
        let mut known_records = None;
        for (body, format) in rows {
            let decode = offload::if_large(body.len(), move || Change::decode(body.as_slice()));
            let mut change = decode.await??;
            if format == stored_format::FIRST && !change.records.is_empty() {
                let before = match known_records {
                    Some(records) => records,
                    None => self.records(room_id, change.version - 1).await?,
                };
                known_records = Some(upgrade::change(&mut change, before));
            }
            changes.push(change);
        }
        Ok(changes)
    }

    async fn records(&self, room_id: &str, version: i64) -> Result<Vec<DesignRecord>> {
        let mut room = self.snapshot(room_id, version).await?;
        while room.version < version {
            for (body, _) in self.oldest_rows(room_id, room.version + 1..=version).await? {
                delta::replay(&mut room, &Change::decode(body.as_slice())?);
            }
        }
        Ok(room.records)
    }

    async fn oldest_rows(
        &self,
        room_id: &str,
        versions: RangeInclusive<i64>,
    ) -> Result<Vec<Stored>> {
        let (first, last) = versions.into_inner();
        let sql = "SELECT body, format FROM canvas_changes \
            WHERE room_id = $1 AND version BETWEEN $2 AND \
            (SELECT MAX(version) FROM \
                (SELECT version, SUM(length(body)) OVER (ORDER BY version) - length(body) AS ahead \
                FROM canvas_changes WHERE room_id = $1 AND version BETWEEN $2 AND $3) AS sizes \
            WHERE ahead <= $4) ORDER BY version";
        self.batch(sql, room_id, first, last.min(first + BATCH_CHANGES - 1)).await
    }

    async fn batch(
        &self,
        sql: &'static str,
        room_id: &str,
        first: i64,
        last: i64,
    ) -> Result<Vec<Stored>> {
        let query = sqlx::query_as(sql).bind(room_id).bind(first).bind(last).bind(BATCH_BYTES);
        let rows = query.fetch_all(self.database.reader()).await?;
        // A change is deleted only with its room.
        if rows.is_empty() { Err(Error::RoomNotFound) } else { Ok(rows) }
    }
}
