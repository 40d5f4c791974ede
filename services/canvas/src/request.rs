//! What every request about a room says: who asks, about which room, and at which version.

use charrette_auth::User;
use charrette_diagram::limits::MAX_ID_CHARS;
use charrette_runtime::{id, input};

use crate::error::{Error, Result};

/// A user and the room that their request names. Their role in it has not been checked yet.
#[derive(Clone, Debug)]
pub struct Caller {
    pub user: User,
    pub room_id: String,
    /// The browser or program that a write came from, or empty.
    pub client_id: String,
}

impl Caller {
    /// Refuses an id that no room can have, so that it never reaches the database.
    pub fn new(user: User, room_id: &str) -> Result<Self> {
        let well_formed = id::is_well_formed(room_id);
        let caller = || Self { user, room_id: room_id.into(), client_id: String::new() };
        well_formed.then(caller).ok_or(Error::RoomNotFound)
    }

    pub fn with_client(self, client_id: &str) -> Result<Self> {
        input::text("clientId", client_id, MAX_ID_CHARS)?;
        Ok(Self { client_id: client_id.into(), ..self })
    }
}

/// The version that was asked for, or the current one if none was.
pub fn known_version(asked: Option<i64>, current: i64) -> Result<i64> {
    match asked {
        Some(asked) if !(0..=current).contains(&asked) => {
            Err(Error::UnknownVersion { asked, current })
        }
        _ => Ok(asked.unwrap_or(current)),
    }
}
