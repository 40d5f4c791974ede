//! What callers can do with rooms. Every method checks the caller's role.

mod adopt;
mod cache;
mod comments;
mod compute;
mod contents;
mod copy;
mod create;
mod export;
mod history;
mod import;
mod list;
mod members;
mod queue;
mod review;
mod undo;
mod view;
mod write;

use charrette_proto::canvas::v1::{FindMissingRoomsResponse, MemberRole, Room, RoomInfo};
use charrette_proto::time::now_millis;
use charrette_runtime::{id, offload};
use prost::Message;

pub use self::compute::Source;
use self::contents::Contents;
use self::create::Templates;
pub use self::history::Baseline;
pub use self::import::{Import, Upload};
use self::queue::Queues;
pub use self::write::Write;
use crate::config::Settings;
use crate::error::{Error, Result};
use crate::request::{Caller, known_version};
use crate::store::{Access, Head, Store};
use crate::watch::Feeds;
use crate::workers::Workers;

pub struct Rooms {
    store: Store,
    feeds: Feeds,
    contents: Contents,
    queues: Queues,
    templates: Templates,
    workers: Workers,
}

impl Rooms {
    pub fn new(store: Store, feeds: Feeds, settings: &Settings, sign_in: bool) -> Self {
        Self {
            contents: Contents::new(store.clone(), u64::from(settings.room_cache_mib) << 20),
            store,
            feeds,
            queues: Queues::default(),
            templates: Templates::default(),
            workers: Workers::new(settings.room_workers, sign_in),
        }
    }

    /// The caller's access, if their role is at least `needed`. It costs one query.
    pub async fn access(&self, caller: &Caller, needed: MemberRole) -> Result<Access> {
        self.store.access(&caller.room_id, &caller.user, needed).await
    }

    /// The room at `version`, or as it is now.
    pub async fn get(&self, caller: &Caller, version: Option<i64>) -> Result<Room> {
        let Head { info, .. } = self.head(caller).await?;
        let version = known_version(version, info.version)?;
        let contents = self.contents.at(&info.id, version, info.version).await?;
        let copy = offload::if_large(contents.encoded_len(), move || Room::clone(&contents));
        Ok(whole_room(info, copy.await?))
    }

    pub async fn update(&self, caller: &Caller, title: Option<&str>) -> Result<Room> {
        self.access(caller, MemberRole::Editor).await?;
        if let Some(title) = title {
            let (provisional, title) = (title.trim().is_empty(), title_or(title, UNTITLED));
            self.store.rename(&caller.room_id, title, provisional, now_millis()).await?;
            self.feeds.announce(&caller.room_id);
        }
        self.get(caller, None).await
    }

    pub async fn delete(&self, caller: &Caller) -> Result<()> {
        self.access(caller, MemberRole::Owner).await?;
        self.store.delete(&caller.room_id).await?;
        self.contents.forget(&caller.room_id);
        self.feeds.announce(&caller.room_id);
        Ok(())
    }

    /// Those of the ids that name no room, and those of them whose room was deleted.
    pub async fn missing(&self, mut room_ids: Vec<String>) -> Result<FindMissingRoomsResponse> {
        let mut possible: Vec<_> =
            room_ids.iter().map(String::as_str).filter(|id| id::is_well_formed(id)).collect();
        let existing = self.store.existing(&possible).await?;
        possible.retain(|id| !existing.contains(*id));
        let deleted = self.store.deleted(&possible).await?;

        room_ids.retain(|id| !existing.contains(id));
        let deleted_room_ids =
            room_ids.iter().filter(|id| deleted.contains(*id)).cloned().collect();
        Ok(FindMissingRoomsResponse { room_ids, deleted_room_ids })
    }

    async fn head(&self, caller: &Caller) -> Result<Head> {
        self.store.head(&caller.room_id, &caller.user).await?.ok_or(Error::RoomNotFound)
    }
}

const UNTITLED: &str = "Untitled";

fn title_or<'a>(title: &'a str, fallback: &'a str) -> &'a str {
    if title.trim().is_empty() { fallback } else { title }
}

fn whole_room(info: RoomInfo, contents: Room) -> Room {
    let RoomInfo {
        id, title, external_id, owner, role, created_at, updated_at, copied_from, ..
    } = info;
    Room { id, title, external_id, owner, role, created_at, updated_at, copied_from, ..contents }
}
