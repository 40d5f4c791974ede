//! A room's log of changes, its snapshots, and the receipts that make a write happen once.

use std::ops::RangeInclusive;

use charrette_auth::User;
use charrette_diagram::change::Tally;
use charrette_proto::canvas::v1::{Change, MemberRole, Room};
use charrette_runtime::input::RequestKey;
use charrette_store::Transaction;
use prost::Message;

use super::{Store, read_count};
use crate::error::{Error, Result};

/// One read of the log stops after the change that takes it past this many bytes.
const BATCH_BYTES: i64 = 1 << 20;
const BATCH_CHANGES: i64 = 256;
/// What a change costs to replay apart from its size, counted in bytes.
const CHANGE_OVERHEAD: i64 = 1 << 10;
/// Replaying less than this is too cheap to be worth a snapshot.
const MIN_SNAPSHOT_COST: i64 = 64 << 10;

/// What makes a repeated write return its first result.
#[derive(Clone, Debug)]
pub enum Idempotency {
    /// Nothing: a repeat is a new write.
    Never,
    Request(RequestKey),
    Plan(String),
}

/// A change to store, encoded beforehand so that the transaction only writes.
#[derive(Debug)]
pub struct Commit {
    pub change: Change,
    pub tally: Tally,
    body: Vec<u8>,
    snapshot: Option<Vec<u8>>,
    replay_cost: i64,
    node_count: i64,
    edge_count: i64,
}

impl Commit {
    /// A snapshot is taken once the log since the last one outweighs the room. So a load reads at
    /// most about twice the room, and snapshots add a constant factor to what a change writes.
    pub fn new(change: Change, tally: Tally, room: &Room, earlier_cost: i64) -> Self {
        let body = change.encode_to_vec();
        let cost = earlier_cost + replay_cost(&body);
        let due = cost >= MIN_SNAPSHOT_COST && cost >= room.encoded_len() as i64;
        Self {
            change,
            tally,
            body,
            snapshot: due.then(|| room.encode_to_vec()),
            replay_cost: if due { 0 } else { cost },
            node_count: room.nodes.len() as i64,
            edge_count: room.edges.len() as i64,
        }
    }
}

impl Store {
    /// Stores a change and its receipt, and returns the change. `None` if the room is no longer
    /// at the version before it, or its author is no longer an editor.
    pub async fn commit(
        &self,
        commit: Commit,
        idempotency: &Idempotency,
        now: i64,
    ) -> Result<Option<Change>> {
        let Commit { change, tally, body, snapshot, .. } = commit;
        let mut transaction = self.database.begin().await?;
        let advanced = sqlx::query(
            "UPDATE canvas_rooms SET version = $2, node_count = $3, edge_count = $4, \
             replay_cost = $5, updated_at = $6 WHERE id = $1 AND version = $2 - 1 AND EXISTS \
             (SELECT 1 FROM canvas_members WHERE room_id = $1 AND member = $7 AND role >= $8)",
        )
        .bind(&change.room_id)
        .bind(change.version)
        .bind(commit.node_count)
        .bind(commit.edge_count)
        .bind(commit.replay_cost)
        .bind(now)
        .bind(&change.author)
        .bind(MemberRole::Editor as i64)
        .execute(&mut *transaction)
        .await?;
        if advanced.rows_affected() == 0 {
            return Ok(None);
        }
        append(&mut transaction, &change, body).await?;
        add_receipt(&mut transaction, &change, tally, idempotency).await?;
        if let Some(snapshot) = snapshot {
            sqlx::query(
                "INSERT INTO canvas_snapshots (room_id, version, body) VALUES ($1, $2, $3)",
            )
            .bind(&change.room_id)
            .bind(change.version)
            .bind(snapshot)
            .execute(&mut *transaction)
            .await?;
        }
        transaction.commit().await?;
        Ok(Some(change))
    }

    /// The change that a user's request made, and the digest of that request.
    pub async fn request_receipt(
        &self,
        room_id: &str,
        user: &User,
        request_id: &str,
    ) -> Result<Option<(Change, Vec<u8>)>> {
        let row: Option<(Vec<u8>, Vec<u8>)> = sqlx::query_as(
            "SELECT body, digest FROM canvas_requests JOIN canvas_changes USING (room_id, version) \
             WHERE room_id = $1 AND author = $2 AND request_id = $3",
        )
        .bind(room_id)
        .bind(user.as_str())
        .bind(request_id)
        .fetch_optional(self.database.reader())
        .await?;
        row.map(|(body, digest)| Ok((decode(body)?, digest))).transpose()
    }

    /// The change that drew a plan, and how much it drew.
    pub async fn plan_receipt(
        &self,
        room_id: &str,
        plan_id: &str,
    ) -> Result<Option<(Change, Tally)>> {
        let row: Option<(Vec<u8>, i64, i64, i64)> = sqlx::query_as(
            "SELECT body, node_count, edge_count, edit_count \
             FROM canvas_plans JOIN canvas_changes USING (room_id, version) \
             WHERE room_id = $1 AND plan_id = $2",
        )
        .bind(room_id)
        .bind(plan_id)
        .fetch_optional(self.database.reader())
        .await?;
        let Some((body, nodes, edges, edits)) = row else { return Ok(None) };
        let [nodes, edges, edits] = [nodes, edges, edits].map(read_count);
        Ok(Some((decode(body)?, Tally { nodes, edges, edits })))
    }

