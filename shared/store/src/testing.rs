//! A real, empty database for a test.

use std::env;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;

use crate::DatabaseArgs;

/// Names a throwaway PostgreSQL server for the tests. Without it they run on SQLite.
pub const POSTGRES_URL_VARIABLE: &str = "CHARRETTE_TEST_POSTGRES_URL";
/// Names a transaction pooler in front of that server, for the tests' queries to go through.
pub const POOLER_URL_VARIABLE: &str = "CHARRETTE_TEST_POOLER_URL";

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
        let variable = |name| env::var(name).ok().filter(|url| !url.is_empty());
        let (database_url, database_direct_url) =
            match (variable(POSTGRES_URL_VARIABLE), variable(POOLER_URL_VARIABLE)) {
                (None, _) => (None, None),
                (Some(server), None) => (Some(new_schema(&server).await?), None),
                // A pooler does not pass a `search_path` on, so a schema would not do.
                (Some(server), Some(pooler)) => {
                    let database = create("DATABASE", &server).await?;
                    (Some(url_of(&database, &pooler)?), Some(url_of(&database, &server)?))
                }
            };
        let args = DatabaseArgs {
            data: Some(folder.path().into()),
            database_url,
            database_direct_url,
            database_connections: 4,
        };
        Ok(Self { args, _folder: folder })
    }
}

/// Returns the new object's name.
async fn create(kind: &str, server: &str) -> sqlx::Result<String> {
    let name = format!("test_{}", uuid::Uuid::new_v4().simple());
    let mut connection = PgConnection::connect(server).await?;
    connection.execute(AssertSqlSafe(format!("CREATE {kind} {name}"))).await?;
    connection.close().await?;
    Ok(name)
}

fn url_of(database: &str, server: &str) -> sqlx::Result<String> {
    let mut url = url::Url::parse(server).map_err(sqlx::Error::config)?;
    url.set_path(database);
    Ok(url.into())
}

async fn new_schema(server: &str) -> sqlx::Result<String> {
    let schema = create("SCHEMA", server).await?;
    let mut url = url::Url::parse(server).map_err(sqlx::Error::config)?;
    url.query_pairs_mut().append_pair("options", &format!("--search_path={schema}"));
    Ok(url.into())
}
