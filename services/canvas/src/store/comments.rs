//! A room's comments.

use charrette_auth::User;
use charrette_proto::canvas::v1::{Comment, ListCommentsRequest};
use charrette_proto::time::{millis, timestamp};
use charrette_runtime::input::RequestKey;
use charrette_store::Transaction;
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Store, read_count};
use crate::error::{Error, Result};

const MAX_COMMENTS: i64 = 5_000;
const BATCH_COMMENTS: i64 = 32;

/// The comments of room `$1` that people see, ready for an `AND`. `c` is one, and `t` starts its thread.
macro_rules! select_visible {
    ($rest:literal) => {
        concat!(
            "SELECT c.* FROM canvas_comments c JOIN canvas_comments t ON t.id = c.thread \
             WHERE c.room_id = $1 AND (c.deleted = 0 OR EXISTS \
             (SELECT 1 FROM canvas_comments WHERE thread = c.id AND deleted = 0)) ",
            $rest
        )
    };
}

/// A transaction that holds the room's row, so that revisions become visible in order.
pub struct CommentWriter<'a> {
    transaction: Transaction,
    room_id: &'a str,
    revision: i64,
}

impl Store {
    /// The comments that pass the request's filters, from the one after number `after`.
    pub async fn comments(
        &self,
        request: &ListCommentsRequest,
        after: i64,
        limit: i64,
    ) -> Result<Vec<Comment>> {
        let rows = sqlx::query(select_visible!(
            "AND c.number > $2 AND ($3 = '' OR c.subject = $3) \
             AND ($4 < 0 OR (t.resolved_by <> '') = ($4 = 1)) ORDER BY c.number LIMIT $5"
        ))
        .bind(&request.room_id)
        .bind(after)
        .bind(&request.on)
        .bind(request.resolved.map_or(-1, i64::from))
        .bind(limit)
        .fetch_all(self.database.reader())
        .await?;
        rows.iter().map(read).collect()
    }

    /// A batch of the comments, deleted ones too, whose revision is over `after` and at most `last`.
    pub async fn revised_comments(
        &self,
        room_id: &str,
        after: i64,
        last: i64,
    ) -> Result<Vec<Comment>> {
        let rows = sqlx::query(
            "SELECT * FROM canvas_comments WHERE room_id = $1 AND revision > $2 AND revision <= $3 \
             ORDER BY revision LIMIT $4",
        )
        .bind(room_id)
        .bind(after)
        .bind(last)
        .bind(BATCH_COMMENTS)
        .fetch_all(self.database.reader())
        .await?;
        rows.iter().map(read).collect()
    }

    pub async fn write_comments<'a>(&self, room_id: &'a str) -> Result<CommentWriter<'a>> {
        let mut transaction = self.database.begin().await?;
        let revision = sqlx::query_scalar(
            "UPDATE canvas_rooms SET comment_revision = comment_revision WHERE id = $1 \
             RETURNING comment_revision",
        )
        .bind(room_id)
        .fetch_optional(&mut *transaction)
        .await?;
        Ok(CommentWriter { transaction, room_id, revision: revision.ok_or(Error::RoomNotFound)? })
    }
}

