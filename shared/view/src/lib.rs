//! Smaller rooms that show one part or one level of a large one.
//!
//! A view is a pure function of a room, whose own geometry never moves. [`resolve`] turns names into
//! ids, [`select`] hides kinds, collapses groups and narrows to a subject, in that order, and
//! [`Shown::lay_out`] gives the result its geometry. [`show`] does all three.

mod bundle;
mod collapse;
mod document;
mod focus;
mod hide;
mod kinds;
mod overview;
mod request;
mod select;
mod steps;
#[cfg(test)]
mod tests;
mod title;
mod tree;

pub use charrette_diagram::Error;
use charrette_diagram::change::Layout;
use charrette_proto::canvas::v1::Room;

pub use crate::request::{Request, resolve};
pub use crate::select::{Shown, select};
pub use crate::steps::Step;

/// What a request shows of a valid room. With `NoLayout` it has no geometry, as suits text.
pub fn show(room: &Room, request: &Request, layout: &impl Layout) -> Result<Shown, Error> {
    let mut shown = select(room, resolve(room, request)?);
    shown.lay_out(layout);
    Ok(shown)
}
