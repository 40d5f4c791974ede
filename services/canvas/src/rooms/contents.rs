//! A room's contents at any version, from memory where possible.

use std::sync::Arc;

use charrette_diagram::delta;
use charrette_proto::canvas::v1::Room;
use parking_lot::Mutex;
use prost::Message;
use quick_cache::Weighter;
use quick_cache::unsync::Cache;

use crate::error::Result;
use crate::store::Store;

/// Up to this many versions away, stepping from the cached room beats loading a snapshot.
const NEAR: i64 = 32;
/// A decoded room takes about this many times its encoded size.
const DECODED_FACTOR: u64 = 3;
/// The least that a room counts for. Small rooms take far more than their estimate, and without
/// this the cache would go on growing through tens of thousands that nobody opens again.
const LEAST_BYTES: u64 = 64 << 10;

/// A version's contents never change, so a cached room is never wrong, only old. Callers name the
/// version that they want, having just read it from the database.
pub struct Contents {
    store: Store,
    cache: Mutex<Cache<String, Cached, ByBytes>>,
}

struct Cached {
    room: Arc<Room>,
    bytes: u64,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<String, Cached> for ByBytes {
    fn weight(&self, _: &String, cached: &Cached) -> u64 {
        cached.bytes.max(LEAST_BYTES)
    }
}

impl Contents {
    pub fn new(store: Store, max_bytes: u64) -> Self {
        Self { store, cache: Mutex::new(Cache::with_weighter(max_bytes, ByBytes)) }
    }

    /// The contents at `version`, of a room that has reached `latest`.
    pub async fn at(&self, room_id: &str, version: i64, latest: i64) -> Result<Arc<Room>> {
        if version == 0 {
            return Ok(Arc::default());
        }
        let cached = self.cache.lock().get(room_id).map(|cached| cached.room.clone());
        let mut room = match cached {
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
        let bytes = size_of::<Room>() as u64 + room.encoded_len() as u64 * DECODED_FACTOR;
        let mut cache = self.cache.lock();
        let earlier = cache.peek(room_id).map(|cached| cached.room.clone());
        if earlier.as_ref().is_none_or(|earlier| earlier.version < room.version) {
            cache.insert(room_id.to_owned(), Cached { room, bytes });
        }
        // Freeing a large room takes a while, so `earlier` must outlive the lock.
        drop(cache);
    }

    pub fn forget(&self, room_id: &str) {
        self.cache.lock().remove(room_id);
    }
}
