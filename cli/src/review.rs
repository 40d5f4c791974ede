//! `charrette review`: a design's flaws, its load and what a failure breaks, with no server.

pub mod report;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::ensure;
use charrette_diagram::count;
use charrette_proto::design::v1::Severity;
use clap::builder::BoolishValueParser;

use crate::source;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The design, in any format that can be imported, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Also say what stops if this component or group fails
    #[arg(long, env = "CHARRETTE_WITHOUT", value_name = "NAME")]
    without: Option<String>,

    /// Print the review as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let room = source::import(&args.files, None, "")?;
    let review = match &args.without {
        Some(part) => charrette_review::review_without(&room, part)?,
        None => charrette_review::review(&room),
    };
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&review)?)?;
    } else {
        report::print(&room, &review, args.without.as_deref().unwrap_or_default());
    }
    let errors = review.findings.iter().filter(|it| it.severity() == Severity::Error).count();
    ensure!(errors == 0, "the review found {}", count(errors, "error"));
    Ok(())
}
