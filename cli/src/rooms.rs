//! `charrette rooms`: list the user's rooms.

use std::{cmp::Reverse, time::Duration};

use charrette_diagram::{count, quote};
use charrette_proto::{canvas::v1::RoomInfo, time::now_millis};
use clap::builder::BoolishValueParser;
use console::{Alignment, Term};
use serde::Serialize;

use crate::{
    server::{Server, ServerArgs},
    terminal::{self, lines::columns, table::Table},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// List only the rooms whose title holds this text
    query: Option<String>,

    /// Print the rooms as JSON, with their links
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(Serialize)]
struct Listing<'a> {
    rooms: Vec<Linked<'a>>,
}

#[derive(Serialize)]
struct Linked<'a> {
    #[serde(flatten)]
    room: &'a RoomInfo,
    link: String,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let query = args.query.as_deref().unwrap_or_default();
    args.server.run(async |server: &Server| {
        let mut rooms = server.client()?.search_rooms(query).await?;
        rooms.sort_by_key(|room| Reverse(room.updated_at));
        if args.json {
            let rooms = rooms.iter().map(|room| Linked { room, link: server.link(&room.id) });
            return terminal::json(&Listing { rooms: rooms.collect() });
        }
        match (&rooms[..], query) {
            ([], "") => eprintln!("There are no rooms yet. `charrette chat` makes one."),
            ([], _) => eprintln!("No room's title holds {}.", terminal::one_line(&quote(query))),
            _ => terminal::say(&table(&rooms).lines(columns(&Term::stdout())).join("\n")),
        }
        Ok(())
    })
}

fn table(rooms: &[RoomInfo]) -> Table {
    let header = ["Id", "Components", "Edited", "Title"].map(String::from).into();
    let now = now_millis() / 1000;
    let rows = rooms.iter().map(|room| {
        let age = room.updated_at.and_then(|at| u64::try_from(now - at.seconds).ok());
        let edited = ago(Duration::from_secs(age.unwrap_or_default()));
        vec![room.id.clone(), room.node_count.to_string(), edited, terminal::one_line(&room.title)]
    });
    Table {
        alignments: vec![Alignment::Left, Alignment::Right, Alignment::Left, Alignment::Left],
        rows: [header].into_iter().chain(rows).collect(),
    }
}

fn ago(age: Duration) -> String {
    let units = [("day", 24 * 60 * 60), ("hour", 60 * 60), ("minute", 60)];
    match units.into_iter().find(|(_, seconds)| age.as_secs() >= *seconds) {
        Some((unit, seconds)) => format!("{} ago", count((age.as_secs() / seconds) as usize, unit)),
        None => "just now".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_given_in_its_largest_whole_unit() {
        let ages = [59, 60, 7_300, 200_000].map(|seconds| ago(Duration::from_secs(seconds)));
        assert_eq!(ages, ["just now", "1 minute ago", "2 hours ago", "2 days ago"]);
    }
}
