//! `charrette adopt`: merge an alternative into a room, and record the decision.

use charrette_proto::canvas::v1::{AdoptRoomRequest, AdoptionDecision};
use charrette_runtime::id;
use clap::builder::BoolishValueParser;

use crate::{
    diff,
    import::{Report, summary},
    output,
    server::{Server, ServerArgs},
    summary::RoomSummary,
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The room to change: its id, link or title
    room: String,

    /// The room whose work it takes
    from: String,

    /// List what would change, and change nothing
    #[arg(long, env = "CHARRETTE_DRY_RUN", value_parser = BoolishValueParser::new())]
    dry_run: bool,

    /// The title of the decision [default: Whether to adopt "FROM"]
    #[arg(long, env = "CHARRETTE_ADOPT_DECISION", value_name = "TITLE")]
    decision: Option<String>,

    /// Why this design was chosen [default: how the two differ]
    #[arg(long, env = "CHARRETTE_ADOPT_REASON", value_name = "TEXT")]
    reason: Option<String>,

    /// Keep ROOM as it is, and record FROM as the alternative that was turned down
    #[arg(long, env = "CHARRETTE_ADOPT_REJECT", value_parser = BoolishValueParser::new())]
    reject: bool,

    /// Record no decision, as when a copy catches up with its original
    #[arg(long, env = "CHARRETTE_ADOPT_NO_DECISION", value_parser = BoolishValueParser::new())]
    #[arg(conflicts_with_all = ["decision", "reason", "reject"])]
    no_decision: bool,

    /// Print the room's id and link, and what changed, as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.server.run(async |server: &Server| {
        let client = server.client()?;
        let request = AdoptRoomRequest {
            room_id: client.find_room(&args.room).await?,
            from: client.find_room(&args.from).await?,
            dry_run: args.dry_run,
            decision: (!args.no_decision).then(|| AdoptionDecision {
                title: args.decision.clone().unwrap_or_default(),
                rationale: args.reason.clone().unwrap_or_default(),
            }),
            skip_decision: args.no_decision,
            reject: args.reject,
            request_id: id::new(),
            ..Default::default()
        };
        let response = client.adopt_room(&request).await?;
        let change = response.change.unwrap_or_default();
        let difference = response.difference.unwrap_or_default();
        output::warn(&change.warnings);

        let summary = summary(&change, &difference, args.dry_run);
        if args.json {
            return terminal::json(&Report {
                room: RoomSummary::of(&client.room(&request.room_id).await?, server),
                change_id: change.id,
                summary,
                changes: difference.changes,
                warnings: change.warnings,
            });
        }
        diff::print_changes(&difference);
        let link = server.link(&request.room_id);
        terminal::say(&format!("{}\n{link}", terminal::one_line(&summary)));
        Ok(())
    })
}
