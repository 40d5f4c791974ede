//! `charrette chat`: a design conversation in the terminal, over the public HTTP API alone.

mod asking;
mod conversation;
mod dialogue;
mod drawing;
mod input;
mod interrupts;
mod labels;
mod opening;
mod outcome;
mod output;
mod progress;
mod proposal;
mod report;
mod show;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use charrette_formats::ImportFormat;
use charrette_proto::session::v1::start_turn_request::Input as TurnInput;
use clap::builder::BoolishValueParser;

pub use self::interrupts::Interrupted;
use self::{
    asking::typed,
    conversation::Conversation,
    input::Input,
    interrupts::Interrupts,
    opening::{Opening, Place},
    output::{Export, Output},
};
use crate::{
    server::{Server, ServerArgs},
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to design, or what to change
    prompt: Option<String>,

    /// Make the plan from this JSON file, or - for standard input, with no model call
    #[arg(long, env = "CHARRETTE_PROPOSAL", value_name = "FILE", conflicts_with = "prompt")]
    proposal: Option<PathBuf>,

    /// Skip the questions and approve the plan; fail if nothing is drawn
    #[arg(short, long, env = "CHARRETTE_YES", value_parser = BoolishValueParser::new())]
    yes: bool,

    /// Write the diagram to this file, in the format that its extension names
    #[arg(short, long, env = "CHARRETTE_OUT", value_name = "FILE")]
    out: Option<PathBuf>,

    /// The format of --out, such as `sequence` or `adr` [default: the one that its extension names]
    #[arg(long, env = "CHARRETTE_CHAT_TO", value_name = "FORMAT", requires = "out")]
    to: Option<String>,

    /// The view to write to --out, such as overview or flow:TITLE [default: everything, or for a
    /// `sequence` the first flow]
    #[arg(long, env = "CHARRETTE_CHAT_VIEW", value_name = "VIEW", requires = "out")]
    view: Option<String>,

    #[command(flatten)]
    picture: crate::output::ThemeArg,

    /// Pick up the latest conversation
    #[arg(short = 'c', long = "continue", env = "CHARRETTE_CONTINUE", group = "start")]
    #[arg(value_parser = BoolishValueParser::new())]
    resume: bool,

    /// Start a new conversation about this room, named by its id, link or title
    #[arg(long, env = "CHARRETTE_ROOM", value_name = "ROOM", group = "start")]
    room: Option<String>,

    /// Pick up this conversation
    #[arg(long = "session", env = "CHARRETTE_SESSION", value_name = "ID", group = "start")]
    session_id: Option<String>,

    /// Start a new room from this template, such as `microservices`
    #[arg(long, env = "CHARRETTE_TEMPLATE", value_name = "ID", group = "start")]
    template: Option<String>,

    #[arg(help = format!("First add this file to the room: {}", ImportFormat::titles()))]
    #[arg(long, env = "CHARRETTE_IMPORT", value_name = "FILE")]
    import: Option<PathBuf>,

    #[command(flatten)]
    page: crate::source::PageArg,

    /// Let plans remove and change what is on the canvas [default when interactive]
    #[arg(long, env = "CHARRETTE_ALLOW_EDITS", value_parser = BoolishValueParser::new())]
    allow_edits: bool,

    /// Let plans only add to the canvas [default with --yes or piped input]
    #[arg(long, env = "CHARRETTE_ADD_ONLY", conflicts_with = "allow_edits")]
    #[arg(value_parser = BoolishValueParser::new())]
    add_only: bool,

    /// At the end, print the room's id and link and the last reply as JSON, and nothing else
    #[arg(long, env = "CHARRETTE_CHAT_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten)]
    server: ServerArgs,
}

impl Args {
    fn output(&self) -> anyhow::Result<Option<Output>> {
        let (format, view) = (self.to.clone(), self.view.clone().unwrap_or_default());
        let theme = self.picture.theme.to_string();
        self.out.clone().map(|path| Output::new(Export { path, format, view, theme })).transpose()
    }

    /// The input of the first turn, if the command line gives one.
    async fn first_input(&self) -> anyhow::Result<Option<TurnInput>> {
        let Some(path) = &self.proposal else { return Ok(self.prompt.clone().map(typed)) };
        ensure!(
            path != Path::new("-") || self.import.as_ref() != Some(path),
            "--proposal and --import cannot both read standard input"
        );
        Ok(Some(TurnInput::Proposal(proposal::read(path).await?)))
    }

    fn place(&self) -> Place {
        match (&self.session_id, &self.room) {
            (Some(id), _) => Place::Session(id.clone()),
            (_, Some(id)) => Place::Room(id.clone()),
            _ if self.resume => Place::Latest,
            _ => Place::NewRoom { template: self.template.clone() },
        }
    }
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    // Check the files first, before a room is made or a model is called.
    let output = args.output()?;
    let first = args.first_input().await?;
    let opening = Opening::new(args.place(), args.import.as_deref(), args.page.name())?;
    let interrupts = Interrupts::listen();
    if args.json {
        terminal::reserve_stdout();
    }

    let server = interrupts.unless_quit(Server::open(&args.server)).await?;
    let talk = talk(&args, &server, opening, first, output, &interrupts);
    let outcome = interrupts.unless_quit(talk).await;
    input::restore_terminal();
    outcome.and(server.close().await)
}

async fn talk(
    args: &Args,
    server: &Server,
    opening: Opening,
    mut first: Option<TurnInput>,
    output: Option<Output>,
    interrupts: &Interrupts,
) -> anyhow::Result<()> {
    let client = server.client()?;
    let info = client.info().await?;
    show::note(&format!("Designer: {}", terminal::designer(&info.designer.unwrap_or_default())));

    let input = Input::detect();
    if args.yes {
        if first.is_none() && !opening.resumes() {
            first = input::everything_piped().await?.map(typed);
        }
        ensure!(first.is_some() || opening.resumes(), "--yes needs a prompt: say what to design");
    } else if first.is_none() && opening.is_blank() {
        // Ask before making the room, so that quitting here leaves no empty one.
        first = dialogue::first_input(input).await?;
        if first.is_none() {
            return Ok(());
        }
    }
    let subject = match &first {
        Some(TurnInput::Message(prompt)) => {
            ensure!(!prompt.text.trim().is_empty(), "the prompt is empty");
            Some(&prompt.text)
        }
        Some(TurnInput::Proposal(it)) => {
            [&it.title, &it.summary].into_iter().find(|it| !it.is_empty())
        }
        _ => None,
    };

    let is_attended = input == Input::Terminal && !args.yes;
    let has_preference = args.allow_edits || args.add_only || is_attended;
    let wants_edits = has_preference.then_some(!args.add_only);
    let session = opening.open(&client, subject.map(String::as_str), wants_edits).await?;
    let mut conversation = Conversation::new(client, session, output, interrupts.clone());
    conversation.catch_up().await?;

    let outcome = match args.yes {
        true => dialogue::unattended(&mut conversation, first).await,
        false => dialogue::attended(&mut conversation, input, first).await,
    };
    show::note(&conversation.ids());
    if args.json {
        return outcome.and(report::print(&conversation, server).await);
    }
    outcome
}
