//! Queries that say which replica may work on a turn.
//!
//! Every claim has a new token and every write names it, so a replica that was paused past its
//! lease finds that its writes match nothing.

use std::{collections::HashSet, time::Duration};

use charrette_proto::stored_format;
use charrette_runtime::id;
use charrette_store::list;
use prost::Message;
use sqlx::AssertSqlSafe;

use super::{Result, Store, TurnRecord, millis};

/// The right to work on one turn, for as long as it is renewed.
#[derive(Clone, Debug)]
pub struct Lease {
    pub token: String,
    pub length: Duration,
}

impl Lease {
    pub fn new(length: Duration) -> Self {
        Self { token: id::new(), length }
    }
}

/// A turn that was taken over.
#[derive(Debug)]
pub struct Claim {
    pub session_id: String,
    /// How often the turn has been interrupted. Graceful handovers are not counted.
    pub resumes: i64,
    pub time_left: Duration,
}

impl Store {
    /// Extends the leases with these tokens, and returns those that were still held.
    pub async fn renew(&self, tokens: &[String], length: Duration) -> Result<HashSet<String>> {
        let mut held = HashSet::new();
        for batch in list::batches(tokens) {
            let sql = format!(
                "UPDATE session_turns SET lease_until = (SELECT now_ms FROM session_clock) + $1 \
                 WHERE state <> 'settled' AND lease_token IN ({}) RETURNING lease_token",
                list::parameters(2)
            );
            let query = sqlx::query_scalar::<_, String>(AssertSqlSafe(sql)).bind(millis(length));
            let query = batch.into_iter().fold(query, |query, token| query.bind(token));
            held.extend(query.fetch_all(self.database.writer()).await?);
        }
        Ok(held)
    }

    /// The turns that nobody holds and that this release can run, as session and turn ids.
    pub async fn abandoned_turns(&self, limit: i64) -> Result<Vec<(String, String)>> {
        let query = sqlx::query_as(
            "SELECT session_id, id FROM session_turns WHERE state <> 'settled' \
             AND lease_until < (SELECT now_ms FROM session_clock) AND format <= $2 LIMIT $1",
        );
        let query = query.bind(limit).bind(stored_format::LATEST);
        Ok(query.fetch_all(self.database.reader()).await?)
    }

    /// Takes an abandoned turn, unless another replica was quicker.
    pub async fn claim(&self, turn_id: &str, lease: &Lease) -> Result<Option<Claim>> {
        let claimed: Vec<(String, i64, i64)> = sqlx::query_as(
            "UPDATE session_turns SET lease_token = $2, checked_writes = checked_writes + 1, \
             lease_until = (SELECT now_ms FROM session_clock) + $3, \
             resumes = resumes + CASE WHEN lease_token IS NULL THEN 0 ELSE 1 END \
             WHERE id = $1 AND format <= $4 AND lease_until < (SELECT now_ms FROM session_clock) \
             RETURNING session_id, resumes, deadline_at - (SELECT now_ms FROM session_clock)",
        )
        .bind(turn_id)
        .bind(&lease.token)
        .bind(millis(lease.length))
        .bind(stored_format::LATEST)
        .fetch_all(self.database.writer())
        .await?;
        Ok(claimed.into_iter().next().map(|(session_id, resumes, left)| Claim {
            session_id,
            resumes,
            time_left: Duration::from_millis(left.try_into().unwrap_or(0)),
        }))
    }

    /// Stores how far the turn has come. Returns `false` if the lease is no longer held.
    pub async fn save(&self, turn: &TurnRecord, resumes: i64, lease: &Lease) -> Result<bool> {
        let saved = sqlx::query(
            "UPDATE session_turns SET state = $3, progress = $4, resumes = $5, \
             checked_writes = checked_writes + 1 WHERE id = $1 AND lease_token = $2",
        )
        .bind(&turn.id)
        .bind(&lease.token)
        .bind(turn.state.as_str())
        .bind(turn.progress.encode_to_vec())
        .bind(resumes)
        .execute(self.database.writer())
        .await?;
        Ok(saved.rows_affected() == 1)
    }

    /// Gives the turn up for another replica to claim at once.
    pub async fn hand_over(&self, turn_id: &str, lease: &Lease) -> Result<()> {
        let release = sqlx::query(
            "UPDATE session_turns SET lease_token = NULL, lease_until = 0 \
             WHERE id = $1 AND lease_token = $2",
        );
        release.bind(turn_id).bind(&lease.token).execute(self.database.writer()).await?;
        Ok(())
    }
}
