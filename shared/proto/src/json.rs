//! Reading proto3 JSON that another program, or a later release, wrote.
//!
//! The generated parsers refuse every unknown field, and `null` in most fields. [`read`] tries them
//! first. If they refuse, it copies the text without those parts and tries again.

mod prune;
#[cfg(test)]
mod tests;

use std::fmt;

use prost::Name;
use serde::de::DeserializeOwned;

pub use self::prune::Unknown;

/// Why a text is not the message that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The field at fault, as in `nodes[3].label`. `None` for the message as a whole.
    pub path: Option<String>,
    /// Counted from 1. `None` if the fault was found after something had been dropped.
    pub line: Option<usize>,
    pub cause: String,
}

/// Reads a message. A field that is `null` is unset, and `unknown` decides about the rest.
///
/// `on_drop` gets the name of each unknown field or enum value that is left out.
pub fn read<M: Name + DeserializeOwned>(
    json: &str,
    unknown: Unknown,
    mut on_drop: impl FnMut(&str),
) -> Result<M, Error> {
    let first = match parse(json) {
        Ok(message) => return Ok(message),
        Err(error) => error,
    };
    let Some(message) = crate::descriptors().get_message_by_name(&M::full_name()) else {
        return Err(first);
    };
    let whole = serde_json::from_str(json)?;
    let pruned = prune::copy(whole, message, unknown, &mut on_drop);
    pruned.map_err(Error::from).and_then(|pruned| parse(&pruned)).map_err(|second| {
        // Only the first attempt counted the lines of the caller's text.
        let is_same_fault = (&second.path, &second.cause) == (&first.path, &first.cause);
        if is_same_fault { first } else { Error { line: None, ..second } }
    })
}

fn parse<M: DeserializeOwned>(json: &str) -> Result<M, Error> {
    let mut input = serde_json::Deserializer::from_str(json);
    let message = serde_path_to_error::deserialize(&mut input).map_err(|error| {
        let path = error.path().iter().next().map(|_| error.path().to_string());
        Error { path, ..error.into_inner().into() }
    })?;
    input.end()?;
    Ok(message)
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        // serde_json has no accessor for the message without its position.
        let text = error.to_string();
        let position = format!(" at line {} column {}", error.line(), error.column());
        let cause = text.strip_suffix(&position).unwrap_or(&text).to_owned();
        Self { path: None, line: Some(error.line()).filter(|&line| line > 0), cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(out, "{path}: {}", self.cause),
            None => out.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}
