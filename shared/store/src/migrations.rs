//! A service's tables, and how they are brought up to date.

use sqlx::{
    AnyConnection, SqlSafeStr,
    migrate::{MigrateError, MigrationType, Migrator},
};

/// A service's tables. Services may share a database, so each table's name starts with `name`.
#[derive(Clone, Copy, Debug)]
pub struct Schema {
    /// Names the SQLite file, the migration table and the notice channel, as in `canvas`.
    pub name: &'static str,
    /// Oldest first. A released migration is never edited: its checksum is stored.
    pub migrations: &'static [Migration],
}

/// One step of a schema, in both dialects.
#[derive(Clone, Copy, Debug)]
pub struct Migration {
    /// What the step does.
    pub description: &'static str,
    /// The step for SQLite.
    pub sqlite: &'static str,
    /// The step for PostgreSQL.
    pub postgres: &'static str,
}

impl Schema {
    /// Applies what is missing. On PostgreSQL an advisory lock makes other replicas wait.
    pub(crate) async fn migrate(
        &self,
        connection: &mut AnyConnection,
        dialect: fn(&Migration) -> &'static str,
    ) -> Result<(), MigrateError> {
        let steps = (1..).zip(self.migrations).map(|(version, step)| {
            let (description, sql) = (step.description.into(), dialect(step).into_sql_str());
            sqlx::migrate::Migration::new(version, description, MigrationType::Simple, sql, false)
        });
        let mut migrator = Migrator::with_migrations(steps.collect());
        migrator.dangerous_set_table_name(format!("{}_migrations", self.name));
        // In a rolling upgrade, an old replica may restart after a new one has migrated.
        migrator.set_ignore_missing(true);
        migrator.run_direct(None, connection, false).await
    }
}
