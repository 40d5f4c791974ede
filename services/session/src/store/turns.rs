//! Queries that store, read and settle turns.

use std::{ops::RangeInclusive, time::Duration};

use charrette_auth::User;
use charrette_proto::{session::v1::Message, storage::v1::ConversationState, stored_format};
use charrette_runtime::input::RequestKey;
use prost::Message as _;
use sqlx::Row;

use super::{Lease, Result, Store, TurnRecord, millis, records::turn_columns};

macro_rules! select_turns {
    ($rest:literal) => {
        concat!("SELECT t.request_digest, ", turn_columns!(), " FROM session_turns t ", $rest)
    };
}

/// What is stored with a turn besides the turn itself.
#[derive(Debug)]
pub struct NewTurn<'a> {
    pub turn: &'a TurnRecord,
    pub user: &'a User,
    pub key: Option<&'a RequestKey>,
    pub lease: &'a Lease,
    pub timeout: Duration,
    pub max_turns_of_user: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inserted {
    Yes,
    /// Another turn took its number or its request id.
    Conflict,
    UserAtLimit,
    SessionGone,
}

/// The condition on which a turn settles. When a cancel races a finish, only one of them writes.
#[derive(Clone, Copy, Debug)]
pub enum Fence<'a> {
    /// The writer still holds this lease.
    Holds(&'a Lease),
    /// The turn has not begun to draw, whoever runs it.
    NotDrawing,
}

impl Store {
    /// Stores a turn under a lease, in one statement.
    ///
    /// On PostgreSQL, simultaneous inserts do not see each other, so a burst can take a user
    /// past their limit by at most the number of connections.
    pub async fn insert_turn(&self, new: NewTurn<'_>) -> Result<Inserted> {
        let inserted = sqlx::query(
            "INSERT INTO session_turns (session_id, number, id, user_id, state, input, progress, \
             traceparent, request_id, request_digest, lease_token, lease_until, deadline_at, \
             format) \
             SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, now_ms + $12, now_ms + $13, $15 \
             FROM session_clock WHERE $14 IS NULL OR $14 > \
             (SELECT count(*) FROM session_turns WHERE user_id = $4 AND state <> 'settled')",
        )
        .bind(&new.turn.session_id)
        .bind(new.turn.number)
        .bind(&new.turn.id)
        .bind(new.user.as_str())
        .bind(new.turn.state.as_str())
        .bind(new.turn.input.encode_to_vec())
        .bind(new.turn.progress.encode_to_vec())
        .bind(&new.turn.traceparent)
        .bind(new.key.map(|key| key.id.clone()))
        .bind(new.key.map(|key| key.digest.clone()))
        .bind(&new.lease.token)
        .bind(millis(new.lease.length))
        .bind(millis(new.timeout))
        .bind(new.max_turns_of_user.map(i64::from))
        .bind(new.turn.format)
        .execute(self.database.writer())
        .await;
        match inserted {
            Ok(done) if done.rows_affected() == 1 => Ok(Inserted::Yes),
            Ok(_) => Ok(Inserted::UserAtLimit),
            Err(sqlx::Error::Database(cause)) if cause.is_unique_violation() => {
                Ok(Inserted::Conflict)
            }
            Err(sqlx::Error::Database(cause)) if cause.is_foreign_key_violation() => {
                Ok(Inserted::SessionGone)
            }
            Err(cause) => Err(cause.into()),
        }
    }

    pub async fn turn(&self, session_id: &str, id: &str) -> Result<Option<TurnRecord>> {
        let query = sqlx::query(select_turns!("WHERE t.id = $1 AND t.session_id = $2"));
        let row = query.bind(id).bind(session_id).fetch_optional(self.database.reader()).await?;
        row.as_ref().map(TurnRecord::read).transpose()
    }

    /// The turn that a request id started, and the digest of that request.
    pub async fn turn_by_request(
        &self,
        session_id: &str,
        request_id: &str,
    ) -> Result<Option<(TurnRecord, Vec<u8>)>> {
        let query = sqlx::query(select_turns!("WHERE t.session_id = $1 AND t.request_id = $2"));
        let query = query.bind(session_id).bind(request_id);
        let row = query.fetch_optional(self.database.reader()).await?;
        row.map(|row| Ok((TurnRecord::read(&row)?, row.try_get("request_digest")?))).transpose()
    }

    /// The turns with these numbers, oldest first.
    pub async fn turns(
        &self,
        session_id: &str,
        numbers: RangeInclusive<i64>,
    ) -> Result<Vec<TurnRecord>> {
        if *numbers.end() < 1 {
            return Ok(Vec::new());
        }
        let sql = select_turns!(
            "WHERE t.session_id = CAST($1 AS TEXT) AND t.number BETWEEN $2 AND $3 ORDER BY t.number"
        );
        let query = sqlx::query(sql).bind(session_id).bind(numbers.start()).bind(numbers.end());
        query.fetch_all(self.database.reader()).await?.iter().map(TurnRecord::read).collect()
    }

    /// Stores the reply, the turn's steps and the conversation after it, all or nothing.
    /// Returns `false` if `fence` did not hold.
    pub async fn settle(
        &self,
        turn: &TurnRecord,
        fence: Fence<'_>,
        reply: &Message,
        conversation: Option<&ConversationState>,
        now: i64,
    ) -> Result<bool> {
        let mut transaction = self.database.begin().await?;
        // The session comes first because a delete locks in that order too.
        sqlx::query(
            "UPDATE session_sessions SET conversation = coalesce($2, conversation), \
             format = coalesce($5, format), checked_writes = checked_writes + 1, \
             updated_at = $3, title = coalesce(nullif(title, ''), $4) WHERE id = $1",
        )
        .bind(&turn.session_id)
        .bind(conversation.map(ConversationState::encode_to_vec))
        .bind(now)
        .bind(turn.default_title())
        .bind(conversation.map(format_of))
        .execute(&mut *transaction)
        .await?;

        let settled = sqlx::query(
            "UPDATE session_turns SET state = 'settled', reply = $2, progress = $3, \
             lease_token = NULL, lease_until = NULL, checked_writes = checked_writes + 1 \
             WHERE id = $1 AND (lease_token = $4 OR ($4 IS NULL AND state = 'running'))",
        )
        .bind(&turn.id)
        .bind(reply.encode_to_vec())
        .bind(turn.progress.encode_to_vec())
        .bind(match fence {
            Fence::Holds(lease) => Some(lease.token.clone()),
            Fence::NotDrawing => None,
        })
        .execute(&mut *transaction)
        .await?;

        let held = settled.rows_affected() == 1;
        if held {
            transaction.commit().await?;
        } else {
            transaction.rollback().await?;
        }
        Ok(held)
    }
}

/// It falls again once the plan is drawn or discarded.
fn format_of(conversation: &ConversationState) -> i64 {
    conversation.undrawn_plan.as_ref().map_or(stored_format::FIRST, stored_format::of_plan)
}
