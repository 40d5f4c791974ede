//! Finds or makes the room and the session that a chat is in.

use std::{cmp::Reverse, path::Path};

use anyhow::Context;
use charrette_client::Client;
use charrette_diagram::titles;
use charrette_proto::{
    Reason,
    canvas::v1::{CreateRoomRequest, Room},
    session::v1::{CreateSessionRequest, Session, UpdateSessionRequest},
};
use futures::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;

use super::show;
use crate::terminal;

/// `--continue` looks for a conversation in this many of the most recently changed rooms.
const RECENT_ROOMS: usize = 100;
const PARALLEL_REQUESTS: usize = 8;

#[derive(Debug)]
pub struct Opening {
    place: Place,
    import: Option<Import>,
}

#[derive(Debug)]
pub enum Place {
    NewRoom { template: Option<String> },
    Room(String),
    Session(String),
    Latest,
}

#[derive(Debug)]
struct Import {
    name: String,
    stem: String,
    contents: Vec<u8>,
    page: String,
}

impl Opening {
    pub fn new(place: Place, import: Option<&Path>, page: &str) -> anyhow::Result<Self> {
        let import = import.map(|path| {
            let name = path.display().to_string();
            let stem = path.file_stem().unwrap_or_default().display().to_string();
            let contents =
                crate::source::read(path).with_context(|| format!("cannot read {name}"))?;
            anyhow::Ok(Import { name, stem, contents, page: page.to_owned() })
        });
        Ok(Self { place, import: import.transpose()? })
    }

    /// Whether the chat picks up a conversation that has already begun.
    pub fn resumes(&self) -> bool {
        matches!(self.place, Place::Session(_) | Place::Latest)
    }

    /// Whether the chat starts from nothing.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self { place: Place::NewRoom { template: None }, import: None })
    }

    /// A new room is named after `subject` until a plan names it.
    ///
    /// If `wants_edits` is `None`, this chat approves no edits: a new session is add-only, and a
    /// resumed one keeps its stored setting.
    pub async fn open(
        self,
        client: &Client,
        subject: Option<&str>,
        wants_edits: Option<bool>,
    ) -> anyhow::Result<Session> {
        let allow_edits = wants_edits.unwrap_or(false);
        let start_in = async |room_id: &str| {
            let request =
                CreateSessionRequest { room_id: room_id.into(), allow_edits, ..Default::default() };
            client.create_session(&request).await
        };
        let resume = async |id: &str| {
            let session = client.session(id).await?;
            if wants_edits.is_some_and(|wanted| wanted != session.allow_edits) {
                let update = UpdateSessionRequest {
                    session_id: id.into(),
                    allow_edits: wants_edits,
                    ..Default::default()
                };
                client.update_session(&update).await?;
            }
            anyhow::Ok(Session { allow_edits, ..session })
        };

        let session = match &self.place {
            Place::NewRoom { template } => {
                let file = self.import.as_ref().map(|import| import.stem.as_str());
                let title = file.or(subject).filter(|_| template.is_none()).unwrap_or("");
                let request = CreateRoomRequest {
                    title: room_title(title),
                    template: template.clone().unwrap_or_default(),
                    provisional_title: file.is_none() && template.is_none(),
                    ..Default::default()
                };
                start_in(&create_room(client, request).await?.id).await?
            }
            Place::Room(name) => start_in(&client.find_room(name).await?).await?,
            Place::Session(id) => resume(id).await?,
            Place::Latest => resume(&latest_session(client).await?).await?,
        };
        if let Some(import) = self.import {
            let imported = import.add_to(client, &session.room_id).await;
            if imported.is_err() && matches!(self.place, Place::NewRoom { .. }) {
                // The import's failure is the one to report.
                client.delete_room(&session.room_id).await.ok();
            }
            imported?;
        }
        if !matches!(self.place, Place::NewRoom { template: None }) {
            show::room(&client.room(&session.room_id).await?);
        }
        Ok(session)
    }
}

impl Import {
    async fn add_to(self, client: &Client, room_id: &str) -> anyhow::Result<()> {
        let change = client.import_page(room_id, self.contents, &self.page).await;
        show::change(&change.with_context(|| format!("cannot import {}", self.name))?);
        Ok(())
    }
}

fn room_title(text: &str) -> String {
    titles::for_room(&terminal::one_line(text.trim().lines().next().unwrap_or_default()))
}

/// If the template is unknown, the error lists those that exist.
async fn create_room(client: &Client, mut request: CreateRoomRequest) -> anyhow::Result<Room> {
    let mut created = client.create_room(&request).await;
    if request.provisional_title && created.as_ref().is_err_and(|it| it.is_for(Reason::BadField)) {
        // A server of version 0.1.0 refuses the field.
        request.provisional_title = false;
        created = client.create_room(&request).await;
    }
    let template = request.template;
    if !template.is_empty() && created.as_ref().is_err_and(|error| error.refusal().is_some()) {
        let known = client.templates().await?;
        anyhow::ensure!(
            known.iter().any(|known| known.id == template),
            "there is no template `{template}`; choose from {}",
            known.iter().map(|known| &known.id).join(", ")
        );
    }
    Ok(created?)
}

async fn latest_session(client: &Client) -> anyhow::Result<String> {
    let mut rooms = client.rooms().await?;
    rooms.sort_by_key(|room| Reverse(room.updated_at));
    let lists = stream::iter(rooms.iter().take(RECENT_ROOMS)).map(|room| client.sessions(&room.id));
    let sessions: Vec<_> = lists.buffer_unordered(PARALLEL_REQUESTS).try_concat().await?;
    let latest = sessions.into_iter().max_by_key(|session| session.updated_at);
    Ok(latest.context("there is no conversation to continue yet")?.id)
}
