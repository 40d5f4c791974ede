//! The canvas's tables. Each query is written once, for both SQLite and PostgreSQL.

mod comments;
mod commit;
mod copies;
mod log;
mod marks;
mod members;
mod people;
mod rooms;
mod upgrade;

use charrette_proto::canvas::v1::MemberRole;
use charrette_store::{Database, Migration, Schema};

pub use self::commit::{Commit, Idempotency};
pub use self::marks::person;
pub use self::members::{Access, Membership};
pub use self::people::Sought;
pub use self::rooms::{Head, NewRoom, RoomsAfter};
use crate::error::{Error, Result};

pub const SCHEMA: Schema = Schema {
    name: "canvas",
    migrations: &[
        Migration {
            description: "rooms",
            sqlite: include_str!("../migrations/0001_rooms.sqlite.sql"),
            postgres: include_str!("../migrations/0001_rooms.postgres.sql"),
        },
        Migration {
            description: "formats and titles",
            sqlite: include_str!("../migrations/0002_formats_and_titles.sqlite.sql"),
            postgres: include_str!("../migrations/0002_formats_and_titles.postgres.sql"),
        },
        Migration {
            description: "deleted rooms",
            sqlite: include_str!("../migrations/0003_deleted_rooms.sqlite.sql"),
            postgres: include_str!("../migrations/0003_deleted_rooms.postgres.sql"),
        },
        Migration {
            description: "marks and external ids",
            sqlite: include_str!("../migrations/0004_marks_and_external_ids.sqlite.sql"),
            postgres: include_str!("../migrations/0004_marks_and_external_ids.postgres.sql"),
        },
        Migration {
            description: "comments",
            sqlite: include_str!("../migrations/0005_comments.sqlite.sql"),
            postgres: include_str!("../migrations/0005_comments.postgres.sql"),
        },
        Migration {
            description: "copies",
            sqlite: include_str!("../migrations/0006_copies.sqlite.sql"),
            postgres: include_str!("../migrations/0006_copies.postgres.sql"),
        },
        Migration {
            description: "people",
            sqlite: include_str!("../migrations/0007_people.sqlite.sql"),
            postgres: include_str!("../migrations/0007_people.postgres.sql"),
        },
    ],
};

#[derive(Clone, Debug)]
pub struct Store {
    database: Database,
}

impl Store {
    pub fn new(database: Database) -> Self {
        Self { database }
    }
}

/// Refuses a member whose role is below `needed`.
pub fn require(role: MemberRole, needed: MemberRole) -> Result<()> {
    if role >= needed { Ok(()) } else { Err(Error::Forbidden(needed)) }
}

fn read_role(stored: i64) -> MemberRole {
    i32::try_from(stored).ok().and_then(|role| role.try_into().ok()).unwrap_or_default()
}

fn read_count(stored: i64) -> u32 {
    stored.try_into().unwrap_or_default()
}
