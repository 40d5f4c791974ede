//! `charrette restore`: make a room as it was at a version.

use charrette_proto::canvas::v1::RestoreVersionRequest;
use charrette_runtime::id;
use clap::builder::BoolishValueParser;
use serde::Serialize;

use crate::{
    server::{Server, ServerArgs},
    summary::RoomSummary,
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The room's id, link or title
    room: String,

    /// The version to go back to, as `charrette history` lists it
    version: i64,

    /// Print the room's id, link and new version as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    room: RoomSummary,
    changed: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.server.run(async |server: &Server| {
        let client = server.client()?;
        let request = RestoreVersionRequest {
            room_id: client.find_room(&args.room).await?,
            version: Some(args.version),
            request_id: id::new(),
            ..Default::default()
        };
        let change = client.restore_version(&request).await?;
        let changed = !change.id.is_empty();
        if args.json {
            let room = client.room_at(&request.room_id, Some(change.version)).await?;
            return terminal::json(&Report { room: RoomSummary::of(&room, server), changed });
        }
        terminal::say(&terminal::one_line(&change.summary));
        if changed {
            terminal::say(&format!("To take that back, restore version {}.", change.version - 1));
        }
        Ok(())
    })
}
