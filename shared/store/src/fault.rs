//! What is wrong with a database.

use std::path::{Path, PathBuf};

const SQLITE_CORRUPT: i32 = 11;
const SQLITE_FULL: i32 = 13;
const SQLITE_NOTADB: i32 = 26;
const POSTGRES_DISK_FULL: &str = "53100";
/// With less than this left, small writes still succeed and ordinary ones begin to fail.
const MIN_FREE_BYTES: u64 = 1 << 20;

/// Why a database cannot serve. Its `Display` has the path and the cause, so it is for operators.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {}: {cause}", place.in_full(), kind.words())]
pub struct Fault {
    pub(crate) place: Place,
    pub(crate) kind: FaultKind,
    pub(crate) cause: String,
}

/// The sorts of [`Fault`], each with its own remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// There is no space for it to grow.
    Full,
    /// Its file is not a sound database.
    Damaged,
    /// It cannot be opened or read, for another reason.
    Unreadable,
    /// It takes no writes, for another reason.
    Unwritable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    File(PathBuf),
    /// The PostgreSQL database of the service with this name.
    Server(&'static str),
}

impl Fault {
    /// Its sort.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// What anyone may be told: no folder, no host and none of the database's own words.
    pub fn summary(&self) -> String {
        let place = match &self.place {
            Place::File(file) => file.file_name().unwrap_or_default().display().to_string(),
            server @ Place::Server(_) => server.in_full(),
        };
        format!("{place} {}", self.kind.words())
    }
}

impl FaultKind {
    fn words(self) -> &'static str {
        match self {
            Self::Full => "is on a full disk",
            Self::Damaged => "is damaged",
            Self::Unreadable => "cannot be read",
            Self::Unwritable => "cannot be written",
        }
    }
}

impl Place {
    pub fn fault(&self, kind: FaultKind, cause: impl Into<String>) -> Fault {
        Fault { place: self.clone(), kind, cause: cause.into() }
    }

    /// The fault that `error` shows. It is of the kind `otherwise` unless its code says more.
    pub fn fault_of(&self, error: &sqlx::Error, otherwise: FaultKind) -> Fault {
        let Some(refusal) = error.as_database_error() else {
            return self.fault(otherwise, error.to_string());
        };
        let code = refusal.code().unwrap_or_default();
        // The low byte of an extended SQLite code is its primary code.
        let kind = match (self, code.parse().map(|code: i32| code & 0xff)) {
            (Self::File(_), Ok(SQLITE_CORRUPT | SQLITE_NOTADB)) => FaultKind::Damaged,
            (Self::File(_), Ok(SQLITE_FULL)) => FaultKind::Full,
            (Self::Server(_), _) if code == POSTGRES_DISK_FULL => FaultKind::Full,
            _ => otherwise,
        };
        self.fault(kind, refusal.message())
    }

    /// Refuses a file whose disk is full. A disk that gives no size passes.
    pub fn check_space(&self) -> Result<(), Fault> {
        let Self::File(file) = self else { return Ok(()) };
        match free_bytes(file) {
            Some(free) if free < MIN_FREE_BYTES => {
                let cause = format!("less than {} MiB is free", MIN_FREE_BYTES >> 20);
                Err(self.fault(FaultKind::Full, cause))
            }
            _ => Ok(()),
        }
    }

    fn in_full(&self) -> String {
        match self {
            Self::File(file) => file.display().to_string(),
            Self::Server(service) => format!("the {service} service's PostgreSQL database"),
        }
    }
}

#[cfg(unix)]
fn free_bytes(file: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(file).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_: &Path) -> Option<u64> {
    None
}
