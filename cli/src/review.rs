//! `charrette review`: a design's flaws, its load and what a failure breaks.

pub mod report;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use charrette_diagram::{
    change::{NoLayout, apply_ops_at},
    count,
};
use charrette_formats::ExportFormat;
use charrette_proto::{
    canvas::v1::{AcceptFindingRequest, Op, Room, op},
    design::v1::{Review, Severity},
    time::{now_millis, timestamp},
};
use charrette_runtime::id;
use clap::builder::BoolishValueParser;

use crate::{
    file,
    server::{Server, ServerArgs},
    source, terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The design: a file in any format that is read, a folder to scan, or - for standard input
    #[arg(required_unless_present = "room")]
    file: Option<PathBuf>,

    /// Review this room, named by its id, link or title, in place of a file
    #[arg(long, env = "CHARRETTE_REVIEW_ROOM", value_name = "ROOM", conflicts_with = "file")]
    room: Option<String>,

    #[command(flatten)]
    page: source::PageArg,

    /// Also say what stops if this component or group fails
    #[arg(long, env = "CHARRETTE_WITHOUT", value_name = "NAME")]
    without: Option<String>,

    /// Print the review as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    /// First record, in the room or the Room JSON file, a decision to live with this rule's finding
    #[arg(long, env = "CHARRETTE_ACCEPT", value_name = "RULE", requires = "reason")]
    accept: Option<String>,

    /// Why the finding is accepted
    #[arg(long, env = "CHARRETTE_REASON", value_name = "TEXT", requires = "accept")]
    reason: Option<String>,

    /// A component of the finding to accept, where its rule has several. It may be repeated
    #[arg(long, env = "CHARRETTE_ABOUT", value_name = "NAME", requires = "accept")]
    about: Vec<String>,

    #[command(flatten, next_help_heading = "With --room")]
    server: ServerArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (room, review) = match &args.file {
        Some(path) => review_file(args, path)?,
        None => args.server.run(async |server| review_room(args, server).await)?,
    };
    if args.json {
        terminal::json(&review)?;
    } else {
        report::print(&room, &review, args.without.as_deref().unwrap_or_default());
    }
    let errors = review.findings.iter().filter(|it| it.severity() == Severity::Error).count();
    ensure!(errors == 0, "the review found {}", count(errors, "error"));
    Ok(())
}

fn review_file(args: &Args, path: &Path) -> anyhow::Result<(Room, Review)> {
    source::check_is_no_title(path, "to review a room, name it with --room")?;
    let room = match args.accept.as_ref().zip(args.reason.as_ref()) {
        Some((rule, reason)) => accept_in_file(path, rule, &args.about, reason)?,
        None => source::design(path, &args.page)?,
    };
    let review = match &args.without {
        Some(part) => charrette_review::review_without(&room, part)?,
        None => charrette_review::review(&room),
    };
    Ok((room, review))
}

fn accept_in_file(path: &Path, rule: &str, about: &[String], reason: &str) -> anyhow::Result<Room> {
    let room = source::room_file(path)?;
    let decision = charrette_review::acceptance(&room, rule, about, reason)?;
    let ops = [Op { op: Some(op::Op::SetDecision(decision)) }];
    let now = Some(timestamp(now_millis()));
    let room = apply_ops_at(&room, &ops, &id::new(), now, &NoLayout)?.room;
    file::write(path, &charrette_formats::export(&room, ExportFormat::Json)?)?;
    Ok(room)
}

async fn review_room(args: &Args, server: &Server) -> anyhow::Result<(Room, Review)> {
    let client = server.client()?;
    let room_id = client.find_room(args.room.as_deref().unwrap_or_default()).await?;
    if let Some((rule, reason)) = args.accept.clone().zip(args.reason.clone()) {
        let (room_id, ids, request_id) = (room_id.clone(), args.about.clone(), id::new());
        client
            .accept_finding(&AcceptFindingRequest {
                room_id,
                rule,
                ids,
                reason,
                request_id,
                ..Default::default()
            })
            .await?;
    }
    let review = client.review(&room_id, args.without.as_deref().unwrap_or_default()).await?;
    Ok((client.room(&room_id).await?, review))
}
