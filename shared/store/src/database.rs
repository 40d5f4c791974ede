//! A service's connection pools.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{
    Any, AnyConnection, AnyPool, ConnectOptions, Connection, Executor,
    any::{AnyConnectOptions, AnyPoolOptions},
    migrate::MigrateError,
    sqlite::SqliteConnectOptions,
};
use tokio_util::sync::CancellationToken;

use crate::{
    DatabaseArgs, Fault, FaultKind, Notices, OpenError, Schema, fault::Place, health::Health, relay,
};

/// A write transaction. Never hold one across a call to another service.
pub type Transaction = sqlx::Transaction<'static, Any>;

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(10);
const SQLITE_READERS: u32 = 4;
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; \
    PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";
/// A paused replica must not keep its row locks.
const POSTGRES_SETTINGS: &str =
    "SET idle_in_transaction_session_timeout = '5s'; SET statement_timeout = '30s'";

/// An open, migrated database. Clones share its pools.
#[derive(Clone, Debug)]
pub struct Database {
    reader: AnyPool,
    writer: AnyPool,
    begin: &'static str,
    notices: Notices,
    health: Arc<Health>,
    closed: CancellationToken,
}

impl Database {
    /// Connects and brings `schema` up to date. Replicas may do so at the same time.
    pub async fn open(args: &DatabaseArgs, schema: Schema) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        match args.url() {
            None => Self::sqlite(&file_in(&args.data_folder()?, schema.name), schema).await,
            Some(url) if url.contains(":memory:") || url.contains("mode=memory") => {
                Err(OpenError::InMemory)
            }
            Some(url) if url.starts_with("sqlite:") => {
                let options: SqliteConnectOptions = url.parse().map_err(OpenError::Connect)?;
                Self::sqlite(options.get_filename(), schema).await
            }
            Some(url) if url.starts_with("postgres://") || url.starts_with("postgresql://") => {
                let direct_url = args.database_direct_url.as_deref().unwrap_or(url);
                Self::postgres(url, direct_url, args.database_connections, schema).await
            }
            Some(_) => Err(OpenError::UnknownScheme),
        }
    }

    /// The SQLite file of the service `name`, if it was once opened in `folder` and is now missing or
    /// empty. Opening it would start it afresh.
    pub fn lost_file(folder: &Path, name: &str) -> Option<PathBuf> {
        let file = file_in(folder, name);
        let has_data = file.metadata().is_ok_and(|file| file.len() > 0);
        (!has_data && lock_of(&file).exists()).then_some(file)
    }

    async fn sqlite(file: &Path, schema: Schema) -> Result<Self, OpenError> {
        let path = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        let creating = connect_options(&format!("sqlite://{path}?mode=rwc"))?;
        // A file that is removed later must not come back empty.
        let options = connect_options(&format!("sqlite://{path}?mode=rw"))?;
        let pool = |size| {
            pool_options(size, SQLITE_SETTINGS)
                .test_before_acquire(false)
                .connect_lazy_with(options.clone())
        };
        // SQLite has one writer at a time; queueing here is fairer than its busy wait.
        let (reader, writer) = (pool(SQLITE_READERS), pool(1));

        let place = Place::File(file.into());
        let unusable = |error: sqlx::Error| {
            // On a full disk, opening fails with a plain I/O error.
            let full = place.check_space().err();
            full.unwrap_or_else(|| place.fault_of(&error, FaultKind::Unreadable))
        };
        let _migration_lock = lock_for_migration(file).await?;
        let first = connect(&creating, Some(SQLITE_SETTINGS)).await.map_err(unusable)?;
        let mut connection = writer.acquire().await.map_err(unusable)?;
        first.close().await.map_err(unusable)?;
        match schema.migrate(&mut connection, |step| step.sqlite).await {
            Ok(()) => {}
            Err(MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _)) => {
                return Err(place.fault_of(&error, FaultKind::Unwritable).into());
            }
            Err(error) => return Err(OpenError::Migrate(error)),
        }

        // IMMEDIATE waits for the write lock. A deferred transaction would fail with SQLITE_BUSY
        // at its first write.
        let begin = "BEGIN IMMEDIATE";
        let health = Health::new(place, writer.clone(), Some(options));
        Ok(Self {
            reader,
            writer,
            begin,
            notices: Notices::new(None),
            health,
            closed: Default::default(),
        })
    }

    async fn postgres(
        url: &str,
        direct_url: &str,
        connections: u32,
        schema: Schema,
    ) -> Result<Self, OpenError> {
        // With no settings, since a migration may take long.
        let mut connection =
            connect(&connect_options(direct_url)?, None).await.map_err(OpenError::Connect)?;
        schema.migrate(&mut connection, |step| step.postgres).await.map_err(OpenError::Migrate)?;
        connection.close().await.map_err(OpenError::Connect)?;

        let options = connect_options(url)?;
        if url != direct_url {
            // A pooler that refuses us must stop the start, not fail every later query.
            let pooled =
                connect(&options, Some(POSTGRES_SETTINGS)).await.map_err(OpenError::Connect)?;
            pooled.close().await.map_err(OpenError::Connect)?;
        }
        let pool = pool_options(connections, POSTGRES_SETTINGS).connect_lazy_with(options);
        let closed = CancellationToken::new();
        let notices = relay::start(direct_url, pool.clone(), schema.name, &closed)
            .await
            .map_err(OpenError::Connect)?;
        let health = Health::new(Place::Server(schema.name), pool.clone(), None);
        Ok(Self { reader: pool.clone(), writer: pool, begin: "BEGIN", notices, health, closed })
    }

    /// The pool for queries that only read.
    pub fn reader(&self) -> &AnyPool {
        &self.reader
    }

    /// The pool for a write that is a single statement.
    pub fn writer(&self) -> &AnyPool {
        &self.writer
    }

    /// Starts a write transaction. On PostgreSQL it reads committed rows, so guard each write
    /// with a condition or a key rather than with an earlier read.
    pub async fn begin(&self) -> sqlx::Result<Transaction> {
        self.writer.begin_with(self.begin).await
    }

    /// Notices between the replicas that share this database.
    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    /// Whether it was sound and took writes when it was last checked. Calling this starts the
    /// checks that are due, and is cheap however often it is done.
    pub async fn health(&self) -> Result<(), Fault> {
        self.health.recent().await
    }

    /// Checks it now, which reads the whole of a SQLite file.
    pub async fn check(&self) -> Result<(), Fault> {
        self.health.now().await
    }

    /// Closes every connection, which also folds SQLite's write-ahead log into its file.
    pub async fn close(&self) {
        self.closed.cancel();
        self.reader.close().await;
        self.writer.close().await;
    }
}