impl CommentWriter<'_> {
    /// A comment that a list would show.
    pub async fn get(&mut self, id: &str) -> Result<Comment> {
        let query = sqlx::query(select_visible!("AND c.id = $2")).bind(self.room_id).bind(id);
        read(&query.fetch_optional(&mut *self.transaction).await?.ok_or(Error::CommentNotFound)?)
    }

    /// The comment that a user's request added, as it is now, and the digest of that request.
    pub async fn added_by(
        &mut self,
        user: &User,
        request_id: &str,
    ) -> Result<Option<(Comment, Vec<u8>)>> {
        // The last condition lets both databases use the partial index.
        let row = sqlx::query(
            "SELECT * FROM canvas_comments \
             WHERE room_id = $1 AND author = $2 AND request_id = $3 AND request_id <> ''",
        )
        .bind(self.room_id)
        .bind(user.as_str())
        .bind(request_id)
        .fetch_optional(&mut *self.transaction)
        .await?;
        row.map(|row| Ok((read(&row)?, row.try_get("request_digest")?))).transpose()
    }

    /// Stores a new comment, and gives it its number, revision and time.
    pub async fn insert(
        &mut self,
        comment: &mut Comment,
        request: Option<&RequestKey>,
        now: i64,
    ) -> Result<()> {
        let (kept, last_number): (i64, i64) = sqlx::query_as(
            "SELECT COUNT(*) FILTER (WHERE deleted = 0), COALESCE(MAX(number), 0) \
             FROM canvas_comments WHERE room_id = $1",
        )
        .bind(self.room_id)
        .fetch_one(&mut *self.transaction)
        .await?;
        if kept >= MAX_COMMENTS {
            return Err(Error::TooManyComments(MAX_COMMENTS));
        }
        comment.number = read_count(last_number + 1);
        comment.revision = self.next_revision();
        comment.created_at = Some(timestamp(now));
        sqlx::query(
            "INSERT INTO canvas_comments (id, room_id, number, revision, thread, author, body, \
             subject, subject_kind, subject_name, created_at, request_id, request_digest, \
             resolved_by, deleted, edited_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, '', 0, 0)",
        )
        .bind(&comment.id)
        .bind(self.room_id)
        .bind(last_number + 1)
        .bind(comment.revision)
        .bind(if comment.reply_to.is_empty() { &comment.id } else { &comment.reply_to })
        .bind(&comment.author)
        .bind(&comment.text)
        .bind(&comment.on)
        .bind(i64::from(comment.on_kind))
        .bind(&comment.on_name)
        .bind(now)
        .bind(request.map_or("", |request| request.id.as_str()))
        .bind(request.map(|request| request.digest.clone()).unwrap_or_default())
        .execute(&mut *self.transaction)
        .await?;
        Ok(())
    }

    /// Stores the fields that can change, and gives the comment a new revision.
    pub async fn update(&mut self, comment: &mut Comment) -> Result<()> {
        comment.revision = self.next_revision();
        sqlx::query(
            "UPDATE canvas_comments SET revision = $2, body = $3, resolved_by = $4, deleted = $5, \
             edited_at = $6 WHERE id = $1",
        )
        .bind(&comment.id)
        .bind(comment.revision)
        .bind(&comment.text)
        .bind(&comment.resolved_by)
        .bind(i64::from(comment.deleted))
        .bind(comment.edited_at.map_or(0, millis))
        .execute(&mut *self.transaction)
        .await?;
        Ok(())
    }

    pub async fn commit(mut self) -> Result<()> {
        sqlx::query("UPDATE canvas_rooms SET comment_revision = $2 WHERE id = $1")
            .bind(self.room_id)
            .bind(self.revision)
            .execute(&mut *self.transaction)
            .await?;
        Ok(self.transaction.commit().await?)
    }

    fn next_revision(&mut self) -> i64 {
        self.revision += 1;
        self.revision
    }
}

fn read(row: &AnyRow) -> Result<Comment> {
    let (id, thread): (String, String) = (row.try_get("id")?, row.try_get("thread")?);
    let (resolved_by, edited_at): (String, i64) =
        (row.try_get("resolved_by")?, row.try_get("edited_at")?);
    Ok(Comment {
        reply_to: if thread == id { String::new() } else { thread },
        id,
        room_id: row.try_get("room_id")?,
        number: read_count(row.try_get("number")?),
        revision: row.try_get("revision")?,
        author: row.try_get("author")?,
        text: row.try_get("body")?,
        on: row.try_get("subject")?,
        on_kind: row.try_get::<i64, _>("subject_kind")?.try_into().unwrap_or_default(),
        on_name: row.try_get("subject_name")?,
        resolved: !resolved_by.is_empty(),
        resolved_by,
        deleted: row.try_get::<i64, _>("deleted")? != 0,
        created_at: Some(timestamp(row.try_get("created_at")?)),
        edited_at: (edited_at != 0).then(|| timestamp(edited_at)),
    })
}
