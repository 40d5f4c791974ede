//! Conversions for the protobuf time types.

use std::time::{SystemTime, UNIX_EPOCH};

pub use pbjson_types::{Duration, Timestamp};

/// Milliseconds since the Unix epoch on this machine's clock.
pub fn now_millis() -> i64 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    i64::try_from(elapsed.as_millis()).unwrap_or(i64::MAX)
}

/// The timestamp for a count of milliseconds since the Unix epoch.
pub fn timestamp(millis: i64) -> Timestamp {
    Timestamp {
        seconds: millis.div_euclid(1000),
        nanos: millis.rem_euclid(1000) as i32 * 1_000_000,
    }
}

/// A duration for the wire.
pub fn to_proto(duration: std::time::Duration) -> Duration {
    Duration {
        seconds: i64::try_from(duration.as_secs()).unwrap_or(i64::MAX),
        nanos: duration.subsec_nanos() as i32,
    }
}

/// A duration from the wire. It is held between zero and a day, so adding it to an instant is safe.
pub fn from_proto(duration: Duration) -> std::time::Duration {
    const DAY: i64 = 24 * 60 * 60;
    let nanos = duration.nanos.clamp(0, 999_999_999);
    std::time::Duration::new(duration.seconds.clamp(0, DAY) as u64, nanos as u32)
}
