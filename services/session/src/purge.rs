//! Deletes the sessions of deleted rooms, and idle ones when retention is set.

use tokio::time::sleep;

use crate::{Settings, rooms::Rooms, store::Store};

const BATCH: i64 = 500;

/// Runs for ever, on every replica. The deletes are idempotent, so they need no lock.
pub async fn run(settings: &Settings, store: &Store, rooms: &Rooms) {
    loop {
        sleep(settings.purge_interval).await;
        match purge(settings, store, rooms).await {
            Ok(0) => {}
            Ok(sessions) => tracing::info!(sessions, "purged sessions"),
            Err(error) => tracing::warn!(%error, "cannot purge sessions"),
        }
    }
}

async fn purge(settings: &Settings, store: &Store, rooms: &Rooms) -> anyhow::Result<u64> {
    let mut purged = 0;
    if let Some(retention) = settings.session_retention {
        while let deleted @ 1.. = store.delete_idle_sessions(retention, BATCH).await? {
            purged += deleted;
        }
    }

    let mut room_ids = store.rooms_after("", BATCH).await?;
    while let Some(last) = room_ids.last().cloned() {
        for room_id in rooms.missing(room_ids).await? {
            purged += store.delete_sessions_of_room(&room_id).await?;
        }
        room_ids = store.rooms_after(&last, BATCH).await?;
    }
    Ok(purged)
}
