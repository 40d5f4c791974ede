//! Copying a room, as it is or with a plan drawn in it.

use std::collections::HashSet;

use charrette_auth::User;
use charrette_diagram::limits::MAX_LABEL_CHARS;
use charrette_diagram::{change, delta, quote};
use charrette_proto::canvas::v1::{
    Change, ChangeKind, CopiedFrom, CopyWithPlanRequest, CreateRoomRequest, Room, RoomInfo,
};
use charrette_proto::stored_format;
use charrette_proto::time::{now_millis, timestamp};
use charrette_runtime::input::RequestKey;

use super::Rooms;
use super::create::Opening;
use crate::error::{Error, Result};
use crate::layout::AutoLayout;
use crate::request::{Caller, known_version};
use crate::store::{Head, RoomsAfter};
use crate::workers::Job;

/// The version at which a copy has what it was copied with, and nothing else.
pub(super) const AS_COPIED: i64 = 1;
/// How many of a user's latest copies a new one's title is told apart from.
const NUMBERED_COPIES: i64 = 200;

impl Rooms {
    pub(super) async fn copy(&self, user: &User, request: &CreateRoomRequest) -> Result<Opening> {
        let head = self.head_to_copy(&Caller::new(user.clone(), &request.from)?).await?;
        let RoomInfo { id, title, version: latest, .. } = head.info;
        let version = known_version(request.from_version, latest)?;
        let original = self.contents.at(&id, version, latest).await?;
        let summary = format!("Copied {} at version {version}.", quote(&title));
        let copy = move || {
            let contents =
                Room { version: AS_COPIED, adoptions: Vec::new(), ..Room::clone(&original) };
            let deltas = delta::diff(&Room::default(), &contents);
            Ok((contents, Change { kind: ChangeKind::Copy.into(), summary, ..deltas }))
        };
        let (contents, change) = self.workers.run(Some(user), Job::Import, copy).await?;

        let newest = RoomsAfter::Created(None);
        let others = self.store.rooms(user, "", &id, newest, NUMBERED_COPIES).await?;
        Ok(Opening {
            title: alternative_title(&title, &others.iter().map(|it| &*it.title).collect()),
            has_provisional_title: head.has_provisional_title,
            contents,
            log: vec![change],
            copied_from: Some(CopiedFrom { room_id: id, version }),
        })
    }

    /// `None` if the request has no plan, and has made no copy before.
    pub async fn copy_with_plan(
        &self,
        user: &User,
        mut request: CopyWithPlanRequest,
    ) -> Result<Option<Room>> {
        let (plan, brief) = (request.plan.take(), request.brief.take());
        let key = RequestKey::new(&request.request_id, &request)?;
        let earlier = self.created_before(user, key.as_ref(), AS_COPIED + 1).await?;
        let Some(plan) = plan.filter(|_| earlier.is_none()) else { return Ok(earlier) };

        let CopyWithPlanRequest { room_id: from, title, copy_members, .. } = request;
        let request = CreateRoomRequest { from, title, copy_members, ..Default::default() };
        let mut opening = self.copy(user, &request).await?;
        let (job, now) = (Job::of_plan(&plan), Some(timestamp(now_millis())));
        let draw = move || {
            let layout = &AutoLayout::default();
            let (drawn, _) =
                change::apply_plan_at(&opening.contents, &plan, brief.as_ref(), now, layout)?;
            if opening.has_provisional_title && !drawn.plan_title.is_empty() {
                opening.title = alternative_title(&drawn.plan_title, &HashSet::new());
                opening.has_provisional_title = false;
            }
            opening.contents = drawn.room;
            opening.log.push(drawn.change);
            Ok(opening)
        };
        let opening = self.workers.run(Some(user), job, draw).await?;
        self.open(user, &request, key.as_ref(), opening).await.map(Some)
    }

    /// The head of a room whose contents go into another, which must not lose a later release's
    /// fields on the way.
    pub(super) async fn head_to_copy(&self, caller: &Caller) -> Result<Head> {
        let head = self.head(caller).await?;
        if head.format > stored_format::LATEST { Err(Error::NewerFormat) } else { Ok(head) }
    }
}

/// "Shop (alternative)", or else "Shop (alternative 2)" and so on.
fn alternative_title(original: &str, taken: &HashSet<&str>) -> String {
    const SPACE_FOR_ENDING: usize = 20;
    let start: String = original.chars().take(MAX_LABEL_CHARS - SPACE_FOR_ENDING).collect();
    let (mut title, mut number) = (format!("{start} (alternative)"), 1);
    while taken.contains(title.as_str()) {
        number += 1;
        title = format!("{start} (alternative {number})");
    }
    title
}
