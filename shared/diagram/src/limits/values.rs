//! The limits on single values.

use crate::Error;

/// The most characters in a label, a kicker or a title.
pub const MAX_LABEL_CHARS: usize = 500;
/// The most characters in a responsibility or any other prose.
pub const MAX_PROSE_CHARS: usize = 32_000;
/// The most characters in an id.
pub const MAX_ID_CHARS: usize = 128;
/// How far a position may be from the origin, on each axis.
pub const MAX_COORDINATE: f64 = 10_000_000.0;

/// Checks text that may be empty. `name` says what it is, as in "the title".
pub fn check_text(name: &str, text: &str, max_chars: usize) -> Result<(), Error> {
    if text.len() > max_chars && text.chars().nth(max_chars).is_some() {
        return Err(Error::Invalid(format!("{name} is over the limit of {max_chars} characters")));
    }
    if text.contains('\0') {
        return Err(Error::Invalid(format!("{name} contains a NUL character")));
    }
    Ok(())
}

/// Checks an id: it is short, not empty, and free of control characters.
pub fn check_id(name: &str, id: &str) -> Result<(), Error> {
    check_text(name, id, MAX_ID_CHARS)?;
    if id.is_empty() {
        return Err(Error::Invalid(format!("{name} is empty")));
    }
    if id.contains(char::is_control) {
        return Err(Error::Invalid(format!("{name} contains a control character")));
    }
    Ok(())
}

/// Checks one axis of a position.
pub fn check_coordinate(name: &str, value: f64) -> Result<(), Error> {
    check_number(name, value, -MAX_COORDINATE, MAX_COORDINATE)
}

pub(super) fn check_number(name: &str, value: f64, min: f64, max: f64) -> Result<(), Error> {
    if !value.is_finite() {
        return Err(Error::Invalid(format!("{name} is not a finite number")));
    }
    if !(min..=max).contains(&value) {
        return Err(Error::Invalid(format!("{name} must be between {min} and {max}")));
    }
    Ok(())
}

pub(super) fn check_enum<E: TryFrom<i32>>(name: &str, value: i32) -> Result<(), Error> {
    match E::try_from(value) {
        Ok(_) => Ok(()),
        Err(_) => Err(Error::Invalid(format!("{value} is not a known {name}"))),
    }
}
