//! Why a database could not be opened.

use std::{io, path::PathBuf};

use sqlx::migrate::MigrateError;

use crate::Fault;

/// Why a database could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// There is no default data folder.
    #[error("there is no home folder to keep data in: pass --data or --database-url")]
    NoHome,
    /// The URL names another kind of database.
    #[error("the database URL must start with postgres:// or sqlite://")]
    UnknownScheme,
    /// The URL asks for a database that would not outlive the process.
    #[error("an in-memory database is not supported: name a file, or pass a temporary --data")]
    InMemory,
    /// The data folder cannot be written.
    #[error("cannot write to {}", path.display())]
    Folder {
        /// What could not be written.
        path: PathBuf,
        /// Why.
        source: io::Error,
    },
    /// The database refused or did not answer.
    #[error("cannot open the database: {0}")]
    Connect(sqlx::Error),
    /// The SQLite file is damaged, or cannot be used.
    #[error(transparent)]
    File(#[from] Fault),
    /// A migration failed.
    #[error("cannot migrate the database: {0}")]
    Migrate(MigrateError),
}
