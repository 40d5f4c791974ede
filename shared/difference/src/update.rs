//! Bringing a room up to date with its source, without undoing anyone's work.

mod additions;
mod document;
mod fields;
mod removals;
mod views;

use charrette_diagram::Error;
use charrette_diagram::change::{self, Layout, Outcome};
use charrette_proto::canvas::v1::{Change, ChangeKind, Room};

use self::additions::Additions;
use self::fields::Ends;
pub use self::fields::has_hand_edits;
use crate::reading::{Reading, with_origins};
use crate::{compare, keys};

/// Updates `room` from `read`, the valid room that a scan or an import gave with these `warnings`.
///
/// It changes only what came from the same source and has not been edited since. If nothing would
/// look different, the outcome is `room` itself, at its own version, and a change with no deltas.
pub fn update(
    room: &Room,
    read: &Room,
    mut warnings: Vec<String>,
    layout: &impl Layout,
) -> Result<Outcome, Error> {
    let read = with_origins(read);
    let rekeyed = keys::follow(room, &read);
    let reading = Reading::new(&rekeyed, &read);
    let (additions, ends) = (Additions::new(&reading), Ends::of(&rekeyed));

    let mut revised = Room::clone(&rekeyed);
    fields::follow(&reading, &additions, &ends, &mut revised);
    additions.draw(&mut revised, &mut warnings);
    let has_kept = removals::remove(&reading, &ends, &mut revised, &mut warnings);
    let flow_ids = document::add(&reading, &additions, &mut revised, &mut warnings);
    let has_views = views::add(&reading, &additions, &mut revised, &flow_ids);
    if room.nodes.is_empty() && room.groups.is_empty() {
        revised.direction = read.direction;
    }

    // A line that has moved in a file is not worth a version, or a commit.
    if !has_kept && !has_views && compare(room, &revised).changes.is_empty() {
        let change = Change {
            version: room.version,
            kind: ChangeKind::Import.into(),
            summary: "Already up to date.".into(),
            warnings,
            ..Change::default()
        };
        return Ok(Outcome { room: room.clone(), change, plan_title: String::new() });
    }
    let mut outcome = change::revise(room, revised, warnings, layout)?;
    outcome.change.summary = match compare(room, &outcome.room) {
        unseen if unseen.changes.is_empty() && has_views => "Updated: added saved views.".into(),
        unseen if unseen.changes.is_empty() => "Updated: kept what its source has lost.".into(),
        mut seen => {
            seen.summary[..1].make_ascii_lowercase();
            format!("Updated: {}", seen.summary)
        }
    };
    Ok(outcome)
}
