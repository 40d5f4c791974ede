//! Reads the files in `data/`.

use std::fmt::Display;

/// The contents of a data file, from the result of parsing it.
#[expect(clippy::panic, reason = "the files are compiled in, and the tests read them all")]
pub fn parsed<T>(result: Result<T, impl Display>) -> T {
    result.unwrap_or_else(|cause| panic!("a file of the catalogue is not valid: {cause}"))
}
