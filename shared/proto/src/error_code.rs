//! The values of the `error_code` strings in the contracts.

/// Why a turn failed. It is a string on the wire, so that a new code breaks no client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorCode {
    /// Quota or credit is used up, or the provider rate-limited past the deadline.
    UsageLimit,
    /// The provider is overloaded or unreachable.
    Busy,
    /// A step or the turn ran out of time.
    Timeout,
    /// The user stopped the turn.
    Cancelled,
    /// The key is bad or the model unknown.
    ModelSetup,
    /// The room was deleted.
    RoomGone,
    /// The room is at its limit.
    RoomFull,
    /// The user lost access.
    Forbidden,
    /// Anything else.
    Generic,
}

impl ErrorCode {
    /// Every code.
    pub const ALL: [Self; 9] = [
        Self::UsageLimit,
        Self::Busy,
        Self::Timeout,
        Self::Cancelled,
        Self::ModelSetup,
        Self::RoomGone,
        Self::RoomFull,
        Self::Forbidden,
        Self::Generic,
    ];

    /// The code as it is sent.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::UsageLimit => "USAGE_LIMIT",
            Self::Busy => "BUSY",
            Self::Timeout => "TIMEOUT",
            Self::Cancelled => "CANCELLED",
            Self::ModelSetup => "MODEL_SETUP",
            Self::RoomGone => "ROOM_GONE",
            Self::RoomFull => "ROOM_FULL",
            Self::Forbidden => "FORBIDDEN",
            Self::Generic => "GENERIC",
        }
    }

    /// The code that is sent as `text`, if there is one.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|code| code.as_str() == text)
    }
}
