//! draw.io files.
//!
//! Fields that draw.io lacks are stored in a cell's style, where it keeps keys it does not know.

mod cell;
mod file;
mod link;
mod picture;
mod read;
mod write;
mod xml;

pub use file::sniff;
pub use picture::unwrap_png;
pub use read::read;
pub use write::write;

const ROLE_KEY: &str = "charretteRole";
const KICKER_KEY: &str = "charretteKicker";
const RESPONSIBILITY_KEY: &str = "charretteResponsibility";
const ORIGIN_KEY: &str = "charretteOrigin";

/// The key for a typed part: `charretteKind` for `kind`.
fn part_key(name: &str) -> String {
    let (initial, rest) = name.split_at(1);
    format!("charrette{}{rest}", initial.to_ascii_uppercase())
}
