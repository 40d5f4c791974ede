//! `charrette eval`: scores the configured designer on labelled conversations.

mod case;
mod links;
mod play;
mod report;
mod score;

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Context;
use charrette_client::Client;
use charrette_proto::design::v1::{Designer, DesignerKind};
use charrette_runtime::termination;
use charrette_store::DatabaseArgs;

use self::{case::Case, report::Report};
use crate::{
    chat::Interrupted,
    suite::{Purpose, Suite, SuiteArgs},
    terminal,
};

#[derive(Debug, clap::Args)]
#[group(id = "eval")]
pub struct Args {
    /// Run only the first N conversations
    #[arg(long, env = "CHARRETTE_EVAL_LIMIT", value_name = "N")]
    limit: Option<NonZeroUsize>,

    /// Run only the conversations with these ids
    #[arg(long, env = "CHARRETTE_EVAL_ONLY", value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,

    /// A TOML file of your own conversations, run instead of the bundled ones
    #[arg(long, env = "CHARRETTE_EVAL_CASES", value_name = "FILE")]
    cases: Option<PathBuf>,

    /// Say how many calls the run would make, and stop
    #[arg(long, env = "CHARRETTE_EVAL_DRY_RUN")]
    dry_run: bool,

    /// Also write the scores, and every turn's reply, to this file as JSON
    #[arg(long, env = "CHARRETTE_EVAL_REPORT", value_name = "FILE")]
    report: Option<PathBuf>,

    #[command(flatten)]
    suite: SuiteArgs,
}

pub async fn run(mut args: Args) -> anyhow::Result<()> {
    let mut cases = case::load(args.cases.as_deref(), &args.only)?;
    cases.truncate(args.limit.map_or(usize::MAX, NonZeroUsize::get));

    // The rooms of a run do not belong among the user's own.
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    args.suite.database = DatabaseArgs { data: Some(scratch.path().into()), ..Default::default() };
    let interrupted = termination()?;
    let token = args.suite.local_token();
    let suite = Suite::start(args.suite, Purpose::Command).await?;
    terminal::say(&forecast(&cases, suite.designer()));
    if args.dry_run {
        return suite.stop().await;
    }

    let client = Client::new(suite.url().parse()?, token)?;
    let mut report = Report::new(suite.designer());
    let outcome = tokio::select! {
        outcome = play_all(&client, &cases, &mut report) => outcome,
        () = interrupted => Err(Interrupted.into()),
    };
    // A run that stopped early still reports the conversations that it finished.
    terminal::say(&report.summary());
    let saved = args.report.map_or(Ok(()), |path| report.save(&path));
    outcome.and(saved).and(suite.stop().await)
}

async fn play_all(client: &Client, cases: &[Case], report: &mut Report) -> anyhow::Result<()> {
    for case in cases {
        let played = play::play(client, case).await.with_context(|| format!("in {}", case.id))?;
        terminal::say(&report.add(case, &played));
    }
    Ok(())
}

fn forecast(cases: &[Case], designer: &Designer) -> String {
    let turns = || cases.iter().flat_map(|case| &case.turns);
    let calls = match designer.kind() {
        DesignerKind::BuiltIn => "no model calls".to_owned(),
        DesignerKind::Model | DesignerKind::Unspecified => format!(
            "about {} model calls, and at most {} plus the retries of calls that fail",
            turns().map(case::Turn::usual_calls).sum::<usize>(),
            turns().map(case::Turn::most_calls).sum::<usize>(),
        ),
    };
    format!(
        "Designer: {}\nConversations: {}. Turns: {}. This makes {calls}.\n",
        terminal::designer(designer),
        cases.len(),
        turns().count(),
    )
}
