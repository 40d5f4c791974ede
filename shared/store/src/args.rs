//! Where a service keeps its data.

use std::{fmt, path::PathBuf};

use etcetera::BaseStrategy;

use crate::OpenError;

/// Where data is kept: SQLite files in a folder, unless a database URL is given.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Storage")]
pub struct DatabaseArgs {
    /// The folder for SQLite files [default: `charrette` in the user's data folder]
    #[arg(long, env = "CHARRETTE_DATA", value_name = "DIR")]
    pub data: Option<PathBuf>,

    /// A `postgres://` or `sqlite://` URL, used instead of the data folder
    #[arg(long, env = "CHARRETTE_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    pub database_url: Option<String>,

    /// A URL that bypasses a transaction pooler, for migrations and LISTEN
    #[arg(long, env = "CHARRETTE_DATABASE_DIRECT_URL", hide_env_values = true, value_name = "URL")]
    pub database_direct_url: Option<String>,

    /// The most PostgreSQL connections that one service opens for queries
    #[arg(long, env = "CHARRETTE_DATABASE_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = DEFAULT_CONNECTIONS, value_parser = clap::value_parser!(u32).range(1..))]
    pub database_connections: u32,
}

const DEFAULT_CONNECTIONS: u32 = 10;

impl DatabaseArgs {
    /// The database's URL. An empty one counts as unset, since templates produce those.
    pub fn url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.is_empty())
    }

    /// The folder for SQLite files.
    pub fn data_folder(&self) -> Result<PathBuf, OpenError> {
        match &self.data {
            Some(folder) => Ok(folder.clone()),
            None => etcetera::choose_base_strategy()
                .map(|folders| folders.data_dir().join("charrette"))
                .map_err(|_| OpenError::NoHome),
        }
    }
}

impl Default for DatabaseArgs {
    fn default() -> Self {
        Self {
            data: None,
            database_url: None,
            database_direct_url: None,
            database_connections: DEFAULT_CONNECTIONS,
        }
    }
}

/// Leaves out the URLs, which hold passwords.
impl fmt::Debug for DatabaseArgs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("DatabaseArgs").field("data", &self.data).finish_non_exhaustive()
    }
}
