//! The ids that servers make.

use uuid::Uuid;

/// A new id. Later ids sort after earlier ones, so they serve as page tokens.
pub fn new() -> String {
    Uuid::now_v7().to_string()
}

/// Whether a server could have made `id`. Anything else is not found, and need not be looked up.
pub fn is_well_formed(id: &str) -> bool {
    Uuid::try_parse(id).is_ok()
}
