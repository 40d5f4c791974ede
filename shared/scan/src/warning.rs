//! What a scan could not read or left out.

use std::fmt::{self, Display};

use crate::system::Place;

/// Something that the user should know about a scan. It never holds a variable's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Warning {
    /// Its file is empty if the warning is about the whole scan.
    pub place: Place,
    /// A sentence, or for an unreadable file the cause, in lower case and with no full stop.
    pub message: String,
    /// The file was left out. An import of that file alone is refused with this cause.
    pub is_unreadable: bool,
    /// The scan stopped at a limit, so its result must not be taken for the system.
    pub is_fatal: bool,
    /// One reader stopped at a limit, and the rest is drawn.
    pub is_partial: bool,
}

impl Warning {
    /// About the whole scan.
    pub fn new(message: impl Into<String>) -> Self {
        Self::at(Place::default(), message)
    }

    pub fn at(place: Place, message: impl Into<String>) -> Self {
        Self {
            place,
            message: message.into(),
            is_unreadable: false,
            is_fatal: false,
            is_partial: false,
        }
    }

    /// A file that was left out. The line is 0 if the fault is the whole file's.
    pub fn unreadable(file: &str, line: usize, cause: impl ToString) -> Self {
        Self { is_unreadable: true, ..Self::at(Place::new(file, line), cause.to_string()) }
    }

    pub fn partial(message: impl Into<String>) -> Self {
        Self { is_partial: true, ..Self::new(message) }
    }

    pub fn fatal(cause: impl ToString) -> Self {
        Self { is_fatal: true, ..Self::new(cause.to_string()) }
    }
}

impl Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*self.place.file, self.place.line) {
            ("", 0) => Ok(()),
            ("", line) => write!(out, "Line {line}: "),
            (file, 0) => write!(out, "{file}: "),
            (file, line) => write!(out, "{file}:{line}: "),
        }?;
        if self.is_unreadable {
            write!(out, "The file was left out: {}.", self.message)
        } else {
            out.write_str(&self.message)
        }
    }
}
