//! A room's members and their roles.

use std::collections::HashMap;

use charrette_auth::User;
use charrette_proto::canvas::v1::{Member, MemberRole};

use super::{Store, read_role, require};
use crate::error::{Error, Result};

/// A watched room's members are read with each change, so their number is bounded.
const MAX_MEMBERS: i64 = 1_000;

/// A member's role in a room, and the room's version.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub role: MemberRole,
    pub version: i64,
}

/// How far a room has come, and who its members were then or later.
#[derive(Debug, Default)]
pub struct Membership {
    pub version: i64,
    pub comment_revision: i64,
    pub title: String,
    /// Empty once the room is gone.
    pub members: HashMap<String, MemberRole>,
}

impl Store {
    /// The user's access, if their role is at least `needed`.
    pub async fn access(&self, room_id: &str, user: &User, needed: MemberRole) -> Result<Access> {
        let (role, version) = sqlx::query_as(
            "SELECT role, version FROM canvas_members JOIN canvas_rooms ON id = room_id \
             WHERE room_id = CAST($1 AS TEXT) AND member = CAST($2 AS TEXT)",
        )
        .bind(room_id)
        .bind(user.as_str())
        .fetch_optional(self.database.reader())
        .await?
        .ok_or(Error::RoomNotFound)?;
        let role = read_role(role);
        require(role, needed)?;
        Ok(Access { role, version })
    }

    pub async fn membership(&self, room_id: &str) -> Result<Membership> {
        let rows: Vec<(String, i64, i64, i64, String)> = sqlx::query_as(
            "SELECT member, role, version, comment_revision, title \
             FROM canvas_members JOIN canvas_rooms ON id = room_id \
             WHERE room_id = CAST($1 AS TEXT)",
        )
        .bind(room_id)
        .fetch_all(self.database.reader())
        .await?;
        let Some((.., version, comment_revision, title)) = rows.first().cloned() else {
            return Ok(Membership::default());
        };
        let members = rows.into_iter().map(|(member, role, ..)| (member, read_role(role)));
        Ok(Membership { version, comment_revision, title, members: members.collect() })
    }

    /// The members whose ids sort after `after`.
    pub async fn members(&self, room_id: &str, after: &str, limit: i64) -> Result<Vec<Member>> {
        let rows: Vec<(String, i64, i64)> = sqlx::query_as(
            "SELECT member, role, invited FROM canvas_members WHERE room_id = $1 AND member > $2 \
             ORDER BY member LIMIT $3",
        )
        .bind(room_id)
        .bind(after)
        .bind(limit)
        .fetch_all(self.database.reader())
        .await?;
        let member = |(user, role, invited)| Member {
            user,
            role: read_role(role).into(),
            invited: invited != 0,
        };
        Ok(rows.into_iter().map(member).collect())
    }

    /// Of someone who is a member already, it changes only the role. Returns the member as stored.
    pub async fn set_member(&self, room_id: &str, member: Member) -> Result<Member> {
        let written: sqlx::Result<Vec<i64>> = sqlx::query_scalar(
            "INSERT INTO canvas_members (room_id, member, role, invited) SELECT $1, $2, $3, $5 \
             WHERE (SELECT COUNT(*) FROM canvas_members WHERE room_id = $1 AND member <> $2) < $4 \
             ON CONFLICT (room_id, member) DO UPDATE SET role = excluded.role RETURNING invited",
        )
        .bind(room_id)
        .bind(&member.user)
        .bind(i64::from(member.role))
        .bind(MAX_MEMBERS)
        .bind(i64::from(member.invited))
        .fetch_all(self.database.writer())
        .await;
        match written {
            Ok(rows) if rows.is_empty() => Err(Error::TooManyMembers(MAX_MEMBERS)),
            Ok(rows) => Ok(Member { invited: rows != [0], ..member }),
            Err(sqlx::Error::Database(cause)) if cause.is_foreign_key_violation() => {
                Err(Error::RoomNotFound)
            }
            Err(cause) => Err(cause.into()),
        }
    }

    pub async fn remove_member(&self, room_id: &str, member: &User) -> Result<()> {
        sqlx::query("DELETE FROM canvas_members WHERE room_id = $1 AND member = $2")
            .bind(room_id)
            .bind(member.as_str())
            .execute(self.database.writer())
            .await?;
        Ok(())
    }
}
