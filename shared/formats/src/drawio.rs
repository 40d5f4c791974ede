//! draw.io files.
//!
//! A file says how a page is drawn, not what it means. `read` turns its cells into the figures
//! that a person sees, joins their `pieces`, finds which `nest` and which are `zones`, follows each
//! `connector`, and lets `spread` make space for the text.
//!
//! Fields that draw.io lacks are stored in a cell's style, where it keeps keys it does not know.

mod arrow;
mod cell;
mod connector;
mod emphasis;
mod figure;
mod file;
mod ids;
mod label;
mod legend;
mod link;
mod nest;
mod net;
mod node;
mod page;
mod picture;
mod pieces;
mod read;
mod rect;
mod spread;
mod steps;
mod style;
mod tidy;
mod title;
mod write;
mod xml;
mod zones;

pub use file::sniff;
pub use picture::unwrap_png;
pub use read::read;
pub use write::write;

/// Invisible groups and layers count as levels here, though not in a room.
const MAX_ANCESTORS: usize = 4 * charrette_diagram::limits::MAX_GROUP_DEPTH;

const ROLE_KEY: &str = "charretteRole";
const KICKER_KEY: &str = "charretteKicker";
const RESPONSIBILITY_KEY: &str = "charretteResponsibility";
const ORIGIN_KEY: &str = "charretteOrigin";

/// The key for a typed part: `charretteKind` for `kind`.
fn part_key(name: &str) -> String {
    let (initial, rest) = name.split_at(1);
    format!("charrette{}{rest}", initial.to_ascii_uppercase())
}
