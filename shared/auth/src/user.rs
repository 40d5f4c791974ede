//! A user's id.

use std::{fmt, sync::Arc};

use http::HeaderValue;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode, utf8_percent_encode};

/// Names the user on whose behalf a holder of the service token calls, percent-encoded.
pub const USER_HEADER: &str = "x-charrette-user";

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b' ');
const MAX_BYTES: usize = 255;

/// A user's id: the `sub` of their token, unless another claim is configured.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct User(Arc<str>);

/// The text cannot be a user's id.
#[derive(Debug, thiserror::Error)]
#[error("a user id is 1 to {MAX_BYTES} bytes of UTF-8 without control characters")]
pub struct InvalidUser;

impl User {
    /// Checks an id.
    pub fn new(id: &str) -> Result<Self, InvalidUser> {
        if id.is_empty() || id.len() > MAX_BYTES || id.chars().any(char::is_control) {
            return Err(InvalidUser);
        }
        Ok(Self(id.into()))
    }

    /// The user that everyone is while sign-in is off.
    pub fn local() -> Self {
        Self("local".into())
    }

    /// The id.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The value of [`USER_HEADER`] that names this user.
    pub fn to_header(&self) -> String {
        utf8_percent_encode(&self.0, ESCAPED).to_string()
    }

    pub(crate) fn from_header(value: &HeaderValue) -> Result<Self, InvalidUser> {
        Self::new(&percent_decode(value.as_bytes()).decode_utf8().map_err(|_| InvalidUser)?)
    }
}

impl fmt::Display for User {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_id_survives_a_header() {
        for id in ["auth0|42", " Zoë 100%41 ", "用户"] {
            let user = User::new(id).unwrap();
            let header = HeaderValue::try_from(user.to_header()).unwrap();
            assert_eq!(User::from_header(&header).unwrap(), user);
        }
    }

    #[test]
    fn empty_long_and_control_ids_are_refused() {
        for id in ["", "a\nb", "a\0", &"x".repeat(256)] {
            assert!(User::new(id).is_err(), "{id:?}");
        }
    }
}
