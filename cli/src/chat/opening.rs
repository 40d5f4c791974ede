//! Finds or makes the room and the session that a chat is in.

use std::cmp::Reverse;

use anyhow::Context;
use charrette_proto::{
    canvas::v1::{Change, ListRoomsResponse, ListTemplatesResponse, Room, RoomInfo},
    session::v1::{ListSessionsResponse, Session},
};
use futures::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;
use reqwest::Method;
use serde_json::json;

use super::{
    Args,
    client::{Client, Refusal},
    show,
    title::title,
};

/// `--continue` looks for a conversation in this many of the most recently changed rooms.
const RECENT_ROOMS: usize = 100;
const PARALLEL_REQUESTS: usize = 8;

#[derive(Debug)]
pub struct Opening {
    place: Place,
    import: Option<Import>,
}

#[derive(Debug)]
enum Place {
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
}

impl Opening {
    pub fn new(args: &Args) -> anyhow::Result<Self> {
        let place = match (&args.session_id, &args.room) {
            (Some(id), _) => Place::Session(id.clone()),
            (_, Some(id)) => Place::Room(id.clone()),
            _ if args.resume => Place::Latest,
            _ => Place::NewRoom { template: args.template.clone() },
        };
        let import = args.import.as_deref().map(|path| {
            let name = path.display().to_string();
            let stem = path.file_stem().unwrap_or_default().display().to_string();
            let contents =
                crate::source::read(path).with_context(|| format!("cannot read {name}"))?;
            anyhow::Ok(Import { name, stem, contents })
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

    /// With no wish about edits, a new session is add-only, and one that is picked up keeps its
    /// stored setting although this chat will approve no edits.
    pub async fn open(
        self,
        client: &Client,
        prompt: Option<&str>,
        wants_edits: Option<bool>,
    ) -> anyhow::Result<Session> {
        let allow_edits = wants_edits.unwrap_or(false);
        let settings = json!({"allowEdits": allow_edits});
        let start_in = async |room_id: &str| {
            client.post(&["rooms", room_id, "sessions"]).body(&settings).json::<Session>().await
        };
        let pick_up = async |id: &str| {
            let session: Session = client.get(&["sessions", id]).json().await?;
            if wants_edits.is_some_and(|wanted| wanted != session.allow_edits) {
                client.request(Method::PATCH, &["sessions", id]).body(&settings).send().await?;
            }
            anyhow::Ok(Session { allow_edits, ..session })
        };

        let session = match &self.place {
            Place::NewRoom { template } => {
                let file = self.import.as_ref().map(|import| import.stem.as_str());
                let title = title(file.or(prompt).filter(|_| template.is_none()).unwrap_or(""));
                start_in(&create_room(client, &title, template.as_deref()).await?.id).await?
            }
            Place::Room(id) => start_in(id).await?,
            Place::Session(id) => pick_up(id).await?,
            Place::Latest => pick_up(&latest_session(client).await?).await?,
        };
        if let Some(import) = self.import {
            let imported = import.add_to(client, &session.room_id).await;
            if imported.is_err() && matches!(self.place, Place::NewRoom { .. }) {
                // The import's failure is the one to report.
                client.request(Method::DELETE, &["rooms", &session.room_id]).send().await.ok();
            }
            imported?;
        }
        if !matches!(self.place, Place::NewRoom { template: None }) {
            show::room(&client.get(&["rooms", &session.room_id]).json().await?);
        }
        Ok(session)
    }
}

impl Import {
    async fn add_to(self, client: &Client, room_id: &str) -> anyhow::Result<()> {
        let request = client.post(&["rooms", room_id, "import"]).file(self.contents);
        let change: Change =
            request.json().await.with_context(|| format!("cannot import {}", self.name))?;
        show::change(&change);
        Ok(())
    }
}

async fn create_room(client: &Client, title: &str, template: Option<&str>) -> anyhow::Result<Room> {
    let body = json!({"title": title, "template": template.unwrap_or_default()});
    let created = client.post(&["rooms"]).body(&body).json().await;
    let (Err(error), Some(template)) = (&created, template) else { return created };
    if !error.is::<Refusal>() {
        return created;
    }
    let known: ListTemplatesResponse = client.get(&["templates"]).json().await?;
    let mut ids = known.templates.iter().map(|known| &known.id);
    anyhow::ensure!(
        ids.clone().any(|id| id == template),
        "there is no template `{template}`; choose from {}",
        ids.join(", ")
    );
    created
}

async fn latest_session(client: &Client) -> anyhow::Result<String> {
    let mut rooms = all_rooms(client).await?;
    rooms.sort_by_key(|room| Reverse(room.updated_at));
    let pages = stream::iter(rooms.iter().take(RECENT_ROOMS)).map(|room| {
        let request = client.get(&["rooms", &room.id, "sessions"]).query("pageSize", "200");
        request.json::<ListSessionsResponse>()
    });
    let pages: Vec<_> = pages.buffer_unordered(PARALLEL_REQUESTS).try_collect().await?;
    let sessions = pages.into_iter().flat_map(|page| page.sessions);
    let latest = sessions.max_by_key(|session| session.updated_at);
    Ok(latest.context("there is no conversation to continue yet")?.id)
}

async fn all_rooms(client: &Client) -> anyhow::Result<Vec<RoomInfo>> {
    let (mut rooms, mut token) = (Vec::new(), String::new());
    loop {
        let request = client.get(&["rooms"]).query("pageSize", "200").query("pageToken", &token);
        let page: ListRoomsResponse = request.json().await?;
        rooms.extend(page.rooms);
        token = page.next_page_token;
        if token.is_empty() {
            return Ok(rooms);
        }
    }
}
