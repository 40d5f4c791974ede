//! Deletes the sessions of deleted rooms, and idle ones when retention is set.

use tokio::time::sleep;

use crate::{Settings, rooms::Rooms, store::Store};

const BATCH: i64 = 500;

#[derive(Debug, Default)]
struct Purged {
    sessions: u64,
    /// Rooms with sessions that the canvas neither has nor knows to have been deleted.
    unknown_rooms: usize,
}

/// Runs for ever, on every replica. The deletes are idempotent, so they need no lock.
pub async fn run(settings: &Settings, store: &Store, rooms: &Rooms) {
    let mut reported = 0;
    loop {
        sleep(settings.purge_interval).await;
        match purge(settings, store, rooms).await {
            Ok(Purged { sessions, unknown_rooms }) => {
                if sessions > 0 {
                    tracing::info!(sessions, "purged sessions");
                }
                if unknown_rooms > reported {
                    tracing::warn!(
                        rooms = unknown_rooms,
                        "kept the sessions of rooms that the canvas does not know: \
                         its database may have been lost or restored"
                    );
                }
                reported = unknown_rooms;
            }
            Err(error) => tracing::warn!(%error, "cannot purge sessions"),
        }
    }
}

async fn purge(settings: &Settings, store: &Store, rooms: &Rooms) -> anyhow::Result<Purged> {
    let mut purged = Purged::default();
    if let Some(retention) = settings.session_retention {
        while let deleted @ 1.. = store.delete_idle_sessions(retention, BATCH).await? {
            purged.sessions += deleted;
        }
    }

    let mut room_ids = store.rooms_after("", BATCH).await?;
    while let Some(last) = room_ids.last().cloned() {
        let missing = rooms.missing(room_ids).await?;
        for room_id in &missing.deleted_room_ids {
            purged.sessions += store.delete_sessions_of_room(room_id).await?;
        }
        purged.unknown_rooms +=
            missing.room_ids.len().saturating_sub(missing.deleted_room_ids.len());
        room_ids = store.rooms_after(&last, BATCH).await?;
    }
    Ok(purged)
}
