//! Why a turn has no design.

use charrette_proto::{ErrorCode, Reason};

/// Why a step gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum DesignError {
    /// Final: running the turn again would only spend more quota.
    #[error("{}: {text}", code.as_str())]
    Failed {
        /// The cause, for programs.
        code: ErrorCode,
        /// The cause, for the user.
        text: String,
    },
    /// One of our own services failed, so the turn may be run again.
    #[error("the {service} is unavailable: {cause}")]
    Unavailable {
        /// Which one.
        service: &'static str,
        /// Its own reason if it had one, so that the session can tell a restart from a crash.
        reason: Reason,
        /// For the log only.
        cause: String,
    },
}

impl DesignError {
    /// A final failure.
    pub fn new(code: ErrorCode, text: &str) -> Self {
        Self::Failed { code, text: text.to_owned() }
    }

    /// The kind of failure, for traces and metrics.
    pub const fn kind(&self) -> &'static str {
        match self {
            Self::Failed { code, .. } => code.as_str(),
            Self::Unavailable { .. } => "UNAVAILABLE",
        }
    }
}
