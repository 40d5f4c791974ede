//! How a command finds an `up` that is running on the same data folder.

use std::{
    fs::{File, TryLockError},
    io::{self, Read, Write},
    path::PathBuf,
};

use charrette_client::Url;
use charrette_store::DatabaseArgs;

const FILE_NAME: &str = "up.url";

/// A server's address in its data folder. The file counts only while it is locked, so one that a
/// killed server left behind is never followed.
#[derive(Debug)]
pub struct Announcement {
    _locked: File,
}

impl Announcement {
    /// `None` if the data is not in a folder, or another server on it came first.
    pub fn publish(database: &DatabaseArgs, url: &str) -> io::Result<Option<Self>> {
        let Some(path) = path(database) else { return Ok(None) };
        let mut file = File::options().create(true).append(true).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        file.set_len(0)?;
        file.write_all(url.as_bytes())?;
        Ok(Some(Self { _locked: file }))
    }

    /// The address of the server that is running on this data now.
    pub fn find(database: &DatabaseArgs) -> Option<Url> {
        let mut file = File::open(path(database)?).ok()?;
        let Err(TryLockError::WouldBlock) = file.try_lock_shared() else { return None };
        let mut url = String::new();
        file.read_to_string(&mut url).ok()?;
        url.parse().ok()
    }
}

fn path(database: &DatabaseArgs) -> Option<PathBuf> {
    let folder = database.data_folder().ok().filter(|_| database.url().is_none())?;
    Some(folder.join(FILE_NAME))
}
