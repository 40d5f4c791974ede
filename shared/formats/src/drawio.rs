//! draw.io files.
//!
//! Fields that draw.io lacks are stored in a cell's style, where it keeps keys it does not know.

mod cell;
mod file;
mod link;
mod read;
mod write;
mod xml;

pub use file::sniff;
pub use read::read;
pub use write::write;

const ROLE_KEY: &str = "charretteRole";
const KICKER_KEY: &str = "charretteKicker";
const RESPONSIBILITY_KEY: &str = "charretteResponsibility";
