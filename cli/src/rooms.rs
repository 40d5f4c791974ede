//! `charrette rooms`: list the user's rooms.

use std::cmp::Reverse;

use charrette_diagram::quote;
use charrette_proto::canvas::v1::RoomInfo;
use clap::builder::BoolishValueParser;
use console::{Alignment, Term};
use serde::Serialize;

use crate::{
    server::{Server, ServerArgs},
    terminal::{self, age, lines::columns, table::Table},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// List only the rooms whose title holds these words
    query: Option<String>,

    /// Which rooms come first: the last edited, or the last created
    #[arg(long, env = "CHARRETTE_ROOMS_ORDER", value_enum, default_value_t = Order::Edited)]
    order: Order,

    /// Print the rooms as JSON, with their links
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Order {
    Edited,
    Created,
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
        // Pages by last edit would miss a room that is edited while they are read.
        if args.order == Order::Edited {
            rooms.sort_by_key(|room| Reverse(room.updated_at));
        }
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
    let rows = rooms.iter().map(|room| {
        let edited = age::since(room.updated_at);
        vec![room.id.clone(), room.node_count.to_string(), edited, terminal::one_line(&room.title)]
    });
    Table {
        alignments: vec![Alignment::Left, Alignment::Right, Alignment::Left, Alignment::Left],
        rows: [header].into_iter().chain(rows).collect(),
    }
}
