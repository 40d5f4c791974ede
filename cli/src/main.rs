//! The `charrette` command.
//!
//! Each subcommand is a module with its `Args` and a `run`. It exits with 0 on success, 1 on
//! failure, after one line on standard error, and 2 when the command line is wrong.

mod doctor;
mod terminal;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

/// An AI system-design agent: describe a system, approve a plan, get a diagram
#[derive(Debug, Parser)]
#[command(name = "charrette", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Check keys, models and the database
    Doctor(doctor::Args),
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Doctor(args) => block_on(doctor::run(args)),
    }
}

/// Runs a subcommand that is async. The others start no threads.
fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(command);
    // A thread that is blocked on standard input, or still in a layout, must not hold the exit.
    runtime.shutdown_background();
    outcome
}

fn main() -> ExitCode {
    match Cli::parse().command.map_or(Ok(()), run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("charrette: {}", terminal::one_line(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// Whoever read our output has had enough, as in `charrette convert … | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
