//! Conversions for the protobuf time types.

use std::time::{SystemTime, UNIX_EPOCH};

pub use prost_types::Duration;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// `google.protobuf.Timestamp`. The one in pbjson-types writes `+00:00` where proto3 JSON has `Z`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, prost::Message)]
pub struct Timestamp {
    /// Seconds since the Unix epoch.
    #[prost(int64, tag = "1")]
    pub seconds: i64,
    /// The fraction of a second.
    #[prost(int32, tag = "2")]
    pub nanos: i32,
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&prost_types::Timestamp { seconds: self.seconds, nanos: self.nanos })
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let prost_types::Timestamp { seconds, nanos } = text.parse().map_err(D::Error::custom)?;
        Ok(Self { seconds, nanos })
    }
}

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

/// The milliseconds since the Unix epoch of a timestamp.
pub fn millis(moment: Timestamp) -> i64 {
    moment.seconds.saturating_mul(1000).saturating_add(i64::from(moment.nanos / 1_000_000))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_is_read_with_any_offset_and_written_in_utc() {
        let read: Timestamp = serde_json::from_str(r#""2026-01-02T04:04:05.250+01:00""#).unwrap();
        assert_eq!(serde_json::to_string(&read).unwrap(), r#""2026-01-02T03:04:05.250Z""#);
    }
}
