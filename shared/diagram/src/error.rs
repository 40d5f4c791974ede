//! Why a room or a change to it is refused.

/// A refusal. Its text names the cause and is fit to show to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A value is malformed, whatever the room holds.
    #[error("{0}")]
    Invalid(String),
    /// An id names nothing in the room.
    #[error("{0}")]
    UnknownId(String),
    /// The room would be over one of its limits.
    #[error("{0}")]
    Full(String),
}

impl Error {
    pub(crate) fn unknown(kind: &str, id: &str) -> Self {
        Self::UnknownId(format!("the room has no {kind} with the id {}", quote(id)))
    }

    /// Says where the cause was found, as in `ops[2]: ...`.
    pub(crate) fn at(self, place: &str) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            Self::UnknownId(cause) => Self::UnknownId(format!("{place}: {cause}")),
            full @ Self::Full(_) => full,
        }
    }
}

/// A user's text in quotes, short and on one line, for use inside a sentence.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(SHOWN).collect();
    let rest = if chars.next().is_some() { "…" } else { "" };
    format!("\"{shown}{rest}\"")
}
