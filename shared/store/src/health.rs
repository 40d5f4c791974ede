//! Whether a database is sound and takes writes.

mod paced;

use std::{sync::Arc, time::Duration};

use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, Connection, Executor, any::AnyConnectOptions};
use tokio::time::timeout;

use self::paced::Paced;
use crate::fault::{Fault, FaultKind, Place};

const WRITE_TIMEOUT: Duration = Duration::from_secs(2);
/// How long a caller waits for a scan. A longer one reports to later callers.
const SCAN_WAIT: Duration = Duration::from_secs(1);
/// A scan reads the whole file, so the next waits this many times as long as it took.
const SCAN_REST: u32 = 100;

type Verdict = Result<(), Fault>;

#[derive(Debug)]
pub struct Health {
    place: Place,
    writer: AnyPool,
    /// How to open the SQLite file. PostgreSQL has no cheap scan.
    file: Option<AnyConnectOptions>,
    writes: Paced,
    scans: Paced,
}

impl Health {
    pub fn new(place: Place, writer: AnyPool, file: Option<AnyConnectOptions>) -> Arc<Self> {
        let writes = Paced::new(WRITE_TIMEOUT + Duration::from_millis(100), 0);
        Arc::new(Self { place, writer, file, writes, scans: Paced::new(SCAN_WAIT, SCAN_REST) })
    }

    pub async fn recent(self: &Arc<Self>) -> Verdict {
        let (scanning, writing) = (self.clone(), self.clone());
        let (scan, write) = tokio::join!(
            self.scans.latest(async move { scanning.scan().await }),
            self.writes.latest(async move { writing.write().await }),
        );
        scan.and(write)
    }

    pub async fn now(&self) -> Verdict {
        self.scan().await?;
        self.write().await
    }

    /// Checks the structure of every page, on a new connection, which has none of them cached.
    async fn scan(&self) -> Verdict {
        let Some(file) = &self.file else { return Ok(()) };
        let scan = async {
            let mut connection = AnyConnection::connect_with(file).await?;
            let check = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)");
            let found = check.fetch_one(&mut connection).await;
            connection.close().await.and(found)
        };
        match scan.await {
            Ok(found) if found == "ok" => Ok(()),
            Ok(found) => Err(self.place.fault(FaultKind::Damaged, found.replace('\n', " "))),
            Err(error) => Err(self.place.fault_of(&error, FaultKind::Unreadable)),
        }
    }

    /// Commits a write that changes nothing.
    async fn write(&self) -> Verdict {
        self.place.check_space()?;
        let statement = match self.place {
            // SQLite skips the write when a row is set to what it holds, but not for its header.
            Place::File(_) => "PRAGMA user_version = 0".to_owned(),
            Place::Server(service) => {
                format!("UPDATE {service}_migrations SET success = success WHERE version = 1")
            }
        };
        match timeout(WRITE_TIMEOUT, self.writer.execute(AssertSqlSafe(statement))).await {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(error)) => Err(self.place.fault_of(&error, FaultKind::Unwritable)),
            Err(_) => {
                let cause = format!("a write got no answer in {WRITE_TIMEOUT:?}");
                Err(self.place.fault(FaultKind::Unwritable, cause))
            }
        }
    }
}