    pub async fn change(&self, room_id: &str, change_id: &str) -> Result<Option<Change>> {
        sqlx::query_scalar("SELECT body FROM canvas_changes WHERE room_id = $1 AND id = $2")
            .bind(room_id)
            .bind(change_id)
            .fetch_optional(self.database.reader())
            .await?
            .map(decode)
            .transpose()
    }

    /// A batch of the changes in `versions`, from the oldest. The versions must exist.
    pub async fn oldest_changes(
        &self,
        room_id: &str,
        versions: RangeInclusive<i64>,
    ) -> Result<Vec<Change>> {
        let (first, last) = versions.into_inner();
        let sql = "SELECT body FROM canvas_changes WHERE room_id = $1 AND version BETWEEN $2 AND \
            (SELECT MAX(version) FROM \
                (SELECT version, SUM(length(body)) OVER (ORDER BY version) - length(body) AS ahead \
                FROM canvas_changes WHERE room_id = $1 AND version BETWEEN $2 AND $3) AS sizes \
            WHERE ahead <= $4) ORDER BY version";
        self.batch(sql, room_id, first, last.min(first + BATCH_CHANGES - 1)).await
    }

    /// A batch of the changes in `versions`, from the newest. The versions must exist.
    pub async fn newest_changes(
        &self,
        room_id: &str,
        versions: RangeInclusive<i64>,
    ) -> Result<Vec<Change>> {
        let (first, last) = versions.into_inner();
        let sql = "SELECT body FROM canvas_changes WHERE room_id = $1 AND version BETWEEN \
            (SELECT MIN(version) FROM \
                (SELECT version, SUM(length(body)) OVER (ORDER BY version DESC) - length(body) \
                AS ahead \
                FROM canvas_changes WHERE room_id = $1 AND version BETWEEN $2 AND $3) AS sizes \
            WHERE ahead <= $4) AND $3 ORDER BY version DESC";
        self.batch(sql, room_id, first.max(last - BATCH_CHANGES + 1), last).await
    }

    /// The latest snapshot at or before `version`. Every room starts from an empty one.
    pub async fn snapshot(&self, room_id: &str, version: i64) -> Result<Room> {
        sqlx::query_scalar(
            "SELECT body FROM canvas_snapshots WHERE room_id = $1 AND version <= $2 \
             ORDER BY version DESC LIMIT 1",
        )
        .bind(room_id)
        .bind(version)
        .fetch_optional(self.database.reader())
        .await?
        .map_or_else(|| Ok(Room::default()), decode)
    }

    async fn batch(
        &self,
        sql: &'static str,
        room_id: &str,
        first: i64,
        last: i64,
    ) -> Result<Vec<Change>> {
        let query = sqlx::query_scalar(sql).bind(room_id).bind(first).bind(last).bind(BATCH_BYTES);
        let bodies: Vec<Vec<u8>> = query.fetch_all(self.database.reader()).await?;
        // A change is deleted only with its room.
        if bodies.is_empty() {
            return Err(Error::RoomNotFound);
        }
        bodies.into_iter().map(decode).collect()
    }
}

pub(super) fn replay_cost(body: &[u8]) -> i64 {
    body.len() as i64 + CHANGE_OVERHEAD
}

pub(super) async fn append(
    transaction: &mut Transaction,
    change: &Change,
    body: Vec<u8>,
) -> Result<()> {
    sqlx::query("INSERT INTO canvas_changes (room_id, version, id, body) VALUES ($1, $2, $3, $4)")
        .bind(&change.room_id)
        .bind(change.version)
        .bind(&change.id)
        .bind(body)
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

async fn add_receipt(
    transaction: &mut Transaction,
    change: &Change,
    tally: Tally,
    idempotency: &Idempotency,
) -> Result<()> {
    let start = |sql: &'static str| sqlx::query(sql).bind(&change.room_id).bind(change.version);
    let insert = match idempotency {
        Idempotency::Never => return Ok(()),
        Idempotency::Request(request) => start(
            "INSERT INTO canvas_requests (room_id, version, author, request_id, digest) \
             VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(&change.author)
        .bind(&request.id)
        .bind(request.digest.clone()),
        Idempotency::Plan(plan_id) => start(
            "INSERT INTO canvas_plans \
             (room_id, version, plan_id, node_count, edge_count, edit_count) \
             VALUES ($1, $2, $3, $4, $5, $6)",
        )
        .bind(plan_id)
        .bind(i64::from(tally.nodes))
        .bind(i64::from(tally.edges))
        .bind(i64::from(tally.edits)),
    };
    insert.execute(&mut **transaction).await?;
    Ok(())
}

fn decode<T: Message + Default>(body: Vec<u8>) -> Result<T> {
    Ok(T::decode(body.as_slice())?)
}
