//! Queries on sessions.

use std::time::Duration;

use charrette_auth::User;
use charrette_runtime::input::RequestKey;
use prost::Message;
use sqlx::Row;

use super::{Result, SessionRecord, Store, millis, records::turn_columns};

/// Sessions with their latest turn, ready for a `WHERE`.
macro_rules! select_sessions {
    ($rest:literal) => {
        concat!(
            "SELECT s.id, s.room_id, s.user_id, s.title, s.allow_edits, s.conversation, \
             s.format, s.request_digest, s.created_at, s.updated_at, ",
            turn_columns!(),
            " FROM session_sessions s LEFT JOIN session_turns t ON t.session_id = s.id \
             AND t.number = (SELECT max(number) FROM session_turns WHERE session_id = s.id) ",
            $rest
        )
    };
}

impl Store {
    /// Returns `false` if the request id has been used.
    pub async fn insert_session(
        &self,
        session: &SessionRecord,
        key: Option<&RequestKey>,
    ) -> Result<bool> {
        let inserted = sqlx::query(
            "INSERT INTO session_sessions (id, room_id, user_id, title, allow_edits, conversation, \
             request_id, request_digest, created_at, updated_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $9) ON CONFLICT DO NOTHING",
        )
        .bind(&session.id)
        .bind(&session.room_id)
        .bind(session.user.as_str())
        .bind(&session.title)
        .bind(i64::from(session.allow_edits))
        .bind(session.conversation.encode_to_vec())
        .bind(key.map(|key| key.id.clone()))
        .bind(key.map(|key| key.digest.clone()))
        .bind(session.created_at)
        .execute(self.database.writer())
        .await?;
        Ok(inserted.rows_affected() == 1)
    }

    pub async fn session(&self, id: &str) -> Result<Option<SessionRecord>> {
        let query = sqlx::query(select_sessions!("WHERE s.id = CAST($1 AS TEXT)")).bind(id);
        let row = query.fetch_optional(self.database.reader()).await?;
        row.as_ref().map(SessionRecord::read).transpose()
    }

    /// The session that a request id created, and the digest of that request.
    pub async fn session_by_request(
        &self,
        room_id: &str,
        user: &User,
        request_id: &str,
    ) -> Result<Option<(SessionRecord, Vec<u8>)>> {
        let sql = select_sessions!("WHERE s.room_id = $1 AND s.user_id = $2 AND s.request_id = $3");
        let query = sqlx::query(sql).bind(room_id).bind(user.as_str()).bind(request_id);
        let row = query.fetch_optional(self.database.reader()).await?;
        row.map(|row| Ok((SessionRecord::read(&row)?, row.try_get("request_digest")?))).transpose()
    }

    /// A user's sessions in a room, newest first.
    pub async fn sessions(
        &self,
        room_id: &str,
        user: &User,
        before_id: Option<&str>,
        limit: i64,
    ) -> Result<Vec<SessionRecord>> {
        let rows = sqlx::query(select_sessions!(
            "WHERE s.room_id = $1 AND s.user_id = $2 AND s.id < $3 ORDER BY s.id DESC LIMIT $4"
        ))
        .bind(room_id)
        .bind(user.as_str())
        .bind(before_id.unwrap_or("~"))
        .bind(limit)
        .fetch_all(self.database.reader())
        .await?;
        rows.iter().map(SessionRecord::read).collect()
    }

    pub async fn update_session(
        &self,
        id: &str,
        title: Option<String>,
        allow_edits: Option<bool>,
        now: i64,
    ) -> Result<()> {
        sqlx::query(
            "UPDATE session_sessions SET title = coalesce($2, title), \
             allow_edits = coalesce($3, allow_edits), updated_at = $4 WHERE id = $1",
        )
        .bind(id)
        .bind(title)
        .bind(allow_edits.map(i64::from))
        .bind(now)
        .execute(self.database.writer())
        .await?;
        Ok(())
    }

    /// Deletes the session's turns too.
    pub async fn delete_session(&self, id: &str) -> Result<()> {
        let delete = sqlx::query("DELETE FROM session_sessions WHERE id = $1").bind(id);
        delete.execute(self.database.writer()).await?;
        Ok(())
    }

    /// The rooms that have sessions, in order.
    pub async fn rooms_after(&self, room_id: &str, limit: i64) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT DISTINCT room_id FROM session_sessions WHERE room_id > $1 \
             ORDER BY room_id LIMIT $2",
        );
        Ok(query.bind(room_id).bind(limit).fetch_all(self.database.reader()).await?)
    }

    /// Leaves a session whose turn is running, so that whoever waits for it hears how it ended.
    pub async fn delete_sessions_of_room(&self, room_id: &str) -> Result<u64> {
        let delete = sqlx::query(
            "DELETE FROM session_sessions WHERE room_id = $1 \
             AND id NOT IN (SELECT session_id FROM session_turns WHERE state <> 'settled')",
        );
        Ok(delete.bind(room_id).execute(self.database.writer()).await?.rows_affected())
    }

    /// Deletes up to `limit` sessions, so that no statement holds its locks for long.
    pub async fn delete_idle_sessions(&self, idle_for: Duration, limit: i64) -> Result<u64> {
        let delete = sqlx::query(
            "DELETE FROM session_sessions WHERE id IN (SELECT id FROM session_sessions \
             WHERE updated_at < (SELECT now_ms FROM session_clock) - $1 \
             AND id NOT IN (SELECT session_id FROM session_turns WHERE state <> 'settled') \
             LIMIT $2)",
        );
        let delete = delete.bind(millis(idle_for)).bind(limit);
        Ok(delete.execute(self.database.writer()).await?.rows_affected())
    }
}
