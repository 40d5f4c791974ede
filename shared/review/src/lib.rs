//! Reviews a design: its flaws, its load, and what a failure breaks.
//!
//! Everything here is a pure function of a room. A rule judges by kind, and takes what is not
//! drawn as unknown: it fires on what the design says, not on what it leaves out.

mod accept;
mod comparison;
mod design;
mod error;
mod failure;
mod load;
mod rules;
#[cfg(test)]
mod tests;
pub mod wording;
mod words;

use charrette_proto::canvas::v1::Room;
use charrette_proto::design::v1::{Finding, Review};

pub use self::accept::acceptance;
pub use self::comparison::Comparison;
use self::design::Design;
pub use self::error::Error;
pub use self::rules::{RULES, Rule};

/// A room's findings, its loads, and its components ranked by what depends on them.
pub fn review(room: &Room) -> Review {
    review_design(&Design::new(room))
}

/// [`review`], and what stops if the component or group with this id or name fails.
pub fn review_without(room: &Room, part: &str) -> Result<Review, Error> {
    let design = Design::new(room);
    let failure::Failure { broken_flows, delayed_flows, stopped, dependents } =
        failure::without(&design, part)?;
    Ok(Review { broken_flows, delayed_flows, stopped, dependents, ..review_design(&design) })
}

/// Only the findings of [`review`].
pub fn findings(room: &Room) -> Vec<Finding> {
    accept::partition(room, rules::check(&Design::new(room))).0
}

fn review_design(design: &Design<'_>) -> Review {
    let room = design.graph.room();
    let (findings, accepted) = accept::partition(room, rules::check(design));
    let unrated = room.flows.iter().filter(|flow| flow.per_second.is_none());
    Review {
        findings,
        accepted,
        loads: load::loads(design),
        ranking: failure::ranking(design),
        unrated_flows: unrated.map(|flow| flow.id.clone()).collect(),
        version: room.version,
        ..Review::default()
    }
}
