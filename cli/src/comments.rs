//! `charrette comments`: read a room's threads, and write in them.

mod show;
mod subject;

use anyhow::Context;
use charrette_client::{Client, Thread};
use charrette_proto::canvas::v1::{Comment, CreateCommentRequest, UpdateCommentRequest};
use charrette_runtime::id;
use clap::builder::BoolishValueParser;
use serde_json::json;

use crate::{
    server::{Server, ServerArgs},
    terminal,
};

#[derive(Debug, clap::Args)]
#[command(subcommand_value_name = "ACTION", subcommand_help_heading = "Actions")]
#[command(mut_args(|arg| if arg.is_positional() { arg } else { arg.global(true) }))]
pub struct Args {
    /// The room's id, link or title
    room: String,

    #[command(subcommand)]
    action: Option<Action>,

    /// Print the comments, or the one that was written, as JSON
    #[arg(long, env = "CHARRETTE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(Clone, Debug, clap::Subcommand)]
enum Action {
    /// List the open threads. This is the default
    List {
        /// List the resolved threads too
        #[arg(long, env = "CHARRETTE_COMMENTS_ALL", value_parser = BoolishValueParser::new())]
        all: bool,
    },
    /// Start a thread
    Add {
        /// Plain text, up to 10,000 characters
        text: String,
        /// What it is about: a name, an id, or "A -> B" for a link [default: the room]
        #[arg(long, env = "CHARRETTE_COMMENTS_ON", value_name = "NAME")]
        on: Option<String>,
    },
    /// Reply in a thread, which reopens it
    Reply {
        /// The number or id of any comment in the thread
        comment: String,
        /// Plain text, up to 10,000 characters
        text: String,
    },
    /// Close a thread
    Resolve {
        /// The number or id of any comment in the thread
        comment: String,
    },
    /// Open a resolved thread again
    Reopen {
        /// The number or id of any comment in the thread
        comment: String,
    },
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.server.run(async |server: &Server| {
        let client = server.client()?;
        let room_id = client.find_room(&args.room).await?;
        let room = RoomComments { client, room_id };
        let (comment, done) = match args.action.clone().unwrap_or(Action::List { all: false }) {
            Action::List { all } => return room.list(all, args.json).await,
            Action::Add { text, on } => (room.add(text, on).await?, "Added"),
            Action::Reply { comment, text } => (room.reply(&comment, text).await?, "Replied with"),
            Action::Resolve { comment } => (room.resolve(&comment, true).await?, "Resolved"),
            Action::Reopen { comment } => (room.resolve(&comment, false).await?, "Reopened"),
        };
        if args.json {
            return terminal::json(&comment);
        }
        terminal::say(&format!("{done} #{} on {}.", comment.number, show::subject(&comment)));
        Ok(())
    })
}

struct RoomComments {
    client: Client,
    room_id: String,
}

impl RoomComments {
    async fn list(&self, all: bool, as_json: bool) -> anyhow::Result<()> {
        let comments = self.client.comments(&self.room_id, (!all).then_some(false)).await?;
        if as_json {
            return terminal::json(&json!({"comments": comments}));
        }
        match (comments.is_empty(), all) {
            (true, true) => eprintln!("The room has no comments."),
            (true, false) => eprintln!("No thread is open. `list --all` shows resolved ones."),
            (false, _) => {
                let room = self.client.room(&self.room_id).await?;
                let threads = Thread::all_in(comments);
                let people = self.client.people(threads.iter().flat_map(Thread::users).collect());
                terminal::say(&show::threads(&room, &threads, &people.await?));
            }
        }
        Ok(())
    }

    async fn add(&self, text: String, on: Option<String>) -> anyhow::Result<Comment> {
        let on = match on {
            Some(name) => subject::find(&self.client.room(&self.room_id).await?, &name)?,
            None => String::new(),
        };
        self.create(CreateCommentRequest { text, on, ..Default::default() }).await
    }

    async fn reply(&self, comment: &str, text: String) -> anyhow::Result<Comment> {
        let reply_to = self.thread_of(comment).await?;
        self.create(CreateCommentRequest { text, reply_to, ..Default::default() }).await
    }

    async fn create(&self, request: CreateCommentRequest) -> anyhow::Result<Comment> {
        let (room_id, request_id) = (self.room_id.clone(), id::new());
        let request = CreateCommentRequest { room_id, request_id, ..request };
        Ok(self.client.create_comment(&request).await?)
    }

    async fn resolve(&self, comment: &str, resolved: bool) -> anyhow::Result<Comment> {
        let request = UpdateCommentRequest {
            room_id: self.room_id.clone(),
            comment_id: self.thread_of(comment).await?,
            text: None,
            resolved: Some(resolved),
        };
        Ok(self.client.update_comment(&request).await?)
    }

    /// The id of the first comment in the thread of the one that has this number or id.
    async fn thread_of(&self, name: &str) -> anyhow::Result<String> {
        let number = name.trim_start_matches('#').parse().ok();
        let mut comments = self.client.comments(&self.room_id, None).await?.into_iter();
        let found = comments.find(|comment| comment.id == name || Some(comment.number) == number);
        let Comment { id, reply_to, .. } =
            found.with_context(|| format!("the room has no comment {name}"))?;
        Ok(if reply_to.is_empty() { id } else { reply_to })
    }
}
