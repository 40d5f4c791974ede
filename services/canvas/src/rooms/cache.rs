//! The rooms that are in use, in memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use charrette_proto::canvas::v1::Room;
use parking_lot::Mutex;
use prost::Message;
use quick_cache::Weighter;
use quick_cache::unsync::Cache;

/// A decoded room takes about this many times its encoded size.
const DECODED_FACTOR: u64 = 3;
/// The least that a room counts for, since small rooms take far more than their estimate.
const LEAST_BYTES: u64 = 64 << 10;
/// A room that nobody has used for this long goes even if there is space. Each one that stays
/// keeps the allocator from reusing the pages around it.
const IDLE: Duration = Duration::from_secs(120);
const SWEEP_INTERVAL: Duration = Duration::from_secs(10);

pub struct RoomCache(Mutex<State>);

struct State {
    rooms: Cache<String, Cached, ByBytes>,
    swept_at: Instant,
}

struct Cached {
    room: Arc<Room>,
    bytes: u64,
    used_at: Instant,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<String, Cached> for ByBytes {
    fn weight(&self, _: &String, cached: &Cached) -> u64 {
        cached.bytes.max(LEAST_BYTES)
    }
}

impl RoomCache {
    pub fn new(max_bytes: u64) -> Self {
        let rooms = Cache::with_weighter(max_bytes, ByBytes);
        Self(Mutex::new(State { rooms, swept_at: Instant::now() }))
    }

    pub fn get(&self, room_id: &str, now: Instant) -> Option<Arc<Room>> {
        let mut state = self.0.lock();
        let mut cached = state.rooms.get_mut(room_id)?;
        cached.used_at = now;
        Some(cached.room.clone())
    }

    /// Keeps a room, unless a later version is there already.
    pub fn insert(&self, room_id: &str, room: Arc<Room>, now: Instant) {
        let bytes = size_of::<Room>() as u64 + room.encoded_len() as u64 * DECODED_FACTOR;
        let mut state = self.0.lock();
        let earlier = state.rooms.peek(room_id).map(|cached| cached.room.clone());
        if earlier.as_ref().is_none_or(|earlier| earlier.version < room.version) {
            state.rooms.insert(room_id.to_owned(), Cached { room, bytes, used_at: now });
        }
        let idle = state.take_idle(now);
        // Freeing a large room takes a while, so these must outlive the lock.
        drop(state);
        drop((earlier, idle));
    }

    pub fn remove(&self, room_id: &str) {
        self.0.lock().rooms.remove(room_id);
    }
}

impl State {
    fn take_idle(&mut self, now: Instant) -> Vec<(String, Cached)> {
        if now.duration_since(self.swept_at) < SWEEP_INTERVAL {
            return Vec::new();
        }
        self.swept_at = now;
        let idle = self.rooms.iter().filter(|(_, it)| now.duration_since(it.used_at) >= IDLE);
        let ids: Vec<_> = idle.map(|(id, _)| id.clone()).collect();
        ids.iter().filter_map(|id| self.rooms.remove(id)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_stays_while_it_is_used_and_no_longer() {
        let (cache, start) = (RoomCache::new(64 << 20), Instant::now());
        for id in ["used", "idle"] {
            cache.insert(id, Arc::default(), start);
        }
        cache.get("used", start + IDLE / 2).unwrap();
        cache.insert("new", Arc::default(), start + IDLE);

        let kept = ["used", "idle", "new"].map(|id| cache.get(id, start + IDLE).is_some());
        assert_eq!(kept, [true, false, true]);
    }
}
