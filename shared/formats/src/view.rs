//! Finding the part of a room that a view names.

use charrette_diagram::{document::titled, quote};
use charrette_proto::{canvas::v1::Room, design::v1::Flow};

use crate::error::ExportError;

/// An error travels in a gRPC trailer, which has little space.
const MAX_LISTED_FLOWS: usize = 20;

/// The flow that `flow:TITLE` names, or the first for an empty view.
pub fn flow<'a>(room: &'a Room, view: &str) -> Result<&'a Flow, ExportError> {
    let first = room.flows.first().ok_or(ExportError::NoFlows)?;
    if view.is_empty() {
        return Ok(first);
    }
    let refusal =
        |cause: String| ExportError::View(format!("{cause}; the flows are {}", list(room)));
    let title = view
        .strip_prefix("flow:")
        .ok_or_else(|| refusal(format!("the view {} is not `flow:TITLE`", quote(view))))?;
    titled(&room.flows, title).ok_or_else(|| refusal(format!("there is no flow {}", quote(title))))
}

fn list(room: &Room) -> String {
    let titles = room.flows.iter().take(MAX_LISTED_FLOWS).map(|flow| quote(&flow.title));
    let titles = titles.collect::<Vec<_>>().join(", ");
    match room.flows.len().saturating_sub(MAX_LISTED_FLOWS) {
        0 => titles,
        more => format!("{titles} and {more} more"),
    }
}
