//! Comparing rooms, with each side's findings and loads.

use std::path::Path;

use charrette_diagram::quote;
use charrette_proto::{
    canvas::v1::{Difference, Room},
    design::v1::{Load, Review},
};
use charrette_review::wording::{self, Names};
use serde::Serialize;

use super::{Args, print_changes};
use crate::{
    review::report,
    server::Server,
    source,
    summary::RoomSummary,
    terminal::{self, lines::section},
};

/// What is said of one of the two designs.
#[derive(Serialize)]
pub struct Side {
    /// `None` for a file or a folder.
    #[serde(flatten)]
    room: Option<RoomSummary>,
    #[serde(skip)]
    name: String,
    review: Review,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    difference: &'a Difference,
    old: &'a Side,
    new: &'a Side,
}

/// The room that an argument names, if it does. A title needs `--rooms`, so that a mistyped file
/// name starts no server.
pub fn name<'a>(args: &Args, argument: &'a Path) -> Option<&'a str> {
    let is_room = |name: &&str| !argument.exists() && charrette_client::room_id_in(name).is_some();
    argument.to_str().filter(|name| args.rooms || is_room(name))
}

/// The older design and the newer.
pub fn read(args: &Args) -> anyhow::Result<[(Room, Side); 2]> {
    args.server.run(async |server: &Server| {
        Ok([side(args, server, &args.old).await?, side(args, server, &args.new).await?])
    })
}

async fn side(args: &Args, server: &Server, argument: &Path) -> anyhow::Result<(Room, Side)> {
    let (design, room, name) = match name(args, argument) {
        Some(name) => {
            let client = server.client()?;
            let room = client.room(&client.find_room(name).await?).await?;
            let (summary, title) = (RoomSummary::of(&room, server), room.title.clone());
            (room, Some(summary), title)
        }
        None => (source::design(argument, &args.page)?, None, argument.display().to_string()),
    };
    let review = charrette_review::review(&design);
    Ok((design, Side { room, name: terminal::one_line(&quote(&name)), review }))
}

pub fn print(
    args: &Args,
    designs: [&Room; 2],
    sides @ [old, new]: &[Side; 2],
    difference: &Difference,
) -> anyhow::Result<()> {
    if args.json {
        return terminal::json(&Report { difference, old, new });
    }
    print_changes(difference);
    terminal::say(&difference.summary);
    for (age, Side { name, review, .. }) in ["Old", "New"].into_iter().zip(sides) {
        let findings = review.findings.iter().map(report::finding);
        let tally = format!("  {}.", wording::tally(review));
        section(&format!("{age}: {name}"), findings.chain([tally]));
    }
    let rows = loads(designs, [&old.review.loads, &new.review.loads]);
    section("Load", report::table(["Component", "Old", "New", ""], rows.into_iter()));
    Ok(())
}

/// A row for each component that has a load on either side.
fn loads([old, new]: [&Room; 2], [old_loads, new_loads]: [&[Load]; 2]) -> Vec<[String; 4]> {
    let matching = charrette_difference::Matching::new(old, new);
    let (old_names, new_names) = (Names::of(old), Names::of(new));
    let row = |name, loads: [Option<&Load>; 2]| {
        let [old, new] = loads.map(|load| load.map_or_else(|| "-".to_owned(), wording::rate));
        [name, old, new, String::new()]
    };
    let mut unpaired: Vec<_> = old_loads.iter().collect();
    let mut rows = Vec::new();
    for load in new_loads {
        let place = unpaired.iter().position(|old| Some(&*old.id) == matching.old_id(&load.id));
        rows.push(row(new_names.get(&load.id), [place.map(|it| unpaired.remove(it)), Some(load)]));
    }
    rows.extend(unpaired.into_iter().map(|load| row(old_names.get(&load.id), [Some(load), None])));
    rows
}
