//! A room's row: everything about it but its contents.

use std::collections::HashSet;

use charrette_auth::User;
use charrette_proto::canvas::v1::{Change, MemberRole, RoomInfo};
use charrette_proto::stored_format;
use charrette_proto::time::timestamp;
use charrette_runtime::input::RequestKey;
use charrette_store::list;
use prost::Message;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::{Store, commit, copies, read_count, read_role};
use crate::error::Result;

macro_rules! select_rooms {
    ($rest:literal) => {
        select_rooms!("canvas_members JOIN canvas_rooms ON id = room_id", $rest)
    };
    ($tables:literal, $rest:literal) => {
        concat!(
            "SELECT id, title, version, node_count, edge_count, external_id, owner, role, \
             created_at, updated_at, replay_cost, request_digest, format, provisional_title, \
             comment_revision, copied_from, copied_version FROM ",
            $tables,
            " ",
            $rest
        )
    };
}

const BY_CREATION: &str =
    select_rooms!("WHERE member = $1 AND room_id < $2 ORDER BY room_id DESC LIMIT $3");

/// It sorts the member's rooms, since an index on the time would be written by every change.
const BY_LAST_EDIT: &str = select_rooms!(
    "WHERE member = $1 AND (updated_at, id) < ($5, $2) AND ($4 = '' OR external_id = $4) \
     AND ($6 = '' OR copied_from = $6) ORDER BY updated_at DESC, id DESC LIMIT $3"
);

/// `CROSS JOIN` makes SQLite start from the external id, and not from all of the member's rooms.
const BY_EXTERNAL_ID: &str = select_rooms!(
    "canvas_rooms CROSS JOIN canvas_members",
    "WHERE room_id = id AND member = $1 AND id < $2 AND external_id = $4 AND external_id <> '' \
     ORDER BY id DESC LIMIT $3"
);

const BY_ORIGINAL: &str = select_rooms!(
    "canvas_rooms CROSS JOIN canvas_members",
    "WHERE room_id = id AND member = $1 AND id < $2 AND copied_from = $5 AND copied_from <> '' \
     AND ($4 = '' OR external_id = $4) ORDER BY id DESC LIMIT $3"
);

/// A room's row, as one of its members sees it.
#[derive(Clone, Debug)]
pub struct Head {
    pub info: RoomInfo,
    /// What it costs to replay the log since the last snapshot.
    pub replay_cost: i64,
    /// The stored format that a replica must know to change the room.
    pub format: i64,
    /// No person has named the room, so a plan may.
    pub has_provisional_title: bool,
    pub comment_revision: i64,
}

