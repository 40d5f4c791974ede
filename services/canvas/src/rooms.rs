//! What callers can do with rooms. Every method checks the caller's role.

mod contents;
mod create;
mod export;
mod history;
mod members;
mod queue;
mod write;

use charrette_auth::User;
use charrette_proto::canvas::v1::{ListRoomsResponse, MemberRole, Room, RoomInfo};
use charrette_proto::time::now_millis;
use charrette_runtime::id;
use charrette_runtime::page::PageSize;

use self::contents::Contents;
use self::create::Templates;
use self::queue::Queues;
pub use self::write::{Source, Write};
use crate::Settings;
use crate::error::{Error, Result};
use crate::store::{Access, Head, Store};
use crate::watch::Feeds;
use crate::workers::Workers;

/// A user at the door of a room.
#[derive(Clone, Debug)]
pub struct Visit {
    pub user: User,
    pub room_id: String,
}

impl Visit {
    /// Refuses an id that no room can have, so that it never reaches the database.
    pub fn new(user: User, room_id: &str) -> Result<Self> {
        let well_formed = id::is_well_formed(room_id);
        well_formed.then(|| Self { user, room_id: room_id.into() }).ok_or(Error::RoomNotFound)
    }
}

pub struct Rooms {
    store: Store,
    feeds: Feeds,
    contents: Contents,
    queues: Queues,
    templates: Templates,
    workers: Workers,
}

impl Rooms {
    pub fn new(store: Store, feeds: Feeds, settings: &Settings) -> Self {
        Self {
            contents: Contents::new(store.clone(), u64::from(settings.room_cache_mib) << 20),
            store,
            feeds,
            queues: Queues::default(),
            templates: Templates::default(),
            workers: Workers::new(settings.room_workers),
        }
    }

    /// The visitor's standing, if it is at least `needed`. It costs one query.
    pub async fn access(&self, visit: &Visit, needed: MemberRole) -> Result<Access> {
        self.store.access(&visit.room_id, &visit.user, needed).await
    }

    /// The room at `version`, or as it is now.
    pub async fn get(&self, visit: &Visit, version: Option<i64>) -> Result<Room> {
        let Head { info, .. } = self.head(visit).await?;
        let version = known_version(version, info.version)?;
        let contents = self.contents.at(&info.id, version, info.version).await?;
        Ok(whole_room(info, Room::clone(&contents)))
    }

    pub async fn list(
        &self,
        user: &User,
        external_id: &str,
        size: PageSize,
        before: Option<&str>,
    ) -> Result<ListRoomsResponse> {
        let mut rooms = self.store.rooms(user, external_id, before, size.limit()).await?;
        let next_page_token = size.cut(&mut rooms, |room| room.id.clone());
        Ok(ListRoomsResponse { rooms, next_page_token })
    }

    pub async fn update(&self, visit: &Visit, title: Option<&str>) -> Result<Room> {
        self.access(visit, MemberRole::Editor).await?;
        if let Some(title) = title {
            self.store.rename(&visit.room_id, title_or(title, UNTITLED), now_millis()).await?;
        }
        self.get(visit, None).await
    }

    pub async fn delete(&self, visit: &Visit) -> Result<()> {
        self.access(visit, MemberRole::Owner).await?;
        self.store.delete(&visit.room_id).await?;
        self.contents.forget(&visit.room_id);
        self.feeds.announce(&visit.room_id);
        Ok(())
    }

    /// Those of the ids that name no room.
    pub async fn missing(&self, mut room_ids: Vec<String>) -> Result<Vec<String>> {
        let possible = room_ids.iter().map(String::as_str).filter(|id| id::is_well_formed(id));
        let existing = self.store.existing(&possible.collect::<Vec<_>>()).await?;
        room_ids.retain(|id| !existing.contains(id));
        Ok(room_ids)
    }

    async fn head(&self, visit: &Visit) -> Result<Head> {
        self.store.head(&visit.room_id, &visit.user).await?.ok_or(Error::RoomNotFound)
    }
}

const UNTITLED: &str = "Untitled";

fn title_or<'a>(title: &'a str, fallback: &'a str) -> &'a str {
    if title.trim().is_empty() { fallback } else { title }
}

/// The version that was asked for, or the current one if none was.
pub fn known_version(asked: Option<i64>, current: i64) -> Result<i64> {
    match asked {
        Some(asked) if !(0..=current).contains(&asked) => {
            Err(Error::UnknownVersion { asked, current })
        }
        _ => Ok(asked.unwrap_or(current)),
    }
}

fn whole_room(info: RoomInfo, contents: Room) -> Room {
    let RoomInfo { id, title, external_id, owner, role, created_at, updated_at, .. } = info;
    Room { id, title, external_id, owner, role, created_at, updated_at, ..contents }
}
