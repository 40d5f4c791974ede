//! Creating a room, empty or from a template.

use std::collections::HashMap;
use std::sync::Arc;

use charrette_auth::User;
use charrette_diagram::change::{self, Outcome};
use charrette_diagram::quote;
use charrette_proto::canvas::v1::{ChangeKind, CreateRoomRequest, MemberRole, Room, RoomInfo};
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

impl Rooms {
    pub async fn create(&self, user: &User, request: &CreateRoomRequest) -> Result<Room> {
        let key = RequestKey::new(&request.request_id, request)?;
        if let Some(room) = self.created_before(user, key.as_ref(), request).await? {
            return Ok(room);
        }

        let (room_id, now) = (id::new(), now_millis());
        let (mut default_title, mut first) = (UNTITLED, None);
        if !request.template.is_empty() {
            let template = find_template(&request.template)?;
            let mut outcome = Outcome::clone(&*self.laid_out(template).await?);
            stamp(&mut outcome.change, id::new(), &room_id, user, now);
            outcome.change.client_id.clone_from(&request.client_id);
            (default_title, first) = (&template.title, Some(outcome));
        }
        let contents = first.as_ref().map(|first| &first.room);
        let info = RoomInfo {
            id: room_id,
            title: title_or(&request.title, default_title).to_owned(),
            version: contents.map_or(0, |room| room.version),
            node_count: contents.map_or(0, |room| room.nodes.len() as u32),
            edge_count: contents.map_or(0, |room| room.edges.len() as u32),
            external_id: request.external_id.clone(),
            owner: user.to_string(),
            role: MemberRole::Owner.into(),
            created_at: Some(timestamp(now)),
            updated_at: Some(timestamp(now)),
        };

        let room = NewRoom {
            info: &info,
            has_provisional_title: request.provisional_title || request.title.trim().is_empty(),
            created_at: now,
            request: key.as_ref(),
            first: first.as_ref(),
        };
        if self.store.create(room).await? {
            return Ok(whole_room(info, first.map(|first| first.room).unwrap_or_default()));
        }
        let duplicate = self.created_before(user, key.as_ref(), request).await?;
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

    /// The room that this request has already created, with the contents that it had then.
    async fn created_before(
        &self,
        user: &User,
        key: Option<&RequestKey>,
        request: &CreateRoomRequest,
    ) -> Result<Option<Room>> {
        let Some(key) = key else { return Ok(None) };
        let Some((info, digest)) = self.store.created_by(user, &key.id).await? else {
            return Ok(None);
        };
        key.check_repeat(&digest)?;
        let version = if request.template.is_empty() { 0 } else { 1 };
        let contents = self.contents.at(&info.id, version, info.version).await?;
        let info = RoomInfo { updated_at: info.created_at, ..info };
        Ok(Some(whole_room(info, Room::clone(&contents))))
    }
}

pub(super) fn find_template(id: &str) -> Result<&'static Template> {
    charrette_templates::find(id).ok_or_else(|| Error::TemplateNotFound(id.to_owned()))
}
