//! Creating a room, empty, from a template or as a copy.

use std::collections::HashMap;
use std::sync::Arc;

use charrette_auth::User;
use charrette_diagram::change::{self, Outcome};
use charrette_diagram::quote;
use charrette_proto::canvas::v1::{
    Change, ChangeKind, CopiedFrom, CreateRoomRequest, MemberRole, Room, RoomInfo,
};
use charrette_proto::time::{now_millis, timestamp};
use charrette_runtime::id;
use charrette_runtime::input::RequestKey;
use charrette_templates::Template;
use parking_lot::Mutex;

use super::compute::stamp;
use super::{Rooms, UNTITLED, title_or, whole_room};
use crate::error::{Error, Result};
use crate::layout::AutoLayout;
use crate::store::NewRoom;
use crate::workers::Job;

/// The templates that have been laid out so far, by id.
#[derive(Default)]
pub struct Templates(Mutex<HashMap<&'static str, Arc<Outcome>>>);

/// What a new room starts with.
#[derive(Default)]
pub(super) struct Opening {
    /// Its title, unless the request gives one.
    pub title: String,
    pub has_provisional_title: bool,
    pub contents: Room,
    /// The changes that give the contents.
    pub log: Vec<Change>,
    pub copied_from: Option<CopiedFrom>,
}

impl Rooms {
    pub async fn create(&self, user: &User, request: &CreateRoomRequest) -> Result<Room> {
        let key = RequestKey::new(&request.request_id, request)?;
        let is_empty = request.template.is_empty() && request.from.is_empty();
        if let Some(room) = self.created_before(user, key.as_ref(), (!is_empty).into()).await? {
            return Ok(room);
        }
        let opening = if !request.from.is_empty() {
            self.copy(user, request).await?
        } else if !request.template.is_empty() {
            let template = find_template(&request.template)?;
            let Outcome { room, change, .. } = Outcome::clone(&*self.laid_out(template).await?);
            let (title, log) = (template.title.clone(), vec![change]);
            Opening { title, has_provisional_title: true, contents: room, log, copied_from: None }
        } else {
            Opening { title: UNTITLED.into(), has_provisional_title: true, ..Opening::default() }
        };
        self.open(user, request, key.as_ref(), opening).await
    }

    /// Stores a new room, whole or not at all.
    pub(super) async fn open(
        &self,
        user: &User,
        request: &CreateRoomRequest,
        key: Option<&RequestKey>,
        opening: Opening,
    ) -> Result<Room> {
        let Opening { title, has_provisional_title, contents, mut log, copied_from } = opening;
        let (room_id, now) = (id::new(), now_millis());
        for change in &mut log {
            stamp(change, id::new(), &room_id, user, now);
            change.client_id.clone_from(&request.client_id);
        }
        let info = RoomInfo {
            id: room_id,
            title: title_or(&request.title, &title).to_owned(),
            version: contents.version,
            node_count: contents.nodes.len() as u32,
            edge_count: contents.edges.len() as u32,
            external_id: request.external_id.clone(),
            owner: user.to_string(),
            role: MemberRole::Owner.into(),
            created_at: Some(timestamp(now)),
            updated_at: Some(timestamp(now)),
            copied_from,
        };

        let is_unnamed = has_provisional_title && request.title.trim().is_empty();
        let room = NewRoom {
            info: &info,
            has_provisional_title: request.provisional_title || is_unnamed,
            created_at: now,
            request: key,
            log: &log,
            copies_members: request.copy_members,
        };
        if self.store.create(room).await? {
            return Ok(whole_room(info, contents));
        }
        let duplicate = self.created_before(user, key, contents.version).await?;
        duplicate.ok_or_else(|| Error::ExternalIdTaken(request.external_id.clone()))
    }

    /// A template as the first change of a room.
    pub(super) async fn laid_out(&self, template: &'static Template) -> Result<Arc<Outcome>> {
        if let Some(outcome) = self.templates.0.lock().get(template.id) {
            return Ok(outcome.clone());
        }
        let draw = || {
            let (empty, diagram) = (Room::default(), template.room.clone());
            let mut outcome =
                change::import(&empty, diagram, vec![], template.id, &AutoLayout::default())?;
            outcome.change.set_kind(ChangeKind::Template);
            outcome.change.summary =
                format!("Started from the template {}.", quote(&template.title));
            Ok(Arc::new(outcome))
        };
        let outcome = self.workers.run(None, Job::Template, draw).await?;
        self.templates.0.lock().insert(template.id, outcome.clone());
        Ok(outcome)
    }

    /// The room that this request has already created, at the `version` that it began with.
    pub(super) async fn created_before(
        &self,
        user: &User,
        key: Option<&RequestKey>,
        version: i64,
    ) -> Result<Option<Room>> {
        let Some(key) = key else { return Ok(None) };
        let Some((info, digest)) = self.store.created_by(user, &key.id).await? else {
            return Ok(None);
        };
        key.check_repeat(&digest)?;
        let contents = self.contents.at(&info.id, version, info.version).await?;
        let info = RoomInfo { updated_at: info.created_at, ..info };
        Ok(Some(whole_room(info, Room::clone(&contents))))
    }
}

pub(super) fn find_template(id: &str) -> Result<&'static Template> {
    charrette_templates::find(id).ok_or_else(|| Error::TemplateNotFound(id.to_owned()))
}
