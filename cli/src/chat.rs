//! `charrette chat`: a design conversation in the terminal, over the public HTTP API alone.

mod asking;
mod conversation;
mod dialogue;
mod input;
mod interrupts;
mod opening;
mod output;
mod progress;
mod show;

use std::path::PathBuf;

use anyhow::ensure;
use charrette_auth::Secret;
use charrette_client::{Client, Url};
use charrette_formats::ImportFormat;
use clap::builder::BoolishValueParser;

pub use self::interrupts::Interrupted;
use self::{
    conversation::Conversation,
    input::Input,
    interrupts::Interrupts,
    opening::{Opening, Place},
    output::Output,
};
use crate::{
    suite::{Purpose, Suite, SuiteArgs},
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to design, or what to change
    prompt: Option<String>,

    /// Skip the questions and approve the plan; fail if nothing is drawn
    #[arg(short, long, env = "CHARRETTE_YES", value_parser = BoolishValueParser::new())]
    yes: bool,

    /// Write the diagram to this file, in the format that its extension names
    #[arg(short, long, env = "CHARRETTE_OUT", value_name = "FILE")]
    out: Option<PathBuf>,

    /// Pick up the latest conversation
    #[arg(short = 'c', long = "continue", env = "CHARRETTE_CONTINUE", group = "start")]
    #[arg(value_parser = BoolishValueParser::new())]
    resume: bool,

    /// Start a new conversation about this room
    #[arg(long, env = "CHARRETTE_ROOM", value_name = "ID", group = "start")]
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

    /// Let plans remove and change what is on the canvas [default when interactive]
    #[arg(long, env = "CHARRETTE_ALLOW_EDITS", value_parser = BoolishValueParser::new())]
    allow_edits: bool,

    /// Let plans only add to the canvas [default with --yes or piped input]
    #[arg(long, env = "CHARRETTE_ADD_ONLY", conflicts_with = "allow_edits")]
    #[arg(value_parser = BoolishValueParser::new())]
    add_only: bool,

    /// Talk to this server [default: run the suite here, with the flags of `up`]
    #[arg(long, env = "CHARRETTE_SERVER", value_name = "URL", value_parser = server_url)]
    server: Option<Url>,

    /// The bearer token to sign in with
    #[arg(long, env = "CHARRETTE_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    token: Option<Secret>,

    #[command(flatten)]
    suite: SuiteArgs,
}

impl Args {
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
    let output = args.out.as_deref().map(Output::new).transpose()?;
    let opening = Opening::new(args.place(), args.import.as_deref())?;
    let interrupts = Interrupts::listen();

    let (server, suite) = match &args.server {
        Some(server) => (server.clone(), None),
        None => {
            let start = Suite::start(args.suite.clone(), Purpose::Command);
            let suite = interrupts.unless_quit(start).await?;
            (suite.url().parse()?, Some(suite))
        }
    };
    let token = args.token.clone().or_else(|| suite.as_ref()?.local_token());
    let talk = async {
        let client = Client::new(server, token)?;
        talk(&args, client, opening, output, &interrupts).await
    };
    let outcome = interrupts.unless_quit(talk).await;
    input::restore_terminal();
    match suite {
        Some(suite) => outcome.and(suite.stop().await),
        None => outcome,
    }
}

async fn talk(
    args: &Args,
    client: Client,
    opening: Opening,
    output: Option<Output>,
    interrupts: &Interrupts,
) -> anyhow::Result<()> {
    let info = client.info().await?;
    show::note(&format!("Designer: {}", terminal::designer(&info.designer.unwrap_or_default())));

    let input = Input::detect();
    let mut prompt = args.prompt.clone();
    if args.yes {
        if prompt.is_none() && !opening.resumes() {
            prompt = input::everything_piped().await?;
        }
        ensure!(prompt.is_some() || opening.resumes(), "--yes needs a prompt: say what to design");
    } else if prompt.is_none() && opening.is_blank() {
        // Ask before making the room, so that quitting here leaves no empty one.
        let Some(first) = dialogue::first_message(input).await? else { return Ok(()) };
        prompt = Some(first);
    }
    ensure!(prompt.as_deref().is_none_or(|text| !text.trim().is_empty()), "the prompt is empty");

    let is_attended = input == Input::Terminal && !args.yes;
    let has_preference = args.allow_edits || args.add_only || is_attended;
    let wants_edits = has_preference.then_some(!args.add_only);
    let session = opening.open(&client, prompt.as_deref(), wants_edits).await?;
    let mut conversation = Conversation::new(client, session, output, interrupts.clone());
    conversation.catch_up().await?;

    let outcome = match args.yes {
        true => dialogue::unattended(&mut conversation, prompt).await,
        false => dialogue::attended(&mut conversation, input, prompt).await,
    };
    show::note(&conversation.ids());
    outcome
}

fn server_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("expected a URL such as http://127.0.0.1:7420")
}
