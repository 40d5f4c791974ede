//! The `charrette` command.
//!
//! Each subcommand is a module with its `Args` and a `run`. It exits with 0 on success, 1 on
//! failure, after one line on standard error, and 2 when the command line is wrong.

mod adopt;
mod announcement;
mod chat;
mod check;
mod comments;
mod completions;
mod convert;
mod copy;
mod diff;
mod doctor;
mod eval;
mod export;
mod file;
mod history;
mod import;
mod layout;
mod mcp;
mod output;
mod restore;
mod review;
mod rooms;
mod scan;
mod server;
mod share;
mod source;
mod suite;
mod summary;
mod terminal;
mod token;
mod up;
mod view;

use std::{io, process::ExitCode};

use charrette_runtime::Threads;
use clap::{CommandFactory, Parser, Subcommand};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// What a shell reports for a command that SIGINT ended.
const INTERRUPTED: u8 = 130;

/// An AI system-design agent: describe a system, approve a plan, get a diagram
#[derive(Debug, Parser)]
#[command(name = "charrette", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run the whole suite and its web app
    Up(Box<up::Args>),
    /// Hold a design conversation in the terminal
    Chat(Box<chat::Args>),
    /// Give a coding agent Charrette's tools, over MCP on standard input and output
    Mcp(Box<mcp::Args>),
    /// List your rooms, the last edited first
    Rooms(Box<rooms::Args>),
    /// Write a room as files, with no conversation
    Export(Box<export::Args>),
    /// Put a diagram, or the system in a folder, in a room
    Import(Box<import::Args>),
    /// List a room's changes, the latest first
    History(Box<history::Args>),
    /// Make a room as it was at a version, with a new change
    Restore(Box<restore::Args>),
    /// List a room's comments, add one, reply, or resolve a thread
    Comments(Box<comments::Args>),
    /// Copy a room, to try an alternative in
    Copy(Box<copy::Args>),
    /// Merge an alternative into a room, and record the decision
    Adopt(Box<adopt::Args>),
    /// List a room's members, or add or remove people by name or email
    Share(Box<share::Args>),
    /// Mint a token for sign-in
    Token(token::Args),
    /// Convert a diagram to another format, with no server
    Convert(convert::Args),
    /// Draw the system that a repository's deployment files describe, with no server
    Scan(Box<scan::Args>),
    /// Fail if a diagram has drifted from its repository, with no server
    Check(check::Args),
    /// List or draw what changed between two designs: files, folders or rooms
    Diff(Box<diff::Args>),
    /// Place a room's nodes and route its edges, with no server
    Layout(layout::Args),
    /// Find a design's flaws, its load and what a failure breaks, with no server
    Review(Box<review::Args>),
    /// Check keys, models and the database
    Doctor(doctor::Args),
    /// Score the configured model on labelled conversations
    Eval(Box<eval::Args>),
    /// Print a shell's completion script
    Completions(completions::Args),
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Up(args) => args.threads.block_on(up::run(args.suite)),
        Command::Chat(args) => Threads::BESIDE_TERMINAL.block_on(chat::run(*args)),
        Command::Mcp(args) => Threads::BESIDE_TERMINAL.block_on(mcp::run(*args)),
        Command::Rooms(args) => rooms::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Import(args) => import::run(&args),
        Command::History(args) => history::run(&args),
        Command::Restore(args) => restore::run(&args),
        Command::Comments(args) => comments::run(&args),
        Command::Copy(args) => copy::run(&args),
        Command::Adopt(args) => adopt::run(&args),
        Command::Share(args) => share::run(&args),
        Command::Token(args) => token::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Scan(args) => scan::run(*args),
        Command::Check(args) => check::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Layout(args) => layout::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Doctor(args) => Threads::BESIDE_TERMINAL.block_on(doctor::run(args)),
        Command::Eval(args) => Threads::BESIDE_TERMINAL.block_on(eval::run(*args)),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<chat::Interrupted>() => ExitCode::from(INTERRUPTED),
        Err(error) => {
            eprintln!("charrette: {}", terminal::one_line(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// The reader of standard output has closed it, as in `charrette convert … | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_flags_collide_and_each_has_a_variable() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            for flag in command.get_arguments().filter(|argument| !argument.is_positional()) {
                let variable = flag.get_env().and_then(|name| name.to_str()).unwrap_or_default();
                assert!(variable.starts_with("CHARRETTE_"), "{} {flag}", command.get_name());
            }
        }
    }
}
