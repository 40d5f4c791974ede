//! The limits on what a room remembers of the rooms that it has adopted.

use charrette_proto::canvas::v1::{Adoption, Alias};

use super::CheckEntry;
use super::values::{check_id, check_number};
use crate::Error;

/// The most other rooms whose adoption a room remembers.
pub const MAX_ADOPTIONS: usize = 1_000;
/// Far more changes than a room can have had.
const MAX_VERSION: f64 = 1e15;

impl CheckEntry for Adoption {
    fn check(&self) -> Result<(), Error> {
        let Self { from, from_version, version, aliases } = self;
        check_id("the other room's id", from)?;
        check_number("the other room's version", *from_version as f64, 0.0, MAX_VERSION)?;
        check_number("the version", *version as f64, 0.0, MAX_VERSION)?;
        let mut ids = aliases.iter().flat_map(|Alias { from_id, id }| [from_id, id]);
        ids.try_for_each(|id| check_id("an alias", id))
    }
}