fn file_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.sqlite"))
}

fn lock_of(database: &Path) -> PathBuf {
    database.with_extension("lock")
}

fn connect_options(url: &str) -> Result<AnyConnectOptions, OpenError> {
    let options: AnyConnectOptions = url.parse().map_err(OpenError::Connect)?;
    Ok(options.disable_statement_logging())
}

/// One connection. A pool would try again until it timed out, and report only that.
async fn connect(
    options: &AnyConnectOptions,
    settings: Option<&'static str>,
) -> sqlx::Result<AnyConnection> {
    let connecting = tokio::time::timeout(ACQUIRE_TIMEOUT, AnyConnection::connect_with(options));
    let mut connection = connecting.await.map_err(io::Error::from)??;
    if let Some(settings) = settings {
        connection.execute(settings).await?;
    }
    Ok(connection)
}

fn pool_options(size: u32, settings: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new().max_connections(size).acquire_timeout(ACQUIRE_TIMEOUT).after_connect(
        move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }),
    )
}

/// sqlx takes no lock for SQLite migrations, and two processes may share a data folder.
async fn lock_for_migration(database: &Path) -> Result<File, OpenError> {
    let path = lock_of(database);
    let lock_path = path.clone();
    let lock = tokio::task::spawn_blocking(move || {
        lock_path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::create(&lock_path)?;
        file.lock().map(|()| file)
    });
    let locked = lock.await.unwrap_or_else(|failed| Err(io::Error::other(failed)));
    locked.map_err(|source| OpenError::Folder { path, source })
}
