//! `charrette copy`: copy a room, to try an alternative in.

use charrette_proto::canvas::v1::{CopiedFrom, CreateRoomRequest};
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

    /// The copy's title [default: the room's, with "(alternative)"]
    #[arg(long, env = "CHARRETTE_COPY_TITLE", value_name = "TITLE")]
    title: Option<String>,

    /// Copy the room as it was at this version [default: the latest]
    #[arg(long, env = "CHARRETTE_COPY_AT", value_name = "VERSION")]
    at: Option<i64>,

    /// Share the copy with the room's members
    #[arg(long, env = "CHARRETTE_COPY_MEMBERS", value_parser = BoolishValueParser::new())]
    members: bool,

    /// Print the copy's id and link as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    #[serde(flatten)]
    room: RoomSummary,
    copied_from: Option<CopiedFrom>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.server.run(async |server: &Server| {
        let client = server.client()?;
        let request = CreateRoomRequest {
            from: client.find_room(&args.room).await?,
            from_version: args.at,
            title: args.title.clone().unwrap_or_default(),
            copy_members: args.members,
            request_id: id::new(),
            ..Default::default()
        };
        let copy = client.create_room(&request).await?;
        if args.json {
            let room = RoomSummary::of(&copy, server);
            return terminal::json(&Report { room, copied_from: copy.copied_from });
        }
        let title = terminal::one_line(&copy.title);
        terminal::say(&format!("Made the copy \"{title}\".\n{}", server.link(&copy.id)));
        Ok(())
    })
}
