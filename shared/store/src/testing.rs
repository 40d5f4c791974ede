//! A real, empty database for a test.

use std::env;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;

use crate::DatabaseArgs;

/// Names a throwaway PostgreSQL server for the tests. Without it they run on SQLite.
pub const POSTGRES_URL_VARIABLE: &str = "CHARRETTE_TEST_POSTGRES_URL";

/// A temporary folder, or a new schema on the server that [`POSTGRES_URL_VARIABLE`] names.
#[derive(Debug)]
pub struct TestDatabase {
    /// Open it with these, as often as there are replicas.
    pub args: DatabaseArgs,
    _folder: TempDir,
}

impl TestDatabase {
    /// Makes the database.
    pub async fn new() -> sqlx::Result<Self> {
        let folder = tempfile::tempdir()?;
        let database_url = match env::var(POSTGRES_URL_VARIABLE) {
            Ok(server) if !server.is_empty() => Some(new_schema(&server).await?),
            _ => None,
        };
        let args = DatabaseArgs {
            data: Some(folder.path().into()),
            database_url,
            database_connections: 4,
            ..DatabaseArgs::default()
        };
        Ok(Self { args, _folder: folder })
    }
}

async fn new_schema(server: &str) -> sqlx::Result<String> {
    let schema = format!("test_{}", uuid::Uuid::new_v4().simple());
    let mut connection = PgConnection::connect(server).await?;
    connection.execute(AssertSqlSafe(format!("CREATE SCHEMA {schema}"))).await?;
    connection.close().await?;

    let mut url = url::Url::parse(server).map_err(sqlx::Error::config)?;
    url.query_pairs_mut().append_pair("options", &format!("--search_path={schema}"));
    Ok(url.into())
}