/// The order of a list of rooms, and the last room of the page before.
#[derive(Clone, Copy, Debug)]
pub enum RoomsAfter<'a> {
    /// Its id.
    Created(Option<&'a str>),
    /// The time of its last edit, and its id.
    Edited(Option<(i64, &'a str)>),
}

/// A room to store.
pub struct NewRoom<'a> {
    pub info: &'a RoomInfo,
    pub has_provisional_title: bool,
    pub created_at: i64,
    pub request: Option<&'a RequestKey>,
    /// The changes that it starts with, as a template or a copy gives them.
    pub log: &'a [Change],
    /// It gets the members of the room that it was copied from.
    pub copies_members: bool,
}

impl Store {
    /// `None` if there is no such room or the user is not a member.
    pub async fn head(&self, room_id: &str, user: &User) -> Result<Option<Head>> {
        let sql = select_rooms!("WHERE room_id = CAST($1 AS TEXT) AND member = CAST($2 AS TEXT)");
        let row = sqlx::query(sql)
            .bind(room_id)
            .bind(user.as_str())
            .fetch_optional(self.database.reader())
            .await?;
        let Some(row) = row else { return Ok(None) };
        let info = info(&row)?;
        Ok(Some(Head {
            replay_cost: row.try_get("replay_cost")?,
            format: row.try_get("format")?,
            comment_revision: row.try_get("comment_revision")?,
            has_provisional_title: info.title == row.try_get::<&str, _>("provisional_title")?,
            info,
        }))
    }

    /// The room that a request created, and the digest of that request.
    pub async fn created_by(
        &self,
        owner: &User,
        request_id: &str,
    ) -> Result<Option<(RoomInfo, Vec<u8>)>> {
        // The last condition lets both databases use the partial index.
        let row = sqlx::query(select_rooms!(
            "WHERE member = $1 AND owner = $1 AND request_id = $2 AND request_id <> ''"
        ))
        .bind(owner.as_str())
        .bind(request_id)
        .fetch_optional(self.database.reader())
        .await?;
        row.map(|row| Ok((info(&row)?, row.try_get("request_digest")?))).transpose()
    }

    /// The user's rooms, the latest first.
    pub async fn rooms(
        &self,
        user: &User,
        external_id: &str,
        original: &str,
        after: RoomsAfter<'_>,
        limit: i64,
    ) -> Result<Vec<RoomInfo>> {
        const AFTER_EVERY_ID: &str = "~";
        let page = |sql: &'static str, before: Option<&str>| {
            sqlx::query(sql)
                .bind(user.as_str())
                .bind(before.unwrap_or(AFTER_EVERY_ID).to_owned())
                .bind(limit)
        };
        let query = match (after, external_id) {
            (RoomsAfter::Created(before), _) if !original.is_empty() => {
                page(BY_ORIGINAL, before).bind(external_id).bind(original)
            }
            (RoomsAfter::Created(before), "") => page(BY_CREATION, before),
            (RoomsAfter::Created(before), _) => page(BY_EXTERNAL_ID, before).bind(external_id),
            (RoomsAfter::Edited(last), _) => {
                let (edited_at, before) = last.unzip();
                page(BY_LAST_EDIT, before)
                    .bind(external_id)
                    .bind(edited_at.unwrap_or(i64::MAX))
                    .bind(original)
            }
        };
        let rows = query.fetch_all(self.database.reader()).await?;
        rows.iter().map(info).collect()
    }

    /// Those of the ids that name a room.
    pub async fn existing(&self, room_ids: &[&str]) -> Result<HashSet<String>> {
        self.found_in("canvas_rooms", room_ids).await
    }

    /// Those of the ids whose room was deleted.
    pub async fn deleted(&self, room_ids: &[&str]) -> Result<HashSet<String>> {
        self.found_in("canvas_deleted_rooms", room_ids).await
    }

    async fn found_in(&self, table: &'static str, ids: &[&str]) -> Result<HashSet<String>> {
        let mut found = HashSet::new();
        for batch in list::batches(ids) {
            let sql = format!("SELECT id FROM {table} WHERE id IN ({})", list::parameters(1));
            let query = sqlx::query_scalar::<_, String>(AssertSqlSafe(sql));
            let query = batch.into_iter().fold(query, |query, id| query.bind(*id));
            found.extend(query.fetch_all(self.database.reader()).await?);
        }
        Ok(found)
    }

    /// False if the owner has already used the external id or the request id.
    pub async fn create(&self, room: NewRoom<'_>) -> Result<bool> {
        let NewRoom { info, has_provisional_title, created_at, request, log, copies_members } =
            room;
        let format = log.iter().map(stored_format::of_change).fold(stored_format::FIRST, i64::max);
        let bodies: Vec<_> = log.iter().map(Message::encode_to_vec).collect();
        let original = info.copied_from.clone().unwrap_or_default();
        let mut transaction = self.database.begin().await?;
        let inserted = sqlx::query(
            "INSERT INTO canvas_rooms (id, owner, title, external_id, version, node_count, \
             edge_count, replay_cost, request_id, request_digest, created_at, updated_at, \
             format, provisional_title, copied_from, copied_version) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $11, $12, $13, $14, $15) \
             ON CONFLICT DO NOTHING",
        )
        .bind(&info.id)
        .bind(&info.owner)
        .bind(&info.title)
        .bind(&info.external_id)
        .bind(info.version)
        .bind(i64::from(info.node_count))
        .bind(i64::from(info.edge_count))
        .bind(bodies.iter().map(|body| commit::replay_cost(body)).sum::<i64>())
        .bind(request.map_or("", |request| request.id.as_str()))
        .bind(request.map(|request| request.digest.clone()).unwrap_or_default())
        .bind(created_at)
        .bind(format)
        .bind(if has_provisional_title { info.title.as_str() } else { "" })
        .bind(&original.room_id)
        .bind(original.version)
        .execute(&mut *transaction)
        .await?;
        if inserted.rows_affected() == 0 {
            return Ok(false);
        }
        sqlx::query("INSERT INTO canvas_members (room_id, member, role) VALUES ($1, $2, $3)")
            .bind(&info.id)
            .bind(&info.owner)
            .bind(MemberRole::Owner as i64)
            .execute(&mut *transaction)
            .await?;
        if copies_members {
            copies::add_members(&mut transaction, info, &original.room_id).await?;
        }
        for (change, body) in log.iter().zip(bodies) {
            commit::append(&mut transaction, change, body, format).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }

    pub async fn rename(
        &self,
        room_id: &str,
        title: &str,
        provisional: bool,
        now: i64,
    ) -> Result<()> {
        sqlx::query(
            "UPDATE canvas_rooms SET title = $2, updated_at = $3, provisional_title = $4 \
             WHERE id = $1",
        )
        .bind(room_id)
        .bind(title)
        .bind(now)
        .bind(if provisional { title } else { "" })
        .execute(self.database.writer())
        .await?;
        Ok(())
    }

    /// Deletes a room and all that belongs to it. A trigger records that it was deleted.
    pub async fn delete(&self, room_id: &str) -> Result<()> {
        let delete = sqlx::query("DELETE FROM canvas_rooms WHERE id = $1").bind(room_id);
        delete.execute(self.database.writer()).await?;
        Ok(())
    }
}

fn info(row: &AnyRow) -> Result<RoomInfo> {
    Ok(RoomInfo {
        id: row.try_get("id")?,
        title: row.try_get("title")?,
        version: row.try_get("version")?,
        node_count: read_count(row.try_get("node_count")?),
        edge_count: read_count(row.try_get("edge_count")?),
        external_id: row.try_get("external_id")?,
        owner: row.try_get("owner")?,
        role: read_role(row.try_get("role")?).into(),
        created_at: Some(timestamp(row.try_get("created_at")?)),
        updated_at: Some(timestamp(row.try_get("updated_at")?)),
        copied_from: copies::original(row.try_get("copied_from")?, row.try_get("copied_version")?),
    })
}

#[cfg(test)]
mod tests {
    use charrette_store::{Database, DatabaseArgs};

    use super::*;

    #[tokio::test]
    async fn sqlite_finds_an_external_id_without_reading_the_member_s_other_rooms() {
        let folder = tempfile::tempdir().unwrap();
        let args = DatabaseArgs { data: Some(folder.path().into()), ..DatabaseArgs::default() };
        let database = Database::open(&args, crate::store::SCHEMA).await.unwrap();
        let explain = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {BY_EXTERNAL_ID}")));
        let explain = explain.bind("ana").bind("~").bind(50).bind("shop");
        let steps = explain.fetch_all(database.reader()).await.unwrap();
        let steps: Vec<String> = steps.iter().map(|step| step.get("detail")).collect();
        assert!(steps[0].contains("(external_id=? AND id<?)"), "{steps:?}");
        assert!(steps.len() == 2 && steps[1].contains("room_id=? AND member=?"), "{steps:?}");
    }
}
