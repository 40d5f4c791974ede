//! The people who have signed in, and the invitations that wait for them.

use charrette_auth::User;
use charrette_proto::canvas::v1::Person;
use itertools::Itertools;
use sqlx::AssertSqlSafe;

use super::Store;
use crate::error::Result;

/// What to find people by. Names and addresses are in lower case.
#[derive(Clone, Copy, Debug)]
pub enum Sought<'a> {
    Ids(&'a [String]),
    Email(&'a str),
    Name(&'a str),
    /// Part of a name, an address or an id.
    Part(&'a str),
}

impl Store {
    /// With `known_to`, only that user and those who share a room with them.
    pub async fn people(
        &self,
        sought: Sought<'_>,
        known_to: Option<&User>,
        limit: i64,
    ) -> Result<Vec<Person>> {
        let (condition, values) = match sought {
            Sought::Ids(ids) => {
                let places = (3..).take(ids.len()).map(|place| format!("${place}")).join(", ");
                (format!("id IN ({places})"), ids.to_vec())
            }
            Sought::Email(email) => ("email = $3".into(), vec![email.into()]),
            Sought::Name(name) => ("folded_name = $3".into(), vec![name.into()]),
            Sought::Part(part) => {
                let plain = part.replace('!', "!!").replace('%', "!%").replace('_', "!_");
                let text = "folded_name || ' ' || email || ' ' || LOWER(id)";
                (format!("{text} LIKE $3 ESCAPE '!'"), vec![format!("%{plain}%")])
            }
        };
        // An address that has changed hands is its latest holder's.
        let order = if let Sought::Email(_) = sought { "recorded_at DESC" } else { "folded_name" };
        let sql = format!(
            "SELECT id, name, email FROM canvas_people WHERE {condition} \
             AND ($1 = '' OR id = $1 OR id IN (SELECT theirs.member FROM canvas_members AS mine \
             JOIN canvas_members AS theirs USING (room_id) WHERE mine.member = $1)) \
             ORDER BY {order}, id LIMIT $2"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql));
        let query = query.bind(known_to.map_or("", User::as_str)).bind(limit);
        let query = values.into_iter().fold(query, |query, value| query.bind(value));
        let rows = query.fetch_all(self.database.reader()).await?;
        Ok(rows.into_iter().map(|(user, name, email)| Person { user, name, email }).collect())
    }

    pub async fn record_person(&self, person: &Person, now: i64) -> Result<()> {
        sqlx::query(
            "INSERT INTO canvas_people (id, name, email, folded_name, recorded_at) \
             VALUES ($1, $2, $3, $4, $5) ON CONFLICT (id) DO UPDATE SET name = excluded.name, \
             email = excluded.email, folded_name = excluded.folded_name, \
             recorded_at = excluded.recorded_at",
        )
        .bind(&person.user)
        .bind(&person.name)
        .bind(&person.email)
        .bind(person.name.to_lowercase())
        .bind(now)
        .execute(self.database.writer())
        .await?;
        Ok(())
    }

    /// Puts the person in the place of their address, and returns the ids of the rooms that had it.
    pub async fn accept_invitations(&self, person: &Person) -> Result<Vec<String>> {
        let mut transaction = self.database.begin().await?;
        let invitations: Vec<(String, i64)> = sqlx::query_as(
            "DELETE FROM canvas_members WHERE member = $1 AND invited = 1 RETURNING room_id, role",
        )
        .bind(&person.email)
        .fetch_all(&mut *transaction)
        .await?;
        for (room_id, role) in &invitations {
            sqlx::query(
                "INSERT INTO canvas_members (room_id, member, role) VALUES ($1, $2, $3) \
                 ON CONFLICT (room_id, member) DO UPDATE SET role = excluded.role \
                 WHERE canvas_members.role < excluded.role",
            )
            .bind(room_id)
            .bind(&person.user)
            .bind(role)
            .execute(&mut *transaction)
            .await?;
        }
        transaction.commit().await?;
        Ok(invitations.into_iter().map(|(room_id, _)| room_id).collect())
    }
}
