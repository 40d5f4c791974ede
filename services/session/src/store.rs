//! The session tables, on SQLite or PostgreSQL.

mod leases;
mod records;
mod sessions;
mod turns;

use std::time::Duration;

use charrette_store::{Database, Migration, Schema};

pub use self::{
    leases::{Claim, Lease},
    records::{SessionRecord, TurnRecord, TurnState},
    turns::{Fence, Inserted, NewTurn},
};

pub const SCHEMA: Schema = Schema {
    name: "session",
    migrations: &[
        Migration {
            description: "sessions and turns",
            sqlite: include_str!("../migrations/0001_sessions_and_turns.sqlite.sql"),
            postgres: include_str!("../migrations/0001_sessions_and_turns.postgres.sql"),
        },
        Migration {
            description: "formats",
            sqlite: include_str!("../migrations/0002_formats.sqlite.sql"),
            postgres: include_str!("../migrations/0002_formats.postgres.sql"),
        },
    ],
};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error("a stored value cannot be read: {0}")]
    Corrupt(String),
}

type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone, Debug)]
pub struct Store {
    database: Database,
}

impl Store {
    pub fn new(database: Database) -> Self {
        Self { database }
    }

    /// What is wrong with the database, if anything, in words that anyone may be shown.
    pub async fn fault(&self) -> Option<String> {
        self.database.health().await.err().map(|fault| fault.summary())
    }

    /// Whether the database answers.
    pub async fn ping(&self) -> Result<()> {
        sqlx::query("SELECT now_ms FROM session_clock").execute(self.database.reader()).await?;
        Ok(())
    }
}

fn millis(duration: Duration) -> i64 {
    i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)
}
