//! `charrette history`: list a room's changes.

use charrette_client::People;
use charrette_proto::canvas::v1::Change;
use clap::builder::BoolishValueParser;
use console::{Alignment, Term};
use serde_json::json;

use crate::{
    server::{Server, ServerArgs},
    terminal::{self, age, lines::columns, one_line, table::Table},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The room's id, link or title
    room: String,

    /// List at most this many changes
    #[arg(long, env = "CHARRETTE_HISTORY_LIMIT", default_value_t = 50, value_name = "COUNT")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,

    /// Print the changes as JSON, without their deltas
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (changes, people) = args.server.run(async |server: &Server| {
        let client = server.client()?;
        let room_id = client.find_room(&args.room).await?;
        let changes = client.history(&room_id, args.limit as usize).await?;
        let people = client.people(changes.iter().map(|it| it.author.as_str()).collect()).await?;
        Ok((changes, people))
    })?;
    if args.json {
        return terminal::json(&json!({"changes": changes}));
    }
    let Some(oldest) = changes.last() else {
        eprintln!("The room has no changes yet.");
        return Ok(());
    };
    terminal::say(&table(&changes, &people).lines(columns(&Term::stdout())).join("\n"));
    if oldest.version > 1 {
        eprintln!("There are earlier changes. `--limit {}` lists them all.", changes[0].version);
    }
    Ok(())
}

fn table(changes: &[Change], people: &People) -> Table {
    let header = ["Version", "When", "Who", "Change"].map(String::from).into();
    let rows = changes.iter().map(|change| {
        let (version, when) = (change.version.to_string(), age::since(change.created_at));
        vec![version, when, one_line(people.name(&change.author)), one_line(&change.summary)]
    });
    Table {
        alignments: vec![Alignment::Right, Alignment::Left, Alignment::Left, Alignment::Left],
        rows: [header].into_iter().chain(rows).collect(),
    }
}
