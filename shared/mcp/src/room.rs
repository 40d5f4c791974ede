//! The room that a call is about: one that it names, or a new one.

use charrette_diagram::titles;
use charrette_proto::{
    canvas::v1::{CreateRoomRequest, Room},
    time::now_millis,
};

use crate::{
    call::Call,
    failure::{Failure, Result},
    request_id,
};

/// Twice the time that a turn may take by default, so it covers a retry after a timeout.
pub const RETRY_SECONDS: i64 = 600;
/// How many more rooms one call may make over time. After that it keeps getting the last.
const MAX_REMAKES: usize = 20;

/// What to make if a call names no room.
pub struct NewRoom<'a> {
    /// The caller's choice, or empty.
    pub title: &'a str,
    /// What to name it after otherwise.
    pub subject: &'a str,
    /// Whether the first plan's title replaces one that was made from `subject`.
    pub is_provisional: bool,
    /// Equal for two calls if one repeats the other.
    pub key: &'a str,
    /// For how many seconds a repeat gets the same room.
    pub reuse_for: i64,
}

/// A room to write in.
pub struct Target {
    pub room: Room,
    /// The call named no room, and nothing has been drawn in this one.
    pub is_new: bool,
}

/// The id of the room with this id, title or link.
pub async fn find(call: &Call, name: &str) -> Result<String> {
    if name.trim().is_empty() {
        return Err(Failure::new("`room` is empty. Give it an id from list_rooms."));
    }
    Ok(call.client.find_room(name).await?)
}

pub async fn read(call: &Call, name: &str) -> Result<Room> {
    Ok(call.client.room(&find(call, name).await?).await?)
}

impl Target {
    pub async fn open(call: &Call, name: &str, new: NewRoom<'_>) -> Result<Self> {
        if !name.trim().is_empty() {
            return Ok(Self { room: read(call, name).await?, is_new: false });
        }
        let is_named = !new.title.trim().is_empty();
        let mut request = CreateRoomRequest {
            title: if is_named { new.title.into() } else { titles::for_room(new.subject) },
            provisional_title: !is_named && new.is_provisional,
            request_id: request_id::of(&[new.key, new.title]),
            ..Default::default()
        };
        let oldest = (now_millis() / 1000).saturating_sub(new.reuse_for);
        let mut room = call.client.create_room(&request).await?;
        for _ in 0..MAX_REMAKES {
            if room.created_at.is_none_or(|created| created.seconds >= oldest) {
                break;
            }
            request.request_id = request_id::of(&[new.key, &room.id]);
            room = call.client.create_room(&request).await?;
        }
        // A repeat returns the room as it was made.
        let room = call.client.room(&room.id).await?;
        Ok(Self { is_new: room.version == 0, room })
    }

    /// Deletes the room if it was made for a call that came to nothing.
    pub async fn abandon(&self, call: &Call) {
        if self.is_new {
            // The call's own failure is the one to report.
            call.client.delete_room(&self.room.id).await.ok();
        }
    }

    /// Abandons the room if the API found the call itself at fault, since a repeat would fail too.
    pub async fn abandon_if_invalid(&self, call: &Call, error: &charrette_client::Error) {
        if error.refusal().is_some_and(|it| matches!(it.status.as_u16(), 400 | 413)) {
            self.abandon(call).await;
        }
    }
}
