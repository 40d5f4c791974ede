//! An index of the log: for each element and person, the last change in which they marked it.

use std::collections::BTreeMap;

use charrette_auth::User;
use charrette_diagram::change::Mark;
use charrette_store::list;
use sqlx::AssertSqlSafe;

use super::Store;
use crate::error::{Error, Result};

/// Few enough that other writes hardly wait for SQLite's one writer.
const ROWS_PER_TRANSACTION: usize = 64;

/// The name under which an author's marks are indexed. `None` if it could be anyone: with sign-in
/// off everyone shares one name, and only a client id tells people apart.
pub fn person(author: &str, client_id: &str) -> Option<String> {
    if author != User::local().as_str() {
        return Some(author.into());
    }
    // No user's name has a line break.
    (!client_id.is_empty()).then(|| format!("{author}\n{client_id}"))
}

impl Store {
    /// Indexes the log at least as far as `version`, and returns how far it is indexed.
    ///
    /// Each step may be repeated, by any replica, in any order.
    pub async fn index_marks(&self, room_id: &str, version: i64) -> Result<i64> {
        loop {
            let indexed =
                sqlx::query_scalar("SELECT marked_version FROM canvas_rooms WHERE id = $1");
            let indexed = indexed.bind(room_id).fetch_optional(self.database.reader()).await?;
            let mut indexed: i64 = indexed.ok_or(Error::RoomNotFound)?;
            if indexed >= version {
                return Ok(indexed);
            }
            // In order, so that two replicas lock rows in the same one.
            let mut latest = BTreeMap::new();
            for change in self.oldest_changes(room_id, indexed + 1..=version).await? {
                let person = person(&change.author, &change.client_id);
                let key = |mark| (mark, person.as_ref().unwrap_or(&change.author).clone());
                latest.extend(Mark::all_in(&change).map(|mark| (key(mark), change.version)));
                indexed = change.version;
            }
            for rows in Vec::from_iter(latest).chunks(ROWS_PER_TRANSACTION) {
                self.add_marks(room_id, rows).await?;
            }
            sqlx::query(
                "UPDATE canvas_rooms SET marked_version = $2 WHERE id = $1 AND marked_version < $2",
            )
            .bind(room_id)
            .bind(indexed)
            .execute(self.database.writer())
            .await?;
        }
    }

    async fn add_marks(&self, room_id: &str, rows: &[((Mark, String), i64)]) -> Result<()> {
        let mut transaction = self.database.begin().await?;
        for ((mark, author), version) in rows {
            sqlx::query(
                "INSERT INTO canvas_marks (room_id, element, edge, author, version) \
                 VALUES ($1, $2, $3, $4, $5) ON CONFLICT (room_id, element, edge, author) \
                 DO UPDATE SET version = $5 WHERE canvas_marks.version < $5",
            )
            .bind(room_id)
            .bind(&mark.element)
            .bind(mark.edge.as_deref().unwrap_or_default())
            .bind(author)
            .bind(version)
            .execute(&mut *transaction)
            .await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The indexed marks on these elements since `version`, by anyone but `except`.
    pub async fn marks(
        &self,
        room_id: &str,
        elements: &[String],
        version: i64,
        except: Option<&str>,
    ) -> Result<Vec<Mark>> {
        let mut marks = Vec::new();
        for batch in list::batches(elements) {
            let sql = format!(
                "SELECT DISTINCT element, edge FROM canvas_marks \
                 WHERE room_id = $1 AND version > $2 AND author <> $3 AND element IN ({})",
                list::parameters(4)
            );
            let query = sqlx::query_as::<_, (String, String)>(AssertSqlSafe(sql));
            let query = query.bind(room_id).bind(version).bind(except.unwrap_or_default());
            let query = batch.into_iter().fold(query, |query, id| query.bind(id.as_str()));
            for (element, edge) in query.fetch_all(self.database.reader()).await? {
                marks.push(Mark { element, edge: Some(edge).filter(|edge| !edge.is_empty()) });
            }
        }
        Ok(marks)
    }
}
