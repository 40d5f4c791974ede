//! A room's contents at any version, from memory where possible.

use std::sync::Arc;
use std::time::Instant;

use charrette_diagram::delta;
use charrette_proto::canvas::v1::Room;

use super::cache::RoomCache;
use crate::error::Result;
use crate::store::Store;

/// Up to this many versions away, stepping from the cached room beats loading a snapshot.
const NEAR: i64 = 32;

/// A version's contents never change, so a cached room is never wrong, only old. Callers name the
/// version that they want, having just read it from the database.
pub struct Contents {
    store: Store,
    cache: RoomCache,
}

impl Contents {
    pub fn new(store: Store, max_bytes: u64) -> Self {
        Self { store, cache: RoomCache::new(max_bytes) }
    }

    /// The contents at `version`, of a room that has reached `latest`.
    pub async fn at(&self, room_id: &str, version: i64, latest: i64) -> Result<Arc<Room>> {
        if version == 0 {
            return Ok(Arc::default());
        }
        let mut room = match self.cache.get(room_id, Instant::now()) {
            Some(room) if room.version == version => return Ok(room),
            Some(room) if (room.version - version).abs() <= NEAR => Arc::unwrap_or_clone(room),
            _ => self.store.snapshot(room_id, version).await?,
        };
        while room.version < version {
            for change in self.store.oldest_changes(room_id, room.version + 1..=version).await? {
                delta::replay(&mut room, &change);
            }
        }
        while room.version > version {
            for change in self.store.newest_changes(room_id, version + 1..=room.version).await? {
                delta::rewind(&mut room, &change);
            }
        }
        let room = Arc::new(room);
        if version == latest {
            self.remember(room_id, room.clone());
        }
        Ok(room)
    }

    /// Caches stored contents, unless later ones are there already.
    pub fn remember(&self, room_id: &str, room: Arc<Room>) {
        self.cache.insert(room_id, room, Instant::now());
    }

    pub fn forget(&self, room_id: &str) {
        self.cache.remove(room_id);
    }
}
