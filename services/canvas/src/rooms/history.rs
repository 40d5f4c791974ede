//! Reading a room's log.

use std::sync::Arc;

use charrette_auth::User;
use charrette_diagram::change::Undo;
use charrette_proto::canvas::v1::{ListChangesResponse, MemberRole};
use charrette_runtime::id;
use charrette_runtime::page::{self, PageSize};

use super::Rooms;
use crate::error::{Error, Result};
use crate::request::Caller;

impl Rooms {
    /// A page of changes. `token` is the version of the last change on the page before.
    pub async fn changes(
        &self,
        caller: &Caller,
        size: PageSize,
        token: Option<i64>,
        newest_first: bool,
    ) -> Result<ListChangesResponse> {
        let latest = self.access(caller, MemberRole::Viewer).await?.version;
        if token.is_some_and(|version| !(1..=latest).contains(&version)) {
            return Err(page::bad_token().into());
        }
        let versions = if newest_first {
            let last = token.map_or(latest, |version| version - 1);
            (last - size.limit() + 1).max(1)..=last
        } else {
            let first = token.unwrap_or(0) + 1;
            first..=(first + size.limit() - 1).min(latest)
        };
        let mut changes = match (versions.is_empty(), newest_first) {
            (true, _) => Vec::new(),
            (false, true) => self.store.newest_changes(&caller.room_id, versions).await?,
            (false, false) => self.store.oldest_changes(&caller.room_id, versions).await?,
        };
        // The batch may have ended early too, so the versions say whether a page follows.
        size.cut(&mut changes, |_| String::new());
        let end = if newest_first { 1 } else { latest };
        let resume_from = changes.last().map(|change| change.version).filter(|&last| last != end);
        let next_page_token = resume_from.map(|version| version.to_string()).unwrap_or_default();
        Ok(ListChangesResponse { changes, next_page_token })
    }

    /// An undo with the log read as far as it goes now. That takes long after an old change, so
    /// it is done before the write joins the room's queue.
    pub async fn read_ahead_for_undo(&self, caller: &Caller, change_id: &str) -> Option<Arc<Undo>> {
        let read_ahead = async {
            let latest = self.access(caller, MemberRole::Editor).await?.version;
            self.prepare_undo(caller, change_id, None, latest).await
        };
        // A failure is not reported here: the write may be a repeat, which returns its stored
        // result. If it is not, it reads the log itself and fails the same way.
        read_ahead.await.ok().map(Arc::new)
    }

    /// An undo that has seen what it needs of the log up to `latest`.
    pub(super) async fn prepare_undo(
        &self,
        caller: &Caller,
        change_id: &str,
        begun: Option<&Undo>,
        latest: i64,
    ) -> Result<Undo> {
        let mut undo = match begun {
            Some(undo) => undo.clone(),
            None => self.begin_undo(caller, change_id).await?,
        };
        while let Some(unseen) = undo.unseen(latest) {
            for later in self.store.oldest_changes(&caller.room_id, unseen).await? {
                undo.observe(&later);
            }
        }
        Ok(undo)
    }

    async fn begin_undo(&self, caller: &Caller, change_id: &str) -> Result<Undo> {
        let not_found = || Error::ChangeNotFound(change_id.to_owned());
        if !id::is_well_formed(change_id) {
            return Err(not_found());
        }
        let change = self.store.change(&caller.room_id, change_id).await?.ok_or_else(not_found)?;
        // With sign-in off, everyone on the canvas shares one name.
        let user = Some(&caller.user).filter(|user| **user != User::local());
        let mut undo = Undo::new(change, user.map(User::as_str));
        while let Some(earlier_id) = undo.untraced() {
            let earlier = self.store.change(&caller.room_id, earlier_id).await?;
            // A change is deleted only with its room.
            undo.trace(&earlier.ok_or(Error::RoomNotFound)?);
        }
        Ok(undo)
    }
}
