//! `charrette doctor`: checks keys, models and the database, one line each.

use std::{
    io::{self, Write},
    time::Duration,
};

use charrette_agent::Thinking;
use charrette_model_gateway::{Finding, Probe, diagnose_with};
use charrette_store::{Database, DatabaseArgs, Fault, FaultKind, OpenError, Schema};
use console::style;

use crate::terminal;

/// The services that keep data.
const SCHEMAS: [&str; 2] = ["canvas", "session"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Do not ask the models anything; a call counts against a free quota
    #[arg(long, env = "CHARRETTE_NO_CALLS", value_parser = clap::builder::FalseyValueParser::new())]
    no_calls: bool,

    /// How long each model may take to answer
    #[arg(long, env = "CHARRETTE_DOCTOR_TIMEOUT", value_name = "TIME", default_value = "2m")]
    #[arg(value_parser = humantime::parse_duration)]
    timeout: Duration,

    /// How hard the model thinks in planning
    #[arg(long, env = "CHARRETTE_PLAN_THINKING", value_name = "LEVEL", default_value = "medium")]
    plan_thinking: Thinking,

    #[command(flatten)]
    models: charrette_model_gateway::Config,

    #[command(flatten)]
    database: DatabaseArgs,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let probe = if args.no_calls { Probe::Never } else { Probe::Within(args.timeout) };
    let agent = charrette_agent::Config { plan_thinking: args.plan_thinking, ..Default::default() };
    let request = charrette_agent::trial_request(&agent);
    let (mut findings, database) =
        tokio::join!(diagnose_with(&args.models, probe, &request), check_database(&args.database));
    findings.push(Finding { subject: "database".to_owned(), result: database });

    let width = findings.iter().map(|finding| finding.subject.chars().count()).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    for Finding { subject, result } in &findings {
        let (mark, text) = match result {
            Ok(found) => (style("ok  ").green(), found),
            Err(fix) => (style("FAIL").red().bold(), fix),
        };
        writeln!(
            out,
            "{mark}  {:width$}  {}",
            terminal::one_line(subject),
            terminal::one_line(text)
        )?;
    }
    let failed = findings.iter().filter(|finding| finding.result.is_err()).count();
    anyhow::ensure!(failed == 0, "{failed} of {} checks failed", findings.len());
    Ok(())
}

/// Opens each service's database as the service does, but applies no migration, and checks it.
async fn check_database(args: &DatabaseArgs) -> Result<String, String> {
    let url = args.url();
    let fix = |error: OpenError| {
        let fix = match (&error, url) {
            (OpenError::NoHome | OpenError::UnknownScheme | OpenError::InMemory, _) => {
                return error.to_string();
            }
            (OpenError::File(fault), _) => return with_remedy(fault),
            (_, None) => "check the folder's rights and files, or pass another with --data",
            (_, Some(_)) => "check --database-url, its user's rights, and that the server runs",
        };
        format!("{:#}; {fix}", anyhow::Error::from(error))
    };
    if url.is_none() {
        let folder = args.data_folder().map_err(fix)?;
        // With both gone, it is a fresh start.
        if let [Some(lost), None] | [None, Some(lost)] =
            SCHEMAS.map(|name| Database::lost_file(&folder, name))
        {
            let lost = lost.display();
            return Err(format!(
                "{lost} is missing or empty; restore it from a backup before starting"
            ));
        }
    }
    for name in SCHEMAS {
        let database = Database::open(args, Schema { name, migrations: &[] }).await.map_err(fix)?;
        let checked = database.check().await;
        database.close().await;
        checked.map_err(|fault| with_remedy(&fault))?;
    }
    Ok(match url {
        None => format!("SQLite in {}", args.data_folder().map_err(fix)?.display()),
        Some(url) if url.starts_with("sqlite:") => "SQLite at --database-url".to_owned(),
        Some(_) => "PostgreSQL at --database-url".to_owned(),
    })
}

fn with_remedy(fault: &Fault) -> String {
    let remedy = match fault.kind() {
        FaultKind::Full => "free some space",
        FaultKind::Damaged => "restore it from a backup, or start afresh with another --data",
        FaultKind::Unreadable | FaultKind::Unwritable => "check its rights, quota and disk",
    };
    format!("{fault}; {remedy}")
}
