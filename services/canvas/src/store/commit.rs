//! Adding a change to a room's log, with its receipt and at times a snapshot.

use charrette_diagram::change::Tally;
use charrette_proto::canvas::v1::{Change, MemberRole, Room};
use charrette_proto::stored_format;
use charrette_runtime::input::RequestKey;
use charrette_store::Transaction;
use prost::Message;

use super::{Head, Store, copies};
use crate::error::Result;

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
    /// The id and the encoded contents of the room that the change adopts.
    adopted: Option<(String, Vec<u8>)>,
    format: i64,
    replay_cost: i64,
    node_count: i64,
    edge_count: i64,
}

impl Commit {
    /// A snapshot is taken once the log since the last one outweighs the room. So a load reads at
    /// most about twice the room, and snapshots add a constant factor to what a change writes.
    pub fn new(change: Change, tally: Tally, room: &Room, head: &Head) -> Self {
        let body = change.encode_to_vec();
        let cost = head.replay_cost + replay_cost(&body);
        let format = head.format.max(stored_format::of_change(&change));
        // From this snapshot on, a load need not derive the document from the records.
        let upgraded = format > head.format && head.info.version > 0 && !room.records.is_empty();
        let due = upgraded || (cost >= MIN_SNAPSHOT_COST && cost >= room.encoded_len() as i64);
        Self {
            change,
            tally,
            body,
            snapshot: due.then(|| room.encode_to_vec()),
            adopted: None,
            format,
            replay_cost: if due { 0 } else { cost },
            node_count: room.nodes.len() as i64,
            edge_count: room.edges.len() as i64,
        }
    }

    /// Also stores the other room, if the change took its work, for the next merge to start from.
    pub fn adopting(self, other: Option<&Room>) -> Self {
        let other = other.filter(|_| !self.change.adoptions.is_empty());
        Self { adopted: other.map(|room| (room.id.clone(), room.encode_to_vec())), ..self }
    }
}

impl Store {
    /// Stores a change and its receipt, and returns the change. `None` if the room is no longer
    /// at the version before it, its author is no longer an editor, or it has a title for a room
    /// that has been named since.
    pub async fn commit(
        &self,
        commit: Commit,
        idempotency: &Idempotency,
        now: i64,
    ) -> Result<Option<Change>> {
        let Commit { change, tally, body, snapshot, adopted, format, .. } = commit;
        let mut transaction = self.database.begin().await?;
        let advanced = sqlx::query(
            "UPDATE canvas_rooms SET version = $2, node_count = $3, edge_count = $4, \
             replay_cost = $5, updated_at = $6, format = $9 \
             WHERE id = $1 AND version = $2 - 1 AND EXISTS \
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
        .bind(format)
        .execute(&mut *transaction)
        .await?;
        if advanced.rows_affected() == 0 {
            return Ok(None);
        }
        if !change.room_title.is_empty() && !take_title(&mut transaction, &change).await? {
            return Ok(None);
        }
        append(&mut transaction, &change, body, format).await?;
        add_receipt(&mut transaction, &change, tally, idempotency).await?;
        if let Some((from, body)) = adopted {
            copies::add_adopted(&mut transaction, &change, &from, body).await?;
        }
        if let Some(snapshot) = snapshot {
            sqlx::query(
                "INSERT INTO canvas_snapshots (room_id, version, body, format) \
                 VALUES ($1, $2, $3, $4)",
            )
            .bind(&change.room_id)
            .bind(change.version)
            .bind(snapshot)
            .bind(format)
            .execute(&mut *transaction)
            .await?;
        }
        transaction.commit().await?;
        Ok(Some(change))
    }
}

pub(super) fn replay_cost(body: &[u8]) -> i64 {
    body.len() as i64 + CHANGE_OVERHEAD
}

pub(super) async fn append(
    transaction: &mut Transaction,
    change: &Change,
    body: Vec<u8>,
    format: i64,
) -> Result<()> {
    sqlx::query(
        "INSERT INTO canvas_changes (room_id, version, id, body, format) \
         VALUES ($1, $2, $3, $4, $5)",
    )
    .bind(&change.room_id)
    .bind(change.version)
    .bind(&change.id)
    .bind(body)
    .bind(format)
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

/// False if a person has named the room since the change was computed.
async fn take_title(transaction: &mut Transaction, change: &Change) -> Result<bool> {
    let renamed = sqlx::query(
        "UPDATE canvas_rooms SET title = $2, provisional_title = '' \
         WHERE id = $1 AND title = provisional_title",
    )
    .bind(&change.room_id)
    .bind(&change.room_title)
    .execute(&mut **transaction)
    .await?;
    Ok(renamed.rows_affected() == 1)
}
